// Package oracle holds what the tests of several packages share: random queries, and their
// dimension by the definitions, one pattern at a time.
package oracle

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// Formula returns a random formula with so many leaves, each of them a call of leaf.
func Formula(rng *rand.Rand, size int, leaf func() string) string {
	if size <= 1 {
		return []string{"", "!"}[rng.IntN(2)] + leaf()
	}
	left := 1 + rng.IntN(size-1)
	operators := []string{"&", "&", "&", "|", "|", "|", "^", "->", "<->"}
	return fmt.Sprintf("(%s %s %s)", Formula(rng, left, leaf), operators[rng.IntN(len(operators))], Formula(rng, size-left, leaf))
}

// Query returns a random query over at most so many bare predicates, some of them anti-monotone.
// The most general pattern obeys its rules, so they never contradict each other.
func Query(rng *rand.Rand, predicates, size, rules int) string {
	var text strings.Builder
	general := make([]string, predicates)
	for i := range general {
		general[i] = fmt.Sprintf("m%d", i)
		if rng.IntN(4) == 0 {
			fmt.Fprintf(&text, "antimonotone m%d\n", i)
			general[i] = "!" + general[i]
		}
	}
	leaf := func() string { return fmt.Sprintf("m%d", rng.IntN(predicates)) }
	for range rules {
		fmt.Fprintf(&text, "rule %s -> %s\n", Formula(rng, 1+rng.IntN(2), leaf), general[rng.IntN(predicates)])
	}
	fmt.Fprintf(&text, "query %s\n", Formula(rng, size, leaf))
	return text.String()
}

// Pattern returns the values of the predicates at a point of the lattice. Bit i of the point is
// the monotone form of predicate i, so a more general pattern is a superset.
func Pattern(q *prop.Query, point int) []bool {
	pattern := make([]bool, len(q.Predicates))
	for i, p := range q.Predicates {
		pattern[i] = (point>>i&1 == 1) != p.Antimonotone
	}
	return pattern
}

// Holds returns the value of a formula in a pattern.
func Holds(g *prop.Graph, f prop.Formula, pattern []bool) bool {
	values := make([]bool, f.Node()+1)
	for node := range values {
		gate, holding := prop.NodeFormula(node), 0
		for _, operand := range g.Operands(gate) {
			if values[operand.Node()] != operand.Negated() {
				holding++
			}
		}
		op := g.Op(gate)
		values[node] = op == prop.OpVar && pattern[g.Variable(gate)] || op == prop.OpXor && holding == 1 ||
			op == prop.OpAnd && holding == len(g.Operands(gate))
	}
	return values[f.Node()] != f.Negated()
}

// ObeysRules returns a test for the written rules.
func ObeysRules(q *prop.Query) func(pattern []bool) bool {
	return func(pattern []bool) bool {
		for _, rule := range q.Rules {
			if !Holds(q.Graph, rule.Formula, pattern) {
				return false
			}
		}
		return true
	}
}

// Components returns the dimension, and for each point the number of its canonical component,
// counted from 1, or 0 if it is not an admissible solution.
func Components(q *prop.Query, admissible func(pattern []bool) bool) (dimension int, component []int) {
	// longest counts the patterns of the longest alternating sequence that starts at or above a
	// point and ends in a solution.
	longest := make([]int, 1<<len(q.Predicates))
	component = make([]int, len(longest))
	for point := len(longest) - 1; point >= 0; point-- {
		for i := range q.Predicates {
			longest[point] = max(longest[point], longest[point|1<<i])
		}
		pattern := Pattern(q, point)
		if !admissible(pattern) {
			continue
		}
		solution := Holds(q.Graph, q.Formula, pattern)
		if solution != (longest[point]%2 == 1) {
			longest[point]++
		}
		if solution {
			component[point] = (longest[point] + 1) / 2
		}
	}
	return (longest[0] + 1) / 2, component
}
