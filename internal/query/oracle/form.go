package oracle

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// isForm reports whether f is written in Θk form, as docs/queries.md words it.
func isForm(q *prop.Query, f prop.Formula, k int, literal bool) bool {
	g := q.Graph
	var monotone, antimonotone, mixed int
	for _, disjunct := range row(g, f, true) {
		var rising, falling []prop.Formula
		for _, factor := range row(g, disjunct, false) {
			switch {
			case hasOnly(q, factor, true):
				rising = append(rising, factor)
			case hasOnly(q, factor, false):
				falling = append(falling, factor)
			default:
				return false
			}
		}
		switch {
		case literal && (!isDNF(g, rising) || !isDNF(g, falling)):
			return false
		case falling == nil:
			monotone = 1
		case rising == nil:
			antimonotone = 1
		default:
			mixed++
		}
	}
	return monotone+antimonotone+mixed <= k
}

// row returns the different operands of f as one long disjunction, or conjunction.
func row(g *prop.Graph, f prop.Formula, disjunction bool) (operands []prop.Formula) {
	if f == prop.True.NotIf(disjunction) {
		return nil
	}
	if g.Op(f) != prop.OpAnd || f.Negated() != disjunction {
		return []prop.Formula{f}
	}
	for _, operand := range g.Operands(f) {
		operands = append(operands, row(g, operand.NotIf(disjunction), disjunction)...)
	}
	slices.Sort(operands)
	return slices.Compact(operands)
}

// hasOnly reports whether f is made of & and | over monotone literals, or over anti-monotone ones.
func hasOnly(q *prop.Query, f prop.Formula, monotone bool) bool {
	g := q.Graph
	if g.Op(f) == prop.OpVar {
		return monotone == (f.Negated() == q.Predicates[g.Variable(f)].Antimonotone)
	}
	return g.Op(f) != prop.OpXor && !slices.ContainsFunc(g.Operands(f), func(operand prop.Formula) bool {
		return !hasOnly(q, operand.NotIf(f.Negated()), monotone)
	})
}

func isDNF(g *prop.Graph, factors []prop.Formula) bool {
	literals := factors
	if len(factors) == 1 {
		literals = nil
		for _, term := range row(g, factors[0], true) {
			literals = append(literals, row(g, term, false)...)
		}
	}
	return !slices.ContainsFunc(literals, func(f prop.Formula) bool { return g.Op(f) != prop.OpVar })
}
