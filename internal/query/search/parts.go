package search

import (
	"cmp"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// parts is a query that has been split into a tree of independent parts.
type parts struct {
	root      *part
	leaves    []*part
	variables int
	steps     []*proofs.Step
}

// part is a constant, a variable, a conjunction or exclusive or of other parts, or a leaf that the engines solve.
type part struct {
	op      prop.Op
	negated bool
	// lower and upper bound the part, without its negation.
	lower, upper wave

	variable int

	parent   *part
	children []*part
	sums     [2]waveSum // of the lower and of the upper bounds of the children

	contest *contest
	step    *proofs.Step
	flipped bool // whether the contest is about the negation of the node that the step is about
}

// waveSum adds up waves, so that one of them can be replaced in constant time.
type waveSum struct{ count, changes, stretches, empty, bottoms, tops int }

func (s *waveSum) add(w wave, times int) {
	s.count += times
	s.changes += times * w.changes
	s.stretches += times * w.dimension()
	if w.dimension() == 0 {
		s.empty += times
	}
	if w.bottom {
		s.bottoms += times
	}
	if w.top {
		s.tops += times
	}
}

func (s waveSum) total(op prop.Op) wave {
	switch {
	case op == prop.OpXor:
		return wave{bottom: s.bottoms%2 == 1, top: s.tops%2 == 1, changes: s.changes}
	case s.empty > 0:
		return wave{}
	}
	return wave{bottom: s.bottoms == s.count, top: s.tops == s.count}.withDimension(s.stretches - s.count + 1)
}

func (p *part) count(child *part, times int) {
	p.sums[0].add(child.lower.notIf(child.negated), times)
	p.sums[1].add(child.upper.notIf(child.negated), times)
}

func (p *part) adopt(child *part) {
	child.parent, p.children = p, append(p.children, child)
	p.count(child, 1)
	p.lower, p.upper = p.sums[0].total(p.op), p.sums[1].total(p.op)
}

// waves turns bounds on the dimension of a leaf into waves. A solution at an end is a chain already.
func (p *part) waves(lower, upper int) (wave, wave) {
	if p.lower.bottom || p.lower.top {
		lower = max(lower, 1)
	}
	return p.lower.withDimension(lower), p.lower.withDimension(upper)
}

// set changes the bounds of a part, and so those of the parts around it.
func (p *part) set(lower, upper wave) {
	for ; p.parent != nil && (lower != p.lower || upper != p.upper); p = p.parent {
		p.parent.count(p, -1)
		p.lower, p.upper = lower, upper
		p.parent.count(p, 1)
		lower, upper = p.parent.sums[0].total(p.parent.op), p.parent.sums[1].total(p.parent.op)
	}
	p.lower, p.upper = lower, upper
}

func (t *parts) dimension() (lower, upper int) {
	return t.root.lower.notIf(t.root.negated).dimension(), t.root.upper.notIf(t.root.negated).dimension()
}

// each works on the leaves that are still open, until the whole has reached its goal.
func (t *parts) each(enough Goal, solve func(*contest) error) error {
	for _, leaf := range t.leaves {
		if leaf.lower == leaf.upper || enough(t.dimension()) {
			continue
		}
		leaf.contest.enough = func(lower, upper int) bool {
			leaf.set(leaf.waves(lower, upper))
			return enough(t.dimension()) || lower == upper
		}
		if err := solve(leaf.contest); err != nil {
			return err
		}
	}
	return nil
}

// prepare solves the leaves that take no time to speak of.
func (t *parts) prepare(meter *work.Meter) error {
	return t.each(func(lower, upper int) bool { return lower == upper }, func(c *contest) error { return c.prepare(meter) })
}

func (t *parts) solve(meter *work.Meter, enough Goal) error {
	if err := t.prepare(meter); err != nil {
		return err
	}
	t.leaves = slices.DeleteFunc(slices.Clone(t.leaves), func(leaf *part) bool { return leaf.lower == leaf.upper })
	slices.SortStableFunc(t.leaves, func(a, b *part) int { return cmp.Compare(a.contest.circuit.Size(), b.contest.circuit.Size()) })
	// A first short try at each, so that one hard leaf cannot hide an easy answer, or leave the others without a chain.
	if len(t.leaves) > 1 {
		err := t.each(enough, func(c *contest) (err error) {
			trial := c.thresholds.leafTrial
			if c.Steps > 0 {
				trial = min(trial, c.Steps/int64(len(t.leaves)))
			}
			meter.Within(trial, func() { err = c.run(meter) })
			if errors.Is(err, work.ErrSteps) {
				return meter.Err()
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return t.each(enough, func(c *contest) error { return c.run(meter) })
}

// bounds interleaves the chains of the leaves, and lists the steps.
func (t *parts) bounds() Bounds {
	lower, upper := t.dimension()
	changes := t.root.lower.changes
	// at holds the change of value, counted from 1, at which each variable turns true. It is 0 if it never does.
	at := make([]int32, t.variables)
	t.root.schedule(timetable{1, 2, int32(changes), int32(changes)}, at)
	longest := Chain{lower, at}
	skipsBottom := !t.root.lower.notIf(t.root.negated).bottom
	for v, change := range at {
		if change == 0 {
			at[v] = int32(longest.Len())
		} else if skipsBottom {
			at[v]--
		}
		at[v] = min(at[v], int32(longest.Len()))
	}
	steps := make([]proofs.Step, len(t.steps))
	for i, step := range t.steps {
		steps[i] = *step
	}
	return Bounds{longest, upper, &proofs.Bound{Steps: steps}}
}

// timetable says at which changes of the whole query a part makes its own. All but the first and
// the last are consecutive, from second on.
type timetable struct{ first, second, last, count int32 }

// at returns the time of a change, counted from 1.
func (t timetable) at(change int32) int32 {
	switch change {
	case 1:
		return t.first
	case t.count:
		return t.last
	}
	return t.second + change - 2
}

// schedule makes the changes of the lower bound happen. Under ⊕, the children take turns. Under ∧,
// they all turn true at once, then each in turn goes through its gaps, and then they all end at once.
func (p *part) schedule(times timetable, at []int32) {
	if p.contest != nil {
		*p.step = p.contest.step
		p.step.Negate = p.flipped
		p.scheduleLeaf(times, at)
		return
	}
	if p.op == prop.OpVar && times.count > 0 {
		at[p.variable] = times.first
	}
	next := int32(1)
	if p.op == prop.OpAnd && !p.lower.bottom {
		next++
	}
	for _, child := range p.children {
		lower := child.lower.notIf(child.negated)
		opens, closes := p.op == prop.OpAnd && !lower.bottom, p.op == prop.OpAnd && !lower.top
		own := timetable{count: min(int32(lower.changes), times.count)}
		// change returns the time of one of the child's changes.
		change := func(i int32) int32 {
			switch {
			case opens && i == 1:
				return times.first
			case closes && i == own.count:
				return times.at(times.count)
			case opens:
				i--
			}
			return times.at(next + i - 1)
		}
		own.first, own.second, own.last = change(1), change(2), change(own.count)
		child.schedule(own, at)
		if p.op == prop.OpAnd {
			next += 2 * int32(lower.dimension()-1)
		} else {
			next += own.count
		}
	}
}

// scheduleLeaf stretches the leaf's chain to the bottom and the top of its lattice.
func (p *part) scheduleLeaf(times timetable, at []int32) {
	if times.count == 0 {
		return
	}
	best := p.contest.best
	for i, v := range p.contest.circuit.Inputs {
		change := times.count // without a chain, the one change is from the bottom to the top
		if best.Length > 0 && p.lower.bottom {
			change = max(best.Flips[i], 1)
		} else if best.Length > 0 {
			change = best.Flips[i] + 1
		}
		at[v] = times.at(min(change, times.count))
	}
}
