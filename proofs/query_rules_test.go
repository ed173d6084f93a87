package proofs

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
)

func TestTheCheckerConfirmsExactlyTheImpossibleCombinations(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		text := oracle.TypedQuery(rng, 1+rng.IntN(5), 10)
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		admissible := oracle.Admissible(q)
		for point := range 1 << len(q.Predicates) {
			pattern := oracle.Pattern(q, point)
			literals := make([]prop.Literal, len(pattern))
			for i, holds := range pattern {
				literals[i] = prop.Literal{Predicate: i, Holds: holds}
			}
			require.Equal(t, admissible(pattern), confirmImpossible(t.Context(), q, literals) != nil, "%s\n%v", text, q.Names(pattern))
		}
	}
}

func TestInstancesMustBeRealizable(t *testing.T) {
	const counted = "language concepts; alphabet {a, b}; minimum_frequency(p, 10%, D)"
	a := prop.Pattern{Items: []string{"a"}}
	data := func(frequency, rows int64) map[string]prop.Counts {
		return map[string]prop.Counts{"D": {Frequency: frequency, Rows: rows}}
	}
	q, err := prop.ParseQuery("q", counted)
	require.NoError(t, err)
	require.NoError(t, validInstance(q, prop.Instance{Pattern: a, Data: data(1, 2)}))
	for _, instance := range []prop.Instance{
		{Pattern: a},
		{Pattern: a, Data: data(3, 2)},
		{Pattern: a, Data: data(0, 0)},
		{Data: data(1, 2)},
		{Pattern: prop.Pattern{Nothing: true}, Data: data(1, 2)},
		{Pattern: prop.Pattern{Items: []string{"a", "a"}}, Data: data(1, 2)},
		{Pattern: prop.Pattern{Items: []string{"a"}, Negated: []string{"a"}}, Data: data(1, 2)},
		{Pattern: prop.Pattern{Items: []string{"c"}}, Data: data(1, 2)},
		{Pattern: prop.Pattern{Others: 1}, Data: data(1, 2)},
		{Pattern: prop.Pattern{Text: "a"}, Data: data(1, 2)},
	} {
		require.Error(t, validInstance(q, instance), "%+v", instance)
	}
}
