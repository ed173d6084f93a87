package datalog

import (
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// A plan finds the violated instances of a rule by nested loops over hash indexes.
type plan struct {
	steps []step
	// witness is the first step at which every output has a value. From there on one solution is enough.
	witness int
	theta   []flat.Term
}

// step is a condition to join, or a test on variables that have their values.
type step struct {
	atom       flat.Atom
	binds      []bool // by column, whether it is the first occurrence of its variable
	table      *table
	index      *index // on the columns that have values, or nil if none has
	absent     bool   // the atom must be false
	comparison *comparison
	key        []flat.Term
}

// The places where a plan can start, other than at the condition with some index.
const (
	fromNothing = -1
	fromHead    = -2
)

// planFor returns the plan that starts with a row for the given condition, for the head, or with nothing.
// Its first step only serves to bind that row.
func (m *Model) planFor(r *Rule, start int) *plan {
	if p := r.plans[start]; p != nil {
		return p
	}
	b := planner{model: m, bound: make([]bool, r.variables), absent: slices.Clone(r.negated), comparisons: slices.Clone(r.comparisons)}
	conditions := slices.Clone(r.conditions)
	var first flat.Atom
	switch start {
	case fromNothing:
	case fromHead:
		first = r.Head[0]
	default:
		first, conditions = r.conditions[start], slices.Delete(conditions, start, start+1)
	}
	if start != fromHead {
		b.absent = append(b.absent, r.Head...)
	}
	b.steps = []step{{atom: first, binds: b.bind(first)}}
	witness := 0
	for b.addTests(); ; b.addTests() {
		if witness == 0 && b.hasAll(r.outputs) {
			witness = len(b.steps)
		}
		if len(conditions) == 0 {
			break
		}
		next := b.cheapest(conditions)
		b.addJoin(conditions[next])
		conditions = slices.Delete(conditions, next, next+1)
	}
	if r.plans == nil {
		r.plans = map[int]*plan{}
	}
	r.plans[start] = &plan{steps: b.steps, witness: witness, theta: make([]flat.Term, r.variables)}
	return r.plans[start]
}

type planner struct {
	model       *Model
	bound       []bool
	absent      []flat.Atom
	comparisons []comparison
	steps       []step
}

func (b *planner) isFree(t flat.Term) bool { return t.IsVariable() && !b.bound[t.Number()] }

func (b *planner) hasAll(outputs []bool) bool {
	for n, output := range outputs {
		if output && !b.bound[n] {
			return false
		}
	}
	return true
}

func (b *planner) bind(a flat.Atom) []bool {
	binds := make([]bool, len(a.Args))
	for i, t := range a.Args {
		binds[i] = b.isFree(t)
		if binds[i] {
			b.bound[t.Number()] = true
		}
	}
	return binds
}

// cheapest prefers a mere lookup, then an atom joined by more variables, then one with more constants, then a small table.
func (b *planner) cheapest(conditions []flat.Atom) int {
	best, bestCost := 0, math.Inf(1)
	for i, a := range conditions {
		cost := math.Log(float64(2 + b.model.table(a.Relation).size()))
		for _, t := range a.Args {
			if !t.IsVariable() {
				cost -= 100
			} else if b.bound[t.Number()] {
				cost -= 1000
			}
		}
		if !slices.ContainsFunc(a.Args, b.isFree) {
			return i
		}
		if cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}

func (b *planner) addJoin(a flat.Atom) {
	s := step{atom: a, table: b.model.table(a.Relation), key: make([]flat.Term, len(a.Args))}
	var known []int
	for i, t := range a.Args {
		if !b.isFree(t) {
			known = append(known, i)
		}
	}
	if len(known) > 0 || len(a.Args) == 0 {
		s.index = s.table.indexOn(known)
	}
	s.binds = b.bind(a)
	b.steps = append(b.steps, s)
}

// addTests places each test as early as its variables allow.
func (b *planner) addTests() {
	b.comparisons = slices.DeleteFunc(b.comparisons, func(c comparison) bool {
		ready := !slices.ContainsFunc(c.args, b.isFree)
		if ready {
			b.steps = append(b.steps, step{comparison: &c})
		}
		return ready
	})
	b.absent = slices.DeleteFunc(b.absent, func(a flat.Atom) bool {
		ready := !slices.ContainsFunc(a.Args, b.isFree)
		if ready {
			t := b.model.table(a.Relation)
			b.steps = append(b.steps, step{atom: a, table: t, index: t.all, absent: true, key: make([]flat.Term, len(a.Args))})
		}
		return ready
	})
}

// unify extends theta so that the step's atom becomes the row.
func (s *step) unify(row, theta []flat.Term) bool {
	for i, t := range s.atom.Args {
		if s.binds[i] {
			theta[t.Number()] = row[i]
		} else if valueOf(t, theta) != row[i] {
			return false
		}
	}
	return true
}

// joiner is one run of a plan.
type joiner struct {
	*plan
	model   *Model
	yield   func(theta []flat.Term) bool
	budget  int64 // the reading of the meter at which to give up
	stopped bool
}

// join runs the plan from a row for its first step. It reports whether it ran to its end.
func (m *Model) join(p *plan, row []flat.Term, steps int64, yield func(theta []flat.Term) bool) (complete bool) {
	if !p.steps[0].unify(row, p.theta) {
		return true
	}
	for _, s := range p.steps[1:] {
		if s.index != nil {
			s.table.update(s.index)
		}
	}
	j := joiner{plan: p, model: m, yield: yield, budget: m.Meter.Spent() + steps}
	j.run(1)
	return !j.stopped
}

// unlimited is a number of steps that no join reaches.
const unlimited = math.MaxInt64 / 2

// run reports whether it found a solution of the steps from this one on.
func (j *joiner) run(next int) (found bool) {
	if next == len(j.steps) {
		j.stopped = !j.yield(j.theta)
		return true
	}
	s := &j.steps[next]
	if s.comparison != nil {
		return j.model.compares(*s.comparison, j.theta) && j.run(next+1)
	}
	for i, t := range s.atom.Args {
		s.key[i] = valueOf(t, j.theta)
	}
	if s.index == s.table.all {
		return (s.table.find(s.key) == none) == s.absent && j.run(next+1)
	}
	i := s.table.size() - 1
	if s.index != nil {
		i = *s.index.bucket(s.key)
	}
	for meter := j.model.Meter; i != none && !j.stopped; {
		meter.Add(3)
		if meter.Check() != nil || meter.Spent() > j.budget {
			j.stopped = true
		} else if s.unify(s.table.row(i), j.theta) && j.run(next+1) {
			found = true
			if next >= j.witness {
				break
			}
		}
		if s.index != nil {
			i = s.index.next[i]
		} else {
			i--
		}
	}
	return found
}
