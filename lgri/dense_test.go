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

// Few terms and many facts take the search through tuples. The checker, which cuts products, is the oracle.
func TestPartSizesOnDenseBoards(t *testing.T) {
	for seed := range uint64(9) {
		random := rand.New(rand.NewPCG(seed, 3))
		var background, examples strings.Builder
		for range 55 {
			fmt.Fprintf(&background, "r(%d,%d,%d). ", random.IntN(5), random.IntN(5), random.IntN(5))
		}
		for range 4 {
			fmt.Fprintf(&background, "s(%d,%c). u(%d). ", random.IntN(5), 'a'+random.IntN(2), random.IntN(5))
			fmt.Fprintf(&examples, "p(%d,%d). ", random.IntN(5), random.IntN(5))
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
		require.Equal(t, lgri.Coverage{Positive: 4, Positives: 4, Negatives: 1}, *result.Coverage, seed)
	}
}
