package theta

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/prop"
)

// Chain is an alternating chain (Definition 1.3.4): patterns from specific to general, of which the
// first, third, … are solutions and the others are not. The zero value is the empty chain.
type Chain struct {
	// Query has the predicates that the patterns are over.
	Query *prop.Query
	chain search.Chain
}

// Len returns the number of patterns, which is 2k-1 for a chain of length k.
func (c Chain) Len() int { return c.chain.Len() }

// Pattern returns the value of each predicate in pattern i.
func (c Chain) Pattern(i int) []bool { return c.chain.Pattern(c.Query, i) }

// names lists the predicates that hold in each pattern. It returns nil if that takes more than limit names.
func (c Chain) names(limit int) [][]string {
	patterns := slices.Repeat([][]string{{}}, c.Len())
	for v, flip := range c.chain.Flips {
		holding := patterns[flip:]
		if c.Query.Predicates[v].Antimonotone {
			holding = patterns[:flip]
		}
		limit -= len(holding)
		if limit < 0 {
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
	if c.chain.Length == 0 {
		return nil
	}
	steps := make([][]int, c.Len())
	for v, flip := range c.chain.Flips {
		if (flip == 0) != c.Query.Predicates[v].Antimonotone {
			steps[0] = append(steps[0], v)
		}
		if 0 < flip && int(flip) < len(steps) {
			steps[flip] = append(steps[flip], v)
		}
	}
	return steps
}

// stepNames is Steps with the names of the predicates.
func (c Chain) stepNames() [][]string {
	named := make([][]string, c.Len())
	for i, step := range c.Steps() {
		named[i] = make([]string, len(step))
		for j, v := range step {
			named[i][j] = c.Query.Predicates[v].Name
		}
	}
	return named
}
