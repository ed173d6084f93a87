package proofs

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// satisfiable gives the clauses that a propagator holds to a solver.
func satisfiable(t *testing.T, p *propagator) bool {
	var cnf sat.CNF
	for _, l := range p.trail {
		cnf.Add(sat.Lit(l))
	}
	for rest := p.clauses; len(rest) > 0; rest = rest[1+rest[0]:] {
		var clause []sat.Lit
		for _, l := range rest[1:][:rest[0]] {
			clause = append(clause, sat.Lit(l))
		}
		cnf.Add(clause...)
	}
	result, err := sat.Gini{}.Solve(t.Context(), &cnf)
	require.NoError(t, err)
	return result.Satisfiable && !p.refuted
}

// A clause too many, or a growth that is wrongly confirmed, would let a bound that is too low be refuted.
func TestARealChainSatisfiesTheClausesOfNesting(t *testing.T) {
	confirmed, rejected := 0, 0
	for seed := range uint64(120) {
		rng := rand.New(rand.NewPCG(seed, 16))
		text := oracle.NestedQuery(rng, 4+rng.IntN(5))
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		k, _ := oracle.Concrete(q)
		for _, rule := range []Rule{ByRefutation, ByAlternatives, ByGaps} {
			l, err := (&Step{Rule: rule, Dimension: k - 1}).longerChain(t.Context(), wholeCircuit(q, nil))
			if err != nil {
				continue // no chain, or no alternatives
			}
			require.NotNil(t, l, text)
			s, err := l.nest(t.Context(), q, 2+rng.IntN(5))
			require.NoError(t, err)
			for range 60 {
				growth := make(Growth, 1+rng.IntN(3))
				for range 1 + rng.IntN(5) {
					stage := rng.IntN(len(growth))
					growth[stage] = append(growth[stage], prop.Literal{Predicate: rng.IntN(len(s.calls)), Holds: rng.IntN(2) == 0})
				}
				if s.confirm(t.Context(), growth) != nil {
					rejected++
					continue
				}
				s.exclude(growth)
				confirmed++
			}
			require.True(t, satisfiable(t, s.propagator), "%s\n%s", rule, text)
		}
	}
	require.Greater(t, min(confirmed, rejected), 1000)
}

func TestGrowthsThatTakeSeveralPatternsToRuleOut(t *testing.T) {
	const rowCounts = `minimum_frequency(p, 3, D) | maximum_frequency(p, 40%, D) | minimum_frequency(p, 30%, D) | minimum_frequency(p, 2, D)`
	const implied = `association(p, a, D) | is_more_specific(p, {a}) | minimum_frequency(p, 2, D) | length_at_least(p, 4) | length_at_least(p, 2)`
	const words = `alphabet "ab"; is_more_specific(p, "aa") | is_more_specific(p, "bb") | is_more_specific(p, "ab") | is_more_specific(p, "ba")`
	for _, c := range []struct {
		query string
		// stages has signed predicates, counted from 1. Without the last of them, the growth is possible.
		stages [][]int
	}{
		{rowCounts, [][]int{{1, 2}, {3, -4}}},
		{implied, [][]int{{1, -2, 3, 5}, {2, -3, -4}}},
		{`association(p, a, D) | maximum_frequency(p, 1, D) | minimum_frequency(p, 1, D)`, [][]int{{-1, 2}, {1, 3}}},
		{`length_at_least(p, 900) | length_at_most(p, 901)`, [][]int{{1}, {}, {2}}},
		{words, [][]int{{1}, {2, -3, -4}}},
	} {
		q, err := prop.ParseQuery("q", c.query)
		require.NoError(t, err)
		s := &nested{query: q}
		for _, p := range q.Predicates {
			s.calls = append(s.calls, p.Call)
		}
		growth := make(Growth, len(c.stages))
		for i, stage := range c.stages {
			for _, l := range stage {
				growth[i] = append(growth[i], prop.Literal{Predicate: variableOf(int32(l)) - 1, Holds: l > 0})
			}
		}
		require.NoError(t, s.confirm(t.Context(), growth), c.query)
		last := growth[len(growth)-1]
		require.Error(t, s.confirm(t.Context(), append(slices.Clone(growth[:len(growth)-1]), last[:len(last)-1])), c.query)
	}
}
