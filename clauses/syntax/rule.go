package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// MaxAlternatives is the most rules that the disjunctions in one clause's body may expand to.
const MaxAlternatives = 10_000

// auxiliaryPrefix starts the names of predicates that stand for a negated goal or a function's table.
const auxiliaryPrefix = "$theta:"

// Auxiliary returns a predicate that cannot clash with one of the user's.
func Auxiliary(name string, arity int) Predicate {
	return Predicate{auxiliaryPrefix + name, arity}
}

// IsAuxiliary reports whether the predicate was made up, and so is no part of the user's language.
func (p Predicate) IsAuxiliary() bool {
	return strings.HasPrefix(p.Name, auxiliaryPrefix)
}

// Rule is a clause with its body sorted by kind of goal. A variable that does not occur in Body ranges over all constants.
type Rule struct {
	// Clause has the head and the positive atoms of the body.
	Clause
	// Negated has the atoms that must not be in the model.
	Negated []Term
	// Comparisons has the goals that Compare evaluates.
	Comparisons []Term
}

// IsPlain reports whether the rule is a clause of pure logic.
func (r Rule) IsPlain() bool {
	return len(r.Negated) == 0 && len(r.Comparisons) == 0
}

// Goals returns all the atoms of the rule, the head first.
func (r Rule) Goals() []Term {
	return slices.Concat(r.Head, r.Body, r.Negated, r.Comparisons)
}

// normalizer turns clauses into rules.
type normalizer struct {
	rules     []Rule
	negations int
}

// add appends one rule for each way through the disjunctions of c's body.
func (n *normalizer) add(c Clause) error {
	bodies, ok := alternatives(c.Body)
	if !ok {
		return c.At.Errorf("the disjunctions in this body expand to more than the limit of %d clauses", MaxAlternatives)
	}
	for _, body := range bodies {
		if err := n.addConjunction(solveEqualities(Clause{Head: c.Head, Body: body, At: c.At})); err != nil {
			return err
		}
	}
	return nil
}

func alternatives(goals []Term) (bodies [][]Term, ok bool) {
	bodies = [][]Term{nil}
	for _, goal := range goals {
		switch {
		case goal.Is("true", 0):
		case goal.Is("false", 0) || goal.Is("fail", 0):
			return nil, true
		case goal.Is(";", 2):
			var extended [][]Term
			for _, branch := range goal.Operands(";") {
				tails, ok := alternatives(branch.Operands(","))
				if !ok || len(extended)+len(bodies)*len(tails) > MaxAlternatives {
					return nil, false
				}
				for _, body := range bodies {
					for _, tail := range tails {
						extended = append(extended, slices.Concat(body, tail))
					}
				}
			}
			bodies = extended
		default:
			for i := range bodies {
				bodies[i] = append(bodies[i], goal)
			}
		}
	}
	return bodies, true
}

// solveEqualities removes each goal X = T by putting T for X, so that the rule stays plain.
// A compound T with variables stays, because substituting those can double a clause at each step.
func solveEqualities(c Clause) Clause {
	for i := 0; i < len(c.Body); i++ {
		if !c.Body[i].Is("=", 2) {
			continue
		}
		left, right := c.Body[i].Args[0], c.Body[i].Args[1]
		if left.Kind != Variable {
			left, right = right, left
		}
		if left.Kind == Variable && (right.Kind == Variable || right.IsGround()) {
			c.Body = slices.Delete(c.Body, i, i+1)
			c = c.Apply(Substitution{left.Name: right})
			i--
		}
	}
	return c
}

func (n *normalizer) addConjunction(c Clause) error {
	rule := Rule{Clause: Clause{Head: c.Head, At: c.At}}
	var negations []Term
	for _, goal := range c.Body {
		switch {
		case goal.Kind == Variable:
			rule.Body = append(rule.Body, Compound("call", goal))
		case isNegation(goal):
			negations = append(negations, goal.Args[0])
		case goal.Predicate().IsComparison():
			rule.Comparisons = append(rule.Comparisons, goal)
		default:
			if err := checkAtom(goal, c.At); err != nil {
				return err
			}
			rule.Body = append(rule.Body, goal)
		}
	}
	outside := Variables(rule.Goals()...)
	for _, goal := range negations {
		atom, err := n.negatable(goal, outside, c.At)
		if err != nil {
			return err
		}
		rule.Negated = append(rule.Negated, atom)
	}
	n.rules = append(n.rules, rule)
	return nil
}

// negatable returns an atom that holds iff the goal does and has only variables from outside the negation.
// Where the goal is not one already, as in \+ (has(X, Y), red(Y)), an auxiliary predicate stands for it.
func (n *normalizer) negatable(goal Term, outside []string, at Position) (Term, error) {
	names := Variables(goal)
	var shared []Term
	for _, name := range names {
		if slices.Contains(outside, name) {
			shared = append(shared, Term{Kind: Variable, Name: name})
		}
	}
	if goal.Kind == Symbol && len(goal.Args) > 0 && len(shared) == len(names) &&
		!isControl(goal) && !isNegation(goal) && !goal.Predicate().IsComparison() {
		return goal, checkAtom(goal, at)
	}
	n.negations++
	atom := Compound(fmt.Sprintf("%snot%d", auxiliaryPrefix, n.negations), shared...)
	return atom, n.add(Clause{Head: []Term{atom}, Body: goal.Operands(","), At: at})
}
