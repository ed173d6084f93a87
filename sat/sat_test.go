package sat_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

func builtIn() []sat.Solver {
	return []sat.Solver{sat.Gini{}, sat.Gophersat{}, sat.Gophersat{Proof: true}}
}

func randomClause(rng *rand.Rand, vars, size int) []sat.Lit {
	clause := make([]sat.Lit, size)
	for i := range clause {
		clause[i] = sat.Lit((1 + rng.IntN(vars)) * (1 - 2*rng.IntN(2)))
	}
	return clause
}

func satisfiable(cnf *sat.CNF, assumptions ...sat.Lit) bool {
	const vars = 8
next:
	for bits := range 1 << vars {
		holds := func(l sat.Lit) bool { return bits>>(l.Var()-1)&1 == 1 == (l > 0) }
		for clause := range cnf.Clauses() {
			if !slices.ContainsFunc(clause, holds) {
				continue next
			}
		}
		if !slices.ContainsFunc(assumptions, func(l sat.Lit) bool { return !holds(l) }) {
			return true
		}
	}
	return false
}

// Random clauses over few variables repeat and complement literals, which gophersat's own API cannot take.
func TestSolversAgreeWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		cnf := new(sat.CNF)
		for range rng.IntN(40) {
			cnf.Add(randomClause(rng, 8, min(4, (rng.IntN(100)+19)/20))...)
		}
		for _, solver := range builtIn() {
			got, err := solver.Solve(t.Context(), cnf)
			require.NoError(t, err)
			require.Equal(t, satisfiable(cnf), got.Satisfiable, "%T", solver)
		}
	}
}

// The series goes on past its first refutation, where gini would end the process, and assumes unseen variables.
func TestSeriesAgreeWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for round := range 600 {
		series, cnf := incremental.Start(builtIn()[round%6/5]), new(sat.CNF)
		for range 8 {
			series.NewVar()
		}
		for range 30 {
			for range rng.IntN(4) {
				clause := randomClause(rng, 8, min(3, 1+rng.IntN(12)))
				series.Add(clause...)
				cnf.Add(clause...)
			}
			assumptions := randomClause(rng, 8, rng.IntN(4))
			got, err := series.Solve(t.Context(), assumptions...)
			require.NoError(t, err)
			require.Equal(t, satisfiable(cnf, assumptions...), got.Satisfiable)
		}
	}
}

// Unguarded, two gophersat solvers share a buffer and now and then refute a satisfiable formula.
func TestConcurrentCallsNeverRefuteAPlantedModel(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(40) {
		group.Go(func() {
			rng, cnf := rand.New(rand.NewPCG(seed, 3)), new(sat.CNF)
			for cnf.Len() < 520 {
				if clause := randomClause(rng, 120, 3); slices.ContainsFunc(clause, func(l sat.Lit) bool { return l.Var()%2 == 0 == (l > 0) }) {
					cnf.Add(clause...)
				}
			}
			got, err := sat.Gophersat{}.Solve(t.Context(), cnf)
			assert.NoError(t, err)
			assert.True(t, got.Satisfiable)
		})
	}
	group.Wait()
}

func pigeonhole(holes int) *sat.CNF {
	cnf := new(sat.CNF)
	in := func(pigeon, hole int) sat.Lit { return sat.Lit(pigeon*holes + hole + 1) }
	for pigeon := range holes + 1 {
		var somewhere []sat.Lit
		for hole := range holes {
			somewhere = append(somewhere, in(pigeon, hole))
			for other := range pigeon {
				cnf.Add(-in(pigeon, hole), -in(other, hole))
			}
		}
		cnf.Add(somewhere...)
	}
	return cnf
}

func TestCancellationLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, solver := range builtIn() {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		_, err := solver.Solve(ctx, pigeonhole(20))
		cancel()
		assert.True(t, limits.Stopped(err), "%T: %v", solver, err)
	}
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		require.Less(t, wait, 1000, "goroutines are left")
		time.Sleep(10 * time.Millisecond)
	}
}

func TestRefutationsEndInTheEmptyClause(t *testing.T) {
	got, err := sat.Gophersat{Proof: true}.Solve(t.Context(), pigeonhole(4))
	require.NoError(t, err)
	lemmas := slices.Collect(got.Refutation.Clauses())
	assert.Greater(t, len(lemmas), 1)
	assert.Empty(t, lemmas[len(lemmas)-1])
}

func ExampleStart() {
	series := incremental.Start(sat.Gini{})
	a, b := series.NewVar(), series.NewVar()
	series.Add(-a, b)
	result, err := series.Solve(context.Background(), a)
	fmt.Println(result.Model.Holds(b), err)
	result, err = series.Solve(context.Background(), a, -b)
	fmt.Println(result.Satisfiable, err)
	// Output:
	// true <nil>
	// false <nil>
}
