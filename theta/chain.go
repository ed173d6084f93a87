package theta

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Chain is an alternating chain (Definition 1.3.4): patterns from specific to general, of which the
// first, third, … are solutions and the others are not. The zero value is the empty chain.
type Chain struct {
	// Query has the predicates that the patterns are over.
	Query *prop.Query
	chain
}

// chain takes space that is linear in the number of variables, however long it is.
type chain struct {
	// length counts the solutions.
	length int
	// flips has, for each variable, the index of the first pattern in which its monotone form
	// holds. That is the number of patterns if there is none.
	flips []int32
}

// Len returns the number of patterns, which is 2k-1 for a chain of length k.
func (c chain) Len() int { return max(2*c.length-1, 0) }

// Pattern returns the value of each predicate in pattern i.
func (c Chain) Pattern(i int) []bool {
	pattern := make([]bool, len(c.flips))
	for v, flip := range c.flips {
		pattern[v] = int(flip) <= i != c.Query.Predicates[v].Antimonotone
	}
	return pattern
}

// Names lists the predicates that hold in each pattern. It returns nil if that takes more than limit names.
func (c Chain) Names(limit int) [][]string {
	patterns := slices.Repeat([][]string{{}}, c.Len())
	for v, flip := range c.flips {
		holding := patterns[flip:]
		if c.Query.Predicates[v].Antimonotone {
			holding = patterns[:flip]
		}
		if limit -= len(holding); limit < 0 {
			return nil
		}
		for i := range holding {
			holding[i] = append(holding[i], c.Query.Predicates[v].Name)
		}
	}
	return patterns
}

// Steps lists the predicates that hold in the first pattern, and then those that change at each step.
func (c Chain) Steps() [][]int {
	if c.length == 0 {
		return nil
	}
	steps := make([][]int, c.Len())
	for v, flip := range c.flips {
		if flip == 0 != c.Query.Predicates[v].Antimonotone {
			steps[0] = append(steps[0], v)
		}
		if 0 < flip && int(flip) < len(steps) {
			steps[flip] = append(steps[flip], v)
		}
	}
	return steps
}

// StepNames is Steps with the names of the predicates.
func (c Chain) StepNames() [][]string {
	named := make([][]string, c.Len())
	for i, step := range c.Steps() {
		named[i] = make([]string, len(step))
		for j, v := range step {
			named[i][j] = c.Query.Predicates[v].Name
		}
	}
	return named
}

// where returns the longest chain that is left of the patterns that are kept.
func (c chain) where(keep func(pattern int) bool) chain {
	before := make([]int32, c.Len()+1) // how many patterns are taken before each
	for i := range c.Len() {
		if before[i+1] = before[i]; int(before[i])%2 == i%2 && keep(i) {
			before[i+1]++
		}
	}
	rest := chain{int(before[c.Len()]+1) / 2, make([]int32, len(c.flips))}
	for v, flip := range c.flips {
		rest.flips[v] = min(before[flip], int32(rest.Len()))
	}
	return rest
}

// cut returns the first patterns of the chain, with at most so many solutions.
func (c chain) cut(length int) chain {
	return c.where(func(pattern int) bool { return pattern/2 < length })
}
