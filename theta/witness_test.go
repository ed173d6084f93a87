package theta_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/theta"
)

func TestTheConcreteDimensionAgreesWithTheOracle(t *testing.T) {
	rng, differing := rand.New(rand.NewPCG(15, 15)), 0
	for i := range 200 {
		text := oracle.NestedQuery(rng, 3+rng.IntN(5))
		q := parseQuery(t, text)
		want, exact := oracle.Concrete(q)
		if !exact || !q.HasCalls() {
			continue
		}
		r, err := theta.Dimension(t.Context(), q, theta.Options{Engine: engines[i%3], Certify: true, Explain: true})
		require.NoError(t, err, text)
		require.Equal(t, proofs.Concrete, r.Scope)
		require.Equal(t, &want, r.Certificate.(*proofs.Dimension).Claim.Dimension, text)
		require.Len(t, r.Witness.Instances, max(2*want-1, 0))
		if r.Admissible.Lower > want {
			differing++
		}
		k := max(want+rng.IntN(3)-1, 0)
		v, err := theta.HasDimension(t.Context(), q, k, theta.WithProof())
		require.NoError(t, err, text)
		require.Equal(t, job.AnswerOf(k == want), v.Answer, text)
	}
	assert.Positive(t, differing)
}

func TestConcreteDimensionsPastTheOracle(t *testing.T) {
	for text, want := range map[string]int{
		// One length has room for one pattern, however far out it is.
		`length_at_most(p, 999999999999) | length_at_most(p, 1000000000000) & maximum_frequency(p, 5, D)`:                   1,
		`length_at_most(p, 999999999998) | length_at_most(p, 1000000000000) & maximum_frequency(p, 5, D)`:                   2,
		`is_more_specific(p, "ab") & (length_at_most(p, 5000) | length_at_least(p, 5002) & minimum_frequency(p, 99999, D))`: 2,
		`alphabet "ab"; length_at_least(p, 1000000) & !is_more_specific(p, "aa")`:                                           1,
		// Three of at least 300 rows are at most 1%, so no pattern of these data has the share of the second alternative.
		`minimum_frequency(p, 300, D) | minimum_frequency(p, 50%, D) & maximum_frequency(p, 3, D)`: 1,
		`minimum_frequency(p, 5, D) | minimum_frequency(p, 50%, D) & maximum_frequency(p, 3, D)`:   2,
		// Each step takes one of the six items.
		`alphabet {a, b, c, d, e, f}; xor(i in 1..20: minimum_frequency(p, i, D))`:     4,
		`xor(i in 1..40: x[i]) & length_at_most(p, 6)`:                                 4,
		`xor(i in 1..60: is_more_specific(p, {i})) & minimum_frequency(p, 1%, D)`:      30,
		`xor(i in 1..9: within_cluster_distance_atmost(c, i)) & clusters_atmost(c, 5)`: 3,
	} {
		r, err := theta.Dimension(t.Context(), parseQuery(t, text), theta.WithProof())
		require.NoError(t, err, text)
		assert.Equal(t, &want, r.Certificate.(*proofs.Dimension).Claim.Dimension, text)
	}
}

func TestAChainWithoutAWitnessGivesOnlyBounds(t *testing.T) {
	r, err := theta.Dimension(t.Context(), parseQuery(t, `alphabet "ab"; length_at_least(p, 1000000000)`))
	assert.True(t, limits.Stopped(err))
	assert.Equal(t, []int{0, 1}, []int{r.Lower, r.Upper})
}

func TestFormsHaveNoConcreteScope(t *testing.T) {
	q, concrete := parseQuery(t, "length_at_most(p, 1)"), theta.Options{Scope: proofs.Concrete}
	_, err := theta.InTheta(t.Context(), q, 1, concrete)
	require.ErrorContains(t, err, "the concrete scope is for")
	_, err = theta.Decompose(t.Context(), q, concrete)
	require.ErrorContains(t, err, "the concrete scope is for")
}
