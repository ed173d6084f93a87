package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Theory is a set of clauses made ready for evaluation. It fixes what a background means,
// which is why the engines and the certificate checker both start from it.
type Theory struct {
	// Facts are the ground atoms.
	Facts []Term
	// Rules are the other clauses that the question depends on, in order of their strata.
	Rules []Rule
	// Strata splits Rules. A rule negates only predicates whose rules are all in earlier strata.
	Strata [][]Rule
	// LeftOut has the ignored predicates, and those whose rules depend on one.
	LeftOut []Predicate
}

// Interest says what a theory is wanted for.
type Interest struct {
	// Wanted has the predicates that the question is about, or is nil for all of them.
	Wanted []Predicate
	// Given has predicates that get facts from elsewhere, such as the body of an example.
	Given []Predicate
	// Ignore has the predicates to leave out.
	Ignore []Predicate
	// Functions admits function symbols over variables in plain rules.
	Functions bool
}

// NewTheory prepares the clauses. It fails if a predicate that the question depends on cannot be
// evaluated, or if negation is not stratified.
func NewTheory(clauses []Clause, interest Interest) (*Theory, error) {
	t := &Theory{Facts: make([]Term, 0, len(clauses))}
	defined := setOf(interest.Given)
	var n normalizer
	var last Predicate
	for _, c := range clauses {
		for _, atom := range c.Head {
			if p := atom.Predicate(); p != last {
				if p.IsAuxiliary() || p.IsComparison() && !slices.Contains(interest.Ignore, p) {
					return nil, c.At.Errorf("%s is built in, so a clause cannot define it", p)
				}
				defined[p], last = true, p
			}
		}
		if c.IsGroundFact() {
			t.Facts = append(t.Facts, c.Head[0])
		} else if err := n.add(c); err != nil {
			return nil, err
		}
	}
	t.Rules = n.rules
	t.leaveOut(interest.Ignore)
	if interest.Wanted != nil {
		t.keepRelevant(interest.Wanted)
	}
	if err := t.checkEvaluable(defined, interest.Functions); err != nil {
		return nil, err
	}
	return t, t.stratify()
}

// Impurity returns a rule that has negation or a comparison. A theory with one stands for its stratified model.
func (t *Theory) Impurity() (Rule, bool) {
	return t.find(func(r Rule) bool { return !r.IsPlain() })
}

// Indefinite returns a rule with no positive literal or with several.
func (t *Theory) Indefinite() (Rule, bool) {
	return t.find(func(r Rule) bool { return !r.IsDefinite() })
}

// HasFunctions reports whether some rule has a function symbol over variables.
func (t *Theory) HasFunctions() bool {
	_, found := t.find(func(r Rule) bool {
		_, found := FunctionOverVariables(r.Goals())
		return found
	})
	return found
}

// Mentions reports whether the predicate occurs in a fact or a rule.
func (t *Theory) Mentions(p Predicate) bool {
	ofPredicate := func(atom Term) bool { return atom.Is(p.Name, p.Arity) }
	_, found := t.find(func(r Rule) bool { return slices.ContainsFunc(r.Goals(), ofPredicate) })
	return found || slices.ContainsFunc(t.Facts, ofPredicate)
}

func (t *Theory) find(wanted func(Rule) bool) (Rule, bool) {
	if i := slices.IndexFunc(t.Rules, wanted); i >= 0 {
		return t.Rules[i], true
	}
	return Rule{}, false
}

func setOf(predicates []Predicate) map[Predicate]bool {
	set := make(map[Predicate]bool, len(predicates))
	for _, p := range predicates {
		set[p] = true
	}
	return set
}

// PredicatesOf lists the predicates of the atoms once each, in order of first occurrence. The result is never nil.
func PredicatesOf(atoms []Term) []Predicate {
	predicates := []Predicate{}
	seen := map[Predicate]bool{}
	for i, atom := range atoms {
		if p := atom.Predicate(); (i == 0 || p != atoms[i-1].Predicate()) && !seen[p] {
			seen[p] = true
			predicates = append(predicates, p)
		}
	}
	return predicates
}

func reachable(roots []Predicate, edges map[Predicate][]Predicate) map[Predicate]bool {
	seen := map[Predicate]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !seen[p] {
			seen[p] = true
			queue = append(queue, edges[p]...)
		}
	}
	return seen
}

// leaveOut also removes the callers of an ignored predicate: half a definition would give wrong facts under negation.
func (t *Theory) leaveOut(ignore []Predicate) {
	if len(ignore) == 0 {
		return
	}
	callers := map[Predicate][]Predicate{}
	for _, r := range t.Rules {
		for _, p := range PredicatesOf(r.Goals()) {
			if r.IsDefinite() {
				callers[p] = append(callers[p], r.Head[0].Predicate())
			}
		}
	}
	out := reachable(ignore, callers)
	isOut := func(atom Term) bool { return out[atom.Predicate()] }
	t.Facts = slices.DeleteFunc(t.Facts, isOut)
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return slices.ContainsFunc(r.Goals(), isOut) })
	t.LeftOut = slices.DeleteFunc(slices.SortedFunc(maps.Keys(out), Predicate.Compare), Predicate.IsAuxiliary)
}

// keepRelevant drops the definite rules that cannot lead to a wanted atom or to an indefinite clause.
// Making all their heads true satisfies them and changes nothing else.
func (t *Theory) keepRelevant(wanted []Predicate) {
	wanted = slices.Clone(wanted)
	callees := map[Predicate][]Predicate{}
	for _, r := range t.Rules {
		if used := PredicatesOf(r.Goals()); r.IsDefinite() {
			callees[used[0]] = append(callees[used[0]], used[1:]...)
		} else {
			wanted = append(wanted, used...)
		}
	}
	relevant := reachable(wanted, callees)
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return r.IsDefinite() && !relevant[r.Head[0].Predicate()] })
}

// checkEvaluable names every predicate that is in the way at once, so that one more run is enough.
func (t *Theory) checkEvaluable(defined map[Predicate]bool, functions bool) error {
	var first Position
	var cause string
	var culprits []string
	owners := map[Position]Predicate{}
	for _, r := range t.Rules {
		if len(r.Head) > 0 && !r.Head[0].Predicate().IsAuxiliary() {
			owners[r.At] = r.Head[0].Predicate()
		}
	}
	for _, r := range t.Rules {
		reason := r.obstacle(defined, functions)
		if reason == "" {
			continue
		}
		owner, ok := owners[r.At]
		if !ok {
			return r.At.Errorf("cannot evaluate this clause: %s", reason)
		}
		if cause == "" {
			first, cause = r.At, reason
		}
		if !slices.Contains(culprits, owner.String()) {
			culprits = append(culprits, owner.String())
		}
	}
	if cause == "" {
		return nil
	}
	advice := "; --ignore " + culprits[0] + " leaves it out"
	if len(culprits) > 1 {
		advice = fmt.Sprintf(". Nor can %s be evaluated; --ignore %s leaves them out", strings.Join(culprits[1:], ", "), strings.Join(culprits, ","))
	}
	return first.Errorf("cannot evaluate %s: %s%s", culprits[0], cause, advice)
}

// obstacle says why the rule cannot be evaluated, or nothing if it can.
func (r Rule) obstacle(defined map[Predicate]bool, functions bool) string {
	for _, atom := range slices.Concat(r.Negated, r.Body) {
		if p := atom.Predicate(); !defined[p] && p.belongsToProlog() {
			return fmt.Sprintf("it calls %s/%d, which needs a real Prolog", p.Name, p.Arity)
		}
	}
	for _, goal := range r.Comparisons {
		if goal.Predicate().IsArithmetic() && slices.ContainsFunc(goal.Args, func(t Term) bool { return t.Kind == Symbol }) {
			return fmt.Sprintf("the arithmetic in %.60s needs a real Prolog", goal)
		}
	}
	if term, found := FunctionOverVariables(r.Goals()); found && (!functions || !r.IsPlain()) {
		return fmt.Sprintf("it has a function symbol over variables, in %.60s", term)
	}
	return ""
}
