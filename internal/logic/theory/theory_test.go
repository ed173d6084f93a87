package theory_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

func forGoals(text, goals string, ignore ...syntax.Predicate) (*theory.Theory, error) {
	return theory.ForGoals(syntax.Implication{Clauses: naive.Program(text), Goals: naive.Program(goals), Ignore: ignore})
}

func TestBodiesAreNormalized(t *testing.T) {
	prepared, err := forGoals("p(X) :- q(X), (r(X) ; X = Y, Y = a | fail).", "p(a).")
	require.NoError(t, err)
	assert.Equal(t, "[p(X) :- q(X), r(X). p(a) :- q(a).]", fmt.Sprint(prepared.Rules))
}

func TestOnlyWhatTheQuestionNeedsMustBeEvaluable(t *testing.T) {
	const text = "p(X) :- q(X).\nbig(X) :- Y is X * 2, Y > 9.\nfirst([H|_],H).\nq(X) :- member(X, [a])."
	_, err := theory.Prepare(syntax.Task{Background: naive.Program(text), Examples: naive.Program("t(X) :- u(X).")})
	assert.ErrorContains(t, err, "test.pl:2:1: cannot evaluate big/1: it calls is/2")
	assert.ErrorContains(t, err, "[Task.Ignore = big/1,first/2,q/1]")

	prepared, err := forGoals(text, "p(X) :- member(X, [a]).")
	require.NoError(t, err)
	assert.Len(t, prepared.Rules, 2)
	_, err = forGoals(text, "p(X) :- member(X, [a]).\np(a).")
	assert.ErrorContains(t, err, "test.pl:2:1: cannot evaluate this goal: it depends on member/2")
}

func TestWhatPrologWouldAnswerOtherwiseIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`p(X) :- \+ ord_memberchk(X,[1]).`:           "ord_memberchk/2",
		`p(X) :- nextto(X,_,[a,b]).`:                 "nextto/3",
		`p(X) :- nth1(1,[a],X,_).`:                   "nth1/4",
		`p(X) :- abs(-1,X).`:                         "abs/2",
		`p(X) :- lists:append(X,X,X).`:               ":/2",
		`p(a) :- !, fail. p(_).`:                     "!/0",
		`p(_) :- Y \== a.`:                           "Y has no value",
		`p(X) :- X \= _.`:                            "has no value",
		`p(X) :- \+ odd(Y), Y = X.`:                  "Y has no value",
		`p(_) :- q(Y), r(Y). q(Y) :- \+ r(Y). r(a).`: "cannot evaluate q/1: a negation",
		`p(_) :- any(Y), Y @< b. any(_).`:            "Y has no value",
		`p(X) :- v(X,V), V < 1. v(a,1/2).`:           "not a number",
		`p(X) :- v(X,V), \+ V < 1. v(a,none).`:       "not a number",
	} {
		_, err := forGoals(text, "p(a).")
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestIgnoringAPredicateLeavesOutItsCallers(t *testing.T) {
	prepared, err := forGoals("a. b. b :- a. c :- \\+ b. d.", "d.", syntax.Predicate{Name: "a"})
	require.NoError(t, err)
	assert.Equal(t, []string{"a/0", "b/0", "c/0"}, theory.Names(prepared.LeftOut))
	assert.Equal(t, "d.\n", theory.FormatFacts(prepared.Facts))
}

func TestTasksThatAreRefused(t *testing.T) {
	for _, c := range []struct{ background, examples, modes, message string }{
		{"", "p(a).\nt(a).", "", "test.pl:2:1: the examples are for two predicates, p/1 and t/1"},
		{"", "p(X) :- q(f(X)).", "", "function symbol"},
		{"", `p(X) :- \+ q(X).`, "", "negation"},
		{"", "p(X) :- q(X), X > 1.", "", "built in"},
		{"a ; b.", "p(a).", "", "[Task.Clausal = true]"},
		{`a :- \+ b. b :- \+ a.`, "p(X) :- r(X).", "", "every example is a ground fact"},
		{`q(X) :- r(X), X \= a.`, "p(X) :- r(X).", "", "every example is a ground fact"},
		{`q(X) :- p(X), X \= a.`, "p(a).", "", "the target p/1 does not occur"},
		{"q(X) :- (r(X) -> s(X) ; t(X)).", "p(X) :- r(X).", "", "it calls ->/2"},
		{"q(X) :- r(X,Y), Y > X + 1.", "p(X) :- r(X).", "", "function symbol"},
		{"q(X) :- p(Y), X is Y + 1.", "p(1).", "", "none of its rules has the target p/1"},
		{"", "p([a]).", "modeh(p(+s)). modeh(p([+s|+t])).", "another structure"},
		{"", "p(X) :- r(X).", "modeh(p(+s)). modeb(+s = #s).", "cannot evaluate '='/2"},
		{"", "p(X) :- r(X).", "modeh(p(+s)). modeb(q([+s|-t])).", "[Task.Ignore = q/1]"},
		{"p(a) :- p(b).", "p(a).", "modeh(p(#s)).", "another constant"},
	} {
		task := syntax.Task{Background: naive.Program(c.background), Examples: naive.Program(c.examples)}
		if c.modes != "" {
			task.Bias = naive.Bias(2, c.modes)
		}
		_, err := theory.Prepare(task)
		assert.ErrorContains(t, err, c.message)
	}
}

func TestWhatNeedsPrologIsHandedOver(t *testing.T) {
	for _, c := range []struct{ background, modes, evaluated string }{
		{"q(X) :- r(X). r(a).", "", "[]"},
		{`a :- \+ b. b :- \+ a.`, "", "[a/0 b/0]"},
		{"q(X) :- (r(X) -> s(X) ; t(X)). u(X) :- q(X). v(X) :- r(X).", "", "[q/1 u/1]"},
		{"q(X) :- r(X,Y), Y > X + 1.", "", "[q/1]"},
		{`q(X,Y) :- X \= Y.`, "modeh(p(+s)). modeb(q(+s,-t)).", "[q/2]"},
	} {
		task := syntax.Task{Background: naive.Program(c.background), Examples: naive.Program("p(a).")}
		if c.modes != "" {
			task.Bias = naive.Bias(2, c.modes)
		}
		setting, err := theory.Prepare(task)
		require.NoError(t, err, c.background)
		assert.Equal(t, c.evaluated, fmt.Sprint(setting.Evaluated))
	}
}

func TestComparisonsAgreeWithSWIProlog(t *testing.T) {
	numbers := naive.Terms("-1 -0.5 -0.0 0 0.0 1r3 0.3333333333333333 1 1.0 2 10 9007199254740993 9007199254740992 9007199254740992.0 1.0Inf 1.5NaN")
	terms := append(naive.Terms(`"a" "B" [] '[]' '' 'B' a é {} f(a) f(b) g(a) [a] [a,b] f(a,b) 'A'(a,b)`), numbers...)
	var program strings.Builder
	var goals []syntax.Term
	for _, name := range strings.Fields(`= \== @< @>= < =< =:= =\=`) {
		operands := terms
		if theory.IsArithmetic(syntax.Predicate{Name: name, Arity: 2}) {
			operands = numbers
		}
		for _, a := range operands {
			for _, b := range operands {
				goals = append(goals, syntax.Compound(name, a, b))
				fmt.Fprintf(&program, "goal(%s).\n", goals[len(goals)-1])
			}
		}
	}
	lines := naive.SWIProlog(t, program.String()+"main :- forall(goal(G), (G -> writeln(true) ; writeln(false))).")
	require.Len(t, lines, len(goals))
	for i, goal := range goals {
		assert.Equal(t, lines[i], fmt.Sprint(theory.Compare(goal.Name, goal.Args[0], goal.Args[1])), goal.String())
	}
}
