// Package layout writes the clauses for an unknown alternating chain: copies of a circuit, and the order among them.
//
// Certificates depend on the order in which variables are made here, which docs/certificates.md specifies.
package layout

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Layout is some patterns, of which a model picks a chain. All of them obey the rules of the circuit.
type Layout struct {
	Gates
	// Rule is the step of a certificate that refutes these clauses.
	Rule     proofs.Rule
	Patterns []circuit.Encoding
	links    []link
	// The rest is for a layout by alternatives. Alternative i has patterns 2i and 2i+1.
	used   []sat.Lit
	before map[[2]int]sat.Lit
	counts []sat.Lit
}

// link says that one pattern is strictly more specific than another, if its guard holds.
type link struct {
	guard             sat.Lit
	specific, general int
}

// Row lays out a chain with k+1 solutions, pattern by pattern.
func Row(sink sat.Sink, c *circuit.Circuit, k int) *Layout {
	l := &Layout{Gates: Gates{sink}, Rule: proofs.ByRefutation}
	for i := range 2*k + 1 {
		l.Patterns = c.ExtendChain(sink, l.Patterns)
		if i > 0 {
			l.links = append(l.links, link{l.Truth(), i - 1, i})
		}
	}
	return l
}

// Truth returns a literal that always holds.
func (l *Layout) Truth() sat.Lit { return l.Patterns[0].Of(prop.True) }

// Carry demands that if one literal holds for a pattern, another holds for each more specific pattern.
func (l *Layout) Carry(general, specific func(pattern int) sat.Lit) {
	for _, link := range l.links {
		l.Add(-link.guard, -general(link.general), specific(link.specific))
	}
}

// Forbid excludes combinations of the predicates of q, whose lattice the circuit is, from every pattern.
func (l *Layout) Forbid(q *prop.Query, forbidden [][]prop.Literal) {
	for _, pattern := range l.Patterns {
		for _, literals := range forbidden {
			l.Add(circuit.Excluding(q, pattern, literals)...)
		}
	}
}

// Chain returns the patterns of the chain that a model picks, from specific to general.
func (l *Layout) Chain(model sat.Model) (chain []circuit.Encoding) {
	for _, i := range l.Order(model) {
		chain = append(chain, l.Patterns[i])
	}
	return chain
}

// Order is Chain, as indices into Patterns.
func (l *Layout) Order(model sat.Model) (order []int) {
	if l.Rule == proofs.ByRefutation {
		for i := range l.Patterns {
			order = append(order, i)
		}
		return order
	}
	var used []int
	for i, isUsed := range l.used {
		if model.Holds(isUsed) {
			used = append(used, i)
		}
	}
	slices.SortFunc(used, func(i, j int) int {
		if i != j && model.Holds(l.before[[2]int{i, j}]) {
			return -1
		}
		return 1
	})
	for _, i := range used {
		order = append(order, 2*i, 2*i+1)
	}
	if l.Rule == proofs.ByGaps {
		return append([]int{len(l.Patterns) - 1}, order...)
	}
	return order[:len(order)-1]
}
