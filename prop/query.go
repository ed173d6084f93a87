package prop

import (
	"maps"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/source"
)

// Query is a Boolean inductive query with what is known about its predicates.
// The functions of thetakit only read it, so goroutines may share one.
type Query struct {
	// Graph holds the formulas. Its variable i means that Predicates[i] holds.
	Graph   *Graph
	Formula Formula
	// Predicates is the set that the paper calls M(Q), in order of first mention.
	Predicates []Predicate
	Rules      []Rule
	// Language is declared, or follows from the predicates.
	Language Language
	// Alphabet is the sorted letters or items that patterns may use. It is nil if they may use any.
	Alphabet []string
	// Plan is Formula with its marks [ … ] left in, and Marks gives the place of each Graph.Mark node.
	// Without any Marks, the plan is Formula.
	Plan  Formula
	Marks map[Formula]source.Position
	// Parameters are the values with which the text was read.
	Parameters Values
	// Place is where the query statement stands.
	Place source.Position
	// Warnings are about input that is valid, but may not mean what was intended.
	Warnings []*source.Error

	// lets has formulas of letGraph, which is Graph unless a caller has put another in its place.
	lets                             map[string]Formula
	letGraph                         *Graph
	languagePlace, alphabetPlace     source.Position
	languageDeclared, alphabetIsText bool
	// text is what was read, with the values of its parameters. parsed is what it said, so that Text can tell whether it still stands for the query.
	text   string
	parsed *parsed
}

// Predicate is a bare name or a call, with its monotonicity.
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

	// declared is the place of a declaration, or nil if there is none.
	declared *source.Position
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
	c.Warnings, c.Parameters, c.lets = slices.Clone(q.Warnings), slices.Clone(q.Parameters), maps.Clone(q.lets)
	if q.letGraph == q.Graph {
		c.letGraph = c.Graph
	}
	return &c
}

// With returns a query for another formula of the same graph, over the same predicates and rules.
func (q *Query) With(f Formula) *Query {
	c := *q
	c.Formula, c.Plan = f, f
	return &c
}

// Lattice returns the query over the lattice of Definition 1.4.3, in which a more general pattern
// is a superset. Its predicates are the bare names m1, m2, …, all monotone. Each stands for the predicate
// of q with the same index, or for its negation if that one is anti-monotone, as its Label says.
func (q *Query) Lattice() *Query {
	lattice := &Query{Graph: NewGraph(), Place: q.Place}
	for i, p := range q.Predicates {
		if p.Antimonotone {
			p.Name = "!" + p.Name
		}
		lattice.Predicates = append(lattice.Predicates, Predicate{Name: "m" + strconv.Itoa(i+1), Label: p.Name, Place: p.Place})
	}
	monotone := func(v int) Formula { return lattice.Graph.Var(v).NotIf(q.Predicates[v].Antimonotone) }
	copies := lattice.Graph.Copy(q.Graph, monotone, append(q.RuleFormulas(), q.Formula)...)
	for i, rule := range q.Rules {
		lattice.Rules = append(lattice.Rules, Rule{copies[i], rule.Place, rule.Text})
	}
	return lattice.With(copies[len(q.Rules)])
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
