// Package theory puts a background in the normal form that the engines work on, and refuses what they cannot evaluate.
// The certificate checker does not use it, and reads a claim in its own way.
package theory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/source"
)

// Theory is a set of clauses made ready for evaluation.
type Theory struct {
	// Facts are the ground atoms.
	Facts []syntax.Term
	// Rules are the other clauses that the question depends on, in order of their strata.
	Rules []Rule
	// Strata splits Rules. A rule negates only predicates whose rules are all in earlier strata.
	Strata [][]Rule
	// LeftOut has the ignored predicates, and those whose rules depend on one.
	LeftOut []syntax.Predicate

	defined map[syntax.Predicate]bool
}

// normalize keeps the rules that the wanted predicates depend on, or all rules if wanted is nil.
// The result is not ready for evaluation before finish.
func normalize(clauses []syntax.Clause, wanted, ignore []syntax.Predicate) (*Theory, error) {
	t := &Theory{Facts: make([]syntax.Term, 0, len(clauses)), defined: map[syntax.Predicate]bool{}}
	var n normalizer
	var last syntax.Predicate
	for i, c := range clauses {
		for _, atom := range c.Head {
			if p := atom.Predicate(); p != last || i == 0 {
				if IsAuxiliary(p) || IsComparison(p) && !slices.Contains(ignore, p) {
					return nil, c.At.Errorf("%s is built in, so a clause cannot define it", p)
				}
				t.defined[p], last = true, p
			}
		}
		if c.IsGroundFact() {
			t.Facts = append(t.Facts, c.Head[0])
		} else if err := n.add(c); err != nil {
			return nil, err
		}
	}
	t.Rules = n.rules
	t.leaveOut(ignore)
	if wanted != nil {
		t.keepRelevant(wanted)
	}
	return t, nil
}

// finish fails if negation is not stratified.
func (t *Theory) finish() error {
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return r.fails })
	return t.stratify()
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
func (t *Theory) Mentions(p syntax.Predicate) bool {
	ofPredicate := func(atom syntax.Term) bool { return atom.Is(p.Name, p.Arity) }
	_, found := t.find(func(r Rule) bool { return slices.ContainsFunc(r.Goals(), ofPredicate) })
	return found || slices.ContainsFunc(t.Facts, ofPredicate)
}

func (t *Theory) find(wanted func(Rule) bool) (Rule, bool) {
	if i := slices.IndexFunc(t.Rules, wanted); i >= 0 {
		return t.Rules[i], true
	}
	return Rule{}, false
}

func setOf[T comparable](members []T) map[T]bool {
	set := make(map[T]bool, len(members))
	for _, member := range members {
		set[member] = true
	}
	return set
}

// PredicatesOf lists the predicates of the atoms once each, in order of first occurrence. The result is never nil.
func PredicatesOf(atoms []syntax.Term) []syntax.Predicate {
	predicates := []syntax.Predicate{}
	seen := map[syntax.Predicate]bool{}
	for i, atom := range atoms {
		if p := atom.Predicate(); (i == 0 || p != atoms[i-1].Predicate()) && !seen[p] {
			seen[p] = true
			predicates = append(predicates, p)
		}
	}
	return predicates
}

func reachable(roots []syntax.Predicate, edges map[syntax.Predicate][]syntax.Predicate) map[syntax.Predicate]bool {
	seen := map[syntax.Predicate]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !seen[p] {
			seen[p] = true
			queue = append(queue, edges[p]...)
		}
	}
	return seen
}

// callees has, for the head of each definite rule, the predicates of its body.
func (t *Theory) callees() map[syntax.Predicate][]syntax.Predicate {
	callees := map[syntax.Predicate][]syntax.Predicate{}
	for _, r := range t.Rules {
		if r.IsDefinite() {
			head := r.Head[0].Predicate()
			for _, atom := range r.Goals()[1:] {
				callees[head] = append(callees[head], atom.Predicate())
			}
		}
	}
	return callees
}

// callers is the reverse of callees, in no fixed order.
func (t *Theory) callers() map[syntax.Predicate][]syntax.Predicate {
	callers := map[syntax.Predicate][]syntax.Predicate{}
	for head, callees := range t.callees() {
		for _, p := range callees {
			callers[p] = append(callers[p], head)
		}
	}
	return callers
}

// leaveOut also removes the callers of an ignored predicate: half a definition would give wrong facts under negation.
func (t *Theory) leaveOut(ignore []syntax.Predicate) {
	if len(ignore) == 0 {
		return
	}
	out := reachable(ignore, t.callers())
	isOut := func(atom syntax.Term) bool { return out[atom.Predicate()] }
	t.Facts = slices.DeleteFunc(t.Facts, isOut)
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return slices.ContainsFunc(r.Goals(), isOut) })
	t.LeftOut = slices.DeleteFunc(slices.SortedFunc(maps.Keys(out), syntax.Predicate.Compare), IsAuxiliary)
}

// keepRelevant drops the definite rules that cannot lead to a wanted atom or to an indefinite clause.
// Making all their heads true satisfies them and changes nothing else.
func (t *Theory) keepRelevant(wanted []syntax.Predicate) {
	wanted = slices.Clone(wanted)
	for _, r := range t.Rules {
		if !r.IsDefinite() {
			wanted = append(wanted, PredicatesOf(r.Goals())...)
		}
	}
	relevant := reachable(wanted, t.callees())
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return r.IsDefinite() && !relevant[r.Head[0].Predicate()] })
}

// checkEvaluable refuses the rules that need a real Prolog. The given predicates get facts from elsewhere, such as
// the body of an example. Function symbols over variables are allowed in plain rules if functions is set.
func (t *Theory) checkEvaluable(given []syntax.Predicate, functions bool) error {
	return t.refuse(t.obstacles(given, functions))
}

func (t *Theory) obstacles(given []syntax.Predicate, functions bool) map[int]string {
	isGiven, obstacles := setOf(given), map[int]string{}
	for i, r := range t.Rules {
		for _, atom := range slices.Concat(r.Negated, r.Body) {
			if p := atom.Predicate(); !t.defined[p] && !isGiven[p] && p.BelongsToProlog() && obstacles[i] == "" {
				obstacles[i] = fmt.Sprintf("it calls %s/%d, which needs a real Prolog", p.Name, p.Arity)
			}
		}
		if term, found := FunctionOverVariables(r.Goals()); found && (!functions || !r.IsPlain()) && obstacles[i] == "" {
			obstacles[i] = fmt.Sprintf("it has a function symbol over variables, in %.60s", term)
		}
	}
	return obstacles
}

// refuse takes a reason for each rule that is in the way. It names all their predicates at once, so that one more run is enough.
func (t *Theory) refuse(obstacles map[int]string) error {
	if len(obstacles) == 0 {
		return nil
	}
	owners := map[source.Position]syntax.Predicate{}
	for _, r := range t.Rules {
		if r.IsDefinite() && !IsAuxiliary(r.Head[0].Predicate()) {
			owners[r.At] = r.Head[0].Predicate()
		}
	}
	rules := slices.Sorted(maps.Keys(obstacles))
	var culprits []string
	named := map[syntax.Predicate]bool{}
	for _, i := range rules {
		owner, ok := owners[t.Rules[i].At]
		if !ok {
			return t.Rules[i].At.Errorf("cannot evaluate this clause: %s", obstacles[i])
		}
		if !named[owner] {
			culprits, named[owner] = append(culprits, owner.String()), true
		}
	}
	advice := "; " + Ignoring(culprits[0]) + " leaves it out"
	if len(culprits) > 1 {
		advice = fmt.Sprintf(". Nor can %s be evaluated; %s leaves them out", strings.Join(culprits[1:], ", "), Ignoring(culprits...))
	}
	return t.Rules[rules[0]].At.Errorf("cannot evaluate %s: %s%s", culprits[0], obstacles[rules[0]], advice)
}
