package proofs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

func solverProof(t testing.TB, clauses CNF, proof []byte) *SolverProof {
	packed, err := sat.PackProof(t.Context(), bytes.NewReader(proof))
	require.NoError(t, err)
	return &SolverProof{Proof: Packed{packed}, Clauses: clauses}
}

// allOfTwo is the four clauses over two variables, and threeOfTwo lacks the last.
var (
	allOfTwo   = CNF{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}}
	threeOfTwo = allOfTwo[:3]
)

func TestProofsInEachFormat(t *testing.T) {
	for name, proof := range map[string]string{
		"DRAT":                     "1 0\n0\n",
		"comments and DOS lines":   "c by hand\r\n\r\nd 7 8 0\r\n1 0",
		"a fresh variable":         "3 -1 0\n-3 1 0\n3 0\n0\n",
		"a clause with two copies": "2 1 1 0\nd 1 2 0\n1 0\n",
		"binary DRAT":              "d\x80\x01\x00a\x02\x00a\x00",
		"LRAT":                     "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n",
		"numbers far apart":        "9000000000 1 0 1 2 0\n77 0 9000000000 3 4 0\n",
		"LRAT with RAT":            "5 3 2 0 0\n6 -3 1 0 -5 1 0\n7 1 0 1 2 0\n8 0 7 3 4 0\n",
		"binary LRAT":              "a\x0a\x02\x00\x02\x04\x00d\x02\x04\x00a\x0c\x00\x0a\x06\x08\x00",
		"a hint that looks like d": "a\x64\x02\x00\x02\x04\x00a\x0c\x00\x64\x06\x08\x00",
	} {
		assert.NoError(t, solverProof(t, allOfTwo, []byte(proof)).check(t.Context()), name)
		assert.Error(t, solverProof(t, threeOfTwo, []byte(proof)).check(t.Context()), name)
	}
}

func TestForgedProofs(t *testing.T) {
	for _, c := range []struct {
		name    string
		clauses CNF
		proof   string
		want    string
	}{
		{"nothing", threeOfTwo, "", "ends without a conflict"},
		{"a bare conflict", threeOfTwo, "0\n", "step 1 does not follow"},
		{"RAT against a deleted unit", CNF{{1}}, "d 1 0\n-1 0\n0\n", "step 2 does not follow"},
		{"RAT against a deleted reason", CNF{{-1, 2}, {1}}, "d -1 2 0\n-2 0\n0\n", "step 2 does not follow"},
		{"RAT against a clause that a unit has shortened", CNF{{3}, {-3, 1, 2}, {-3, 1, -2}}, "-1 0\n", "step 1 does not follow"},
		{"a fresh variable both ways", threeOfTwo, "3 0\n-3 0\n0\n", "step 2 does not follow"},
		{"a deleted clause", allOfTwo, "d 1 2 0\n0\n", "step 2 does not follow"},
		{"a hint that names nothing", threeOfTwo, "4 0 9 0\n", "step 1 does not follow"},
		{"a hint that names its own step", threeOfTwo, "4 0 4 0\n", "step 1 does not follow"},
		{"a deleted hint", allOfTwo, "4 d 2 0\n5 1 0 1 2 0\n", "step 2 does not follow"},
		{"a hint that is not unit", threeOfTwo, "4 0 1 2 3 0\n", "step 1 does not follow"},
		{"a resolvent left out", CNF{{1, 2}, {1, 3}, {2}}, "4 -1 0 -1 3 0\n", "step 1 does not follow"},
		{"a resolvent given twice", CNF{{1, 2}, {1, 3}, {2}}, "4 -1 0 -1 3 -1 3 0\n", "step 1 does not follow"},
		{"half a step", allOfTwo, "a\x02", "cut short"},
		{"a literal that overflows", allOfTwo, "4294967297 0\n0\n", "neither DRAT nor LRAT"},
		{"a log", allOfTwo, "s UNSATISFIABLE\n", "neither DRAT nor LRAT"},
	} {
		assert.ErrorContains(t, solverProof(t, c.clauses, []byte(c.proof)).check(t.Context()), c.want, c.name)
	}
	assert.ErrorIs(t, solverProof(t, allOfTwo, []byte("1000000000 0\n")).check(t.Context()), limits.ErrMemory)
}

func TestTheSolversClausesMustFollowFromTheClaim(t *testing.T) {
	p := newPropagator(2)
	for _, clause := range threeOfTwo {
		p.add(clause...)
	}
	step := Step{SolverProof: solverProof(t, allOfTwo, []byte("1 0\n"))}
	assert.ErrorContains(t, step.refutes(t.Context(), p), "clause 4 of those that the solver got")
	step.SolverProof.Clauses = CNF{{3}, {-3}}
	assert.ErrorContains(t, step.refutes(t.Context(), p), "variable 3")
}

// hasModel tries every assignment.
func hasModel(clauses CNF, vars int) bool {
	for point := range 1 << vars {
		holds := func(l int32) bool { return point>>(max(l, -l)-1)&1 == 1 == (l > 0) }
		if !slices.ContainsFunc(clauses, func(clause []int32) bool { return !slices.ContainsFunc(clause, holds) }) {
			return true
		}
	}
	return false
}

func randomClause(rng *rand.Rand, vars, length int) (clause []int32) {
	for range length {
		clause = append(clause, int32(1+rng.IntN(vars))*int32(1-2*rng.IntN(2)))
	}
	return clause
}

// A forger tries steps at random, and keeps each that the store accepts.
func TestNoStepsRefuteSatisfiableClauses(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 16))
	refuted := map[bool]int{}
	for round := range 3000 {
		hinted, vars := round%2 == 0, 2+rng.IntN(4)
		var store clauseStore = newDRATStore()
		if hinted {
			store = newLRATStore()
		}
		var clauses CNF
		for i := range 2 + rng.IntN(4*vars) {
			clauses = append(clauses, randomClause(rng, vars, 2+rng.IntN(2)-rng.IntN(8)/7))
			store.grow(lastVariable(clauses[i]))
			store.assume(int64(i+1), clauses[i])
		}
		satisfiable, ids := hasModel(clauses, vars), len(clauses)+6
		for range 400 {
			step := &proofStep{id: int64(1 + rng.IntN(ids)), clause: randomClause(rng, vars+2, rng.IntN(4))}
			for range rng.IntN(12) {
				step.hints = append(step.hints, int64(1+rng.IntN(ids))*int64(1-rng.IntN(5)/4*2))
			}
			store.grow(lastVariable(step.clause))
			switch {
			case store.hasConflict():
			case rng.IntN(2+round%40) == 0:
				store.forget(&proofStep{clause: clauses[rng.IntN(len(clauses))], hints: []int64{step.id}})
			case store.follows(step):
				store.assume(step.id, step.clause)
				clauses = append(clauses, step.clause)
			}
		}
		if store.hasConflict() {
			require.False(t, satisfiable, "round %d", round)
			refuted[hinted]++
		}
	}
	assert.Greater(t, min(refuted[true], refuted[false]), 20, "the forger must be able to reach a conflict")
}

// pigeons puts n+1 pigeons into n holes. Without any one of its clauses it is satisfiable.
func pigeons(n int32) (clauses CNF) {
	for p := range n + 1 {
		var somewhere []int32
		for h := range n {
			somewhere = append(somewhere, p*n+h+1)
			for other := range p {
				clauses = append(clauses, []int32{-(p*n + h + 1), -(other*n + h + 1)})
			}
		}
		clauses = append(clauses, somewhere)
	}
	return clauses
}

func TestProofsOfCaDiCaLAndTheirMutations(t *testing.T) {
	help, err := exec.Command("cadical", "--help").Output()
	if err != nil {
		t.Skip("cadical is not installed")
	}
	clauses, rng := pigeons(6), rand.New(rand.NewPCG(2, 16))
	text, err := clauses.MarshalText()
	require.NoError(t, err)
	question, proofPath := filepath.Join(t.TempDir(), "cnf"), filepath.Join(t.TempDir(), "proof")
	require.NoError(t, os.WriteFile(question, fmt.Appendf(nil, "p cnf 42 %d\n%s\n", len(clauses), text), 0o600))
	for _, flags := range []string{"--binary=true", "--binary=false", "--lrat=true", "--lrat=true --binary=false",
		"--factor=true --factordelay=0 -P1", "--factor=true --factordelay=0 -P1 --lrat=true --binary=false"} {
		t.Run(flags, func(t *testing.T) {
			option, _, _ := strings.Cut(flags, "=")
			if !bytes.Contains(help, []byte(option+"=")) {
				t.Skip("this cadical is too old")
			}
			out, _ := exec.Command("cadical", append(strings.Fields(flags), question, proofPath)...).CombinedOutput()
			require.Contains(t, string(out), "s UNSATISFIABLE")
			proof, err := os.ReadFile(proofPath)
			require.NoError(t, err)
			require.NoError(t, solverProof(t, clauses, proof).check(t.Context()))
			for range 60 {
				weaker, mutated := slices.Clone(clauses), slices.Clone(proof)
				i := rng.IntN(len(weaker))
				weaker[i] = append(slices.Clone(weaker[i]), 43)
				for range rng.IntN(3) {
					mutated[rng.IntN(len(mutated))] = proof[rng.IntN(len(proof))]
				}
				require.Error(t, solverProof(t, weaker, mutated).check(t.Context()))
			}
		})
	}
}

func FuzzSolverProof(f *testing.F) {
	f.Add([]byte("3 -1 0\nd 1 2 0\n0\n"))
	f.Add([]byte("5 3 2 0 0\n6 -3 1 0 -5 2 0\n6 d 1 0\n"))
	f.Add(binary.AppendUvarint([]byte("a\x0a\x02\x00"), 300))
	f.Fuzz(func(t *testing.T, proof []byte) {
		ctx, cancel := limits.WithMemory(t.Context(), 1<<28)
		defer cancel()
		require.Error(t, solverProof(t, threeOfTwo, proof).check(ctx))
	})
}
