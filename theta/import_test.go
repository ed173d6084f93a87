package theta_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
	"github.com/thetakit/thetakit/source"
	"github.com/thetakit/thetakit/theta"
)

// solveElsewhere exports a question, and answers it in the files that a solver would write.
func solveElsewhere(t *testing.T, q *prop.Query, k int) theta.Solved {
	problem, err := theta.ExportChain(t.Context(), q, k)
	require.NoError(t, err)
	var text, answer strings.Builder
	require.NoError(t, problem.WriteDIMACS(&text))
	solved := theta.Solved{CNF: source.New("q.cnf", text.String())}
	result, err := sat.Gophersat{Proof: true}.Solve(t.Context(), problem.CNF)
	require.NoError(t, err)
	if !result.Satisfiable {
		require.NoError(t, result.Refutation.WriteDIMACS(&answer))
		_, lemmas, _ := strings.Cut(answer.String(), "\n")
		solved.Refutation = strings.NewReader(lemmas)
		return solved
	}
	for v, holds := range result.Model {
		if holds {
			fmt.Fprintln(&answer, "v", v)
		}
	}
	solved.Model = source.New("q.out", "s SATISFIABLE\n"+answer.String()+"v 0\n")
	return solved
}

// requireSurvivesAFile checks that both ways to write a certificate agree, and that it verifies after both ways to read it.
func requireSurvivesAFile(t *testing.T, c proofs.Certificate) (text string) {
	reader, err := proofs.NewReader(c)
	require.NoError(t, err)
	streamed, err := io.ReadAll(reader)
	require.NoError(t, err)
	whole, err := proofs.Marshal(c)
	require.NoError(t, err)
	require.Equal(t, string(whole), string(streamed))
	c, err = proofs.Read("f", bytes.NewReader(whole))
	require.NoError(t, err)
	require.NoError(t, c.Check(t.Context()))
	c, err = proofs.Parse("f", string(whole))
	require.NoError(t, err)
	require.NoError(t, c.Check(t.Context()))
	return string(whole)
}

func TestImportedAnswersAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 1))
	for i := range 60 {
		text, q, want := solvedQuery(t, rng, i)
		for _, k := range []int{max(want-1, 0), want, 9} {
			v, err := theta.ImportAnswer(t.Context(), q, k, solveElsewhere(t, q, k), theta.WithProof())
			require.NoError(t, err, text)
			require.Equal(t, job.AnswerOf(want <= k), v.Answer, text)
			require.True(t, v.Lower <= want && want <= v.Upper, text)
			requireSurvivesAFile(t, v.Certificate)
		}
	}
}

func TestAnImportedRuleIsNotTrusted(t *testing.T) {
	// The written rule gives the clauses that the forged comment would.
	solved := solveElsewhere(t, parseQuery(t, "rule !(b & c)\nquery a | b & !c"), 1)
	solved.CNF = source.New("q.cnf", strings.Replace(solved.CNF.Text, "admissible).\n", "structural).\nc impossible: 1 2\n", 1))
	require.NotNil(t, solved.Refutation)
	_, err := theta.ImportAnswer(t.Context(), parseQuery(t, "monotone b, c\nquery a | b & !c"), 1, solved)
	assert.ErrorContains(t, err, "derived rule 1")
}

func TestCertificatesWithTheProofsOfCaDiCaL(t *testing.T) {
	path, err := exec.LookPath("cadical")
	if err != nil {
		t.Skip("cadical is not installed")
	}
	solver := theta.WithSolver(sat.External{Path: path, Args: []string{"-q"}})
	rng, withProof := rand.New(rand.NewPCG(16, 2)), map[job.Scope]int{}
	for i := range 40 {
		text, q, want := solvedQuery(t, rng, i)
		for _, scope := range []job.Scope{proofs.Admissible, proofs.Concrete} {
			r, err := theta.Dimension(t.Context(), q, solver, theta.Options{Scope: scope, Certify: true})
			require.NoError(t, err, text)
			require.True(t, r.Upper == want || r.Scope == proofs.Concrete && r.Upper < want, text)
			file := requireSurvivesAFile(t, r.Certificate)
			require.NotContains(t, file, `"refutation":`, text)
			withProof[r.Scope] += strings.Count(file, "solver_proof")
		}
	}
	for _, scope := range []job.Scope{proofs.Structural, proofs.Admissible, proofs.Concrete} {
		assert.Positive(t, withProof[scope], scope)
	}
}
