package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// Rule is a clause compiled for one Model. An instance of it is violated if its conditions hold
// and no atom of its head does.
type Rule struct {
	flat.Clause
	// conditions is Body, then a domain atom for each variable that Body lacks.
	conditions  []flat.Atom
	negated     []flat.Atom
	comparisons []comparison
	variables   int
	// outputs marks the variables that something other than the conditions looks at.
	// The others only need some value, so a search never tries a second one for them alone.
	outputs []bool

	// What follows is built when it is first needed.
	plans    map[int]*plan
	patterns [2]*match.Pattern // by patternKind
	reach    *Reach
	parts    []part
}

type comparison struct {
	name string
	args []flat.Term
}

// Compile prepares a function-free rule of a theory.
func (m *Model) Compile(r theory.Rule) *Rule {
	scope := m.Symbols.NewScope()
	rule := &Rule{Clause: scope.Clause(r.Clause), negated: scope.Atoms(r.Negated)}
	var numeric []flat.Term
	for _, goal := range r.Comparisons {
		c := comparison{goal.Name, []flat.Term{scope.Term(goal.Args[0]), scope.Term(goal.Args[1])}}
		rule.comparisons = append(rule.comparisons, c)
		if theory.IsArithmetic(goal.Predicate()) {
			numeric = append(numeric, c.args...)
		}
	}
	m.finish(rule, len(scope.Names), numeric)
	return rule
}

// NewRule prepares a clause.
func (m *Model) NewRule(c flat.Clause) *Rule {
	rule := &Rule{Clause: c}
	m.finish(rule, flat.VariableCount(c.Head, c.Body), nil)
	return rule
}

func (m *Model) finish(r *Rule, variables int, numeric []flat.Term) {
	r.variables, r.outputs = variables, make([]bool, variables)
	for _, a := range slices.Concat(r.Head, r.negated) {
		markVariables(r.outputs, a.Args)
	}
	for _, c := range r.comparisons {
		markVariables(r.outputs, c.args)
	}
	inBody := make([]bool, variables)
	for _, a := range r.Body {
		markVariables(inBody, a.Args)
	}
	if len(r.Head) != 1 && r.isPlain() {
		// Each body of such a clause makes a different constraint, even under the same head.
		for _, a := range r.Body {
			markVariables(r.outputs, a.Args)
		}
	}
	r.conditions = slices.Clip(r.Body)
	for n, output := range r.outputs {
		if v := flat.Variable(n); output && !inBody[n] {
			over := m.domain
			if slices.Contains(numeric, v) {
				over = m.numbers
			}
			r.conditions = append(r.conditions, flat.Atom{Relation: over, Args: []flat.Term{v}})
		}
	}
}

func markVariables(marks []bool, terms []flat.Term) {
	for _, t := range terms {
		if t.IsVariable() {
			marks[t.Number()] = true
		}
	}
}

func (r *Rule) isPlain() bool {
	return len(r.negated) == 0 && len(r.comparisons) == 0
}

func valueOf(t flat.Term, theta []flat.Term) flat.Term {
	if t.IsVariable() {
		return theta[t.Number()]
	}
	return t
}

func (m *Model) compares(c comparison, theta []flat.Term) bool {
	m.Meter.Add(8)
	return theory.Compare(c.name, m.Symbols.Term(valueOf(c.args[0], theta), nil), m.Symbols.Term(valueOf(c.args[1], theta), nil))
}
