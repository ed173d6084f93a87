package proofs

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
)

func TestLongChainsAreEvaluatedAsOnePatternAtATime(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		q, err := prop.ParseQuery("q", oracle.Query(rng, 40, 60, 1))
		require.NoError(t, err)
		patterns, firstTrue := rng.IntN(300), make([]int32, len(q.Predicates))
		for v := range firstTrue {
			firstTrue[v] = rng.Int32N(int32(patterns + 1))
		}
		solution, admissible := wholeCircuit(q, nil).alongChain(patterns, firstTrue)
		require.Len(t, solution, patterns)
		for i := range patterns {
			pattern := make([]bool, len(firstTrue))
			for v, p := range q.Predicates {
				pattern[v] = int(firstTrue[v]) <= i != p.Antimonotone
			}
			require.Equal(t, oracle.Holds(q.Graph, q.Formula, pattern), solution[i])
			require.Equal(t, oracle.ObeysRules(q)(pattern), admissible[i])
		}
	}
}
