package theta_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
	"github.com/thetakit/thetakit/theta"
)

func marshal(t *testing.T, result json.Marshaler) string {
	t.Helper()
	data, err := result.MarshalJSON()
	require.NoError(t, err)
	return string(data)
}

// built is c & !b | a, which mentions its predicates in another order than they are numbered in, and one not at all.
func built() *prop.Query {
	g := prop.NewGraph()
	return &prop.Query{
		Graph:      g,
		Predicates: []prop.Predicate{{Name: "unused"}, {Name: "a"}, {Name: "b"}, {Name: "c"}},
		Formula:    g.Or(g.And(g.Var(3), g.Var(2).Not()), g.Var(1)),
	}
}

func TestAProofKeepsTheNumbersOfABuiltQuery(t *testing.T) {
	q := built()
	r, err := theta.Dimension(t.Context(), q, theta.WithProof())
	require.NoError(t, err)
	require.NotNil(t, r.Certificate)
	assert.Equal(t, 2, r.Lower)
	requireChain(t, q, r, oracle.ObeysRules(q))

	d, err := theta.Decompose(t.Context(), q, theta.WithProof())
	require.NoError(t, err)
	assert.Equal(t, theta.Border{{false, true, false, false}}, d.Components[0].S)
	assert.Equal(t, theta.Border{{true, false, false, true}}, d.Components[1].G)

	v, err := theta.Equivalent(t.Context(), q, parseQuery(t, "c & !b | a & (b | c | !unused)"), theta.WithProof())
	require.NoError(t, err)
	assert.Equal(t, []bool{true, true, false, false}, v.Counterexample)
}

func TestABuiltRuleIsNamedWhenItLowersTheDimension(t *testing.T) {
	q := built()
	q.Rules = []prop.Rule{{Formula: q.Graph.Or(q.Graph.Var(2).Not(), q.Graph.Var(1))}}
	r, err := theta.Dimension(t.Context(), q, theta.Options{Explain: true})
	require.NoError(t, err)
	assert.Contains(t, marshal(t, r), `"structural":{"lower":2,"upper":2},"lowered_by":[{"rule":"!b | a","reason":"given with the query"}]`)
}

func TestThePlanOfABuiltOrChangedQueryIsItsFormula(t *testing.T) {
	marked, beside, changed := built(), built(), parseQuery(t, "[a] | [b]")
	marked.Formula = marked.Graph.Or(marked.Graph.Mark(marked.Graph.Var(1)), marked.Graph.Mark(marked.Graph.Var(2)))
	beside.Formula = beside.Graph.And(beside.Graph.Var(1), beside.Graph.Var(2))
	beside.Plan = beside.Graph.And(beside.Graph.Mark(beside.Graph.Var(1)), beside.Graph.Mark(beside.Graph.Var(2)))
	changed.Formula = changed.Graph.Var(1)
	for want, q := range map[string]*prop.Query{"[c & !b] | [a]": built(), "[a] | [b]": marked, "[a] & [b]": beside, "[b]": changed} {
		p, err := theta.ComparePlans(t.Context(), q, theta.WithProof())
		require.NoError(t, err)
		assert.Equal(t, job.Yes, p.Answer)
		assert.Equal(t, want, p.Query.Format(p.Given.Formula))
	}
}

func TestStructuralBoundsAreTheSameOnEveryRun(t *testing.T) {
	// The rule settles the admissible dimension at once, and leaves the structural one out of reach.
	rng := rand.New(rand.NewPCG(5, 5))
	hard := oracle.Formula(rng, 3000, func() string { return fmt.Sprint("m", rng.IntN(200)) })
	q := parseQuery(t, "rule !x; query x & ("+hard+")")
	first, err := theta.Dimension(t.Context(), q, theta.Options{Explain: true})
	require.NoError(t, err)
	require.Less(t, first.Lowering.Lower, first.Lowering.Upper)
	second, err := theta.Dimension(t.Context(), q, theta.Options{Explain: true})
	require.NoError(t, err)
	assert.Equal(t, first.Lowering, second.Lowering)
}

func TestResultsAreNilOnlyForBadInput(t *testing.T) {
	q := parseQuery(t, "a ^ b")
	for _, bad := range []theta.Options{{Scope: "everything"}, {Engine: 9}, {Engine: theta.BDD, Solver: sat.Gini{}}} {
		r, err := theta.Dimension(t.Context(), q, bad)
		assert.Error(t, err)
		assert.Nil(t, r)
	}
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	v, err := theta.InTheta(stopped, hardQuery(t), 20)
	require.True(t, limits.Stopped(err))
	assert.Contains(t, marshal(t, v), `{"holds":null,"scope":"structural","lower":`)
	d, err := theta.Decompose(stopped, hardQuery(t))
	require.True(t, limits.Stopped(err))
	assert.Equal(t, job.Undecided, d.Answer)
}

func TestAMisspeltNameIsANotice(t *testing.T) {
	v, err := theta.Equivalent(t.Context(), parseQuery(t, "a"), parseQuery(t, "antimonotone rare; query rrae"))
	require.NoError(t, err)
	require.Len(t, v.Notices, 1)
	assert.Contains(t, v.Notices[0], "did you mean rare?")
}
