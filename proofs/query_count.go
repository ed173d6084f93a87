package proofs

import (
	"github.com/thetakit/thetakit/prop"
)

// countedDimension bounds the dimension by the inputs that can change the value. Along a chain each
// input turns true once. That can make the formula true only if the input occurs without a negation
// once negations are pushed inward, and false only if it occurs with one.
func countedDimension(c *circuit) int {
	g := c.graph
	occurs := make([]bool, 2*g.Len()) // by formula
	occurs[c.formula] = true
	var starts, stops, changes int
	for node := c.formula.Node(); node > 0; node-- {
		f := prop.NodeFormula(node)
		plain, negated := occurs[f], occurs[f.Not()]
		if g.Op(f) == prop.OpVar {
			starts, stops, changes = starts+oneIf(plain), stops+oneIf(negated), changes+oneIf(plain || negated)
		}
		if g.Op(f) == prop.OpXor {
			plain, negated = plain || negated, plain || negated
		}
		for _, operand := range g.Operands(f) {
			occurs[operand] = occurs[operand] || plain
			occurs[operand.Not()] = occurs[operand.Not()] || negated
		}
	}
	// Each stretch of solutions starts at a change or the bottom, and stops at a change or the top.
	bottom, top := c.ends()
	return min(starts+oneIf(bottom), stops+oneIf(top), (changes+oneIf(bottom)+oneIf(top))/2)
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
