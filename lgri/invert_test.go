package lgri_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/lgri"
)

// resolvents resolves on each pair of complementary literals of which c's can be matched to d's. It keeps d's variables.
func resolvents(c, d syntax.Clause) (results []syntax.Clause) {
	apart := syntax.Substitution{}
	for _, name := range syntax.Variables(c.Atoms()...) {
		apart[name] = syntax.Var("_" + name)
	}
	c = c.Apply(apart)
	without := func(atoms []syntax.Term, atom syntax.Term) []syntax.Term {
		return slices.DeleteFunc(slices.Clone(atoms), atom.Equal)
	}
	for _, a := range c.Head {
		for _, b := range d.Body {
			if theta := (syntax.Substitution{}); theta.Match(a, b) {
				results = append(results, syntax.Clause{Head: slices.Concat(theta.ApplyAll(without(c.Head, a)), d.Head), Body: slices.Concat(theta.ApplyAll(c.Body), without(d.Body, b))})
			}
		}
	}
	for _, a := range c.Body {
		for _, b := range d.Head {
			if theta := (syntax.Substitution{}); theta.Match(a, b) {
				results = append(results, syntax.Clause{Head: slices.Concat(theta.ApplyAll(c.Head), without(d.Head, b)), Body: slices.Concat(theta.ApplyAll(without(c.Body, a)), d.Body)})
			}
		}
	}
	return results
}

func resolvesTo(c, d, r syntax.Clause) bool {
	return slices.ContainsFunc(resolvents(c, d), func(resolvent syntax.Clause) bool {
		return naive.Subsumes(resolvent, r) && naive.Subsumes(r, resolvent)
	})
}

func TestVResolvesBack(t *testing.T) {
	rng, count := seeded(1), 0
	shape := naive.NewShape("p(_) q(_)", "e(_,_) q(_)", "X Y Z X Y a f(X)")
	for range 500 {
		c1, r := shape.Clause(rng, 1, rng.IntN(3)), shape.Clause(rng, 1, 2+rng.IntN(4))
		inversions, err := lgri.V(t.Context(), c1, r)
		require.NoError(t, err)
		for _, c2 := range inversions {
			require.True(t, resolvesTo(c1, c2, r), "%s and %s do not resolve to %s", c1, c2, r)
			count++
		}
	}
	assert.Greater(t, count, 300)
}

func TestVGivesEachAbsorption(t *testing.T) {
	inversions, err := lgri.V(t.Context(), naive.Clause("parent(X,Y) :- mother(X,Y)."), naive.Clause("gran(X,Z) :- mother(X,Y), mother(Y,Z)."))
	require.NoError(t, err)
	assert.Equal(t, `gran(X,Z) :- mother(X,Y), mother(Y,Z), parent(X,Y).
gran(X,Z) :- mother(Y,Z), parent(X,Y).
gran(X,Z) :- mother(X,Y), mother(Y,Z), parent(Y,Z).
gran(X,Z) :- mother(X,Y), parent(Y,Z).
`, syntax.Format(inversions))
}

func TestWResolvesBack(t *testing.T) {
	rng := seeded(2)
	shape := naive.NewShape("p(_) p(_) invented(_)", "e(_,_) q(_)", "X Y Z a f(X)")
	for range 300 {
		inputs := shape.Definite(rng, 2, 0, 4)
		w, err := lgri.W(t.Context(), inputs[0], inputs[1], "invented")
		require.NoError(t, err)
		for i, r := range inputs {
			assert.NotContains(t, theory.PredicatesOf(r.Atoms()), w.Predicate)
			require.True(t, resolvesTo(w.Common, w.Definitions[i], r), "%s and %s do not resolve to %s", w.Common, w.Definitions[i], r)
		}
	}
}
