package search

import (
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Chain is an alternating chain. It takes space that is linear in the number of variables, however long it is.
type Chain struct {
	// Length counts the solutions.
	Length int
	// Flips has, for each variable, the index of the first pattern in which its monotone form
	// holds. That is the number of patterns if there is none.
	Flips []int32
}

// ChainOf reads a chain from a model of the clauses for its patterns.
func ChainOf(model sat.Model, patterns []circuit.Encoding) Chain {
	found := Chain{(len(patterns) + 1) / 2, make([]int32, len(patterns[0].Inputs))}
	for _, pattern := range patterns {
		for v, l := range pattern.Inputs {
			if !model.Holds(l) {
				found.Flips[v]++
			}
		}
	}
	return found
}

// Len returns the number of patterns, which is 2k-1 for a chain of length k.
func (c Chain) Len() int { return max(2*c.Length-1, 0) }

// where returns the longest chain that is left of the patterns that are kept.
func (c Chain) where(keep func(pattern int) bool) Chain {
	before := make([]int32, c.Len()+1) // how many patterns are taken before each
	for i := range c.Len() {
		before[i+1] = before[i]
		if int(before[i])%2 == i%2 && keep(i) {
			before[i+1]++
		}
	}
	rest := Chain{int(before[c.Len()]+1) / 2, make([]int32, len(c.Flips))}
	for v, flip := range c.Flips {
		rest.Flips[v] = min(before[flip], int32(rest.Len()))
	}
	return rest
}

// Cut returns the first patterns of the chain, with at most so many solutions.
func (c Chain) Cut(length int) Chain {
	return c.where(func(pattern int) bool { return pattern/2 < length })
}

// Pattern returns the value of each predicate of q in pattern i.
func (c Chain) Pattern(q *prop.Query, i int) []bool {
	pattern := make([]bool, len(c.Flips))
	for v, flip := range c.Flips {
		pattern[v] = int(flip) <= i != q.Predicates[v].Antimonotone
	}
	return pattern
}
