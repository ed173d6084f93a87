package mine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func TestMiningAWitnessGivesItsDimension(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 17))
	texts := []string{
		`length_at_most(p, 1) | length_at_least(p, 3) & minimum_frequency(p, 2, pattern)`,
		`is_more_specific(p, {"whole milk", "a,\"b"}) ^ minimum_frequency(p, 20%, D) ^ maximum_frequency(p, 3, d)`,
		`is_more_specific(p, {"#1"}) ^ minimum_frequency(p, 20%, "../D")`,
		`language concepts; query length_at_most(p, 0) | length_at_least(p, 2) & length_at_most(p, 3) | is_more_specific(p, false)`,
		`disjoint(p, {a, !b}) ^ exhausts(p, {!c}) ^ minimum_frequency(p, 2, D) ^ is_more_specific(p, {!"!a"})`,
	}
	for len(texts) < 300 {
		texts = append(texts, oracle.TypedQuery(rng, 3+rng.IntN(5), 12))
	}
	for _, text := range texts {
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		r, err := theta.Dimension(t.Context(), q)
		require.NoError(t, err, text)
		if r.Lower == 0 || q.Language == prop.Clusterings {
			continue
		}
		files, err := mine.WitnessFiles(t.Context(), r.Witness)
		require.NoError(t, err, text)
		var data []*mine.DataSet
		for _, file := range files {
			options := mine.ReadOptions{}
			if file.Format.IsCSV() {
				options = mine.ReadOptions{Format: file.Format, Delimiter: ','}
			}
			read, err := mine.Parse(t.Context(), file.DataSet, file.Name, string(file.Text), options)
			require.NoError(t, err, text)
			data = append(data, read...)
		}
		mined, err := mine.Mine(t.Context(), q, data, mine.Options{Minimal: true})
		require.NoError(t, err, text)
		require.Len(t, mined.Components, r.Lower, text)
	}
}

func TestAWitnessThatNoFileHoldsIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`is_more_specific(p, "a\nb") & minimum_frequency(p, 1, D)`: "no data file can hold",
		`minimum_frequency(p, 1000000000000, D)`:                   "limit",
	} {
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		r, err := theta.Dimension(t.Context(), q)
		require.NoError(t, err)
		_, err = mine.WitnessFiles(t.Context(), r.Witness)
		require.ErrorContains(t, err, cause)
	}
}
