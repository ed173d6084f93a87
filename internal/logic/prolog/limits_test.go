package prolog_test

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

func TestDeepTermsNeedNoStack(t *testing.T) {
	const n = 50_000
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20)) // far less than a recursion over such a term takes
	sum, list := strings.Repeat("1+", n), strings.Repeat("a,", n)
	for program, want := range map[string]string{
		"p(X) :- t(Y,T), copy_term(T,U), T = U, T == U, Y = 0, ground(T), X is U. t(Y," + sum + "Y).": "50000",
		"p(X) :- t([" + list + "b],X). t([" + list + "Y],Y).":                                         "b",
		"p(X) :- " + strings.Repeat("fail;", n) + "X = 1.":                                            "1",
		"p(X) :- G = (" + strings.Repeat("true,", n) + "X = 1), G.":                                   "1",
		"p(X) :- phrase(s,L), length(L,X). s --> " + strings.Repeat("[a],", n) + "[].":                "50000",
		"p(X) :- numlist(1,50000,L), len(L,X). len([],0). len([_|T],N) :- len(T,M), N is M+1.":        "50000",
	} {
		assert.Equal(t, want, values(t, machine(t, program)), "%.60s", program)
	}
}

func TestWhatDoesNotEndUsesUpTheBudget(t *testing.T) {
	for _, goal := range []string{
		"X = f(X)", "X = f(X,a), Y = f(Y,a), X = Y", "X = f(X), Y = f(Y), X == Y", "X = [a|X], length(X,_)", "X = [a|X], atom_codes(_,X)",
		"X = f(X), copy_term(X,_)", "X = X+1, _ is X", "X = (true,X), X", "X = m:X, X", "X = call(X), X", "X = f(X), throw(X)", "X = f(X), ground(X)",
		"repeat, fail", "catch((repeat, fail), _, true)", "\\+ (repeat, fail)", "findall(X, repeat, _)", "length(_, 1000000000)",
		"functor(_, f, 1000000000000)", "X is 9**(9**9)", "X is 1 << (1 << 40)", "grow(a)", "square(3)",
	} {
		m := machine(t, "grow(A) :- atom_concat(A,A,B), grow(B). square(N) :- M is N*N, square(M).")
		err := m.Solve(parse(t, goal), prolog.DefaultBudget/50, func(syntax.Term) bool { return true })
		require.ErrorIs(t, err, prolog.ErrBudget, goal)
		require.True(t, limits.Stopped(err))
		proved, err := m.Proves(parse(t, "member(a,[a])"), prolog.DefaultBudget)
		assert.True(t, proved && err == nil, "after %s", goal)
	}
}

func TestTheMeterStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := prolog.Compile(nil).NewMachine(work.NewMeter(ctx)).Solve(parse(t, "repeat"), 1<<60, func(syntax.Term) bool {
		cancel()
		return true
	})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestALoopRunsInConstantMemory(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	m := machine(t, "loop(0) :- !. loop(N) :- step(N,M), !, loop(M). step(N,M) :- M is N-1. step(_,0).")
	before, during := live(), int64(0)
	require.NoError(t, m.Solve(parse(t, "loop(500000)"), 1<<60, func(syntax.Term) bool {
		during = live()
		return false
	}))
	require.Positive(t, during)
	assert.Less(t, during-before, int64(2<<20))
}

func TestIndexesOnAnyArgumentAreShared(t *testing.T) {
	const n = 20_000
	var facts strings.Builder
	for i := range n {
		fmt.Fprintf(&facts, "e(same, k%d, f(%[1]d,_), [a,a,a,a,a,%[1]d]).\n", i)
	}
	program := prolog.Compile(clausetest.Program(facts.String()))
	var group sync.WaitGroup
	for _, goal := range []string{"e(same,k19999,_,_)", "e(_,_,f(19999,x),_)", "e(same,_,_,[a,a,a,a,a,19999])"} {
		call := parse(t, goal)
		group.Go(func() {
			// A scan would take a step for every four rows at least.
			proved, err := program.NewMachine(work.NewMeter(t.Context())).Proves(call, n/100)
			assert.True(t, proved && err == nil, goal)
		})
	}
	group.Wait()
}

func TestWithAddsClausesThatOlderOnesCall(t *testing.T) {
	base := prolog.Compile(clausetest.Program("p(X) :- q(X) ; r(X) ; succ(1,X). q(a)."))
	more := base.With(clausetest.Program("q(b). r(c).")...)
	most := more.With(clausetest.Program("q(d). succ(1,e).")...)
	for program, want := range map[*prolog.Program]string{base: "a 2", more: "a b c 2", most: "a b d c e"} {
		assert.Equal(t, want, values(t, program.NewMachine(work.NewMeter(t.Context()))))
	}
}

func TestYieldMayUseTheMachine(t *testing.T) {
	m := machine(t, "p(1). p(2).")
	var got []string
	require.NoError(t, m.Solve(parse(t, "p(X)"), prolog.DefaultBudget, func(syntax.Term) bool {
		got = append(got, values(t, m))
		return true
	}))
	assert.Equal(t, []string{"1 2", "1 2"}, got)
}

func TestCheckNamesEveryRootThatCannotRun(t *testing.T) {
	program := prolog.Compile(clausetest.Program(`fine :- append(_,_,[]), nowhere, findall(shell(x), fine, _).
		p :- \+ setof(X, Y^q(X,Y), _).
		q(X,_) :- maplist(assertz, X).
		r :- phrase(([a], {halt}), _).`))
	roots := []syntax.Predicate{{Name: "fine"}, {Name: "p"}, {Name: "r"}}
	err := program.Check(roots)
	require.ErrorContains(t, err, ":3:3: assertz/1 is a predicate of SWI-Prolog")
	require.ErrorContains(t, err, jobs.Option("Task.Ignore", "p/0,r/0"))
	assert.NoError(t, program.Check(roots[:1]))
}
