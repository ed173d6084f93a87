package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
)

func TestBuiltClausesAreWhatTheReaderWouldGive(t *testing.T) {
	p := func(args ...syntax.Term) syntax.Term { return syntax.Compound("p", args...) }
	x := syntax.Var("x")
	for want, built := range map[string]syntax.Clause{
		"p(X,x).":                syntax.Definite(p(x, syntax.Compound("x"))),
		"p(V0,X,V2,V3,V3).":      syntax.Definite(p(x, syntax.Var("X"), syntax.Var("a b"), syntax.Var("_"), syntax.Var("_"))),
		"p(7,-2,1.5,[a]).":       syntax.Definite(p(syntax.Term{Kind: syntax.Integer, Name: "007"}, syntax.IntTerm(-2), syntax.FloatTerm(1.5), syntax.List(syntax.Compound("a")))),
		"false :- p(X), p(X,X).": syntax.Definite(syntax.Compound("false"), syntax.Compound(",", p(x), p(x, x)), syntax.Compound("true")),
	} {
		normal, err := syntax.Normalize([]syntax.Clause{built})
		require.NoError(t, err)
		read, err := syntax.Parse(t.Context(), "f.pl", want)
		require.NoError(t, err)
		assert.Equal(t, want, normal[0].String())
		assert.True(t, syntax.Compound("c", read[0].Atoms()...).Equal(syntax.Compound("c", normal[0].Atoms()...)), want)
	}
	assert.Equal(t, "p(X) :- p(X,x).", syntax.Definite(p(x), p(x, syntax.Compound("x"))).String())
	for _, bad := range []syntax.Term{p(syntax.Term{Kind: syntax.Integer, Name: "1). q(2"}), p(syntax.Term{Kind: syntax.Variable, Name: "F", Args: []syntax.Term{x}}), x} {
		_, err := syntax.Normalize([]syntax.Clause{syntax.Definite(bad)})
		assert.Error(t, err, bad.String())
	}
}
