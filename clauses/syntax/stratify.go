package syntax

import "slices"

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
	s := stratifier{rules: map[Predicate][]Rule{}, lowest: map[Predicate]int{}, stratum: map[Predicate]int{}}
	for _, r := range t.Rules {
		s.rules[r.Head[0].Predicate()] = append(s.rules[r.Head[0].Predicate()], r)
	}
	for _, r := range t.Rules {
		s.visit(r.Head[0].Predicate())
	}
	for _, r := range t.Rules {
		own := s.stratum[r.Head[0].Predicate()]
		if slices.ContainsFunc(r.Negated, func(atom Term) bool { return s.stratum[atom.Predicate()] == own }) {
			return r.At.Errorf("negation is not stratified: this clause depends on its own head through a negated goal")
		}
	}
	t.Strata, t.Rules = s.strata, slices.Concat(s.strata...)
	return nil
}

// stratifier is Tarjan's algorithm on the graph of calls. Each strongly connected
// component is a stratum, and it is completed after all those that it calls.
type stratifier struct {
	rules   map[Predicate][]Rule
	open    []Predicate
	lowest  map[Predicate]int // the lowest index of open that a predicate is known to reach
	stratum map[Predicate]int // counted from 1, once it is completed
	strata  [][]Rule
}

func (s *stratifier) visit(p Predicate) {
	if _, visited := s.lowest[p]; visited {
		return
	}
	index := len(s.open)
	s.open, s.lowest[p] = append(s.open, p), index
	for _, r := range s.rules[p] {
		for _, atom := range slices.Concat(r.Body, r.Negated) {
			callee := atom.Predicate()
			if s.visit(callee); s.stratum[callee] == 0 {
				s.lowest[p] = min(s.lowest[p], s.lowest[callee])
			}
		}
	}
	if s.lowest[p] < index {
		return
	}
	var rules []Rule
	for _, member := range s.open[index:] {
		s.stratum[member] = len(s.strata) + 1
		rules = append(rules, s.rules[member]...)
	}
	s.open, s.strata = s.open[:index], append(s.strata, rules)
}
