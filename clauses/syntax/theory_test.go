package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/clausetest"
)

func rulesOf(t *testing.T, text string, interest syntax.Interest) (texts []string) {
	theory, err := syntax.NewTheory(clausetest.Program(text), interest)
	require.NoError(t, err)
	for _, r := range theory.Rules {
		texts = append(texts, r.String())
	}
	return texts
}

func TestBodiesAreNormalized(t *testing.T) {
	assert.Equal(t, []string{"p(X) :- q(X), r(X).", "p(a) :- q(a)."}, rulesOf(t, "p(X) :- q(X), (r(X) ; X = a ; fail).", syntax.Interest{}))
}

func TestOnlyWhatTheQuestionNeedsMustBeEvaluable(t *testing.T) {
	const text = "p(X) :- q(X).\nbig(X) :- Y is X * 2, Y > 9.\nfirst([H|_],H).\nq(X) :- member(X, [a])."
	_, err := syntax.NewTheory(clausetest.Program(text), syntax.Interest{})
	assert.ErrorContains(t, err, "test.pl:2:1: cannot evaluate big/1: it calls is/2")
	assert.ErrorContains(t, err, "--ignore big/1,first/2,q/1")

	member := []syntax.Predicate{{Name: "member", Arity: 2}}
	assert.Len(t, rulesOf(t, text, syntax.Interest{Wanted: []syntax.Predicate{{Name: "p", Arity: 1}}, Given: member}), 2)
}

func TestIgnoringAPredicateLeavesOutItsCallers(t *testing.T) {
	theory, err := syntax.NewTheory(clausetest.Program("a. b. b :- a. c :- \\+ b. d."), syntax.Interest{Ignore: []syntax.Predicate{{Name: "a"}}})
	require.NoError(t, err)
	assert.Equal(t, []string{"a/0", "b/0", "c/0"}, syntax.PredicateNames(theory.LeftOut))
	assert.Equal(t, "d.\n", syntax.FormatFacts(theory.Facts))
}

func TestTasksThatAreRefused(t *testing.T) {
	for _, c := range []struct{ background, examples, message string }{
		{"", "p(a).\nt(a).", "test.pl:2:1: the examples are for two predicates, p/1 and t/1"},
		{"", "p(X) :- q(f(X)).", "function symbol"},
		{"", `p(X) :- \+ q(X).`, "negation"},
		{"", "p(X) :- q(X), X > 1.", "built in"},
		{"a ; b.", "p(a).", "--language clausal"},
		{`a :- \+ b. b :- \+ a.`, "p(a).", "not stratified"},
		{`q(X) :- r(X), X \= a.`, "p(X) :- r(X).", "every example is a ground fact"},
		{`q(X) :- p(X), X \= a.`, "p(a).", "the target p/1 does not occur"},
		{"q(X) :- (r(X) -> s(X) ; t(X)).", "p(a).", "it calls ->/2"},
		{"q(X) :- r(X,Y), Y > X + 1.", "p(a).", "arithmetic"},
	} {
		_, err := syntax.Task{Background: clausetest.Program(c.background), Examples: clausetest.Program(c.examples)}.Prepare()
		assert.ErrorContains(t, err, c.message)
	}
}

func TestAModeWithAFunctionSymbolCanBeIgnored(t *testing.T) {
	task := syntax.Task{Examples: clausetest.Program("p(a)."), Bias: clausetest.Bias(2, "modeh(p(+s)). modeb(q([+s|-t])).")}
	_, err := task.Prepare()
	require.ErrorContains(t, err, "--ignore q/1")
	task.Ignore = []syntax.Predicate{{Name: "q", Arity: 1}}
	setting, err := task.Prepare()
	require.NoError(t, err)
	assert.Empty(t, setting.Bias.Body)
}

func TestCompare(t *testing.T) {
	for text, want := range map[string]bool{
		"2<10": true, "1=:=1.0": true, "1=1.0": false, "a<b": false, "a@<b": true, "9@<a": true, `f(a)\=f(b)`: true, "-0.5>= -1": true,
		"9007199254740993>9007199254740992": true, "9007199254740993>9007199254740992.0": true, `a=\=1`: false,
	} {
		goal, err := syntax.ParseTerm(text)
		require.NoError(t, err)
		assert.Equal(t, want, syntax.Compare(goal.Name, goal.Args[0], goal.Args[1]), text)
	}
}

func TestBiasAdmits(t *testing.T) {
	bias := syntax.Bias{Depth: 2}
	for _, c := range clausetest.Program("modeh(1,p(+a)). modeb(*,e(+a,-a)). modeb(c(+a,#k)). modeb(w(+a,-n)). modeb(big(+n)).") {
		declared, err := bias.Declare(c.Head[0], c.At)
		require.True(t, declared && err == nil)
	}
	assert.Contains(t, bias.String(), "modeb(c(+a,#k)).")
	a, n := syntax.Compound("a"), syntax.Compound("n")
	for text, want := range map[string]bool{
		"p(X) :- c(Y,red), e(X,Y).": true, "p(X) :- w(X,N), big(N).": true, "p(X) :- e(Y,X).": false,
		"p(X) :- e(X,Y), e(Y,Z), c(Z,red).": false, "p(X) :- c(X,Y).": false, "p(X) :- big(X).": false, "p(b).": false,
	} {
		assert.Equal(t, want, bias.Admits(clausetest.Clause(text), map[string]syntax.Term{"X": a, "Y": a, "Z": a, "N": n}), text)
	}
}
