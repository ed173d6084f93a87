package lgri_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/lgri"
)

const familyTree = `parent(ann,bob). parent(ann,cat). parent(bob,dan). parent(bob,eve). parent(cat,fay). parent(dan,gus).
	parent(eve,hal). parent(fay,ivy). parent(gus,jon). parent(kim,bob). parent(kim,cat). parent(hal,lea).
	ancestor(X,Y) :- parent(X,Y).`

func TestAnExampleThatImpliesTheOthersIsLeast(t *testing.T) {
	for _, c := range []struct{ background, examples, want string }{
		{"", "p(X,Y,Z) :- p(Y,Z,X).", "p(A,B,C) :- p(B,C,A)."},
		{"", "p(a,Y,Z) :- p(Z,a,Y). p(X,Y,Z) :- p(Y,Z,X).", "p(A,B,C) :- p(B,C,A)."},
		{familyTree, "ancestor(ann,dan).", "ancestor(ann,dan)."},
		{familyTree, "ancestor(ann,gus). ancestor(X,Z) :- parent(X,Y), ancestor(Y,Z).", "ancestor(A,B) :- parent(A,C), ancestor(C,B)."},
	} {
		task := taskOf(c.background, c.examples)
		for _, task := range []syntax.Task{task, clausal(task)} {
			result := generalize(t, task)
			require.Equal(t, lgri.Least, result.Status, c.examples)
			assert.Equal(t, sortedBody(naive.Clause(c.want)), sortedBody(*result.Clause))
		}
	}
}

// The certificate, which generalize checks, is the evidence for the status.
func TestRivalsAreFoundAmongAncestors(t *testing.T) {
	for _, examples := range []string{"ancestor(ann,dan). ancestor(bob,gus).", "ancestor(ann,dan). ancestor(ann,gus). ancestor(ann,jon)."} {
		assert.Equal(t, lgri.None, generalize(t, taskOf(familyTree, examples)).Status, examples)
	}
}
