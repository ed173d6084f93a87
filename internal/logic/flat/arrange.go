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
				r.follow(a.Args)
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
}

// follow places the atoms that the terms lead to. It has a stack of its own, because a chain may be a million atoms long.
func (r *arranger) follow(terms []Term) {
	isNew := func(t Term) bool { return !r.isKnown(t) }
	var pending []int // the next one last
	for {
		var candidates []int
		for _, t := range terms {
			if isNew(t) {
				r.known[t.Number()] = true
				candidates = append(candidates, r.users[t.Number()]...)
			}
		}
		for _, i := range candidates {
			if a := r.body[i]; !r.placed[i] && !slices.ContainsFunc(a.Args, isNew) && r.isReady(a) {
				r.place(i)
			}
		}
		slices.Reverse(candidates)
		pending = append(pending, candidates...)
		for len(pending) > 0 && (r.placed[pending[len(pending)-1]] || !r.isReady(r.body[pending[len(pending)-1]])) {
			pending = pending[:len(pending)-1]
		}
		if len(pending) == 0 {
			return
		}
		next := pending[len(pending)-1]
		r.place(next)
		terms = r.body[next].Args
	}
}
