package lgri_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/limits"
)

func modal(background, examples, modes string) syntax.Task {
	return withModes(taskOf(background, examples), 2, modes)
}

func assertEquivalent(t *testing.T, want, got syntax.Clause) {
	t.Helper()
	assert.True(t, naive.Subsumes(want, got) && naive.Subsumes(got, want), "want %s\n got %s", want, got)
}

func TestWorkedExamplesWithAllOfTheBias(t *testing.T) {
	const (
		sizes  = "size(a,3). size(b,5). size(c,9). "
		gteq   = "gteq(X,Y) :- nonvar(Y), X >= Y. gteq(X,Y) :- var(Y), Y = X. "
		lteq   = "lteq(X,Y) :- nonvar(Y), X =< Y. lteq(X,Y) :- var(Y), Y = X. "
		sized  = "modeh(p(+t)). modeb(size(+t,-n)). "
		things = "p(a). p(b). p(c)."
	)
	for name, c := range map[string]struct {
		task   syntax.Task
		clause string
	}{
		"arithmetic":          {modal(sizes+"odd(N) :- 1 is N mod 2. big(N) :- N * N > 10.", things, sized+"modeb(odd(+n)). modeb(big(+n))."), "p(A) :- size(A,B), odd(B)."},
		"without modes":       {taskOf("odd(N) :- 1 is N mod 2.", "p(1). p(3)."), "p(A) :- odd(A)."},
		"both thresholds":     {modal(sizes+gteq+lteq, things, sized+"modeb(gteq(+n,#n)). modeb(lteq(+n,#n))."), "p(A) :- size(A,B), gteq(B,3), lteq(B,9)."},
		"operators with a #":  {modal(sizes, things, sized+"modeb(+n =< #n). modeb(+n >= #n)."), "p(A) :- size(A,B), B =< 9, B >= 3."},
		"equality with a #":   {modal("size(a,3). size(b,3).", "p(a). p(b).", sized+"modeb(+n = #n)."), "p(A) :- size(A,B), B = 3."},
		"two inputs":          {modal("", "p(1,2). p(3,7).", "modeh(p(+n,+n)). modeb(+n < +n)."), "p(A,B) :- A < B."},
		"a library predicate": {modal("", "p([a],1). p([b,c],2).", "modeh(p(+l,-n)). modeb(length(+l,-n))."), "p(A,B) :- length(A,B)."},
		"not":                 {modal("q(c). r(a).", "p(a). p(b).", "modeh(p(+t)). modeb(not(q(+t))). modeb(not(r(+t)))."), "p(A) :- not(q(A))."},
		"structure in the body": {modal("", "p([a,b],a). p([c],c).", "modeh(p(+l,-x)). modeb(+l = [-x|-l])."),
			"p(A,B) :- A = [B|C]."},
		"structure in an argument": {modal("at(a,xy(1,2)). at(b,xy(1,3)).", "p(a). p(b).", "modeh(p(+t)). modeb(at(+t,xy(#n,-n)))."), "p(A) :- at(A,xy(1,B))."},
		"structure in the head":    {modal("q(a). q(c).", "p(a,[a,b]). p(c,[c]).", "modeh(p(+x,[+x|+l])). modeb(q(+x))."), "p(A,[A|B]) :- q(A)."},
		"one head mode is better":  {modal("q(a). q(b).", "p(a). p(b).", "modeh(p(+s)). modeh(p(+t)). modeb(q(+t))."), "p(A) :- q(A)."},
		"one class":                {modal("q(a). q(b).", "p(a,1). p(b,1).", "modeh(p(+s,#n)). modeb(q(+s))."), "p(A,1) :- q(A)."},
	} {
		t.Run(name, func(t *testing.T) {
			result := generalize(t, c.task)
			assert.Equal(t, lgri.Least, result.Status)
			assertEquivalent(t, naive.Clause(c.clause), *result.Clause)
			assert.Empty(t, result.Notices)
		})
	}
}

func TestRivalHeadModesLeaveNoLeastClause(t *testing.T) {
	result := generalize(t, modal("q(a). q(b). r(a). r(b).", "p(a). p(b).", "modeh(p(+s)). modeh(p(+t)). modeb(q(+s)). modeb(r(+t))."))
	assert.Equal(t, lgri.None, result.Status)
	assert.Equal(t, "[p(A) :- q(A). p(A) :- r(A).]", fmt.Sprint(result.Witnesses))
}

func TestEachClassHasItsOwnClause(t *testing.T) {
	task := modal("short(a). short(b). fixed(a). fixed(c). long(c). long(d). short(e).",
		"mesh(a,1). mesh(c,2). mesh(b,1). mesh(d,2).", "modeh(mesh(+edge,#int)). modeb(short(+edge)). modeb(long(+edge)). modeb(fixed(+edge)).")
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true, Prune: true, Negatives: naive.Program("mesh(e,1). mesh(c,1). mesh(a,3).")})
	require.NoError(t, err)
	require.NoError(t, result.Certificate.Check(t.Context()))
	var got []string
	for _, class := range result.Classes {
		got = append(got, fmt.Sprintf("%s %s %s %s", class.Class, class.Status, class.Clause, class.Pruned))
	}
	assert.Equal(t, []string{"mesh(A,1) least mesh(A,1) :- short(A). mesh(A,1) :- short(A).", "mesh(A,2) least mesh(A,2) :- long(A). mesh(A,2)."}, got)
	assert.Equal(t, lgri.Coverage{Positive: 4, Positives: 4, Negative: 1, Negatives: 3}, *result.Coverage)

	saturations, err := lgri.Saturate(t.Context(), task)
	require.NoError(t, err)
	assert.Equal(t, "[mesh(A,1) :- short(A), fixed(A). mesh(A,2) :- long(A), fixed(A). mesh(A,1) :- short(A). mesh(A,2) :- long(A).]", fmt.Sprint(saturations.Clauses))
}

func TestAnEvaluatedPredicateIsAsGoodAsItsFacts(t *testing.T) {
	rng := seeded(21)
	for i := range 200 {
		listed := syntax.Task{Examples: naive.Program("p(a). p(b)."), Bias: naive.RandomBias(rng), PartSize: i % 3}
		_, listed.Background = network(rng)
		listed.Bias.Body = slices.DeleteFunc(listed.Bias.Body, func(m syntax.Mode) bool { return m.Name == "p" })
		if i%10 == 0 {
			listed.Bias, listed.PartSize = nil, 1
		}
		evaluated, hidden := listed, strings.Fields("e(X,Y) q(X) r(X)")[rng.IntN(3)]
		var all []string
		evaluated.Background = slices.DeleteFunc(slices.Clone(listed.Background), func(fact syntax.Clause) bool {
			if fact.Head[0].Name != hidden[:1] {
				return false
			}
			all = append(all, fact.Head[0].String())
			return true
		})
		evaluated.Background = append(evaluated.Background, naive.Clause(fmt.Sprintf("%s :- member(%[1]s,[%s]).", hidden, strings.Join(all, ","))))
		if listed.Bias == nil {
			// Without modes the calls are on the constants of the facts, so those must be the same.
			known := naive.Program("known(a,b,c,d).")
			listed.Background, evaluated.Background = append(listed.Background, known...), append(evaluated.Background, known...)
		}
		want, got := generalize(t, listed), generalize(t, evaluated)
		implies := func(c, d *lgri.Result) bool {
			return naive.Subsumes(*c.Clause, saturated(*d.Clause, nil, closure(nil, listed.Background)))
		}
		require.True(t, implies(want, got) && implies(got, want), "want %s\n got %s\n in %v %v", want.Clause, got.Clause, evaluated, evaluated.Bias)
	}
}

func TestOnlyTheTightestThresholdsArePrinted(t *testing.T) {
	rng := seeded(22)
	for i := range 40 {
		var background, examples strings.Builder
		sizes := rng.Perm(30)[:2+rng.IntN(6)]
		for n, size := range sizes {
			fmt.Fprintf(&background, "size(t%d,%d). ", n, size)
			fmt.Fprintf(&examples, "p(t%d). ", n)
		}
		task := modal(background.String(), examples.String(), "modeh(p(+t)). modeb(size(+t,-n)). modeb(+n >= #n). modeb(+n =< #n).")
		task.PartSize = i % 3
		want := fmt.Sprintf("p(A) :- size(A,B), B >= %d, B =< %d.", slices.Min(sizes), slices.Max(sizes))
		assertEquivalent(t, naive.Clause(want), *generalize(t, task).Clause)
	}
}

func TestCoverageIsThatOfSWIProlog(t *testing.T) {
	const rules = `
		even(N) :- 0 is N mod 2.
		gteq(X,Y) :- ( var(Y) -> Y = X ; X >= Y ).
		first(X,N) :- size(X,N), !.
		count(X,N) :- findall(S, size(X,S), L), length(L,N).
		size(none,0). red(none).`
	choices := []string{"even(+n)", "gteq(+n,#n)", "first(+t,-n)", "count(+t,#n)", "count(+t,-n)", "not(red(+t))", "red(+t)", "+n < +n", "+n =< #n", `+n \= #n`, "succ(+n,-n)"}
	rng := seeded(23)
	var program strings.Builder
	var want []string
	for i := range 60 {
		background, modes := rules, "modeh(p(+t)). modeb(size(+t,-n))."
		var examples []syntax.Clause
		for n := range 12 {
			for range 1 + rng.IntN(2) {
				background += fmt.Sprintf(" size(t%d_%d,%d).", i, n, rng.IntN(6))
			}
			if rng.IntN(3) == 0 {
				background += fmt.Sprintf(" red(t%d_%d).", i, n)
			}
			examples = append(examples, naive.Clause(fmt.Sprintf("p(t%d_%d).", i, n)))
		}
		for _, choice := range rng.Perm(len(choices))[:3] {
			modes += " modeb(" + choices[choice] + ")."
		}
		task := syntax.Task{Background: naive.Program(background), Examples: examples[:3], Bias: naive.Bias(2+rng.IntN(2), modes), PartSize: i % 3}
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true, Negatives: examples[3:], Prune: true})
		require.NoError(t, err, "%v %v", task, task.Bias)
		require.NoError(t, result.Certificate.Check(t.Context()))
		fmt.Fprintln(&program, strings.TrimPrefix(background, rules))
		for n, c := range []*syntax.Clause{result.Clause, result.Pruned} {
			fmt.Fprintf(&program, "p%d_%d%s\n", i, n, strings.TrimPrefix(c.String(), "p"))
			for _, group := range [][]syntax.Clause{examples[:3], examples[3:]} {
				for _, e := range group {
					fmt.Fprintf(&program, "example(%d,p%d_%d(%s)).\n", len(want), i, n, e.Head[0].Args[0])
				}
				want = append(want, fmt.Sprint([]int{3, result.Coverage.Negative}[len(want)%2]))
			}
		}
	}
	fmt.Fprintf(&program, "main :- forall(between(0,%d,I), (aggregate_all(count, (example(I,G), once(G)), N), writeln(N))).", len(want)-1)
	assert.Equal(t, want, naive.SWIProlog(t, rules+"\n"+program.String()))
}

func TestAnErrorGivesOneNotice(t *testing.T) {
	result := generalize(t, modal("big(X) :- X + 1 > 2. q(a). q(b). q(7).", "p(a). p(b). p(7).", "modeh(p(+t)). modeb(big(+t)). modeb(q(+t))."))
	assert.Equal(t, "p(A) :- q(A).", result.Clause.String())
	require.Len(t, result.Notices, 1)
	assert.Contains(t, result.Notices[0], "big(a) raises an error")
}

func TestACallThatLoopsLeavesTheAnswerUnknown(t *testing.T) {
	task := modal("up(N) :- M is N + 1, up(M). q(1). q(2).", "p(1). p(2).", "modeh(p(+n)). modeb(up(+n)). modeb(q(+n)).")
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
	require.True(t, limits.Stopped(err))
	assert.Equal(t, lgri.Unknown, result.Status)
	assert.Contains(t, result.Message, "[Task.Ignore = up/1]")

	task.Ignore = []syntax.Predicate{{Name: "up", Arity: 1}}
	assert.Equal(t, "p(A) :- q(A).", generalize(t, task).Clause.String())
}

func TestCoverageTakesOneCallAtATime(t *testing.T) {
	const modes = "modeh(p(+t)). modeb(size(+t,-n)). modeb(big(+n))."
	for name, sizes := range map[string]string{
		"an error fails only its own call": "size(a,none). size(a,5). size(b,6). size(c,none). size(c,7). size(d,1).",
		"left recursion in plain rules":    "size(X,N) :- size(Y,N), like(X,Y). size(a,5). size(d,1). like(b,a). like(c,b).",
	} {
		task := modal(sizes+" big(N) :- N + 1 > 3.", "p(a). p(b).", modes)
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Negatives: naive.Program("p(c). p(d).")})
		require.NoError(t, err, name)
		assert.Equal(t, lgri.Coverage{Positive: 2, Positives: 2, Negative: 1, Negatives: 2}, *result.Coverage, name)
		assert.LessOrEqual(t, len(result.Notices), 1, name)
	}
}

func TestALoopOnANegativeExampleNamesThePredicateThatLoops(t *testing.T) {
	task := modal("up(N) :- N > 5, M is N + 1, up(M). up(1). up(2).", "p(1). p(2).", "modeh(p(+n)). modeb(up(+n)).")
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Negatives: naive.Program("p(7)."), Certify: true})
	assert.ErrorContains(t, err, "[Task.Ignore = up/1]")
	assert.Equal(t, lgri.Least, result.Status)
	assert.Nil(t, result.Coverage)
	require.NoError(t, result.Certificate.Check(t.Context()))
}

func TestAHeadWithStructureSeesTheFactsOfTheTarget(t *testing.T) {
	task := modal("q(1). p([2]). p([]) :- q(_).", "p([1]). p([2]).", "modeh(p([+n|+l])). modeb(q(+n)).")
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
	require.NoError(t, err)
	assert.Equal(t, "p([A|B]) :- q(A).", result.Clause.String())
	requireCertified(t, task, result)
}

func TestWhatDependsOnTheTargetUnseenIsRefused(t *testing.T) {
	for message, task := range map[string]syntax.Task{
		"none of its rules has the target": modal("q(_,N) :- findall(X,p(X),L), length(L,N).", "p(1).", "modeh(p(+n)). modeb(q(+n,-n))."),
		"no rule uses p/1":                 modal("q(L) :- p(L).", "p([1]).", "modeh(p([+n|+l])). modeb(q(+l))."),
		"no rule can derive":               modal("p(L) :- q(L).", "p([1]).", "modeh(p([+n|+l])). modeb(q(+l))."),
	} {
		_, err := lgri.Generalize(t.Context(), task)
		assert.ErrorContains(t, err, message)
	}
}
