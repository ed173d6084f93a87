package clauses_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// certified decides the goals with and without evidence, and checks the certificate.
func certified(t *testing.T, theory, goals []syntax.Clause) (answers []clauses.Answer) {
	bare, err := clauses.Implies(t.Context(), theory, goals, clauses.Options{})
	require.NoError(t, err)
	verdicts, certificate, err := clauses.Certify(t.Context(), nil, theory, goals, clauses.Options{})
	require.NoError(t, err)
	require.NoError(t, certificate.Check(t.Context()), "%s against %s", theory, goals)
	for i, v := range verdicts {
		require.Equal(t, v.Answer, bare[i].Answer)
		answers = append(answers, v.Answer)
	}
	return answers
}

func TestImplicationAgreesWithGrounding(t *testing.T) {
	rng := seeded(1)
	const atoms = "e(_,_) e(_,_) q(_) r(_) s"
	rules, goalShape := naive.NewShape(atoms, atoms, "X Y X Y Z a"), naive.NewShape(atoms, atoms, "X Y b")
	counts := map[clauses.Answer]int{}
	for i := range 500 {
		heads, longest := []int{1}, 3
		if i%2 == 0 {
			heads = []int{0, 1, 1, 2, 2, 3}
		}
		if i%3 == 0 {
			longest = 9 // long rules are matched, not joined
		}
		var theory, goals []syntax.Clause
		for range 1 + rng.IntN(5) {
			theory = append(theory, rules.Clause(rng, heads[rng.IntN(len(heads))], rng.IntN(longest)))
		}
		for range 4 {
			goals = append(goals, goalShape.Clause(rng, heads[rng.IntN(len(heads))], rng.IntN(2*longest)))
		}
		for j, answer := range certified(t, theory, goals) {
			require.Equal(t, naive.Implies(theory, goals[j]), *answer.Bool(), "%s against %s", theory, goals[j])
			counts[answer]++
		}
	}
	assert.Greater(t, min(counts[clauses.Yes], counts[clauses.No]), 400)
}

const pigeons = `pigeon(a). pigeon(b). pigeon(c). pigeon(d).
	in(P,1) ; in(P,2) ; in(P,3) :- pigeon(P).
	crowded :- in(P,H), in(Q,H), apart(P,Q).
	apart(a,b). apart(a,c). apart(a,d). apart(b,c). apart(b,d). apart(c,d).`

func TestARefutationThatNeedsLemmas(t *testing.T) {
	theory, goals := naive.Program(pigeons), naive.Program("crowded. in(a,1).")
	assert.Equal(t, []clauses.Answer{clauses.Yes, clauses.No}, certified(t, theory, goals))

	verdicts, err := clauses.Implies(t.Context(), theory, goals, clauses.Options{Solver: sat.Gophersat{}, Certify: true})
	require.NoError(t, err)
	assert.NotEmpty(t, verdicts[0].Certificate.(*proofs.Implies).Evidence[0].Lemmas)
}

func TestFunctionSymbols(t *testing.T) {
	const lists = "app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R)."
	for _, c := range []struct {
		theory, goal string
		want         clauses.Answer
	}{
		{"p(f(X)) :- p(X).", "p(f(f(X))) :- p(X).", clauses.Yes},
		{"p(f(f(X))) :- p(X).", "p(f(X)) :- p(X).", clauses.No},
		{lists, "app([a,b],[c],[a,b,c]).", clauses.Yes},
		{lists, "app([a],[b],[b,a]).", clauses.No},
		{"q :- e(X,X). e(X,f(X)).", "q.", clauses.No}, // only the occurs check tells
		{"p(X) ; p(f(X)). q :- p(X).", "q.", clauses.Yes},
		{"p(X) ; r(X). q :- p(f(X)). q :- r(f(X)). ", "q.", clauses.Yes},
		{"n(0). n(s(X)) :- n(X).", "n(" + strings.Repeat("s(", 200) + "0" + strings.Repeat(")", 201) + ".", clauses.Yes},
		// The only countermodels are infinite.
		{"lt(X,s(X)). lt(X,Z) :- lt(X,Y), lt(Y,Z). q :- lt(X,X).", "q.", clauses.Undecided},
	} {
		assert.Equal(t, []clauses.Answer{c.want}, certified(t, naive.Program(c.theory), naive.Program(c.goal)), c.goal)
	}
}

// Wrapping every argument in f(...) changes no answer, but sends the question to the bounded search.
func TestBoundedSearchIsNeverWrong(t *testing.T) {
	rng := seeded(2)
	const atoms = "e(_,_) q(_) r(_)"
	rules, goals := naive.NewShape(atoms, atoms, "X Y a"), naive.NewShape(atoms, atoms, "X b")
	wrap := syntax.Substitution{"X": naive.Terms("f(X)")[0], "Y": naive.Terms("f(Y)")[0]}
	wrapped := func(c syntax.Clause) syntax.Clause {
		return naive.Clause(strings.NewReplacer("(a", "(f(a)", ",a", ",f(a)", "(b", "(f(b)", ",b", ",f(b)").Replace(c.Apply(wrap).String()))
	}
	decided := 0
	for range 150 {
		var theory, functional []syntax.Clause
		for i := range 4 {
			theory = append(theory, rules.Clause(rng, []int{1, 1, 1, 2, 0}[rng.IntN(5)], rng.IntN(3)))
			functional = append(functional, wrapped(theory[i]))
		}
		goal := goals.Clause(rng, 1, 2)
		if answer := certified(t, functional, []syntax.Clause{wrapped(goal)})[0]; answer != clauses.Undecided {
			require.Equal(t, naive.Implies(theory, goal), *answer.Bool(), "%s against %s", theory, goal)
			decided++
		}
	}
	assert.Greater(t, decided, 140)
}

func TestStratifiedModel(t *testing.T) {
	theory := naive.Program(`
		edge(a,b). edge(b,c). edge(d,d). age(a,9). age(b,10). age(c,10.5).
		path(X,Y) :- edge(X,Y).
		path(X,Z) :- path(X,Y), edge(Y,Z).
		cut_off(X) :- \+ path(a,X), X \= a.
		sink(X) :- edge(_,X), \+ edge(X,_).
		oldest(X) :- age(X,A), \+ (age(_,B), B > A).
		at_most(X,Y) :- X =< Y.
		long(A) :- edge(A,B), edge(B,C), age(A,X), age(B,Y), age(C,Z), path(A,C), X < Y, Y < Z, not(sink(B)).`)
	yes := naive.Program("cut_off(d). cut_off(elsewhere). sink(c). oldest(c). at_most(9,10). long(a).")
	no := naive.Program("cut_off(a). cut_off(c). sink(d). oldest(b). at_most(10,9). long(b).")
	want := slices.Concat(slices.Repeat([]clauses.Answer{clauses.Yes}, len(yes)), slices.Repeat([]clauses.Answer{clauses.No}, len(no)))
	assert.Equal(t, want, certified(t, theory, slices.Concat(yes, no)))
}

func TestGeneralizedSubsumptionLiesBetween(t *testing.T) {
	program := naive.Program("pet(X) :- cat(X).")
	general := naive.Program("cuddly(X) :- pet(X). up(X) :- e(X,Y), up(Y).")
	specific := naive.Program("cuddly(X) :- cat(X), small(X). up(X) :- e(X,Y), e(Y,Z), up(Z).")
	matrix, err := clauses.GeneralizedSubsumption(t.Context(), program, general, specific, clauses.Options{})
	require.NoError(t, err)
	assert.Equal(t, clauses.Matrix{{clauses.Yes, clauses.No}, {clauses.No, clauses.No}}, matrix)
	assert.False(t, subsumes(t, general[0], specific[0]))
	assert.True(t, naive.Implies(general[1:], specific[1]))
}

func TestCoverNamesTheExamplesThatBreakEachCondition(t *testing.T) {
	assessment, err := clauses.Cover(t.Context(), naive.Program("q(a). q(b). p(c). p(e)."), naive.Program("p(X) :- q(X)."),
		naive.Program("p(a). p(c). p(d)."), naive.Program("p(b). p(e). p(f)."), clauses.Options{})
	require.NoError(t, err)
	var broken []string
	for _, c := range assessment.Conditions {
		broken = append(broken, fmt.Sprint(c.Name, c.Broken))
	}
	assert.Equal(t, []string{"posterior sufficiency[p(d).]", "posterior satisfiability[p(b). p(e).]", "prior satisfiability[p(e).]", "prior necessity[p(c).]"}, broken)
	assert.Equal(t, clauses.Coverage{Positive: 2, Positives: 3, Negative: 2, Negatives: 3}, assessment.Coverage)
}

func TestAModelThatOutgrowsTheMemoryIsUndecided(t *testing.T) {
	var facts strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&facts, "n(%d).\n", i)
	}
	ctx, cancel := limits.WithMemory(context.WithoutCancel(t.Context()), 64<<20)
	defer cancel()
	verdicts, err := clauses.Implies(ctx, naive.Program(facts.String()+"t(X,Y,Z) :- n(X), n(Y), n(Z). q :- t(a,b,c)."), naive.Program("q."), clauses.Options{})
	assert.ErrorIs(t, err, limits.ErrMemory)
	assert.Equal(t, clauses.Undecided, verdicts[0].Answer)
}

func TestTPTPKeepsSymbolsApart(t *testing.T) {
	var text strings.Builder
	question := syntax.Implication{Clauses: naive.Program(`p(p, 1, '1', 'a). fof(x'). p(X) ; q(X) :- p(X,_,_,_).`), Goals: naive.Program("q(p). false.")}
	require.NoError(t, clauses.WriteTPTP(t.Context(), &text, question))
	assert.Equal(t, `fof(premise_1, axiom, (p(p_1,c1,c1_3,a___fof_x))).
fof(premise_2, axiom, ![A,B,C,D]: (p_5(A) | q(A) | ~p(A,B,C,D))).
fof(goals, conjecture, (q(p_1))
    & ($false)).
`, text.String())
}

func BenchmarkTransitiveClosure(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "edge(%d,%d).\n", i, i+1)
	}
	theory, goals := naive.Program(text.String()+"path(X,Y) :- edge(X,Y). path(X,Z) :- path(X,Y), edge(Y,Z)."), naive.Program("path(0,1000).")
	for b.Loop() {
		verdicts, err := clauses.Implies(b.Context(), theory, goals, clauses.Options{})
		require.True(b, err == nil && verdicts[0].Answer == clauses.Yes)
	}
}
