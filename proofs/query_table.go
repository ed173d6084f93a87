package proofs

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/limits"
)

// maxTableInputs limits the rule ByTable, whose three tables then take 128 MiB each.
const maxTableInputs = 30

// tableDimension computes the downward closures D0, D1, … of equation (1.5) on truth tables.
// Point x of the lattice is bit x%64 of word x/64, so the first 6 inputs vary within a word.
func tableDimension(ctx context.Context, c *circuit) (int, error) {
	if len(c.variables) > maxTableInputs {
		return 0, fmt.Errorf("a table may have at most %d predicates", maxTableInputs)
	}
	inputs := make([]uint64, max(len(c.variables), 6))
	for point := range 64 {
		for v := range 6 {
			inputs[v] |= uint64(point>>v&1) << point
		}
	}
	words := 1 << (len(inputs) - 6)
	// sides holds the admissible solutions, and the other admissible points.
	sides := [2][]uint64{make([]uint64, words), make([]uint64, words)}
	values := make(nodeValues, c.graph.Len())
	for word := range words {
		if err := limits.Err(ctx); err != nil {
			return 0, err
		}
		for v := 6; v < len(inputs); v++ {
			inputs[v] = -uint64(word >> (v - 6) & 1)
		}
		c.evaluate(0, len(values), inputs, values)
		query, rules := values.of(c.formula), values.ofAll(c.rules)
		sides[0][word], sides[1][word] = query&rules, ^query&rules
	}
	closure := slices.Repeat([]uint64{^uint64(0)}, words)
	for step := 0; ; step++ {
		for word := range closure {
			bits := closure[word] & sides[step%2][word]
			for v := range 6 {
				bits |= bits & inputs[v] >> (1 << v)
			}
			closure[word] = bits
		}
		for half := 1; half < words; half *= 2 {
			for word := half; word < words; word = (word + 1) | half {
				closure[word-half] |= closure[word]
			}
		}
		if err := limits.Err(ctx); err != nil || closure[0] == 0 {
			return (step + 1) / 2, err
		}
	}
}
