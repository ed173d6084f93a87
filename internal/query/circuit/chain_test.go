package circuit_test

import (
	"fmt"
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

func TestACompactCircuitIsEquivalentAndSmaller(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		// Each exclusive or is spelled with conjunctions, in one of its two orders.
		text, names := "", []string{"a", "b", "c", "d", "e", "f"}
		pick := func() string { return []string{"", "!"}[rng.IntN(2)] + names[rng.IntN(len(names))] }
		for i := range 12 {
			x, y := pick(), pick()
			gates := []string{x + " & " + y, fmt.Sprintf("%s & %s | !%[1]s & !%[2]s", x, y), fmt.Sprintf("%s & %s | !%[2]s & !%[1]s", x, y), fmt.Sprintf("%s & %s | !%[1]s & %[2]s", x, y)}
			text, names = text+fmt.Sprintf("let g%d = %s\n", i, gates[rng.IntN(len(gates))]), append(names, fmt.Sprint("g", i))
		}
		q, err := prop.ParseQuery("q", text+"rule g10 | g9 | true & a\nquery g11 & g8 & (g7 | a & !b | !a & b)")
		require.NoError(t, err)
		c := circuit.Lattice(q, nil)
		compact := c.Compact()
		require.Less(t, compact.Len(), c.Len(), text)
		for point := range 1 << len(q.Predicates) {
			pattern := oracle.Pattern(q, point)
			for i, f := range []prop.Formula{q.Formula, q.Rules[0].Formula} {
				require.Equal(t, oracle.Holds(q.Graph, f, pattern), oracle.Holds(compact.Graph, compact.Roots[i], pattern), text)
			}
		}
	}
}
