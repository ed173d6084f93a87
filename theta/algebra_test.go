package theta_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func solutionSet(t *testing.T, text string) theta.GVS {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	return theta.NewGVS(q)
}

// randomSets returns two sets over the same predicates, in the same order, and the same rules.
func randomSets(t *testing.T, rng *rand.Rand) (v, w theta.GVS) {
	const preamble = "monotone m0, m1, m2\nantimonotone m3, m4\n"
	leaf := func() string { return fmt.Sprint("m", rng.IntN(5)) }
	rule := ""
	if rng.IntN(2) == 0 {
		rule = fmt.Sprintf("rule %s -> m0\n", oracle.Formula(rng, 2, leaf))
	}
	return solutionSet(t, preamble+rule+"query "+oracle.Formula(rng, 1+rng.IntN(9), leaf)),
		solutionSet(t, preamble+rule+"query "+oracle.Formula(rng, 1+rng.IntN(9), leaf))
}

// membership has a value for each point of the lattice.
func membership(t *testing.T, v theta.GVS) []bool {
	members := make([]bool, 1<<len(v.Query().Predicates))
	for point := range members {
		var err error
		members[point], err = v.Contains(t.Context(), oracle.Pattern(v.Query(), point))
		require.NoError(t, err)
	}
	return members
}

// checkedDimension holds a set to Theorem 1.3.6: it has an alternating chain of length k, and it
// is the disjoint union of k version spaces, each of which is what lies between its borders.
func checkedDimension(t *testing.T, v theta.GVS) int {
	q := v.Query()
	result, err := v.Dimension(t.Context())
	require.NoError(t, err)
	spaces, err := v.Components(t.Context())
	require.NoError(t, err)
	require.Len(t, spaces, result.Upper)

	atOrBelow := func(a, b []bool) bool {
		for i, p := range q.Predicates {
			if a[i] != b[i] && a[i] != p.Antimonotone {
				return false
			}
		}
		return true
	}
	require.Equal(t, max(2*result.Upper-1, 0), result.Chain.Len())
	for i := range result.Chain.Len() {
		inside, err := []theta.GVS{v, v.Complement()}[i%2].Contains(t.Context(), result.Chain.Pattern(i))
		require.NoError(t, err)
		require.True(t, inside && (i == 0 || atOrBelow(result.Chain.Pattern(i-1), result.Chain.Pattern(i))))
	}

	covered := make([]bool, 1<<len(q.Predicates))
	for _, space := range spaces {
		for point, member := range membership(t, space.GVS) {
			pattern, belowG, aboveS := oracle.Pattern(q, point), false, false
			for _, g := range space.G {
				belowG = belowG || atOrBelow(pattern, g)
			}
			for _, s := range space.S {
				aboveS = aboveS || atOrBelow(s, pattern)
			}
			require.Equal(t, belowG && aboveS && oracle.ObeysRules(q)(pattern), member)
			require.False(t, member && covered[point], "the components overlap")
			covered[point] = covered[point] || member
		}
	}
	require.Equal(t, membership(t, v), covered)
	return result.Upper
}

func TestAlgebraObeysTheorems136To138(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 80 {
		v, w := randomSets(t, rng)
		union, err := v.Union(w)
		require.NoError(t, err)
		intersection, err := v.Intersect(w)
		require.NoError(t, err)

		inV, inW := membership(t, v), membership(t, w)
		inUnion, inIntersection, inComplement := membership(t, union), membership(t, intersection), membership(t, v.Complement())
		for point := range inV {
			pattern := oracle.Pattern(v.Query(), point)
			admissible := oracle.ObeysRules(v.Query())(pattern)
			require.Equal(t, admissible && formula.Holds(v.Query().Graph, v.Query().Formula, pattern), inV[point])
			require.Equal(t, inV[point] || inW[point], inUnion[point])
			require.Equal(t, inV[point] && inW[point], inIntersection[point])
			require.Equal(t, admissible && !inV[point], inComplement[point])
		}

		dimV, dimW := checkedDimension(t, v), checkedDimension(t, w)
		assert.InDelta(t, dimV, checkedDimension(t, v.Complement()), 1)
		assert.LessOrEqual(t, checkedDimension(t, union), dimV+dimW)
		if dimV > 0 && dimW > 0 {
			assert.LessOrEqual(t, checkedDimension(t, intersection), dimV+dimW-1)
		} else {
			assert.Zero(t, checkedDimension(t, intersection))
		}
	}
}

func TestTheorem138IsTightAndNeedsMembers(t *testing.T) {
	tight, err := solutionSet(t, "a | b & !c").Intersect(solutionSet(t, "x | y & !z"))
	require.NoError(t, err)
	assert.Equal(t, 2+2-1, checkedDimension(t, tight))

	empty := solutionSet(t, "a & !a")
	both, err := empty.Intersect(empty)
	require.NoError(t, err)
	assert.Equal(t, 0, checkedDimension(t, both), "the paper's bound would be -1")
}

func TestMembershipKnowsThePredicates(t *testing.T) {
	v := solutionSet(t, "let common = minimum_frequency(p, 9, D); let seen = minimum_frequency(p, 1, D); query common")
	pattern, err := v.Pattern("common")
	require.NoError(t, err)
	for want, options := range map[bool][]theta.Options{false: nil, true: {theta.Structural()}} {
		member, err := v.Contains(t.Context(), pattern, options...)
		require.NoError(t, err)
		assert.Equal(t, want, member)
	}
	_, err = v.Pattern("rare")
	assert.ErrorContains(t, err, "no predicate rare")
	_, err = v.Contains(t.Context(), nil)
	assert.ErrorContains(t, err, "0 values, for 2 predicates")
}

func TestCombiningKeepsEachRuleOnceAndRefusesConflicts(t *testing.T) {
	v := solutionSet(t, "rule a -> b; query a")
	twice, err := v.Union(v)
	require.NoError(t, err)
	assert.Len(t, twice.Query().Rules, 1)
	_, err = solutionSet(t, "monotone a; query a").Union(solutionSet(t, "antimonotone a; query a"))
	assert.Error(t, err)
}
