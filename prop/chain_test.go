package prop_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
)

func TestEvaluateChainAgreesWithOnePatternAtATime(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		c, patterns := parse(t, oracle.Query(rng, 40, 60, 1)).Lattice(nil), rng.IntN(300)
		flips := make([]int32, len(c.Inputs))
		for v := range flips {
			flips[v] = rng.Int32N(int32(patterns + 1))
		}
		solution, admissible := c.EvaluateChain(patterns, flips)
		require.Len(t, solution, patterns)
		for i := range patterns {
			point := make([]bool, len(flips))
			for v, flip := range flips {
				point[v] = int(flip) <= i
			}
			require.Equal(t, []bool{c.Holds(c.Roots[0], point), c.Holds(c.Roots[1], point)}, []bool{solution[i], admissible[i]})
		}
	}
}
