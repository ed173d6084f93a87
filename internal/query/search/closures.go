package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// closures computes, for a query Q with admissible patterns A,
//
//	D0 = down(Q ∧ A)    D1 = down(¬Q ∧ A ∧ D0)    D2 = down(Q ∧ A ∧ D1)    …
//
// Component h of equation (1.5), counted from 0, is D(2h) ∧ ¬D(2h+1) within A. Nothing here depends
// on time or on a race, so the diagrams and the formulas that are read off them are always the same.
type closures struct {
	Shape
	query *prop.Query
	model Model
	// contest keeps the bounds and the chain.
	contest *contest
	queryDiagram
	// forbidden has the derived rules that are part of A.
	forbidden [][]prop.Literal
	// sets are D0, D1, …, the last of them empty.
	sets []bdd.Node
	// named has monotone formulas that the query has a name for, and namedSets their diagrams.
	named     []prop.Formula
	namedSets []bdd.Node
	// patience, if not nil, says when the borders are given up, if the dimension is known by then. That sets borderless:
	// the closures may have too many points to be canonical, and the manager is only fit for reading.
	patience   *formThresholds
	borderless bool
	// unconfirmed is set if a border was too large for confirm.
	unconfirmed bool
}

func (c *closures) dimension() int { return len(c.sets) / 2 }

func (c *closures) members(h int) bdd.Node {
	return c.manager.And(c.roots[1], c.manager.And(c.sets[2*h], c.sets[2*h+1].Not()))
}

// bordersOf returns G and S of component h. Each is nil if it has more than limit patterns.
func (c *closures) bordersOf(h, limit int) (g, s Border) {
	m, members := c.manager, c.members(h)
	hull := members
	if c.roots[1] != bdd.True { // inadmissible points leave holes
		hull = m.And(c.sets[2*h], m.Up(members))
	}
	return c.border(m.Maximal(hull, limit)), c.border(m.Minimal(hull, limit))
}

func (c *closures) compute(meter *work.Meter) error {
	order := bdd.Order(c.contest.circuit)
	fresh := func(nodes int) *bdd.Manager { return bdd.New(meter, order, nodes) }
	if err := c.build(meter, c.contest.circuit, c.model, c.contest.thresholds, fresh, nodeLimit(meter)); err != nil {
		return err
	}
	for settled := false; !settled; {
		var longest Chain
		err := c.manager.Do(func() {
			forbidden := c.contest.derived()
			exclude(c.manager, c.query, c.roots, forbidden[len(c.forbidden):])
			c.forbidden = forbidden
			c.iterate(meter.Context())
			longest = c.longestChain()
		})
		if err == nil {
			settled, err = c.contest.offer(meter, longest)
		}
		if err == nil {
			c.contest.upper = min(c.contest.upper, longest.Length)
			if c.query.HasCalls() {
				err = c.confirmInTime(meter)
				settled = c.borderless || len(c.contest.derived()) == len(c.forbidden)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// side returns the admissible points that closure i is the closure of, before the meet with the one before it.
func (c *closures) side(i int) bdd.Node { return c.manager.And(c.roots[0].NotIf(i%2 == 1), c.roots[1]) }

func (c *closures) iterate(ctx context.Context) {
	m := c.manager
	c.sets = c.sets[:0]
	for last := bdd.True; last != bdd.False; last = c.sets[len(c.sets)-1] {
		limits.Report(ctx, "%d components so far, %d nodes", c.dimension(), m.Len())
		c.sets = append(c.sets, m.Down(m.And(last, c.side(len(c.sets)))))
		m.Tidy(c.roots, c.sets)
	}
}

// longestChain climbs through maximal points of the closures, from the last that holds a solution to the first.
func (c *closures) longestChain() Chain {
	longest := Chain{Length: c.dimension()}
	longest.Flips = slices.Repeat([]int32{int32(longest.Len())}, len(c.query.Predicates))
	point := make([]bool, len(longest.Flips))
	for pattern := range longest.Len() {
		c.manager.Climb(c.sets[longest.Len()-1-pattern], point)
		for v, raised := range point {
			if raised {
				longest.Flips[v] = min(longest.Flips[v], int32(pattern))
			}
		}
	}
	return longest
}

// confirmedBorders is the size up to which borders are judged even if they are not listed. Each
// pattern costs a search for a concrete one, and so many take well under a second.
const confirmedBorders = 1000

func (c *closures) confirmInTime(meter *work.Meter) (err error) {
	if c.patience == nil || c.contest.longest().Length < c.dimension() {
		return c.confirm(meter)
	}
	c.manager.SetLimit(min(nodeLimit(meter), c.patience.canonicalNodes))
	meter.Within(max(c.patience.confirming-meter.Spent(), 1), func() { err = c.confirm(meter) })
	c.manager.SetLimit(nodeLimit(meter))
	if errors.Is(err, work.ErrSteps) || errors.Is(err, bdd.ErrNodeLimit) {
		c.borderless, c.unconfirmed = true, false
		return meter.Err()
	}
	return err
}

// confirm has the model judge the patterns that the answer rests on. A closure is exact if its
// maximal points are admissible, and the border S of a component if its own are.
func (c *closures) confirm(meter *work.Meter) error {
	var borders []Border
	err := c.manager.Do(func() {
		limit := max(c.Borders, confirmedBorders)
		for _, set := range c.sets {
			borders = append(borders, c.border(c.manager.Maximal(set, limit)))
		}
		for h := range c.dimension() {
			_, s := c.bordersOf(h, limit)
			borders = append(borders, s)
		}
	})
	c.unconfirmed = slices.ContainsFunc(borders, func(b Border) bool { return b == nil })
	for _, pattern := range slices.Concat(borders...) {
		if err == nil {
			_, err = c.model.Admits(meter, pattern)
			err = cmp.Or(err, meter.Check())
		}
	}
	return err
}
