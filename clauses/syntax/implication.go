package syntax

import "slices"

// Implication is the question whether some clauses imply each of some goals.
type Implication struct {
	Clauses []Clause
	Goals   []Clause
	// Ignore has predicates to leave out of Clauses.
	Ignore []Predicate
}

// Prepare checks the question and returns the part of the theory that it depends on.
func (q Implication) Prepare() (*Theory, error) {
	var heads, bodies []Term
	for _, goal := range q.Goals {
		if err := goal.CheckPure(); err != nil {
			return nil, err
		}
		heads, bodies = append(heads, goal.Head...), append(bodies, goal.Body...)
	}
	wanted := PredicatesOf(heads)
	t, err := NewTheory(q.Clauses, Interest{Wanted: wanted, Given: slices.Concat(wanted, PredicatesOf(bodies)), Ignore: q.Ignore, Functions: true})
	if err != nil {
		return nil, err
	}
	for _, goal := range q.Goals {
		if err := t.checkNotLeftOut(goal); err != nil {
			return nil, err
		}
	}
	r, impure := t.Impurity()
	if !impure {
		return t, nil
	}
	if t.HasFunctions() {
		return nil, r.At.Errorf("negation and comparisons cannot be evaluated together with function symbols over variables")
	}
	return t, t.checkFactsOnly(q.Goals)
}

func (t *Theory) checkNotLeftOut(example Clause) error {
	for _, atom := range example.Head {
		if p := atom.Predicate(); slices.Contains(t.LeftOut, p) {
			return example.At.Errorf("%s is ignored or depends on an ignored predicate, but this example is about it", p)
		}
	}
	return nil
}

// checkFactsOnly refuses examples with a body if the theory stands for its stratified model, to which nothing can be added.
func (t *Theory) checkFactsOnly(examples []Clause) error {
	if r, impure := t.Impurity(); impure && slices.ContainsFunc(examples, func(e Clause) bool { return !e.IsGroundFact() }) {
		return r.At.Errorf("the background may use negation and comparisons only if every example is a ground fact")
	}
	return nil
}
