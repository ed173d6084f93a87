package clauses_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func subsumes(t *testing.T, c, d syntax.Clause) bool {
	theta, ok, err := clauses.Subsumes(t.Context(), c, d)
	require.NoError(t, err)
	if image := c.Apply(theta); ok {
		require.Subset(t, texts(d.Head), texts(image.Head))
		require.Subset(t, texts(d.Body), texts(image.Body))
	}
	return ok
}

func texts(atoms []syntax.Term) []string {
	return strings.Fields(strings.ReplaceAll(theory.FormatFacts(atoms), " ", ""))
}

func TestSubsumptionCorners(t *testing.T) {
	for text, want := range map[string]bool{
		"p(X) ; p(Y). p(a).":                      true,
		"h :- e(A,B). h :- e(1,1).":               true,
		"h :- e(A,A). h :- e(1,2).":               false,
		"p(X,Y). p(Y,X).":                         true,
		"p(a). p(X).":                             false,
		"p(1). p(1.0).":                           false,
		"p('1'). p(1).":                           false,
		"false. p.":                               true,
		"false :- p. p.":                          false,
		"p([H|_],H). p([f(a),b],f(a)).":           true,
		"p(f(X)) :- p(X). p(f(f(X))) :- p(X).":    false,
		"f(X,a) :- g(X). f(f(a),a) :- g(f(a)).":   true,
		"h :- f(X,Y). h :- p(f(a)).":              false,
		"h(X) :- X < 3. h(a) :- b, a < 3, a > 1.": true,
	} {
		pair := naive.Program(text)
		assert.Equal(t, want, subsumes(t, pair[0], pair[1]), text)
	}
}

// padded adds terms that no pattern can use, because the solver has other kernels for larger targets.
func padded(c syntax.Clause, terms int) syntax.Clause {
	var padding []syntax.Term
	for i := range terms {
		padding = append(padding, syntax.Compound("pad", syntax.Compound(fmt.Sprint("k", i))))
	}
	return syntax.Clause{Head: c.Head, Body: slices.Concat(padding, c.Body)}
}

func TestSubsumptionAgreesWithItsDefinition(t *testing.T) {
	rng := seeded(1)
	const heads, bodies = "p(_) e(_,_)", "e(_,_) e(_,_) e(_,_) q(_) t(_,_,_)"
	general, specific := naive.NewShape(heads, bodies, "X Y Z W X Y Z a f(X)"), naive.NewShape(heads, bodies, "X Y a a f(a) f(Y)")
	var cs, ds []syntax.Clause
	for i := range 90 {
		cs = append(cs, general.Clause(rng, rng.IntN(2), rng.IntN(6)))
		ds = append(ds, padded(specific.Clause(rng, 1+rng.IntN(3), rng.IntN(25)), []int{0, 61, 300}[i%3]))
	}
	matrix, err := clauses.SubsumptionMatrix(t.Context(), cs, ds)
	require.NoError(t, err)
	holding := 0
	for h, c := range cs {
		for e, d := range ds {
			d.Body = slices.DeleteFunc(slices.Clone(d.Body), func(atom syntax.Term) bool { return atom.Name == "pad" })
			want := naive.Subsumes(c, d)
			require.Equal(t, want, *matrix[h][e].Bool(), "%s against %s", c, d)
			if want {
				holding++
			}
		}
		assert.Equal(t, matrix[h][h] == clauses.Yes, subsumes(t, c, ds[h]))
	}
	assert.InDelta(t, 0.5, float64(holding)/float64(len(cs)*len(ds)), 0.4, "the cases should not all have one answer")
}

func TestSubsumptionThatNeedsRestarts(t *testing.T) {
	apart := naive.Clique(7)
	apart.Body = append(apart.Body, naive.Clause("h :- e(A,B), e(B,C), e(C,A).").Body...)
	assert.False(t, subsumes(t, apart, naive.Clique(6)))
	assert.True(t, subsumes(t, apart, naive.Clique(7)))
}

// assertReduced uses the fact that a clause which maps into a proper subset of itself maps into one that lacks a variable.
func assertReduced(t *testing.T, c syntax.Clause, subsumes func(c, d syntax.Clause) bool) {
	for _, name := range syntax.Variables(c.Atoms()...) {
		has := func(atom syntax.Term) bool { return slices.Contains(syntax.Variables(atom), name) }
		rest := syntax.Clause{Head: slices.DeleteFunc(slices.Clone(c.Head), has), Body: slices.DeleteFunc(slices.Clone(c.Body), has)}
		require.False(t, subsumes(c, rest), "%s can do without %s", c, name)
	}
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(texts(c.Body)))), len(c.Body))
}

func TestReduceAgreesWithItsDefinition(t *testing.T) {
	rng := seeded(2)
	shapes := []naive.Shape{
		naive.NewShape("p(_)", "e(_,_) e(_,_) q(_)", "A B C D E F G a"),
		naive.NewShape("h", "t(_,_,_) e(_,_)", "A B C D E F G H I J K"),
		naive.NewShape("p(_)", "e(_,_) q(_)", "A B C D a f(A) f(a) g(B,C)"),
	}
	for i := range 1500 {
		c := shapes[i%3].Clause(rng, rng.IntN(3), rng.IntN(9))
		reduced, err := clauses.Reduce(t.Context(), c)
		require.NoError(t, err)
		require.Subset(t, texts(c.Body), texts(reduced.Body))
		require.True(t, naive.Subsumes(c, reduced), "%s is more general than %s", reduced, c)
		assertReduced(t, reduced, naive.Subsumes)
	}
}

func TestLGGIsLeast(t *testing.T) {
	rng := seeded(3)
	specific, general := naive.NewShape("p(_)", "e(_,_) q(_)", "X a b f(a) f(b) f(X)"), naive.NewShape("p(_)", "e(_,_) q(_)", "X Y Z a f(X) f(Y)")
	for range 200 {
		inputs := specific.Definite(rng, 1+rng.IntN(3), 2, 5)
		lgg, err := clauses.LGG(t.Context(), inputs)
		require.NoError(t, err)
		assertReduced(t, lgg, func(c, d syntax.Clause) bool { return subsumes(t, c, d) })
		for _, g := range append(general.Definite(rng, 60, 0, 3), lgg) {
			generalizes := !slices.ContainsFunc(inputs, func(d syntax.Clause) bool { return !naive.Subsumes(g, d) })
			require.Equal(t, generalizes, naive.Subsumes(g, lgg), "%s and the lgg %s of %s", g, lgg, inputs)
		}
	}
}

// Large lggs reach the complete search for retractions, which small clauses hardly need.
func TestLargeLGGsAreReduced(t *testing.T) {
	rng := seeded(4)
	graphs := naive.NewShape("h", "e(_,_) e(_,_) t(_,_,_)", "a b c d e f g")
	for i := range 24 {
		pair := []syntax.Clause{naive.Molecule(rng, "a", 10+i/2), naive.Molecule(rng, "b", 10+i/2)}
		if i%2 == 0 {
			pair = []syntax.Clause{graphs.Clause(rng, 1, 12), graphs.Clause(rng, 1, 12)}
		}
		lgg, err := clauses.LGG(t.Context(), pair)
		require.NoError(t, err)
		assert.True(t, subsumes(t, lgg, pair[0]) && subsumes(t, lgg, pair[1]))
		assertReduced(t, lgg, func(c, d syntax.Clause) bool { return subsumes(t, c, d) })
	}
}

func TestLimitsLeaveSoundAnswers(t *testing.T) {
	large, small := naive.Clique(24), naive.Clique(23)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	matrix, err := clauses.SubsumptionMatrix(ctx, []syntax.Clause{large}, []syntax.Clause{small})
	assert.True(t, limits.Stopped(err))
	assert.Equal(t, clauses.Matrix{{clauses.Undecided}}, matrix)

	reduced, err := clauses.Reduce(ctx, large)
	assert.True(t, limits.Stopped(err))
	assert.Equal(t, large.String(), reduced.String())

	lgg, err := clauses.LGG(ctx, []syntax.Clause{large, small})
	assert.True(t, limits.Stopped(err))
	assert.Equal(t, "false.", lgg.String())

	_, err = clauses.LGG(t.Context(), []syntax.Clause{padded(small, 1500), padded(naive.Clause("g."), 1500)})
	assert.ErrorContains(t, err, "limit")
}

func TestConcurrentCallersShareClauses(t *testing.T) {
	rng := seeded(5)
	pair := []syntax.Clause{naive.Molecule(rng, "a", 15), naive.Molecule(rng, "b", 15)}
	results := make([]string, 4)
	var callers sync.WaitGroup
	for i := range results {
		callers.Go(func() {
			lgg, err := clauses.LGG(t.Context(), pair)
			assert.NoError(t, err)
			results[i] = lgg.String()
		})
	}
	callers.Wait()
	assert.Len(t, slices.Compact(results), 1)
}

func BenchmarkSubsumptionMatrix(b *testing.B) {
	rng := seeded(6)
	var general, specific []syntax.Clause
	for range 200 {
		general, specific = append(general, naive.Molecule(rng, "X", 6)), append(specific, naive.Molecule(rng, "a", 30))
	}
	for b.Loop() {
		_, err := clauses.SubsumptionMatrix(b.Context(), general, specific)
		require.NoError(b, err)
	}
}

func BenchmarkLGG(b *testing.B) {
	for _, atoms := range []int{30, 100} {
		b.Run(fmt.Sprint(atoms, "-atoms"), func(b *testing.B) {
			rng := seeded(7)
			pair := []syntax.Clause{naive.Molecule(rng, "a", atoms), naive.Molecule(rng, "b", atoms)}
			for b.Loop() {
				_, err := clauses.LGG(b.Context(), pair)
				require.NoError(b, err)
			}
		})
	}
}
