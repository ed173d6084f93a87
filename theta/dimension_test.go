package theta_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
	"github.com/thetakit/thetakit/theta"
)

var engines = []theta.Engine{theta.Auto, theta.SAT, theta.BDD}

func parseQuery(t testing.TB, text string) *prop.Query {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	return q
}

// printedChain returns the chain as the JSON has it.
func printedChain(t *testing.T, r *theta.Result) [][]string {
	t.Helper()
	data, err := json.Marshal(r)
	require.NoError(t, err)
	var printed struct{ Chain [][]string }
	require.NoError(t, json.Unmarshal(data, &printed))
	return printed.Chain
}

// requireChain checks a chain by the definition, without the code that the engines use for it.
func requireChain(t *testing.T, q *prop.Query, r *theta.Result, admissible func([]bool) bool) {
	t.Helper()
	require.Equal(t, max(2*r.Lower-1, 0), r.Chain.Len())
	names := printedChain(t, r)
	for i := range r.Chain.Len() {
		pattern := r.Chain.Pattern(i)
		require.Equal(t, i%2 == 0, formula.Holds(q.Graph, q.Formula, pattern))
		require.True(t, admissible(pattern))
		require.Equal(t, q.Names(pattern), names[i])
		for v, below := range r.Chain.Pattern(max(i-1, 0)) {
			require.True(t, below == pattern[v] || below == q.Predicates[v].Antimonotone)
		}
	}
}

func requireDimension(t *testing.T, text string, admissible func(*prop.Query) func([]bool) bool) {
	t.Helper()
	q := parseQuery(t, text)
	test := admissible(q)
	want, _ := oracle.Components(q, test)
	for _, engine := range engines {
		r, err := theta.Dimension(t.Context(), q, theta.WithEngine(engine), theta.WithProof(), theta.Options{Scope: proofs.Admissible})
		require.NoError(t, err, text)
		require.Equal(t, []int{want, want}, []int{r.Lower, r.Upper}, "engine %d\n%s", engine, text)
		require.Equal(t, &want, r.Certificate.(*proofs.Dimension).Claim.Dimension)
		requireChain(t, q, r, test)
	}
	for k := max(want-1, 0); k <= want+1; k++ {
		v, err := theta.InTheta(t.Context(), q, k, theta.WithProof())
		require.NoError(t, err)
		require.Equal(t, job.AnswerOf(want <= k), v.Answer, text)
		require.True(t, v.Answer == job.Yes || v.Chain.Len() == 2*k+1)
		v, err = theta.HasDimension(t.Context(), q, k, theta.WithProof(), theta.Options{Scope: proofs.Admissible})
		require.NoError(t, err)
		require.Equal(t, job.AnswerOf(want == k), v.Answer, text)
	}
}

func TestEnginesAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		requireDimension(t, oracle.Query(rng, 1+rng.IntN(10), 1+rng.IntN(24), i%3), oracle.ObeysRules)
	}
}

func TestBuiltInPredicatesAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		requireDimension(t, oracle.TypedQuery(rng, 2+rng.IntN(5), 14), oracle.Admissible)
	}
}

// Each predicate mostly occurs near its first use, so these queries split into parts at several levels.
func TestIndependentPartsAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		newest := 1
		requireDimension(t, oracle.Formula(rng, 2+rng.IntN(14), func() string {
			if rng.IntN(3) > 0 && newest < 10 {
				newest++
			}
			return fmt.Sprint("m", newest-rng.IntN(4)/3)
		}), oracle.ObeysRules)
	}
}

func TestQueriesThatOtherToolsGetWrong(t *testing.T) {
	for text, want := range map[string]int{
		"true":                   1,
		"true & false | !true":   0,
		"a | b & !b":             1,
		"monotone unused; a ^ b": 1,
		"a^b^c^d^e^f^g^h^i^j":    5,
	} {
		for _, engine := range engines {
			r, err := theta.Dimension(t.Context(), parseQuery(t, text), theta.WithEngine(engine))
			require.NoError(t, err)
			assert.Equal(t, want, r.Upper, text)
		}
	}
}

func randomCNF(rng *rand.Rand, variables, clauses int) (text string, cnf *sat.CNF) {
	cnf = new(sat.CNF)
	rows := make([]string, clauses)
	for i := range rows {
		var words []string
		var clause []sat.Lit
		for _, v := range rng.Perm(variables)[:3] {
			negated := rng.IntN(2)
			words, clause = append(words, fmt.Sprint("!"[:negated], "m", v)), append(clause, sat.Lit((v+1)*(1-2*negated)))
		}
		rows[i] = "(" + strings.Join(words, " | ") + ")"
		cnf.Add(clause...)
	}
	return strings.Join(rows, " & "), cnf
}

func row(n int, operator string) string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("m", i)
	}
	return strings.Join(names, operator)
}

func TestTheorem153ReducesSatisfiability(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		text, cnf := randomCNF(rng, 40, 175)
		want, err := sat.Gini{}.Solve(t.Context(), cnf)
		require.NoError(t, err)
		v, err := theta.InTheta(t.Context(), parseQuery(t, text+" & !x & !y | x & y & "+row(40, " & ")), 1, theta.WithProof())
		require.NoError(t, err)
		assert.Equal(t, job.AnswerOf(!want.Satisfiable), v.Answer)
	}
}

func TestLargeQueries(t *testing.T) {
	const n = 100_000
	nested := strings.Repeat("(", 5000) + "a"
	for i := range 5000 {
		nested += fmt.Sprintf(" %c b%d)", "&|"[i%2], i)
	}
	for text, want := range map[string]int{row(n, " | "): 1, row(n, " ^ "): n / 2, row(n, " -> "): 2, nested: 1} {
		r, err := theta.Dimension(t.Context(), parseQuery(t, text))
		require.NoError(t, err)
		assert.Equal(t, []int{want, want}, []int{r.Lower, r.Upper})
		assert.Equal(t, want == n/2, printedChain(t, r) == nil)
	}
}

// hardQuery is far beyond what any engine settles.
func hardQuery(t testing.TB) *prop.Query {
	rng := rand.New(rand.NewPCG(5, 5))
	return parseQuery(t, oracle.Query(rng, 200, 3000, 0))
}

func TestAStopGivesBoundsAndLeavesNoGoroutine(t *testing.T) {
	q, before := hardQuery(t), runtime.NumGoroutine()
	for _, engine := range engines {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		r, err := theta.Dimension(ctx, q, theta.WithEngine(engine), theta.WithProof())
		require.True(t, limits.Stopped(err), err)
		assert.Less(t, r.Lower, r.Upper)
		assert.Equal(t, &r.Lower, r.Certificate.(*proofs.Dimension).Claim.AtLeast)
		assert.Equal(t, &r.Upper, r.Certificate.(*proofs.Dimension).Claim.AtMost)
		require.NoError(t, r.Certificate.Check(t.Context()))
		requireChain(t, q, r, oracle.ObeysRules(q))

		v, err := theta.InTheta(ctx, q, r.Upper-1)
		assert.True(t, limits.Stopped(err) && v.Answer == job.Undecided)
		_, err = theta.Decompose(ctx, q)
		assert.True(t, limits.Stopped(err))
		cancel()
	}
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		require.Less(t, wait, 1000, "goroutines are left")
		time.Sleep(10 * time.Millisecond)
	}
}

// Whenever the deadline falls, the bounds hold, and a nil error means that the answer is complete.
func TestAStopAtAnyMomentIsSound(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for i := range 200 {
		text := oracle.Query(rng, 18, 50, i%3)
		if i%2 == 0 {
			text = oracle.TypedQuery(rng, 14, 30)
		}
		q := parseQuery(t, text)
		want, err := theta.Dimension(t.Context(), q)
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(rng.IntN(500))*time.Microsecond)
		got, err := theta.Dimension(ctx, q, theta.WithEngine(engines[i%3]), theta.WithProof())
		cancel()
		require.True(t, limits.Stopped(err) || err == nil && got.Exact(), err)
		require.True(t, got.Lower <= want.Lower && want.Upper <= got.Upper && got.Doubt == "", text)
	}
}

func TestTheMemoryLimitEndsInBounds(t *testing.T) {
	ctx, cancel := limits.WithMemory(t.Context(), 8<<20)
	defer cancel()
	r, err := theta.Dimension(ctx, hardQuery(t), theta.WithEngine(theta.BDD))
	assert.True(t, limits.Stopped(err), err)
	assert.ErrorContains(t, err, "memory limit")
	assert.Less(t, r.Lower, r.Upper)
}

func TestConcurrentCallersShareAQuery(t *testing.T) {
	q := parseQuery(t, oracle.Query(rand.New(rand.NewPCG(6, 6)), 12, 40, 2))
	want, _ := oracle.Components(q, oracle.ObeysRules(q))
	var group sync.WaitGroup
	for i := range 12 {
		group.Go(func() {
			r, err := theta.Dimension(t.Context(), q, theta.WithEngine(engines[i%3]))
			assert.NoError(t, err)
			assert.Equal(t, want, r.Upper)
			d, err := theta.Decompose(t.Context(), q)
			assert.NoError(t, err)
			assert.Len(t, d.Components, want)
			v, err := theta.Equivalent(t.Context(), q, q)
			assert.NoError(t, err)
			assert.Equal(t, job.Yes, v.Answer)
		})
	}
	group.Wait()
}

type liar struct{}

func (liar) Solve(context.Context, *sat.CNF) (sat.Result, error) { return sat.Result{}, nil }

func TestAProofExposesALyingSolver(t *testing.T) {
	_, err := theta.Dimension(t.Context(), parseQuery(t, "a ^ b ^ c"), theta.WithSolver(liar{}), theta.WithProof())
	assert.ErrorContains(t, err, "denied a chain that exists")
}

func TestAClaimThatRestsOnADoubtfulPatternIsUndecided(t *testing.T) {
	q := parseQuery(t, `alphabet "ab"; length_at_least(p, 1000000) & !is_more_specific(p, "aa")`)
	v, err := theta.InTheta(t.Context(), q, 0)
	assert.True(t, limits.Stopped(err) && v.Answer == job.Undecided)
	r, err := theta.Dimension(t.Context(), q, theta.WithProof(), theta.Options{Scope: proofs.Admissible})
	require.NoError(t, err)
	assert.NotEmpty(t, r.Doubt)
	assert.Equal(t, new(1), r.Certificate.(*proofs.Dimension).Claim.AtMost)
}

// solvedQuery draws a query with the oracle's admissible dimension. Every other one has built-in predicates.
func solvedQuery(t *testing.T, rng *rand.Rand, i int) (text string, q *prop.Query, dimension int) {
	t.Helper()
	text, admissible := oracle.Query(rng, 8, 20, i%3), oracle.ObeysRules
	if i%2 == 0 {
		text, admissible = oracle.TypedQuery(rng, 5, 12), oracle.Admissible
	}
	q = parseQuery(t, text)
	dimension, _ = oracle.Components(q, admissible(q))
	return text, q, dimension
}

func TestExportedClausesAgreeWithTheOracle(t *testing.T) {
	solvers := []sat.Solver{sat.Gini{}}
	if path, err := exec.LookPath("cadical"); err == nil {
		solvers = append(solvers, sat.External{Path: path, Args: []string{"-q"}})
	}
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range 60 {
		text, q, want := solvedQuery(t, rng, i)
		for _, solver := range solvers {
			for k := max(want-1, 0); k <= want; k++ {
				problem, err := theta.ExportChain(t.Context(), q, k)
				require.NoError(t, err)
				got, err := solver.Solve(t.Context(), problem.CNF)
				require.NoError(t, err)
				require.Equal(t, k < want, got.Satisfiable, text)
			}
			r, err := theta.Dimension(t.Context(), q, theta.WithSolver(solver))
			require.NoError(t, err)
			require.Equal(t, want, r.Upper)
		}
	}
}
