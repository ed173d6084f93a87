package learn_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/learn"
)

func TestExamplesWithBodies(t *testing.T) {
	task := syntax.Task{
		Background: clausetest.Program("pet(X) :- cat(X). pet(X) :- dog(X)."),
		Examples:   clausetest.Program("p(X) :- cat(X), small(X). p(X) :- dog(X), small(X), old(X). p(X) :- owns(X,Y), cat(Y)."),
	}
	negatives := clausetest.Program("p(X) :- cat(X). p(X) :- small(X), old(X). p(X) :- owns(X,Y), dog(Y).")
	r, err := learn.Learn(t.Context(), task, learn.Options{Negatives: negatives})
	require.NoError(t, err)
	require.Equal(t, learn.Exact, r.Status)
	theory := append(r.Clauses(), task.Background...)
	for i := range negatives {
		require.True(t, clausetest.Implies(theory, task.Examples[i]), task.Examples[i])
		require.False(t, clausetest.Implies(theory, negatives[i]), negatives[i])
	}
}

func TestNegativesOfAnotherPredicateAreRefused(t *testing.T) {
	_, err := learn.Learn(t.Context(), syntax.Task{Examples: clausetest.Program("p(a).")}, learn.Options{Negatives: clausetest.Program("q(a).")})
	require.ErrorContains(t, err, "this example is for q/1, and the program is for p/1")
}
