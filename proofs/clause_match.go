package proofs

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// rule is a function-free premise. An instance of it is violated if all its conditions hold.
type rule struct {
	source syntax.Clause
	// conditions has the heads first, as atoms that are absent.
	conditions []*condition
	heads      int
	slots      int // how many variables it has
}

// condition asks that an atom is in a world, or is not, or that a comparison holds.
type condition struct {
	number   int // in its rule
	kind     conditionKind
	relation relation
	args     []argument
}

type conditionKind uint8

const (
	present conditionKind = iota
	absent
	compared
)

// argument is a constant, or if that is zero, the variable in a slot.
type argument struct {
	constant term
	slot     int
}

// compile makes a variable that no positive atom has range over the domain.
func (v *vocabulary) compile(c syntax.Clause) *rule {
	r, slots := &rule{source: c, heads: len(c.Head)}, map[string]int{}
	var isBound []bool
	for i, goal := range c.Atoms() {
		next := &condition{number: i}
		switch {
		case i < len(c.Head):
			next.kind = absent
		case goal.IsNegation():
			next.kind, goal = absent, goal.Args[0]
		case isComparison(goal):
			next.kind = compared
		}
		next.relation = v.relationOf(goal)
		for _, arg := range goal.Args {
			if arg.Kind != syntax.Variable {
				next.args = append(next.args, argument{constant: v.term(arg)})
				continue
			}
			slot, known := slots[arg.Name]
			if !known {
				slot, slots[arg.Name], isBound = len(slots), len(slots), append(isBound, false)
			}
			next.args, isBound[slot] = append(next.args, argument{slot: slot}), isBound[slot] || next.kind == present
		}
		r.conditions = append(r.conditions, next)
	}
	for slot, bound := range isBound {
		if !bound {
			r.conditions = append(r.conditions, &condition{len(r.conditions), present, domain, []argument{{slot: slot}}})
		}
	}
	r.slots = len(slots)
	return r
}

// matcher looks for violated instances of one rule by backtracking. Once ctx has ended its answers mean nothing.
type matcher struct {
	*vocabulary
	ctx    context.Context
	world  *world
	values []term // by slot, or zero
	// known has the outcome for each part that has been searched, so that a path or a tree takes polynomial time.
	known map[string]bool
}

func (v *vocabulary) newMatcher(ctx context.Context, w *world, r *rule) *matcher {
	return &matcher{vocabulary: v, ctx: ctx, world: w, values: make([]term, r.slots)}
}

func (m *matcher) value(a argument) term {
	if a.constant != 0 {
		return a.constant
	}
	return m.values[a.slot]
}

func (m *matcher) isOpen(c *condition) bool {
	return slices.ContainsFunc(c.args, func(a argument) bool { return m.value(a) == 0 })
}

func (m *matcher) instance(c *condition) literal {
	l := literal{c.relation, make([]term, len(c.args))}
	for i, a := range c.args {
		l.args[i] = m.value(a)
	}
	return l
}

// with gives the variables of c the values that make it the atom, if there are any, for the time of the call to then.
func (m *matcher) with(c *condition, atom literal, then func() bool) bool {
	var room [8]int
	fresh, agrees := room[:0], true
	for i, a := range c.args {
		if m.value(a) == 0 {
			fresh, m.values[a.slot] = append(fresh, a.slot), atom.args[i]
		}
		agrees = agrees && m.value(a) == atom.args[i]
	}
	result := agrees && then()
	for _, slot := range fresh {
		m.values[slot] = 0
	}
	return result
}

// settle returns the conditions that still have a variable without a value, and whether all the others hold.
func (m *matcher) settle(conditions []*condition) (open []*condition, ok bool) {
	for _, c := range conditions {
		switch {
		case m.isOpen(c):
			open = append(open, c)
		case c.kind == compared:
			if !compare(m.predicates[c.relation].Name, m.written(m.value(c.args[0])), m.written(m.value(c.args[1]))) {
				return nil, false
			}
		case m.world.has(m.instance(c)) != (c.kind == present):
			return nil, false
		}
	}
	return open, m.ctx.Err() == nil
}

// branch tries each atom for the condition that has the fewest, until a call to then returns true.
func (m *matcher) branch(open []*condition, then func() bool) bool {
	var best *condition
	var narrowest position
	fewest := 0
	for _, c := range open {
		for column := 0; column < len(c.args) && c.kind == present; column++ {
			at := position{c.relation, column, m.value(c.args[column])}
			if n := m.world.count(at); best == nil || n < fewest {
				best, narrowest, fewest = c, at, n
			}
		}
	}
	for atom := range m.world.at(narrowest) {
		if m.with(best, atom, then) {
			return true
		}
	}
	return false
}

// satisfiable reports whether the remaining variables have values under which all the conditions hold.
func (m *matcher) satisfiable(conditions []*condition) bool {
	open, ok := m.settle(conditions)
	return ok && !slices.ContainsFunc(m.parts(open), func(part []*condition) bool { return !m.partSatisfiable(part) })
}

func (m *matcher) partSatisfiable(part []*condition) bool {
	search := func() bool { return m.branch(part, func() bool { return m.satisfiable(part) }) }
	if len(part) == 1 {
		return search()
	}
	// A part is all that can be reached from its first condition without passing a variable that has a value.
	key := binary.AppendUvarint(nil, uint64(part[0].number))
	for _, c := range part {
		for _, a := range c.args {
			if a.constant == 0 && m.values[a.slot] != 0 {
				key = binary.AppendVarint(binary.AppendUvarint(key, uint64(a.slot)), int64(m.values[a.slot]))
			}
		}
	}
	result, seen := m.known[string(key)]
	if !seen {
		result = search()
		const mostRemembered = 1 << 16 // bounds the memory of one hard search
		if m.known == nil || len(m.known) == mostRemembered {
			m.known = map[string]bool{}
		}
		m.known[string(key)] = result
	}
	return result
}

// parts groups the conditions that share variables without values, and keeps their order.
func (m *matcher) parts(open []*condition) (parts [][]*condition) {
	leader, firstUser := make([]int, len(open)), make([]int, len(m.values))
	find := func(i int) int {
		for leader[i] != i {
			leader[i] = leader[leader[i]]
			i = leader[i]
		}
		return i
	}
	for i, c := range open {
		leader[i] = i
		for _, a := range c.args {
			switch {
			case m.value(a) != 0:
			case firstUser[a.slot] == 0:
				firstUser[a.slot] = i + 1
			default:
				mine, theirs := find(i), find(firstUser[a.slot]-1)
				leader[max(mine, theirs)] = min(mine, theirs)
			}
		}
	}
	partOf := make([]int, len(open))
	for i, c := range open {
		if find(i) == i {
			partOf[i], parts = len(parts), append(parts, nil)
		}
		parts[partOf[find(i)]] = append(parts[partOf[find(i)]], c)
	}
	return parts
}

// longRule is the most conditions of a rule that is cheap to join in any order.
const longRule = 6

// derive adds each head that a definite rule yields under the values so far.
func (m *matcher) derive(head *condition, conditions []*condition) {
	open, ok := m.settle(conditions)
	switch {
	case !ok:
	case !m.isOpen(head):
		if m.satisfiable(open) {
			m.world.add(m.instance(head))
		}
	default:
		choices := open
		if len(open) > longRule {
			// Once the head is fixed, one solution of the rest is enough.
			inHead := func(a argument) bool { return m.value(a) == 0 && slices.Contains(head.args, a) }
			choices = slices.DeleteFunc(slices.Clone(open), func(c *condition) bool { return !slices.ContainsFunc(c.args, inHead) })
		}
		m.branch(choices, func() bool {
			m.derive(head, open)
			return m.ctx.Err() != nil
		})
	}
}
