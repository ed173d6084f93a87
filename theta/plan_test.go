package theta_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func plansOf(t testing.TB, text string) *theta.Plans {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	plans, err := theta.ComparePlans(t.Context(), q)
	require.NoError(t, err, text)
	return plans
}

func TestPlansOfExample142(t *testing.T) {
	p := plansOf(t, "antimonotone a1, a2; query [(a1 | a2) & (m1 | m2)]")
	assert.Equal(t, []int64{1, 4, 1}, []int64{p.Given.Calls, p.DNF.Calls, p.Canonical.Calls})
	assert.Equal(t, "[a1 & m1] | [a1 & m2] | [a2 & m1] | [a2 & m2]", p.Query.Format(p.DNF.Formula))
}

func TestPlansOfExample148(t *testing.T) {
	p := plansOf(t, "[m1] | [m2 & !m3]")
	assert.Equal(t, []int64{2, 2, 2}, []int64{p.Given.Calls, p.DNF.Calls, p.Canonical.Calls})
	assert.Equal(t, "[m1] | [m2 & !m1 & !m3]", p.Query.Format(p.Canonical.Formula))
}

func TestBoundsOfPlans(t *testing.T) {
	for text, want := range map[string]theta.Plan{
		"[a] | [b] | [a]":           {Calls: 2, Bound: 3, UnionsOnly: true},
		"![a & !b]":                 {Calls: 1, Bound: 2},
		"([a] | [b]) & ([c] | [d])": {Calls: 4, Bound: 3},
		"!([a] & [b] & [c])":        {Calls: 3, Bound: 2},
		"!([a] | [b])":              {Calls: 2, Bound: 3},
		"[a] ^ [b]":                 {Calls: 2, Bound: 4},
		"false":                     {UnionsOnly: true},
	} {
		got := *plansOf(t, text).Given
		got.Formula, got.Written = 0, false
		assert.Equal(t, want, got, text)
	}
}

func TestMissingMarksAreAdded(t *testing.T) {
	for text, want := range map[string]string{
		"(a | b) & !c":               "[(a | b) & !c]",
		"a | !b | c | d & !e | !f":   "[a | c] | [!b | !f] | [d & !e]",
		"a & ([b] | [!c]) & !d":      "[a & !d] & ([b] | [!c])",
		"(a | b & !c) & (d ^ e | f)": "([a] | [b & !c]) & ([d] ^ [e] | [f])",
	} {
		p := plansOf(t, text)
		assert.True(t, p.Completed)
		assert.Equal(t, want, p.Query.Format(p.Given.Formula))
	}
}

func TestWrongMarksAreFound(t *testing.T) {
	p := plansOf(t, "[a] |\n![b & (c | !d)] |\n[[e] & f]")
	require.Len(t, p.Faults, 2)
	assert.Nil(t, p.Given)
	assert.Equal(t, "q:2", p.Faults[0].Place.String())
	assert.Contains(t, p.Faults[0].Reason, "factor 2")
	assert.Contains(t, p.Faults[1].Reason, "another inside it")
}

func TestEveryPlanIsValidEquivalentAndAboveTheDimension(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for range 200 {
		name := func() string { return fmt.Sprint("m", rng.IntN(5)) }
		text := "monotone m0, m1, m2, m3\nantimonotone m4\nquery "
		p := plansOf(t, text+oracle.Formula(rng, 1+rng.IntN(6), func() string {
			if rng.IntN(2) == 0 {
				return name()
			}
			return fmt.Sprintf("[%s & !%s]", name(), name())
		}))
		q := p.Query
		dimension, _ := oracle.Components(q, oracle.ObeysRules(q))
		require.EqualValues(t, dimension, p.Canonical.Calls)
		for _, plan := range []*theta.Plan{p.Given, p.DNF, p.Canonical} {
			require.GreaterOrEqual(t, plan.Bound, int64(dimension), q.Format(plan.Formula))
			for point := range 1 << len(q.Predicates) {
				pattern := oracle.Pattern(q, point)
				require.Equal(t, formula.Holds(q.Graph, q.Formula, pattern), formula.Holds(q.Graph, plan.Formula, pattern))
			}
			again := plansOf(t, text+q.Format(plan.Formula))
			require.Empty(t, again.Faults)
			require.False(t, again.Completed)
			require.Equal(t, plan.Calls, again.Given.Calls)
		}
	}
}

func TestDNFDropsContradictoryAndAbsorbedDisjuncts(t *testing.T) {
	p := plansOf(t, "(a | b) & (a | !b) & (c | c)")
	assert.Equal(t, "[a & c]", p.Query.Format(p.DNF.Formula))
}

// clauses is a conjunction of so many disjunctions of two predicates.
func clauses(n int) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf("(a%d | b%[1]d)", i)
	}
	return strings.Join(parts, " & ")
}

func TestALongDNFIsCountedNotWritten(t *testing.T) {
	assert.Equal(t, theta.Plan{Calls: 1 << 40, Bound: 1 << 40, UnionsOnly: true}, *plansOf(t, clauses(40)).DNF)
	assert.Equal(t, theta.Many, plansOf(t, clauses(100)).DNF.Calls)
}

func TestAStoppedComparisonStillJudgesTheMarks(t *testing.T) {
	q, err := prop.ParseQuery("q", "[a] | [b & !c]")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, err := theta.ComparePlans(ctx, q)
	assert.True(t, limits.Stopped(err))
	assert.EqualValues(t, 2, p.Given.Calls)
	assert.Nil(t, p.DNF)
}

func BenchmarkComparePlans(b *testing.B) {
	for _, n := range []int{11, 1000} {
		text := clauses(n) + " & !c | d"
		b.Run(fmt.Sprint(n, " clauses"), func(b *testing.B) {
			for b.Loop() {
				plansOf(b, text)
			}
		})
	}
}
