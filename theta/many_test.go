package theta_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// repeated joins n copies of a text, in which K counts from 1 and L is K+1.
func repeated(n int, text, separator string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = strings.NewReplacer("K", fmt.Sprint(i+1), "L", fmt.Sprint(i+2)).Replace(text)
	}
	return strings.Join(copies, separator)
}

func TestManyBuiltInPredicates(t *testing.T) {
	alphabet := "alphabet {" + repeated(3000, "iK", ", ") + "}; "
	for name, c := range map[string]struct {
		text      string
		dimension int
	}{
		"items":              {repeated(1000, "is_more_specific(p, {iK})", " & "), 1},
		"too many items":     {repeated(300, "is_more_specific(p, {iK})", " & ") + " & length_at_most(p, 299)", 0},
		"items and counts":   {repeated(300, "is_more_specific(p, {iK}) & minimum_frequency(p, K, D)", " & "), 1},
		"words":              {repeated(1000, `is_more_specific(p, "wKx")`, " & "), 1},
		"concepts":           {repeated(1000, "disjoint(p, {iK, !jK})", " & "), 1},
		"links":              {repeated(1000, "must_link(c, oK, oL)", " & "), 1},
		"a broken link":      {repeated(300, "must_link(c, oK, oL)", " & ") + " & must_not_link(c, o1, o301)", 0},
		"single counts":      {repeated(600, "minimum_frequency(p, K0, D) & maximum_frequency(p, K0, D)", " | "), 600},
		"the whole alphabet": {alphabet + "length_at_least(p, 3000)", 1},
		"all but one item":   {alphabet + "length_at_least(p, 3000) & !is_more_specific(p, {i1, i2})", 0},
		"half the alphabet":  {alphabet + "length_at_least(p, 1500) & length_at_most(p, 1500) & !is_more_specific(p, {i1, i2})", 1},
		"a long concept":     {"language concepts; " + alphabet + "length_at_least(p, 3001) & !is_more_specific(p, false)", 0},
	} {
		t.Run(name, func(t *testing.T) {
			q, err := prop.ParseQuery("q", c.text)
			require.NoError(t, err)
			ctx, cancel := limits.WithMemory(t.Context(), 512<<20)
			defer cancel()
			result, err := theta.Dimension(ctx, q, theta.WithProof())
			require.NoError(t, err)
			assert.Equal(t, c.dimension, result.Lower)
			assert.Empty(t, result.Doubt)
		})
	}
}
