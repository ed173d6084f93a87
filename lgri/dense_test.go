package lgri_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
)

// The checker, which cuts products, is the oracle. The search goes through tuples only from eight facts for each term on,
// which the last boards have and the first ones lack.
func TestPartSizesOnDenseBoards(t *testing.T) {
	const sparseBoards, denseBoards = 9, 3
	for seed := range uint64(sparseBoards + denseBoards) {
		random := rand.New(rand.NewPCG(seed, 3))
		var background, examples strings.Builder
		terms, positives := 5, 4
		if seed < sparseBoards {
			for range 55 {
				fmt.Fprintf(&background, "r(%d,%d,%d). ", random.IntN(5), random.IntN(5), random.IntN(5))
			}
		} else {
			terms, positives = 4, 2
			for _, n := range random.Perm(64)[:52] {
				fmt.Fprintf(&background, "r(%d,%d,%d). ", n/16, n/4%4, n%4)
			}
		}
		for range positives {
			fmt.Fprintf(&background, "s(%d,%c). u(%d). ", random.IntN(terms), 'a'+random.IntN(2), random.IntN(terms))
			fmt.Fprintf(&examples, "p(%d,%d). ", random.IntN(terms), random.IntN(terms))
		}
		parse := func(text string) []syntax.Clause {
			clauses, err := syntax.Parse(t.Context(), "text", text)
			require.NoError(t, err)
			return clauses
		}
		task := syntax.Task{Background: parse(background.String()), Examples: parse(examples.String()), PartSize: 2, Bias: &syntax.Bias{Depth: int(seed % 3)}}
		for _, c := range parse("modeh(p(+n,-n)). modeb(r(+n,-n,-n)). modeb(r(-n,+n,+n)). modeb(s(+n,-x)). modeb(s(+n,#x)). modeb(u(+n)).") {
			_, err := task.Bias.Declare(c.Head[0], c.At)
			require.NoError(t, err)
		}
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true, Negatives: parse("p(9,9).")})
		require.NoError(t, err, seed)
		require.Equal(t, lgri.Least, result.Status, seed)
		require.NoError(t, result.Certificate.Check(t.Context()), seed)
		require.Equal(t, lgri.Coverage{Positive: positives, Positives: positives, Negatives: 1}, *result.Coverage, seed)
	}
}
