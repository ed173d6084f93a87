package search

import (
	"cmp"
	"context"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// EmptyOrNot is the goal of a search for any solution.
func EmptyOrNot(lower, upper int) bool { return lower > 0 || upper == 0 }

// Compare is Dimension, with the goal EmptyOrNot, for the patterns on which a query and another formula of its graph
// differ. Beside the usual engines it builds a diagram of each in one given order, if that is not nil.
// A formula that was read off a diagram is easy in the order of that diagram, and can be very hard in any other.
func Compare(ctx context.Context, q *prop.Query, other prop.Formula, order []int, model Model, s Settings) (Bounds, error) {
	sides := newComparison(q, other, order, model, s)
	difference := sides.query
	if order == nil {
		return Dimension(ctx, difference, model, s, EmptyOrNot)
	}
	scheduler := work.NewScheduler(work.NewMeter(ctx))
	inOrder := scheduler.Add(sides.run)
	// The other engines would only cost an easy comparison the time to start them.
	const turn = 20 * work.Millisecond
	round := func() error { return scheduler.Round(func(*work.Task) int64 { return turn }) }
	err := round()
	found, unfinished := sides.bounds(), cmp.Or(err, work.ErrSteps)
	if err == nil && !sides.goalReached() {
		usual := scheduler.AddParallel(func(meter *work.Meter) error {
			found, unfinished = dimension(meter, difference, model, s, EmptyOrNot)
			if unfinished == nil {
				scheduler.Cancel()
			}
			return unfinished
		})
		for err == nil && !sides.goalReached() && (running(usual) || running(inOrder)) {
			err = round()
		}
	}
	fault := scheduler.Close()
	switch {
	case fault != nil:
		return found, fault
	case sides.goalReached():
		return sides.bounds(), nil
	case unfinished == nil:
		return found, nil
	}
	return found, cmp.Or(limits.Err(ctx), unfinished)
}

// comparison is a contest about the difference of two formulas, which builds each of them apart.
type comparison struct {
	*contest
	queryDiagram
	first  *prop.Query
	second prop.Formula
	order  []int
}

func newComparison(q *prop.Query, other prop.Formula, order []int, model Model, s Settings) *comparison {
	difference := q.With(q.Graph.Xor(q.Formula, other))
	c := &comparison{contest: newContest(circuit.Lattice(difference, nil), s), first: q, second: other, order: order}
	c.query, c.model, c.enough = difference, model, EmptyOrNot
	return c
}

func (c *comparison) run(meter *work.Meter) error {
	first := circuit.Lattice(c.first, nil)
	fresh := func(nodes int) *bdd.Manager {
		m := bdd.New(meter, c.order, nodes)
		m.KeepOrder()
		return m
	}
	// A third of the nodes, because the usual engines have diagrams too.
	if err := c.build(meter, first, c.model, c.thresholds, fresh, nodeLimit(meter)/3); err != nil {
		return err
	}
	m, second := c.manager, circuit.Lattice(c.first.With(c.second).Structural(), nil)
	err := m.Do(func() {
		other := m.Build(second, c.roots)[0]
		c.roots[0] = m.Xor(c.roots[0], other)
	})
	for rules := 0; err == nil && !c.goalReached(); {
		var point []bool
		forbidden := c.derived()
		err = m.Do(func() {
			exclude(m, c.query, c.roots, forbidden[rules:])
			point = m.First(m.And(c.roots[0], c.roots[1]), false)
		})
		rules = len(forbidden)
		if err == nil && point == nil {
			return c.agree(meter.Context(), first, forbidden)
		}
		if err == nil {
			err = c.differ(meter, point)
		}
	}
	return err
}

// differ posts a point on which the formulas differ, unless the model finds a rule against it.
func (c *comparison) differ(meter *work.Meter, point []bool) error {
	one := Chain{1, make([]int32, len(point))}
	for v, raised := range point {
		if !raised {
			one.Flips[v] = 1
		}
	}
	if c.model != nil && c.query.HasCalls() {
		// An offer would ask too, but only after it has evaluated the whole circuit.
		admissible, err := c.model.Admits(meter, one.Pattern(c.query, 0))
		if err != nil || !admissible {
			return err
		}
	}
	_, err := c.offer(meter, one)
	return err
}

// agree posts that the formulas differ nowhere. The checker can see that for itself, given the order and the cubes.
func (c *comparison) agree(ctx context.Context, first *circuit.Circuit, forbidden [][]prop.Literal) (err error) {
	var cubes *proofs.SolutionCubes
	if c.Proof && c.cubes != nil {
		cubes, err = proveCubes(ctx, first, c.cubes)
		if err != nil {
			return err
		}
	}
	step := proofs.Step{Rule: proofs.ByHeight, Height: &proofs.Height{Order: c.order, Solutions: cubes}}
	if cubes != nil && c.circuit.Roots[0] != first.Roots[0] { // they are the same if the second formula is false
		step = proofs.Step{Rule: proofs.BySides, Sides: &proofs.Sides{Order: c.order, Negate: first.Roots[0].Negated(), Solutions: cubes}}
	}
	return c.postUpper(0, step, forbidden)
}
