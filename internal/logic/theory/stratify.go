package theory

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// stratify sorts the rules so that each predicate is complete before a rule negates it.
func (t *Theory) stratify() error {
	impure, found := t.Impurity()
	if !found {
		t.Strata = [][]Rule{t.Rules}
		return nil
	}
	if r, found := t.Indefinite(); found {
		return r.At.Errorf("this clause is not definite, which cannot be combined with the negation or comparison at %s", impure.At)
	}
	s := stratifier{callees: t.callees(), lowest: map[syntax.Predicate]int{}, stratum: map[syntax.Predicate]int{}}
	for _, r := range t.Rules {
		s.visit(r.Head[0].Predicate())
	}
	t.Strata = make([][]Rule, s.strata)
	for _, r := range t.Rules {
		own := s.stratum[r.Head[0].Predicate()]
		if slices.ContainsFunc(r.Negated, func(atom syntax.Term) bool { return s.stratum[atom.Predicate()] == own }) {
			return r.At.Errorf("negation is not stratified: this clause depends on its own head through a negated goal")
		}
		t.Strata[own-1] = append(t.Strata[own-1], r)
	}
	t.Strata = slices.DeleteFunc(t.Strata, func(stratum []Rule) bool { return len(stratum) == 0 })
	t.Rules = slices.Concat(t.Strata...)
	return nil
}

// stratifier is Tarjan's algorithm on the graph of calls. Each strongly connected
// component is a stratum, and it is completed after all those that it calls.
type stratifier struct {
	callees map[syntax.Predicate][]syntax.Predicate
	open    []syntax.Predicate
	lowest  map[syntax.Predicate]int // the lowest index of open that a predicate is known to reach
	stratum map[syntax.Predicate]int // counted from 1, once it is completed
	strata  int
}

// visit keeps its own stack, because a chain of calls may be as long as the input.
func (s *stratifier) visit(root syntax.Predicate) {
	type frame struct {
		index int // in open
		rest  []syntax.Predicate
	}
	var path []frame
	enter := func(p syntax.Predicate) bool {
		if _, visited := s.lowest[p]; visited {
			return false
		}
		path = append(path, frame{len(s.open), s.callees[p]})
		s.open, s.lowest[p] = append(s.open, p), len(s.open)
		return true
	}
	enter(root)
	for len(path) > 0 {
		top := &path[len(path)-1]
		p := s.open[top.index]
		if len(top.rest) == 0 {
			s.complete(top.index)
			path = path[:len(path)-1]
			continue
		}
		callee := top.rest[0]
		if enter(callee) {
			continue
		}
		top.rest = top.rest[1:]
		if s.stratum[callee] == 0 {
			s.lowest[p] = min(s.lowest[p], s.lowest[callee])
		}
	}
}

// complete makes a stratum of the open predicates from this index on, unless they reach an earlier one.
func (s *stratifier) complete(index int) {
	if s.lowest[s.open[index]] < index {
		return
	}
	s.strata++
	for _, member := range s.open[index:] {
		s.stratum[member] = s.strata
	}
	s.open = s.open[:index]
}
