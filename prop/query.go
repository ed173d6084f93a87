package prop

import (
	"maps"
	"slices"

	"github.com/thetakit/thetakit/source"
)

// Error is a fault at one place of an input, with its file, line and column.
type Error = source.Error

// Query is a Boolean inductive query with what is known about its predicates.
// The functions of thetakit only read it, so goroutines may share one.
type Query struct {
	// Graph holds the formulas. Its variable i means that Predicates[i] holds.
	Graph   *Graph
	Formula Formula
	// Predicates is M(Q), in order of first mention.
	Predicates []Predicate
	Rules      []Rule
	// Language is declared, or follows from the predicates.
	Language Language
	// Alphabet is the sorted letters or items that patterns may use. It is nil if they may use any.
	Alphabet []string
	// Plan is Formula with its marks [ … ] left in, and Marks gives the place of each Graph.Mark node.
	Plan  Formula
	Marks map[Formula]source.Position
	// Place is where the query statement stands.
	Place source.Position
	// Warnings are about input that is valid, but may not mean what was intended.
	Warnings []*Error

	lets                         map[string]Formula
	languagePlace, alphabetPlace source.Position
	alphabetIsText               bool
	// parsed is what the text in Place said, so that Text can tell whether that text still stands for the query.
	parsed *parsed
}

// Predicate is a member of M(Q).
type Predicate struct {
	// Name is a bare name, the name that let gave to a call, or the call as first written.
	Name string
	// Label is the name that a DIMACS comment gave, if any.
	Label        string
	Antimonotone bool
	// Call is nil for a bare name.
	Call *Call
	// Place is the first mention.
	Place source.Position

	declared source.Position
}

// Rule is knowledge: a pattern in which it is false is not admissible.
type Rule struct {
	Formula Formula
	Place   source.Position
	// Text is the formula as it was written, or its first line.
	Text string
}

// Clone returns a copy that can be changed, and whose graph can grow, without touching q.
func (q *Query) Clone() *Query {
	c := *q
	c.Graph, c.Predicates, c.Rules = q.Graph.Clone(), slices.Clone(q.Predicates), slices.Clone(q.Rules)
	c.Warnings, c.lets = slices.Clone(q.Warnings), maps.Clone(q.lets)
	return &c
}

// With returns a query for another formula of the same graph, over the same predicates and rules.
func (q *Query) With(f Formula) *Query {
	c := *q
	c.Formula, c.Plan = f, f
	return &c
}

// InputValue returns the value that a literal asks of its input of the Lattice.
func (q *Query) InputValue(l Literal) bool { return l.Holds != q.Predicates[l.Predicate].Antimonotone }

// Lit returns the solver's literal for a literal over the predicates, in one encoding of the Lattice.
func (q *Query) Lit(e Encoding, l Literal) Lit {
	if q.InputValue(l) {
		return e.Inputs[l.Predicate]
	}
	return -e.Inputs[l.Predicate]
}

// Lattice returns the query as a circuit over the lattice of Definition 1.4.3. Input i is the
// monotone form of Predicates[i], and the inputs are the first nodes. The roots are the formula, the
// written rules, and for each forbidden combination of literals the rule that excludes it.
func (q *Query) Lattice(forbidden [][]Literal) *Circuit {
	c := &Circuit{Graph: NewGraph()}
	for v := range q.Predicates {
		c.Var(v)
		c.Inputs = append(c.Inputs, v)
	}
	input := func(v int) Formula { return c.Var(v).NotIf(q.Predicates[v].Antimonotone) }
	c.Roots = c.Copy(q.Graph, input, append([]Formula{q.Formula}, q.RuleFormulas()...)...)
	for _, literals := range forbidden {
		row := make([]Formula, len(literals))
		for i, l := range literals {
			row[i] = input(l.Predicate).NotIf(!l.Holds)
		}
		c.Roots = append(c.Roots, c.And(row...).Not())
	}
	return c
}

// Structural returns the query without its written rules, and with every predicate as a bare name.
func (q *Query) Structural() *Query {
	c := *q
	c.Rules, c.Predicates = nil, slices.Clone(q.Predicates)
	for i := range c.Predicates {
		c.Predicates[i].Call = nil
	}
	return &c
}

// Polarities tells, for each node of the graph, whether it is written with monotone literals only
// (Positive), with anti-monotone ones only (Negative), or with both.
func (q *Query) Polarities() []Polarity {
	return q.Graph.Polarities(func(v int) Polarity { return Positive.NotIf(q.Predicates[v].Antimonotone) })
}

// Names returns the names of the predicates that hold in a pattern, which has a value for each predicate.
func (q *Query) Names(pattern []bool) []string {
	names := []string{}
	for i, holds := range pattern {
		if holds {
			names = append(names, q.Predicates[i].Name)
		}
	}
	return names
}

// HasCalls reports whether any predicate has arguments.
func (q *Query) HasCalls() bool {
	return slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Call != nil })
}

// Literal says that a predicate holds, or that it does not.
type Literal struct {
	// Predicate is an index into Query.Predicates.
	Predicate int  `json:"predicate"`
	Holds     bool `json:"holds"`
}

// Not returns the opposite literal.
func (l Literal) Not() Literal { return Literal{l.Predicate, !l.Holds} }
