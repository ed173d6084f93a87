package circuit

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Values holds the value of each node of a graph under 64 assignments, one to a bit.
type Values []uint64

// Of returns the values of a formula.
func (v Values) Of(f prop.Formula) uint64 { return v[f>>1] ^ -uint64(f&1) }

// Evaluate computes every node from the values of the inputs. It reuses values if that has the right length.
func (c *Circuit) Evaluate(inputs []uint64, values Values) Values {
	if len(values) != c.Len() {
		values = make(Values, c.Len())
	}
	c.evaluate(0, c.Len(), inputs, values)
	return values
}

// evaluate computes the nodes from first up to end.
func (c *Circuit) evaluate(first, end int, inputs []uint64, values Values) {
	g := c.Graph
	for i := first; i < end; i++ {
		f := prop.NodeFormula(i)
		switch operands := g.Operands(f); {
		case len(operands) == 2: // most gates, and quicker without a loop
			a, b := values.Of(operands[0]), values.Of(operands[1])
			if g.Op(f) == prop.OpXor {
				values[i] = a ^ b
			} else {
				values[i] = a & b
			}
		case operands != nil:
			all := ^uint64(0)
			for _, operand := range operands {
				all &= values.Of(operand)
			}
			values[i] = all
		case i > 0: // node 0 is the constant false
			values[i] = inputs[g.Variable(f)]
		}
	}
}

// Verdicts returns the values of the first root, and of the conjunction of the others.
func (c *Circuit) Verdicts(values Values) (query, rules uint64) {
	rules = ^uint64(0)
	for _, rule := range c.Roots[1:] {
		rules &= values.Of(rule)
	}
	return values.Of(c.Roots[0]), rules
}

// Ends returns the values of the first root where all inputs are false, and where all are true.
func (c *Circuit) Ends() (bottom, top bool) {
	values := c.Evaluate(slices.Repeat([]uint64{0b10}, len(c.Inputs)), nil).Of(c.Roots[0])
	return values&1 != 0, values&2 != 0
}
