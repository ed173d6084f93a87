package syntax

import (
	"slices"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Clause is a set of literals: some atom of Head holds, or some atom of Body does not.
// As read from a file, Body may also hold goals that are no atoms, such as \+ p(X); see CheckLiterals.
type Clause struct {
	Head []Term
	Body []Term
	At   source.Position
}

// NewClause reads a term such as (a ; b :- c, d) as a clause. It translates a grammar rule.
func NewClause(t Term, at source.Position) (Clause, error) {
	c := Clause{At: at}
	if t.Kind == Symbol && len(t.Args) > 0 && isPlainName(t.Name) {
		c.Head = []Term{t}
		return c, checkHead(t, at)
	}
	t = unqualified(t)
	if t.Is("-->", 2) {
		rule, err := translateRule(t, at)
		if err != nil {
			return c, err
		}
		t = rule
	}
	if t.Is(":-", 2) {
		for _, goal := range t.Args[1].Operands(",") {
			c.Body = append(c.Body, unqualified(goal).Operands(",")...)
		}
		c.Body = slices.DeleteFunc(c.Body, func(goal Term) bool { return goal.Is("true", 0) })
		t = unqualified(t.Args[0])
	}
	c.Head = slices.DeleteFunc(t.Operands(";", "|"), func(atom Term) bool { return atom.Is("false", 0) || atom.Is("fail", 0) })
	for _, atom := range c.Head {
		if err := checkHead(atom, at); err != nil {
			return c, err
		}
	}
	for _, goal := range c.Body {
		if goal.Kind == Variable {
			continue
		}
		if err := checkAtom(goal, at); err != nil {
			return c, err
		}
	}
	return c, nil
}

// unqualified takes off user:, the module that every clause is in anyway.
func unqualified(t Term) Term {
	for t.Is(":", 2) && t.Args[0].Is("user", 0) {
		t = t.Args[1]
	}
	return t
}

func checkHead(atom Term, at source.Position) error {
	switch {
	case atom.Is(":", 2):
		return at.Errorf("this clause is for the module %.40s, and modules are not kept apart here: leave the prefix out", atom.Args[0])
	case atom.Is("term_expansion", 2) || atom.Is("term_expansion", 4) || atom.Is("goal_expansion", 2) || atom.Is("goal_expansion", 4):
		return at.Errorf("%s would rewrite the clauses as they are read, and it is never run: write them out", atom.Name)
	case atom.Is("=>", 2):
		return at.Errorf("rules with => are not supported: write the clause with :-")
	case atom.Is(",", 2):
		return at.Errorf("a comma cannot join the atoms of a head: end each fact with a full stop, or write a disjunction with ;")
	case atom.IsNegation():
		return at.Errorf("negation cannot be a head: write false :- %.60s", atom.Args[0])
	case isControl(atom) || atom.Is("-->", 2) || atom.Is(":-", 1) || atom.Is("?-", 1) || atom.Is("end_of_file", 0):
		return at.Errorf("%s cannot be a head: write a clause as head :- body", atom.Predicate())
	}
	return checkAtom(atom, at)
}

func checkAtom(atom Term, at source.Position) error {
	switch {
	case atom.Kind != Symbol || atom.Is(listCell, 2):
		return at.Errorf("%.60s is not an atom: a literal starts with the name of a predicate, in lower case or in quotes", atom)
	case atom.Is("-", 2):
		last := atom.Args[1]
		name := strings.ReplaceAll(Compound("-", atom.Args[0], Compound(last.Name)).String(), " ", "")
		return at.Errorf("this is not an atom of %.60s/%d, because Prolog reads - as an operator: quote the name, as in '%.60[1]s', or use _",
			name, len(last.Args))
	}
	return nil
}

// CheckLiterals refuses a clause whose body has negation or another goal that is not an atom.
func (c Clause) CheckLiterals() error {
	for _, goal := range c.Body {
		switch {
		case goal.IsNegation():
			return c.At.Errorf("negation is not allowed here: %.60s is not a literal of a clause", goal)
		case goal.IsDisjunction():
			return c.At.Errorf("a disjunction in the body is not allowed here: write one clause for each alternative")
		case goal.Kind == Variable || isControl(goal):
			return c.At.Errorf("%.60s is a Prolog control construct, not a literal of a clause", goal)
		}
	}
	return nil
}

// IsDefinite reports whether c has exactly one positive literal.
func (c Clause) IsDefinite() bool {
	return len(c.Head) == 1
}

// IsGroundFact reports whether c is one atom without variables.
func (c Clause) IsGroundFact() bool {
	return len(c.Body) == 0 && len(c.Head) == 1 && c.Head[0].IsGround()
}

// IsGenerative reports whether every variable of the head occurs in the body (Definition 15).
func (c Clause) IsGenerative() bool {
	return len(Variables(c.Atoms()...)) == len(Variables(c.Body...))
}

// Atoms returns the head, then the body.
func (c Clause) Atoms() []Term {
	return slices.Concat(c.Head, c.Body)
}

// Calls returns the atoms of the body, with those inside negations, disjunctions and conditions.
func (c Clause) Calls() []Term {
	var atoms []Term
	for goals := slices.Clone(c.Body); len(goals) > 0; goals = goals[1:] {
		if goal := goals[0]; goal.IsNegation() || isControl(goal) && len(goal.Args) > 0 {
			goals = append(goals, goal.Args...)
		} else {
			atoms = append(atoms, goal)
		}
	}
	return atoms
}

// Apply returns the instance of c under s.
func (c Clause) Apply(s Substitution) Clause {
	return Clause{Head: s.ApplyAll(c.Head), Body: s.ApplyAll(c.Body), At: c.At}
}
