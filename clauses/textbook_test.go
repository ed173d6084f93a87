package clauses_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/limits"
)

func shorterBodies(c syntax.Clause) (shorter []syntax.Clause) {
	for i := range c.Body {
		shorter = append(shorter, syntax.Clause{Head: c.Head, Body: slices.Concat(c.Body[:i], c.Body[i+1:])})
	}
	return shorter
}

// holdToLeastness checks a relative lgg by the definition, given an independent test of relative subsumption.
// It returns how many clauses of the sample are generalizations.
func holdToLeastness(t *testing.T, background, examples, sample []syntax.Clause, covers func(c, d syntax.Clause) bool) (count int) {
	t.Helper()
	result, err := clauses.RelativeLGG(t.Context(), background, examples)
	require.NoError(t, err)
	generalizes := func(c syntax.Clause) bool {
		return !slices.ContainsFunc(examples, func(e syntax.Clause) bool { return !covers(c, e) })
	}
	require.True(t, generalizes(result.Clause), "%s for %s and %s", result.Clause, background, examples)
	for _, shorter := range shorterBodies(result.Clause) {
		require.False(t, covers(result.Clause, shorter), "%s is not reduced relative to %s", result.Clause, background)
	}
	for _, c := range sample {
		if generalizes(c) {
			require.True(t, covers(c, result.Clause), "%s is not above %s for %s and %s", c, result.Clause, background, examples)
			count++
		}
	}
	return count
}

func TestRelativeLGGOfTermsMeetsTheDefinition(t *testing.T) {
	rng, count := rand.New(rand.NewPCG(1, 0)), 0
	for range 200 {
		facts := naive.NewShape("e(_,_) q(_)", "q(_)", "a b f(a) f(b)").Definite(rng, 4, 0, 0)
		examples := naive.NewShape("p(_)", "e(_,_) q(_)", "X a b f(a) f(X)").Definite(rng, 2+rng.IntN(2), 0, 1)
		sample := naive.NewShape("p(_)", "e(_,_) q(_)", "X Y Z a f(X) f(Y)").Definite(rng, 60, 1, 2)
		count += holdToLeastness(t, facts, examples, sample, func(c, d syntax.Clause) bool {
			for _, fact := range facts {
				d.Body = slices.Concat(d.Body, fact.Head)
			}
			return naive.Subsumes(c, d)
		})
	}
	assert.Greater(t, count, 500)
}

// The background does not mention p, so implication and relative subsumption are the same.
func TestRelativeLGGWithRulesMeetsTheDefinition(t *testing.T) {
	rng, count := rand.New(rand.NewPCG(2, 0)), 0
	for range 100 {
		background := slices.Concat(
			naive.NewShape("q(_) r(_) e(_,_)", "q(_)", "a b").Definite(rng, 2, 0, 0),
			naive.NewShape("q(_) r(_)", "q(_) r(_) e(_,_)", "X X Y").Definite(rng, 2, 1, 2))
		examples := naive.NewShape("p(_)", "e(_,_) q(_) r(_)", "X a b").Definite(rng, 2, 0, 2)
		sample := naive.NewShape("p(_)", "e(_,_) q(_) r(_)", "X Y").Definite(rng, 20, 1, 2)
		count += holdToLeastness(t, background, examples, sample, func(c, d syntax.Clause) bool {
			return naive.Implies(append(slices.Clip(background), c), d)
		})
	}
	assert.Greater(t, count, 200)
}

func TestReducedTheoriesAreEquivalentAndMinimal(t *testing.T) {
	rng, dropped := rand.New(rand.NewPCG(3, 0)), 0
	shape := naive.NewShape("p(_) q(_) e(_,_)", "p(_) q(_) e(_,_)", "X Y Z a")
	for range 200 {
		background, given := shape.Definite(rng, 2, 1, 2), append(shape.Definite(rng, 3, 1, 3), shape.Clause(rng, rng.IntN(3), 2))
		follows := func(premises []syntax.Clause, c syntax.Clause) bool {
			return naive.Implies(slices.Concat(background, premises), c)
		}
		each, err := clauses.ReduceRelative(t.Context(), background, given)
		require.NoError(t, err)
		whole, err := clauses.ReduceTheory(t.Context(), background, given)
		require.NoError(t, err)
		require.Equal(t, clauses.Yes, whole.Answer)
		for i, c := range each.Clauses {
			require.True(t, follows(given[i:i+1], c) && naive.Subsumes(c, given[i]), "%s is not equivalent to %s", c, given[i])
			require.True(t, follows(whole.Clauses, given[i]), "%s is lost", given[i])
		}
		for _, c := range slices.Concat(each.Clauses, whole.Clauses) {
			for _, shorter := range shorterBodies(c) {
				require.False(t, follows([]syntax.Clause{c}, shorter), "%s is not reduced relative to %s", c, background)
			}
		}
		for i, c := range whole.Clauses {
			require.True(t, follows(given, c), "%s is new", c)
			require.False(t, follows(slices.Concat(whole.Clauses[:i], whole.Clauses[i+1:]), c), "%s is redundant", c)
		}
		dropped += len(given) - len(whole.Clauses)
	}
	assert.Greater(t, dropped, 100)
}

func TestAStoppedReductionKeepsItsClauses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	given := naive.Program("p(X) :- q(X). q(X) :- r(X).")
	result, err := clauses.ReduceTheory(ctx, nil, given)
	require.True(t, limits.Stopped(err), "%v", err)
	assert.Equal(t, clauses.Undecided, result.Answer)
	assert.Equal(t, syntax.Format(given), syntax.Format(result.Clauses))
}
