package proofs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// theory is the part of a claim's clauses that its question depends on.
type theory struct {
	*vocabulary
	facts    []syntax.Term
	premises []premise
	defined  map[relation]bool
	// leftOut has the ignored predicates, and those whose rules call one.
	leftOut map[relation]bool
	// evaluated has the predicates whose facts are answers taken on trust.
	evaluated map[syntax.Predicate]bool
}

// newTheory keeps the rules that can lead to a wanted atom or to a clause that is not definite, or if wanted is nil, all.
// Making the heads of the others true satisfies them and changes nothing else.
func (v *vocabulary) newTheory(clauses []syntax.Clause, ignore []syntax.Predicate, wanted []relation) (*theory, error) {
	t := &theory{vocabulary: v, defined: map[relation]bool{}}
	var x expander
	for _, c := range clauses {
		for _, head := range c.Head {
			if isComparison(head) && !slices.Contains(ignore, head.Predicate()) {
				return nil, fmt.Errorf("%s is built in, so a clause cannot define it", head.Predicate())
			}
			t.defined[v.relationOf(head)] = true
		}
		if c.IsGroundFact() {
			t.facts = append(t.facts, c.Head[0])
		} else if err := x.add(c); err != nil {
			return nil, err
		}
	}
	t.premises = x.premises
	var ignored []relation
	for _, p := range ignore {
		ignored = append(ignored, v.relation(p, inBody))
	}
	t.leftOut = reachable(ignored, t.callers())
	t.facts = slices.DeleteFunc(t.facts, t.isLeftOut)
	t.premises = slices.DeleteFunc(t.premises, func(p premise) bool { return slices.ContainsFunc(p.atoms(), t.isLeftOut) })
	if wanted != nil {
		relevant := reachable(slices.Concat(wanted, t.constrained()), t.callees())
		t.premises = slices.DeleteFunc(t.premises, func(p premise) bool { return p.IsDefinite() && !relevant[v.relationOf(p.Head[0])] })
	}
	return t, nil
}

func (t *theory) isLeftOut(atom syntax.Term) bool {
	return len(t.leftOut) > 0 && t.leftOut[t.relationOf(atom)]
}

func (v *vocabulary) relationsOf(atoms []syntax.Term) []relation {
	relations := make([]relation, len(atoms))
	for i, atom := range atoms {
		relations[i] = v.relationOf(atom)
	}
	return relations
}

// constrained returns the relations of the premises that are not definite, on which every question depends.
func (t *theory) constrained() (relations []relation) {
	for _, p := range t.premises {
		if !p.IsDefinite() {
			relations = append(relations, t.relationsOf(p.atoms())...)
		}
	}
	return relations
}

func (t *theory) callees() map[relation][]relation {
	callees := map[relation][]relation{}
	for _, p := range t.premises {
		if used := t.relationsOf(p.atoms()); p.IsDefinite() {
			callees[used[0]] = append(callees[used[0]], used[1:]...)
		}
	}
	return callees
}

func (t *theory) callers() map[relation][]relation {
	callers := map[relation][]relation{}
	for head, callees := range t.callees() {
		for _, r := range callees {
			callers[r] = append(callers[r], head)
		}
	}
	return callers
}

func reachable(roots []relation, edges map[relation][]relation) map[relation]bool {
	seen := map[relation]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if r := queue[0]; !seen[r] {
			seen[r], queue = true, append(queue, edges[r]...)
		}
	}
	return seen
}

// needsProlog reports whether only a Prolog system could say what is true of the relation.
func (t *theory) needsProlog(r relation) bool {
	p := t.predicates[r]
	return p.use == inBody && !t.defined[r] && p.BelongsToProlog()
}

// called returns the relations of the bodies' atoms, other than comparisons.
func (t *theory) called() (relations []relation) {
	for _, p := range t.premises {
		relations = append(relations, t.relationsOf(slices.DeleteFunc(p.atoms()[len(p.Head):], isComparison))...)
	}
	return relations
}

func (t *theory) some(test func(premise) bool) bool {
	return slices.ContainsFunc(t.premises, func(p premise) bool { return !p.fails && test(p) })
}

// isStratified reports whether there is negation or a comparison. The theory then stands for its stratified model.
func (t *theory) isStratified() bool { return t.some(func(p premise) bool { return !p.isPlain() }) }

func (t *theory) hasFunctions() bool {
	return t.some(func(p premise) bool { return hasFunctions(p.atoms()) })
}

// hasFunctions reports whether an argument is compound but not ground.
func hasFunctions(atoms []syntax.Term) bool {
	return slices.ContainsFunc(atoms, func(atom syntax.Term) bool {
		return slices.ContainsFunc(atom.Args, func(arg syntax.Term) bool { return len(arg.Args) > 0 && !arg.IsGround() })
	})
}

// plainRules returns the premises that hold in every model, and so may be used in a proof.
func (t *theory) plainRules() (rules []syntax.Clause) {
	for _, p := range t.premises {
		if !p.fails && p.isPlain() {
			rules = append(rules, p.Clause)
		}
	}
	return rules
}

// strata groups the rules so that each relation is complete before a rule negates it. It is Tarjan's algorithm.
func (t *theory) strata() ([][]syntax.Clause, error) {
	if !t.isStratified() {
		return [][]syntax.Clause{t.plainRules()}, nil
	}
	if t.hasFunctions() || t.some(func(p premise) bool { return !p.IsDefinite() }) {
		return nil, errors.New("negation and comparisons need a theory of definite, function-free clauses")
	}
	live := &theory{vocabulary: t.vocabulary, premises: slices.DeleteFunc(slices.Clone(t.premises), func(p premise) bool { return p.fails })}
	callees := live.callees()
	lowest, stratum := make([]int, len(t.predicates)), make([]int, len(t.predicates)) // both count from 1
	var open []relation
	var strata [][]syntax.Clause
	var visit func(r relation)
	visit = func(r relation) {
		if lowest[r] > 0 {
			return
		}
		open = append(open, r)
		index := len(open)
		lowest[r] = index
		for _, callee := range callees[r] {
			visit(callee)
			if stratum[callee] == 0 {
				lowest[r] = min(lowest[r], lowest[callee])
			}
		}
		if lowest[r] == index {
			strata = append(strata, nil)
			for _, member := range open[index-1:] {
				stratum[member] = len(strata)
			}
			open = open[:index-1]
		}
	}
	for _, p := range live.premises {
		head := t.relationOf(p.Head[0])
		visit(head)
		for _, goal := range p.Body {
			if goal.IsNegation() && stratum[t.relationOf(goal.Args[0])] == stratum[head] {
				return nil, errors.New("negation is not stratified")
			}
		}
		strata[stratum[head]-1] = append(strata[stratum[head]-1], p.Clause)
	}
	return strata, nil
}

// checkGoal refuses a goal or an example that is not a plain clause, or that is about a predicate which is left out.
func (t *theory) checkGoal(c syntax.Clause) error {
	if err := c.CheckLiterals(); err != nil {
		return err
	}
	isBuiltIn := func(atom syntax.Term) bool {
		return !t.evaluated[atom.Predicate()] && (isComparison(atom) || atom.Is("is", 2) || atom.Is("fail", 0) || atom.Is("false", 0))
	}
	if slices.ContainsFunc(c.Atoms(), isBuiltIn) || slices.ContainsFunc(c.Head, t.isLeftOut) {
		return fmt.Errorf("%.200s has a predicate that is built in, or is about one that is left out", c)
	}
	return nil
}
