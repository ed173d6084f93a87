package dataset

import (
	"context"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/source"
)

// deriveFacts returns the facts of the wanted names that the statements of a bias state or derive, each at its statement.
// It also returns the statements that have no bearing on those, which are constraints and what serves them.
func deriveFacts(ctx context.Context, statements []statement, wanted []string) (facts []syntax.Clause, unused []statement, err error) {
	needed := map[string]bool{}
	byHead := map[string][]statement{}
	for _, s := range statements {
		for _, name := range s.defines() {
			byHead[name] = append(byHead[name], s)
		}
	}
	for names := slices.Clone(wanted); len(names) > 0; names = names[1:] {
		if !needed[names[0]] {
			needed[names[0]] = true
			for _, s := range byHead[names[0]] {
				_, body := s.parts()
				names = append(names, body...)
			}
		}
	}
	var rules []syntax.Clause
	for _, s := range statements {
		more, plain := s.rules()
		switch {
		case !slices.ContainsFunc(s.defines(), func(name string) bool { return needed[name] }):
			unused = append(unused, s)
		case !plain:
			return nil, nil, s.at.Errorf("cannot read this %s: the language depends on it, so it must be a fact such as type(has_car,(train,car)), "+
				"or a rule without not, arithmetic, choices or counts", s.defines()[0])
		default:
			rules = append(rules, more...)
		}
	}
	d := derivation{ctx: ctx, seen: map[string]bool{}, byName: map[string][]syntax.Term{}}
	for before := -1; before < len(d.facts) && d.err == nil; {
		before = len(d.facts)
		for _, rule := range rules {
			d.fire(rule, rule.Body, syntax.Substitution{})
		}
	}
	return d.facts, unused, d.err
}

// defines returns the names of the atoms that the statement may make true: its head, or all words of a choice.
func (s statement) defines() []string {
	head, _ := s.parts()
	switch {
	case len(head) == 0:
		return nil
	case head[0] == "#":
		return head[1:min(len(head), 2)]
	case slices.Contains(head, "{"):
		return head
	}
	return head[:1]
}

type derivation struct {
	ctx    context.Context
	facts  []syntax.Clause
	seen   map[string]bool
	byName map[string][]syntax.Term
	err    error
}

// fire solves the goals, each comparison as soon as it has its values, and adds the head of the rule.
func (d *derivation) fire(rule syntax.Clause, goals []syntax.Term, theta syntax.Substitution) {
	if d.err != nil {
		return
	}
	d.err = limits.Err(d.ctx)
	next := slices.IndexFunc(goals, func(goal syntax.Term) bool { return isReady(theta.Apply(goal)) })
	if next < 0 {
		d.add(theta.Apply(rule.Head[0]), len(goals) == 0, rule.At)
		return
	}
	goal, rest := theta.Apply(goals[next]), slices.Concat(goals[:next], goals[next+1:])
	candidates := d.byName[goal.Name]
	switch {
	case goal.Is("=", 2) && goal.Args[0].IsGround():
		goal, candidates = goal.Args[1], goal.Args[:1]
	case goal.Is("=", 2):
		goal, candidates = goal.Args[0], goal.Args[1:]
	case theory.IsComparison(goal.Predicate()) && theory.Compare(goal.Name, goal.Args[0], goal.Args[1]):
		candidates = []syntax.Term{goal}
	}
	for _, candidate := range candidates {
		if (syntax.Substitution{}).Match(goal, candidate) {
			extended := maps.Clone(theta)
			extended.Match(goal, candidate)
			d.fire(rule, rest, extended)
		}
	}
}

func isReady(goal syntax.Term) bool {
	return !theory.IsComparison(goal.Predicate()) || goal.IsGround() || goal.Is("=", 2) && slices.ContainsFunc(goal.Args, syntax.Term.IsGround)
}

func (d *derivation) add(fact syntax.Term, solved bool, at source.Position) {
	const longestFact = 100_000 // bytes; only a rule that builds ever larger terms gets there
	switch text := fact.String(); {
	case !solved || !fact.IsGround():
		d.err = at.Errorf("a variable of this statement is in no atom of its body: a name starts in lower case")
	case len(d.facts) == mostFacts || len(text) > longestFact:
		d.err = at.Errorf("the rules of this bias derive more than the limit of %d facts, or of %d bytes in one", mostFacts, longestFact)
	case !d.seen[text]:
		d.seen[text], d.byName[fact.Name] = true, append(d.byName[fact.Name], fact)
		d.facts = append(d.facts, syntax.Clause{Head: []syntax.Term{fact}, At: at})
	}
}
