package induce

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// enumerator lists the bodies of one length that run from left to right when only the head's inputs have values.
// They have no constants but those that a mode spells out, and no variable just once.
type enumerator struct {
	*learner
	modes  []*bias.Mode
	length int
	// viable can rule out all bodies that begin in some way.
	viable func([]flat.Atom) bool
	visit  func([]flat.Atom)

	body  []flat.Atom
	sorts []int32
	// boundAt has the literal that gives each variable its value: -1 for an input of the head, and flat.Unlinked for none yet.
	boundAt, uses, layers []int
}

func (e *enumerator) run() {
	e.sorts, e.boundAt, e.layers = slices.Clone(e.headSorts), nil, make([]int, len(e.headSorts))
	e.uses = slices.Repeat([]int{1}, len(e.sorts))
	for _, role := range e.headRoles {
		e.boundAt = append(e.boundAt, map[syntax.Role]int{syntax.Input: -1, syntax.Output: flat.Unlinked}[role])
	}
	e.extend()
}

func (e *enumerator) extend() {
	lonely, arity := 0, 0
	for _, uses := range e.uses {
		if uses == 1 {
			lonely++
		}
	}
	for _, m := range e.modes {
		arity = max(arity, len(m.Places))
	}
	switch missing := e.length - len(e.body); {
	case !e.meter.Step(10), lonely > missing*arity:
	case missing == 0:
		e.visit(e.body)
	case len(e.body) == 0 || e.viable(e.body):
		for _, m := range e.modes {
			for _, exact := range m.Exact {
				literal := flat.Atom{Relation: m.Relation, Args: make([]flat.Term, len(m.Places))}
				m.Fill(literal.Args, syntax.Exact, exact)
				e.fill(m, literal, 0)
			}
		}
	}
}

func (e *enumerator) fill(m *bias.Mode, literal flat.Atom, column int) {
	if column == len(m.Places) {
		e.add(m, literal)
		return
	}
	place, at := m.Places[column], len(e.body)
	if place.Role == syntax.Exact {
		e.fill(m, literal, column+1)
	}
	if !place.IsVariable() {
		return
	}
	for v := range e.sorts {
		before := e.boundAt[v]
		if e.sorts[v] == place.Sort && (before < at || before > at && place.Role == syntax.Output) {
			literal.Args[column], e.boundAt[v] = flat.Variable(v), min(before, at)
			e.uses[v]++
			e.fill(m, literal, column+1)
			e.uses[v]--
			e.boundAt[v] = before
		}
	}
	if v := len(e.sorts); place.Role == syntax.Output && v < e.MaxVariables && at+1 < e.length {
		literal.Args[column] = flat.Variable(v)
		e.sorts, e.boundAt, e.uses, e.layers = append(e.sorts, place.Sort), append(e.boundAt, at), append(e.uses, 1), append(e.layers, 0)
		e.fill(m, literal, column+1)
		e.sorts, e.boundAt, e.uses, e.layers = e.sorts[:v], e.boundAt[:v], e.uses[:v], e.layers[:v]
	}
}

// add takes literals in one order only: each must follow those that it does not depend on. The recursive one is the highest.
func (e *enumerator) add(m *bias.Mode, literal flat.Atom) {
	e.meter.Add(5)
	at, last, layer := len(e.body), -1, 1
	for column, t := range literal.Args {
		if t.IsVariable() && e.boundAt[t.Number()] < at {
			last = max(last, e.boundAt[t.Number()])
		}
		if m.Places[column].Role == syntax.Input {
			layer = max(layer, e.layers[t.Number()]+1)
		}
	}
	rank := func(a flat.Atom) flat.Relation {
		if a.Relation == e.head.Relation {
			return flat.Relation(len(e.relations))
		}
		return a.Relation
	}
	if e.Modes.Depth > 0 && layer > e.Modes.Depth || slices.ContainsFunc(e.body, literal.Equal) ||
		slices.ContainsFunc(e.body[last+1:], func(a flat.Atom) bool {
			return cmp.Or(cmp.Compare(rank(a), rank(literal)), slices.Compare(literal.Args, a.Args)) > 0
		}) {
		return
	}
	for v, bound := range e.boundAt {
		if bound == at {
			e.layers[v] = layer
		}
	}
	e.body = append(e.body, literal)
	e.extend()
	e.body = e.body[:at]
}

func cloneBody(body []flat.Atom) []flat.Atom {
	body = slices.Clone(body)
	for i := range body {
		body[i].Args = slices.Clone(body[i].Args)
	}
	return body
}
