package circuit_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
)

func TestEvaluateChainAgreesWithOnePatternAtATime(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		q, err := prop.ParseQuery("q", oracle.Query(rng, 40, 60, 1))
		require.NoError(t, err)
		c, patterns := circuit.Lattice(q, nil), rng.IntN(300)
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
			require.Equal(t, []bool{formula.Holds(c.Graph, c.Roots[0], point), formula.Holds(c.Graph, c.Roots[1], point)}, []bool{solution[i], admissible[i]})
		}
	}
}
