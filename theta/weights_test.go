package theta_test

import (
	"flag"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

var weightedQueries = flag.Int("weighted", 40, "how many random queries with weights to try")

func patternOf(bits, predicates int) []bool {
	pattern := make([]bool, predicates)
	for v := range pattern {
		pattern[v] = bits>>v&1 == 1
	}
	return pattern
}

func TestWeightsAgreeWithTheOracle(t *testing.T) {
	rng, differing := rand.New(rand.NewPCG(17, 17)), 0
	for i := range *weightedQueries {
		text := oracle.WeightedQuery(rng, 3+rng.IntN(6))
		q := parseQuery(t, text)
		want, admissible := oracle.Weighted(q)

		model, err := admissibility.Derive(t.Context(), q)
		require.NoError(t, err, text)
		for bits := range 1 << len(q.Predicates) {
			pattern := patternOf(bits, len(q.Predicates))
			found, err := model.Realize(t.Context(), pattern)
			require.NoError(t, err, text)
			require.Equal(t, admissible(pattern), found.Instance != nil, "%v in %s", pattern, text)
			require.Equal(t, admissible(pattern), found.Broken == nil, "%v in %s", pattern, text)
		}
		components, _ := oracle.Components(q, admissible)
		r, err := theta.Dimension(t.Context(), q, theta.Options{Certify: true, Scope: proofs.Admissible})
		require.NoError(t, err, text)
		require.Equal(t, &components, r.Certificate.(*proofs.Dimension).Claim.Dimension, text)
		_, err = theta.Decompose(t.Context(), q, theta.WithProof())
		require.NoError(t, err, text)

		r, err = theta.Dimension(t.Context(), q, theta.Options{Engine: engines[i%3], Certify: true})
		require.NoError(t, err, text)
		require.Equal(t, &want, r.Certificate.(*proofs.Dimension).Claim.Dimension, text)
		for step, at := range r.Witness.Instances {
			for v, p := range q.Predicates {
				if p.Call.Kind.Weighs() {
					require.Equal(t, r.Chain.Pattern(step)[v], oracle.Weighs(p.Call, at.Pattern.Items, r.Witness.Weights["W"]), text)
				}
			}
		}
		if components > want {
			differing++
		}
	}
	assert.Positive(t, differing)
}

// Each pattern is added to a certificate as a rule that forbids it.
func TestTheCheckerConfirmsJustTheTrueRulesOnWeights(t *testing.T) {
	rng := rand.New(rand.NewPCG(18, 18))
	for range *weightedQueries / 2 {
		text := oracle.WeightedQuery(rng, 5)
		q := parseQuery(t, text)
		_, admissible := oracle.Weighted(q)
		r, err := theta.Dimension(t.Context(), q, theta.Options{Certify: true, Scope: proofs.Admissible})
		require.NoError(t, err, text)
		c := r.Certificate.(*proofs.Dimension)
		if c.Evidence.Bound == nil || c.Evidence.Bound.Whole == nil {
			continue
		}
		given := c.Evidence.Bound.Forbidden
		for bits := range 1 << len(q.Predicates) {
			pattern := patternOf(bits, len(q.Predicates))
			var rule []prop.Literal
			for v, holds := range pattern {
				rule = append(rule, prop.Literal{Predicate: v, Holds: holds})
			}
			c.Evidence.Bound.Forbidden = slices.Concat(given, [][]prop.Literal{rule})
			err := c.Check(t.Context())
			refused := err != nil && strings.Contains(err.Error(), "some pattern has the combination")
			require.Equal(t, admissible(pattern), refused, "%v in %s: %v", pattern, text, err)
		}
	}
}

func TestWeightsPastTheOracle(t *testing.T) {
	for text, want := range map[string]int{
		`minimum_frequency(p, 2%, D) & sum_at_most(p, price, 12.50) | sum_at_least(p, price, 50) & length_at_most(p, 3)`: 2,
		// Three items of at most 0.1 reach 0.3, and no more.
		`max_at_most(p, W, 0.1) & length_at_most(p, 3) & sum_at_least(p, W, 0.3)`:                                               1,
		`max_at_most(p, W, 0.1) & length_at_most(p, 3) & sum_at_least(p, W, 0.30000000000000000001)`:                            0,
		`max_at_most(p, W, 0.1) & min_at_least(p, V, 2) & sum_at_least(p, W, 1) & !sum_at_least(p, V, 20)`:                      0,
		`max_at_most(p, W, 0.1) & min_at_least(p, V, 2) & sum_at_least(p, W, 100) & sum_at_most(p, V, 2000)`:                    1,
		`sum_at_most(p, W, 1) ^ sum_at_most(p, V, 2) ^ sum_at_most(p, W, 3)`:                                                    2,
		`xor(i in 1..20: sum_at_most(p, W, i))`:                                                                                 10,
		`xor(i in 1..21: sum_at_most(p, W, 10*i)) & max_at_most(p, W, 1) & minimum_frequency(p, 1%, D)`:                         11,
		`min_at_least(p, W, 5) & (sum_at_most(p, W, 6) & sum_at_least(p, W, 5) | sum_at_least(p, W, 7) & sum_at_most(p, W, 9))`: 1,
	} {
		r, err := theta.Dimension(t.Context(), parseQuery(t, text), theta.WithProof())
		require.NoError(t, err, text)
		assert.Equal(t, &want, r.Certificate.(*proofs.Dimension).Claim.Dimension, text)
	}
}

func TestTooManyItemsToWeighGiveOnlyBounds(t *testing.T) {
	r, err := theta.Dimension(t.Context(), parseQuery(t, `max_at_most(p, W, 1) & sum_at_least(p, W, 1000000)`))
	assert.True(t, limits.Stopped(err))
	assert.Equal(t, []int{0, 1}, []int{r.Lower, r.Upper})
}

func TestTheCheckerEvaluatesTheWeightsOfAWitness(t *testing.T) {
	r, err := theta.Dimension(t.Context(), parseQuery(t, `equivalent(p, {a, b}) & sum_at_least(p, W, 3) & max_at_most(p, W, 4)`), theta.WithProof())
	require.NoError(t, err)
	c := r.Certificate.(*proofs.Dimension)
	check := func(a, b *big.Rat) error {
		c.Evidence.Chain.Witness.Weights = map[string]prop.Weights{"W": {"a": a, "b": b}}
		return c.Check(t.Context())
	}
	assert.NoError(t, check(big.NewRat(1, 1), big.NewRat(2, 1)))
	assert.ErrorContains(t, check(big.NewRat(1, 1), big.NewRat(1, 1)), "the other value")
	assert.ErrorContains(t, check(big.NewRat(4, 1), big.NewRat(-1, 1)), "missing or negative")
	assert.ErrorContains(t, check(big.NewRat(4, 1), nil), "missing or negative")
}
