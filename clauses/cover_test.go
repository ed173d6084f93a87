package clauses_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
)

func TestSharesOfClauses(t *testing.T) {
	for _, c := range []struct{ background, hypothesis, positives, negatives, want string }{
		// Left recursion, which only logic can answer.
		{"e(a,b). e(b,c). e(a,c). e(c,d).", "r(X,Y) :- r(X,Z), e(Z,Y). r(X,Y) :- e(X,Y).", "r(a,b). r(a,c). r(a,d).", "r(b,d). r(d,a).", "2/1/1 2/1/0"},
		// The same with function symbols, where a run would not end.
		{"", "n(X) :- n(s(X)). n(s(s(0))).", "n(0). n(s(s(0))).", "", "1/1/0 1/1/0"},
		// The cut keeps the second clause from the negative example.
		{"", "m(X,Y,Z) :- X >= Y, !, Z = X. m(_,Y,Y).", "m(2,1,2). m(1,2,2). m(1,1,1).", "m(2,1,1).", "2/1/0 2/1/0"},
		// What the background proves is no clause's share.
		{"p(a).", "p(X) :- q(X).", "p(a).", "", "0/0/0"},
		{"", "p(X) :- q(X). p(X) :- r(X). p(a) :- q(a).", "p(Y) :- q(Y). p(Y) :- q(Y), r(Y).", "", "2/1/0 1/0/0 0/0/0"},
	} {
		a, err := clauses.Cover(t.Context(), naive.Program(c.background), naive.Program(c.hypothesis), naive.Program(c.positives), naive.Program(c.negatives))
		require.NoError(t, err)
		var got []string
		for _, s := range a.Shares {
			got = append(got, fmt.Sprintf("%d/%d/%d", s.Positive, s.Alone, s.Negative))
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.hypothesis)
	}
}

func TestCoverWithManyClausesThatDifferDeepInTheHead(t *testing.T) {
	const n = 20_000
	var rules, facts, examples strings.Builder
	for i := range n {
		fmt.Fprintf(&rules, "p(f(X,k%d)) :- q(X,k%[1]d).\n", i)
		fmt.Fprintf(&facts, "q(c%d,k%d).\n", i, i-i%2)
		fmt.Fprintf(&examples, "p(f(c%d,k%[1]d)).\n", i)
	}
	a, err := clauses.Cover(t.Context(), naive.Program(facts.String()), naive.Program(rules.String()), naive.Program(examples.String()), nil)
	require.NoError(t, err)
	assert.Equal(t, clauses.Confusion{TruePositives: n / 2, FalseNegatives: n / 2}, a.Confusion)
	assert.Len(t, a.Shares, n)
}

func TestWhatCannotBeRunIsRefused(t *testing.T) {
	ignore := clauses.Options{Ignore: []syntax.Predicate{{Name: "left_out", Arity: 1}}}
	for program, want := range map[string]string{
		"p(X) :- forall(member(Y,[X]), assertz(q(Y))).":      "it needs assertz/1",
		"p(X) :- G =.. [assertz,X], call(G).":                "cannot evaluate p(a): the program needs assertz/1",
		"p(X) :- findall(X, left_out(X), [_]). left_out(a).": "left_out/1",
		"p(X) :- atom(X). false :- p(b).":                    "atom/1",
	} {
		_, err := clauses.Cover(t.Context(), nil, naive.Program(program), naive.Program("p(a)."), nil, ignore)
		assert.ErrorContains(t, err, want)
	}
}
