package flat

import (
	"cmp"
	"slices"
)

// Arrange orders the body for a reader, and for a Prolog system: depth first from the head along shared variables,
// each test as soon as its variables are known. It then numbers the variables in that order, and returns the
// renaming too. If ready is not nil, it holds an atom back until enough of its variables are known.
func Arrange(c Clause, ready func(a Atom, known func(Term) bool) bool) (arranged Clause, renaming []Term) {
	r := arranger{body: slices.Clone(c.Body), ready: ready, placed: make([]bool, len(c.Body))}
	slices.SortStableFunc(r.body, func(a, b Atom) int { return cmp.Compare(a.Relation, b.Relation) })
	n := VariableCount(c.Head, c.Body)
	r.known, r.users = make([]bool, n), make([][]int, n)
	for i, a := range r.body {
		for _, t := range a.Args {
			if t.IsVariable() {
				r.users[t.Number()] = append(r.users[t.Number()], i)
			}
		}
	}
	var anchors []Term
	for _, a := range c.Head {
		anchors = append(anchors, a.Args...)
	}
	r.follow(anchors)
	for _, patient := range [...]bool{true, false} {
		for i, a := range r.body {
			if !r.placed[i] && (!patient || r.isReady(a)) {
				r.place(i)
			}
		}
	}
	literals, renaming := Renumber(Clause{c.Head, r.order}.Literals())
	return FromLiterals(literals), renaming
}

type arranger struct {
	body, order []Atom
	ready       func(Atom, func(Term) bool) bool
	users       [][]int
	placed      []bool
	known       []bool
}

func (r *arranger) isKnown(t Term) bool { return !t.IsVariable() || r.known[t.Number()] }

func (r *arranger) isReady(a Atom) bool { return r.ready == nil || r.ready(a, r.isKnown) }

func (r *arranger) place(i int) {
	r.placed[i] = true
	r.order = append(r.order, r.body[i])
	r.follow(r.body[i].Args)
}

func (r *arranger) follow(terms []Term) {
	var candidates []int
	for _, t := range terms {
		if !r.isKnown(t) {
			r.known[t.Number()] = true
			candidates = append(candidates, r.users[t.Number()]...)
		}
	}
	isNew := func(t Term) bool { return !r.isKnown(t) }
	for _, testsOnly := range [...]bool{true, false} {
		for _, i := range candidates {
			if a := r.body[i]; !r.placed[i] && r.isReady(a) && (!testsOnly || !slices.ContainsFunc(a.Args, isNew)) {
				r.place(i)
			}
		}
	}
}
