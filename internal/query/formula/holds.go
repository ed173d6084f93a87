package formula

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Holds returns the value of f under one assignment to all variables of the graph.
func Holds(g *prop.Graph, f prop.Formula, assignment []bool) bool {
	values := make([]bool, f.Node()+1)
	of := func(f prop.Formula) bool { return values[f.Node()] != f.Negated() }
	for i := range values {
		node := prop.NodeFormula(i)
		switch operands := g.Operands(node); g.Op(node) {
		case prop.OpVar:
			values[i] = assignment[g.Variable(node)]
		case prop.OpXor:
			values[i] = of(operands[0]) != of(operands[1])
		case prop.OpAnd:
			values[i] = !slices.ContainsFunc(operands, func(f prop.Formula) bool { return !of(f) })
		}
	}
	return of(f)
}
