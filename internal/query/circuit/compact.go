package circuit

import "github.com/thetakit/thetakit/prop"

// Compact returns an equivalent circuit over the same inputs, with fewer gates. Circuits from hardware tools have only conjunctions of two operands.
// Here three of those become the exclusive or that they spell, and one that has a single user is merged into it.
func (c *Circuit) Compact() *Circuit {
	users := make([]int32, c.Len())
	for node := range users {
		for _, operand := range c.Operands(prop.NodeFormula(node)) {
			users[operand.Node()]++
		}
	}
	for _, root := range c.Roots {
		users[root.Node()] += 2
	}
	g, images := prop.NewGraph(), make([]prop.Formula, c.Len())
	image := func(f prop.Formula) prop.Formula { return images[f.Node()].NotIf(f.Negated()) }
	var row []prop.Formula
	for node := 1; node < c.Len(); node++ {
		f := prop.NodeFormula(node)
		if c.Op(f) == prop.OpVar {
			images[node] = g.Var(c.Variable(f))
			continue
		}
		if a, b, isXor := c.asXor(f); isXor {
			images[node] = g.Xor(image(a), image(b))
			continue
		}
		row = row[:0]
		for _, operand := range c.Operands(f) {
			const widest = 32 // keeps the copying linear in a deep circuit
			inner := image(operand)
			if users[operand.Node()] == 1 && !inner.Negated() && g.Op(inner) == prop.OpAnd && len(g.Operands(inner)) <= widest {
				row = append(row, g.Operands(inner)...)
			} else {
				row = append(row, inner)
			}
		}
		images[node] = g.And(row...)
	}
	compact := &Circuit{Graph: prop.NewGraph(), Inputs: c.Inputs}
	for v := range c.Inputs {
		compact.Var(v)
	}
	roots := make([]prop.Formula, len(c.Roots))
	for i, root := range c.Roots {
		roots[i] = image(root)
	}
	compact.Roots = compact.Copy(g, compact.Var, roots...)
	return compact
}

// asXor reads a gate as a ^ b, if it is that or !(a & b) & !(!a & !b).
func (c *Circuit) asXor(gate prop.Formula) (a, b prop.Formula, isXor bool) {
	operands := c.Operands(gate)
	if c.Op(gate) == prop.OpXor {
		return operands[0], operands[1], true
	}
	isPair := func(f prop.Formula) bool { return f.Negated() && c.Op(f) == prop.OpAnd && len(c.Operands(f)) == 2 }
	if len(operands) != 2 || !isPair(operands[0]) || !isPair(operands[1]) {
		return a, b, false
	}
	x, y := c.Operands(operands[0]), c.Operands(operands[1])
	return x[0], x[1], x[0] == y[0].Not() && x[1] == y[1].Not() || x[0] == y[1].Not() && x[1] == y[0].Not()
}
