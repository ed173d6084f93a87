package theta_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func requireCanonical(t *testing.T, text string, admissible func(*prop.Query) func([]bool) bool, options ...theta.Options) {
	t.Helper()
	q := parseQuery(t, text)
	test := admissible(q)
	dimension, component := oracle.Components(q, test)
	d, err := theta.Decompose(t.Context(), q, append(options, theta.WithProof())...)
	require.NoError(t, err, text)
	require.Len(t, d.Components, dimension, text)
	requireChain(t, q, &d.Result, test)
	for h, subquery := range d.Subqueries() {
		var members []int
		for point := range component {
			if pattern := oracle.Pattern(q, point); test(pattern) {
				require.Equal(t, component[point] == h+1, formula.Holds(d.Query.Graph, subquery, pattern), text)
			}
			if component[point] == h+1 {
				members = append(members, point)
			}
		}
		var g, s theta.Border
		for _, x := range members {
			if !slices.ContainsFunc(members, func(y int) bool { return y != x && y&x == x }) {
				g = append(g, oracle.Pattern(q, x))
			}
			if !slices.ContainsFunc(members, func(y int) bool { return y != x && y&x == y }) {
				s = append(s, oracle.Pattern(q, x))
			}
		}
		require.ElementsMatch(t, g, d.Components[h].G, text)
		require.ElementsMatch(t, s, d.Components[h].S, text)
	}
	v, err := theta.CheckForm(t.Context(), q, parseQuery(t, d.Form()), dimension, append(options, theta.WithProof())...)
	require.NoError(t, err)
	require.Equal(t, job.Yes, v.Answer, "%s\n%s\n%s", text, d.Form(), v.Reason)
}

func TestDecompositionsAreCanonical(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		options := [][]theta.Options{nil, {theta.Literal()}}[i%2]
		requireCanonical(t, oracle.Query(rng, 1+rng.IntN(8), 1+rng.IntN(24), i%3), oracle.ObeysRules, options...)
		requireCanonical(t, oracle.TypedQuery(rng, 2+rng.IntN(5), 12), oracle.Admissible, options...)
	}
}

func TestExponentialBordersLeaveACompactForm(t *testing.T) {
	var pairs []string
	for i := range 40 {
		pairs = append(pairs, fmt.Sprintf("(a%d | b%d)", i, i))
	}
	q := parseQuery(t, strings.Join(pairs, " & ")+" ^ x")
	d, err := theta.Decompose(t.Context(), q)
	require.NoError(t, err)
	require.Len(t, d.Components, 1)
	assert.Nil(t, d.Components[0].S)
	assert.Less(t, len(d.Form()), 3000)

	_, err = theta.Decompose(t.Context(), q, theta.Literal())
	assert.True(t, limits.Stopped(err))
}

func TestAQueryWithFewSolutionsDecomposesTheSameWayEachTime(t *testing.T) {
	text, _ := randomCNF(rand.New(rand.NewPCG(2, 2)), 70, 290)
	first, err := theta.Decompose(t.Context(), parseQuery(t, text), theta.WithProof())
	require.NoError(t, err)
	require.NotEmpty(t, first.Components)
	second, err := theta.Decompose(t.Context(), parseQuery(t, text))
	require.NoError(t, err)
	assert.Equal(t, first.Form(), second.Form())
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		query, form string
		k           int
		literal     bool
		reason      string
	}{
		{"a | b & !c", "a | b & !c", 2, false, ""},
		{"a | b & !c", "a | b & !c", 1, false, "disjunct 2 takes the form past the 1 allowed"},
		{"a | b & !c", "(a | b) & (a | !c)", 2, false, "factor 2 of disjunct 1"},
		{"a | b | !c | !d", "a | !c | b | !d", 2, true, ""},
		{"a & (b | c) & !d", "!(!a | d) & (b | c)", 1, false, ""},
		{"a & (b | c) & !d", "a & (b | c) & !d", 1, true, "shape of (1.6)"},
		{"a & (b | c) & !d", "(a & b | a & c) & !d", 1, true, ""},
		{"antimonotone a; a | b", "a | b", 1, false, "disjunct 2"},
		{"a ^ b", "a ^ b", 5, false, "factor 1 of disjunct 1"},
	} {
		options := map[bool][]theta.Options{true: {theta.Literal()}}[c.literal]
		v, err := theta.CheckForm(t.Context(), parseQuery(t, c.query), parseQuery(t, c.form), c.k, append(options, theta.WithProof())...)
		require.NoError(t, err)
		assert.Equal(t, job.AnswerOf(c.reason == ""), v.Answer, c.form)
		assert.Contains(t, v.Reason, c.reason)
	}
}

func TestEquivalenceAgreesWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 400 {
		leaf := func() string { return fmt.Sprint("m", rng.IntN(3)) }
		header, a, b := strings.Repeat("rule m0 -> m1;", i%2), oracle.Formula(rng, 3, leaf), oracle.Formula(rng, 3, leaf)
		difference := parseQuery(t, "monotone m0, m1, m2;"+header+a+" ^ "+b)
		differing, _ := oracle.Components(difference, oracle.ObeysRules(difference))
		v, err := theta.Equivalent(t.Context(), parseQuery(t, "monotone m0, m1, m2;"+a), parseQuery(t, header+b), theta.WithProof(), theta.WithEngine(engines[i%3]))
		require.NoError(t, err)
		require.Equal(t, job.AnswerOf(differing == 0), v.Answer)
		require.True(t, v.Answer == job.Yes || formula.Holds(difference.Graph, difference.Formula, v.Counterexample))
	}
}

func TestAnyFormIsCertified(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for i := range 150 {
		text := []string{oracle.Query(rng, 1+rng.IntN(8), 1+rng.IntN(24), i%3), oracle.TypedQuery(rng, 2+rng.IntN(5), 12)}[i%2]
		d, err := theta.Decompose(t.Context(), parseQuery(t, text), theta.Options{AnyForm: true, Certify: true})
		require.NoError(t, err, text)
		truth, known := oracle.Judge("decompose", oracle.Claim{Query: text, Scope: "admissible", Dimension: &d.Upper, Form: new(d.Form())})
		require.True(t, truth || !known, "%s\n%s", text, d.Form())
	}
}

// A chain can meet a solution for each number of true selectors, and no more, since the data are monotone.
func TestAMultiplexerHasASubstituteForItsCanonicalForm(t *testing.T) {
	const selectors = 7
	var pick func(level, first int) string
	pick = func(level, first int) string {
		if level == selectors {
			return fmt.Sprint("x", first)
		}
		return fmt.Sprintf("(s%d & %s | !s%[1]d & %[3]s)", level, pick(level+1, 2*first+1), pick(level+1, 2*first))
	}
	q := parseQuery(t, pick(0, 0))
	d, err := theta.Decompose(t.Context(), q, theta.Options{AnyForm: true, Certify: true})
	require.NoError(t, err)
	assert.True(t, d.Substitute)
	assert.Len(t, d.Components, selectors+1)
	v, err := theta.CheckForm(t.Context(), q, parseQuery(t, d.Form()), selectors+1, theta.WithProof())
	require.NoError(t, err)
	assert.Equal(t, job.Yes, v.Answer)
}
