package theory

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// ForGoals checks a question of implication, and returns the part of its theory that the goals depend on.
func ForGoals(q syntax.Implication) (*Theory, error) {
	var heads, bodies []syntax.Term
	for _, goal := range q.Goals {
		if err := CheckPure(goal); err != nil {
			return nil, err
		}
		heads, bodies = append(heads, goal.Head...), append(bodies, goal.Body...)
	}
	t, err := normalize(q.Clauses, PredicatesOf(heads), q.Ignore)
	if err != nil {
		return nil, err
	}
	for _, goal := range q.Goals {
		if err := t.checkNotLeftOut(goal); err != nil {
			return nil, err
		}
	}
	if err := t.checkEvaluable(PredicatesOf(bodies), true); err != nil {
		return nil, err
	}
	if err := t.checkGiven(q.Goals); err != nil {
		return nil, err
	}
	if r, impure := t.Impurity(); impure {
		if t.HasFunctions() {
			return nil, r.At.Errorf("negation and comparisons cannot be evaluated together with function symbols over variables")
		}
		if err := t.CheckFactsOnly(q.Goals); err != nil {
			return nil, err
		}
		order := newOrderCheck(t, false)
		for _, head := range heads {
			order.call(head, knowledgeOf)
		}
		order.run()
		if err := t.refuse(order.faults); err != nil {
			return nil, err
		}
	}
	return t, t.finish()
}

// checkGiven refuses a goal that depends on one of Prolog's predicates which neither the theory nor that goal's own
// body gives any facts. What another goal assumes has no bearing on it.
func (t *Theory) checkGiven(goals []syntax.Clause) error {
	var atoms, constraints []syntax.Term
	for _, r := range t.Rules {
		atoms = append(atoms, r.Body...)
		if !r.IsDefinite() {
			constraints = append(constraints, r.Goals()...)
		}
	}
	for _, goal := range goals {
		atoms = append(atoms, goal.Head...)
	}
	for _, p := range PredicatesOf(atoms) {
		if t.defined[p] || !p.BelongsToProlog() {
			continue
		}
		dependents := reachable([]syntax.Predicate{p}, t.callers())
		depends := func(atom syntax.Term) bool { return dependents[atom.Predicate()] }
		always := slices.ContainsFunc(constraints, depends)
		for _, goal := range goals {
			if (always || slices.ContainsFunc(goal.Head, depends)) && !slices.Contains(PredicatesOf(goal.Body), p) {
				return goal.At.Errorf("cannot evaluate this goal: it depends on %s, which needs a real Prolog", p)
			}
		}
	}
	return nil
}

func (t *Theory) checkNotLeftOut(example syntax.Clause) error {
	for _, atom := range example.Head {
		if _, out := slices.BinarySearchFunc(t.LeftOut, atom.Predicate(), syntax.Predicate.Compare); out {
			return example.At.Errorf("%s is ignored or depends on an ignored predicate, but this example is about it", atom.Predicate())
		}
	}
	return nil
}

// CheckFactsOnly refuses examples with a body if the theory stands for its stratified model, to which nothing can be added.
func (t *Theory) CheckFactsOnly(examples []syntax.Clause) error {
	if r, impure := t.Impurity(); impure && slices.ContainsFunc(examples, func(e syntax.Clause) bool { return !e.IsGroundFact() }) {
		return r.At.Errorf("the background may use negation and comparisons only if every example is a ground fact")
	}
	return nil
}

// CheckExample refuses a clause that has negation, a comparison or a function symbol over variables.
func CheckExample(c syntax.Clause) error {
	if err := CheckPure(c); err != nil {
		return err
	}
	if term, found := FunctionOverVariables(c.Atoms()); found {
		return c.At.Errorf("%.60s has a function symbol over variables, and examples must be function-free", term)
	}
	return nil
}

// CheckPure refuses a clause that has negation, a control construct or a comparison.
func CheckPure(c syntax.Clause) error {
	if err := c.CheckLiterals(); err != nil {
		return err
	}
	for _, atom := range c.Atoms() {
		if p := atom.Predicate(); IsComparison(p) || IsAuxiliary(p) || atom.Is("is", 2) || isFailure(atom) {
			return c.At.Errorf("%.60s is built in, and only the background may use it", atom)
		}
	}
	return nil
}

// FunctionOverVariables returns an argument of one of the atoms that is compound but not ground.
// Clauses without one are function-free as far as reasoning goes: their compound terms act as constants.
func FunctionOverVariables(atoms []syntax.Term) (syntax.Term, bool) {
	for _, atom := range atoms {
		for _, arg := range atom.Args {
			if len(arg.Args) > 0 && !arg.IsGround() {
				return arg, true
			}
		}
	}
	return syntax.Term{}, false
}
