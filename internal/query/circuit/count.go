package circuit

import (
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// CountingBound returns an upper bound on the dimension of the first root. Along a chain each input
// turns true once. That changes the value at most once: to true only if the input has a positive
// occurrence, and to false only if it has a negative one.
func (c *Circuit) CountingBound() int {
	var rises, falls, changes int
	for _, signs := range c.occurrences(c.Roots[0]) {
		rises += int(signs & formula.Positive)
		falls += int(signs & formula.Negative >> 1)
		changes += int(min(signs, 1))
	}
	bottom, top := c.Ends()
	if bottom {
		rises, changes = rises+1, changes+1
	}
	if top {
		falls, changes = falls+1, changes+1
	}
	return min(rises, falls, changes/2)
}

// occurrences returns, for each input, the signs under which it occurs in a root.
func (c *Circuit) occurrences(root prop.Formula) []formula.Polarity {
	signs, inputs := make([]formula.Polarity, c.Len()), make([]formula.Polarity, len(c.Inputs))
	signs[root.Node()] = formula.Positive.NotIf(root.Negated())
	for i := root.Node(); i > 0; i-- {
		f, sign := prop.NodeFormula(i), signs[i]
		if c.Op(f) == prop.OpVar {
			inputs[c.Variable(f)] = sign
		} else if c.Op(f) == prop.OpXor && sign != 0 {
			sign = formula.Mixed
		}
		for _, operand := range c.Operands(f) {
			signs[operand.Node()] |= sign.NotIf(operand.Negated())
		}
	}
	return inputs
}
