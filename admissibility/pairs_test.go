package admissibility

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Only large queries go without the rules between all pairs, so this test makes small ones do so.
func TestTheRulesOfLargeQueriesAreSound(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	rules := 0
	for range 200 {
		text := oracle.TypedQuery(rng, 6, 12)
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		m, err := Derive(t.Context(), q)
		require.NoError(t, err)
		m.rules, m.allPaired = m.neighbourRules(t.Context()), false
		_, err = m.Complete(t.Context())
		require.NoError(t, err)
		rules += len(m.rules)
		admissible := oracle.Admissible(q)
		for point := range 1 << len(q.Predicates) {
			pattern := oracle.Pattern(q, point)
			excluded := slices.ContainsFunc(m.rules, func(r Rule) bool { return r.excludes(pattern) })
			require.False(t, excluded && admissible(pattern), "%s\n%v", text, q.Names(pattern))
		}
	}
	require.Greater(t, rules, 200)
}

func TestNoPairThatIsSkippedHasARule(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 400 {
		text := oracle.TypedQuery(rng, 2, 6)
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		m, err := Derive(t.Context(), q)
		require.NoError(t, err)
		admissible := oracle.Admissible(q)
		for point := range 1 << len(q.Predicates) {
			pattern := oracle.Pattern(q, point)
			excluded := slices.ContainsFunc(m.rules, func(r Rule) bool { return r.excludes(pattern) })
			require.Equal(t, admissible(pattern), !excluded, "%s\n%v", text, q.Names(pattern))
		}
	}
}

func TestSizesAreMetExactlyWhenTheyCanBe(t *testing.T) {
	const variables = 7
	rng := rand.New(rand.NewPCG(4, 4))
	for range 500 {
		var cnf sat.CNF
		var groups [][]sat.Lit
		for range variables {
			groups = append(groups, []sat.Lit{cnf.NewVar()})
		}
		var clauses [][]sat.Lit
		for range rng.IntN(12) {
			literal := func() sat.Lit { return sat.Lit((1 + rng.IntN(variables)) * (1 - 2*rng.IntN(2))) }
			clauses = append(clauses, []sat.Lit{literal(), literal()})
			cnf.Add(clauses[len(clauses)-1]...)
		}
		size := interval{least: rng.Int64N(variables + 1)}
		size.most = size.least + rng.Int64N(2)
		fits := func(holds func(sat.Lit) bool) bool {
			count := int64(len(slices.DeleteFunc(slices.Concat(groups...), func(l sat.Lit) bool { return !holds(l) })))
			return size.least <= count && count <= size.most &&
				!slices.ContainsFunc(clauses, func(clause []sat.Lit) bool { return !slices.ContainsFunc(clause, holds) })
		}
		exists := false
		for bits := range 1 << variables {
			exists = exists || fits(func(l sat.Lit) bool { return bits>>(l.Var()-1)&1 == 1 == (l > 0) })
		}
		model, verdict := solveWithSize(t.Context(), &cnf, groups, size)
		require.Equal(t, exists, verdict == possible)
		require.True(t, !exists || fits(model.Holds))
	}
}
