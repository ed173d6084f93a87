package theory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/source"
)

// Limits on what the disjunctions in one clause's body may expand to.
const (
	maxAlternatives = 10_000
	maxExpansion    = 2 * syntax.MaxLinks // literals in all
)

// auxiliaryPrefix starts the names of predicates that stand for a negated goal or a function's table.
const auxiliaryPrefix = "$theta:"

// Auxiliary returns a predicate that cannot clash with one of the user's.
func Auxiliary(name string, arity int) syntax.Predicate {
	return syntax.Predicate{Name: auxiliaryPrefix + name, Arity: arity}
}

// IsAuxiliary reports whether the predicate was made up, and so is no part of the user's language.
func IsAuxiliary(p syntax.Predicate) bool {
	return strings.HasPrefix(p.Name, auxiliaryPrefix)
}

// Rule is a clause with its body sorted by kind of goal. A variable that does not occur in Body ranges over all constants.
type Rule struct {
	// Clause has the head and the positive atoms of the body.
	syntax.Clause
	// Negated has the atoms that must not be in the model.
	Negated []syntax.Term
	// Comparisons has the goals that Compare evaluates.
	Comparisons []syntax.Term

	// written has the goals in the order in which Prolog runs them, with its equalities, and each negation on one atom.
	written syntax.Clause
	// fails is set if the body ends in fail. It derives nothing, but a cut or an error on the way still matters.
	fails bool
}

// IsPlain reports whether the rule is a clause of pure logic.
func (r Rule) IsPlain() bool {
	return len(r.Negated) == 0 && len(r.Comparisons) == 0
}

// Goals returns all the atoms of the rule, the head first.
func (r Rule) Goals() []syntax.Term {
	return slices.Concat(r.Head, r.Body, r.Negated, r.Comparisons)
}

// normalizer turns clauses into rules.
type normalizer struct {
	rules     []Rule
	negations int
}

// add appends one rule for each way through the disjunctions of c's body.
func (n *normalizer) add(c syntax.Clause) error {
	bodies, ok := alternatives(c.Body)
	if !ok {
		return c.At.Errorf("the disjunctions in this body expand to more than the limit of %d clauses or %d literals", maxAlternatives, maxExpansion)
	}
	for _, body := range bodies {
		if err := n.addConjunction(syntax.Clause{Head: c.Head, Body: body, At: c.At}); err != nil {
			return err
		}
	}
	return nil
}

func alternatives(goals []syntax.Term) (bodies [][]syntax.Term, ok bool) {
	bodies = [][]syntax.Term{nil}
	for _, goal := range goals {
		tails := [][]syntax.Term{{goal}}
		if goal.IsDisjunction() {
			tails = nil
			for _, branch := range goal.Operands(";", "|") {
				more, ok := alternatives(branch.Operands(","))
				tails = append(tails, more...)
				if !ok || len(bodies)*len(tails) > maxAlternatives {
					return nil, false
				}
			}
		}
		extended, size := make([][]syntax.Term, 0, len(bodies)*len(tails)), 0
		for _, body := range bodies {
			if len(tails) > 1 {
				body = slices.Clip(body)
			}
			for _, tail := range tails {
				extended, size = append(extended, append(body, tail...)), size+len(body)+len(tail)
				if size > maxExpansion {
					return nil, false
				}
			}
		}
		bodies = extended
	}
	return bodies, true
}

func isFailure(goal syntax.Term) bool { return goal.Is("fail", 0) || goal.Is("false", 0) }

func (n *normalizer) addConjunction(c syntax.Clause) error {
	rule := Rule{}
	if end := slices.IndexFunc(c.Body, isFailure); end >= 0 {
		c.Body, rule.fails = c.Body[:end], true
	}
	c.Body = slices.DeleteFunc(c.Body, func(goal syntax.Term) bool { return goal.Is("true", 0) })
	var outside map[string]bool
	for i, goal := range c.Body {
		switch {
		case goal.Kind != syntax.Symbol:
			c.Body[i] = syntax.Compound("call", goal)
		case goal.IsNegation():
			if outside == nil {
				outside = setOf(syntax.Variables(slices.DeleteFunc(c.Atoms(), syntax.Term.IsNegation)...))
			}
			atom, err := n.negatable(goal.Args[0], outside, c.At)
			if err != nil {
				return err
			}
			c.Body[i] = syntax.Compound(`\+`, atom)
		}
	}
	solved := solveEqualities(c)
	rule.written, rule.Head, rule.At = c, solved.Head, c.At
	for _, goal := range solved.Body {
		switch {
		case goal.IsNegation():
			rule.Negated = append(rule.Negated, goal.Args[0])
		case IsComparison(goal.Predicate()):
			rule.Comparisons = append(rule.Comparisons, goal)
		default:
			rule.Body = append(rule.Body, goal)
		}
	}
	n.rules = append(n.rules, rule)
	return nil
}

// solveEqualities removes each goal X = T by putting T for X, so that the rule stays plain.
// A compound T with variables stays, because substituting those can double a clause at each step.
func solveEqualities(c syntax.Clause) syntax.Clause {
	values := syntax.Substitution{}
	resolve := func(t syntax.Term) syntax.Term {
		var path []string
		for t.Kind == syntax.Variable {
			next, bound := values[t.Name]
			if !bound {
				break
			}
			path, t = append(path, t.Name), next
		}
		for _, name := range path {
			values[name] = t
		}
		return t
	}
	solves := func(goal syntax.Term) bool {
		if !goal.Is("=", 2) {
			return false
		}
		left, right := resolve(goal.Args[0]), resolve(goal.Args[1])
		if left.Kind != syntax.Variable {
			left, right = right, left
		}
		if left.Kind != syntax.Variable || right.Kind != syntax.Variable && !right.IsGround() {
			return false
		}
		if !left.Equal(right) {
			values[left.Name] = right
		}
		return true
	}
	var body []syntax.Term
	for _, goal := range c.Body {
		if !solves(goal) {
			body = append(body, goal)
		}
	}
	c.Body = body
	if len(values) == 0 {
		return c
	}
	for name := range values {
		resolve(syntax.Var(name))
	}
	return c.Apply(values)
}

// negatable returns an atom that holds iff the goal does and has only variables from outside the negation.
// Where the goal is not one already, as in \+ (has(X, Y), red(Y)), an auxiliary predicate stands for it.
func (n *normalizer) negatable(goal syntax.Term, outside map[string]bool, at source.Position) (syntax.Term, error) {
	names := syntax.Variables(goal)
	var shared []syntax.Term
	for _, name := range names {
		if outside[name] {
			shared = append(shared, syntax.Var(name))
		}
	}
	if goal.Kind == syntax.Symbol && len(goal.Args) > 0 && len(shared) == len(names) && !goal.Predicate().BelongsToProlog() && !goal.IsDisjunction() {
		return goal, nil
	}
	n.negations++
	atom := syntax.Compound(fmt.Sprintf("%snot%d", auxiliaryPrefix, n.negations), shared...)
	return atom, n.add(syntax.Clause{Head: []syntax.Term{atom}, Body: goal.Operands(","), At: at})
}
