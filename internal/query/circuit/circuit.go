// Package circuit has the form of a query that the engines work on: a few formulas over numbered
// inputs, which can be evaluated 64 points at a time or encoded as clauses.
package circuit

import (
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Circuit is a few formulas in a graph of their own. Nodes are numbered as a depth-first walk
// finishes them, and variables, here called inputs, as that walk first meets them.
type Circuit struct {
	*prop.Graph
	Roots []prop.Formula
	// Inputs gives, for each input, its variable in the original graph.
	Inputs []int
}

// Extract cuts formulas out of the graph, in time that is linear in their size.
func Extract(g *prop.Graph, roots ...prop.Formula) *Circuit {
	c := &Circuit{Graph: prop.NewGraph()}
	c.Roots = c.Copy(g, func(v int) prop.Formula {
		c.Inputs = append(c.Inputs, v)
		return c.Var(len(c.Inputs) - 1)
	}, roots...)
	return c
}

// Lattice returns the query as a circuit over the lattice of Definition 1.4.3. Input i is the
// monotone form of Predicates[i], and the inputs are the first nodes. The roots are the formula, the
// written rules, and for each forbidden combination of literals the rule that excludes it.
func Lattice(q *prop.Query, forbidden [][]prop.Literal) *Circuit {
	c := &Circuit{Graph: prop.NewGraph()}
	for v := range q.Predicates {
		c.Var(v)
		c.Inputs = append(c.Inputs, v)
	}
	input := func(v int) prop.Formula { return c.Var(v).NotIf(q.Predicates[v].Antimonotone) }
	c.Roots = c.Copy(q.Graph, input, append([]prop.Formula{q.Formula}, q.RuleFormulas()...)...)
	for _, literals := range forbidden {
		row := make([]prop.Formula, len(literals))
		for i, l := range literals {
			row[i] = input(l.Predicate).NotIf(!l.Holds)
		}
		c.Roots = append(c.Roots, c.And(row...).Not())
	}
	return c
}

// InputValue returns the value that a literal asks of its input of the Lattice.
func InputValue(q *prop.Query, l prop.Literal) bool {
	return l.Holds != q.Predicates[l.Predicate].Antimonotone
}

// Lit returns the solver's literal for a literal over the predicates, in one encoding of the Lattice.
func Lit(q *prop.Query, e Encoding, l prop.Literal) sat.Lit {
	if InputValue(q, l) {
		return e.Inputs[l.Predicate]
	}
	return -e.Inputs[l.Predicate]
}

// Excluding returns the clause against a combination of literals, in one encoding of the Lattice.
func Excluding(q *prop.Query, e Encoding, literals []prop.Literal) []sat.Lit {
	clause := make([]sat.Lit, len(literals))
	for i, l := range literals {
		clause[i] = Lit(q, e, l.Not())
	}
	return clause
}
