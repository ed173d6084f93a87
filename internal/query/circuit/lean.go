package circuit

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// ExtendLeanChain is ExtendChain for a circuit without rules, with fewer variables and fewer models. An input that occurs only
// positively cannot help to leave the query, so it may as well keep its value at such a step; and so may one that occurs only negatively,
// at a step into the query. The new pattern shares those inputs with the one before, and all gates that depend on no others.
func (c *Circuit) ExtendLeanChain(sink sat.Sink, chain []Encoding) []Encoding {
	leaves := len(chain)%2 == 1
	helps, signs := formula.Positive.NotIf(leaves), c.occurrences(c.Roots[0])
	if len(chain) == 0 {
		chain = c.ExtendChain(sink, nil)
		for v, sign := range signs {
			if sign&helps == 0 {
				sink.Add(-chain[0].Inputs[v])
			}
		}
		return chain
	}
	last := chain[len(chain)-1]
	next := Encoding{slices.Clone(last.Inputs), slices.Clone(last.nodes)}
	for node := range next.nodes {
		f := prop.NodeFormula(node)
		switch {
		case c.Op(f) == prop.OpVar && signs[c.Variable(f)]&helps != 0:
			c.define(sink, next, f)
			sink.Add(-last.Of(f), next.Of(f))
		case slices.ContainsFunc(c.Operands(f), func(operand prop.Formula) bool { return next.Of(operand) != last.Of(operand) }):
			c.define(sink, next, f)
		}
	}
	sink.Add(next.Of(c.Roots[0].NotIf(leaves)))
	return append(chain, next)
}
