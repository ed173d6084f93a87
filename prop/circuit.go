package prop

import "slices"

// Circuit is a few formulas in a graph of their own. Nodes are numbered as a depth-first walk
// finishes them, and variables, here called inputs, as that walk first meets them.
type Circuit struct {
	*Graph
	Roots []Formula
	// Inputs gives, for each input, its variable in the original graph.
	Inputs []int
}

// Extract cuts formulas out of the graph, in time that is linear in their size.
func (g *Graph) Extract(roots ...Formula) *Circuit {
	c := &Circuit{Graph: NewGraph()}
	c.Roots = c.Copy(g, func(v int) Formula {
		c.Inputs = append(c.Inputs, v)
		return c.Var(len(c.Inputs) - 1)
	}, roots...)
	return c
}

// Values holds the value of each node of a graph under 64 assignments, one to a bit.
type Values []uint64

// Of returns the values of a formula.
func (v Values) Of(f Formula) uint64 { return v[f>>1] ^ -uint64(f&1) }

// Evaluate computes every node from the values of the variables. It reuses values if that has the right length.
func (g *Graph) Evaluate(variables []uint64, values Values) Values {
	if len(values) != len(g.nodes) {
		values = make(Values, len(g.nodes))
	}
	g.evaluate(0, len(g.nodes), variables, values)
	return values
}

// evaluate computes the nodes from first up to end.
func (g *Graph) evaluate(first, end int, variables []uint64, values Values) {
	for i := first; i < end; i++ {
		switch n := g.nodes[i]; n.op {
		case OpVar:
			values[i] = variables[n.first]
		case OpXor:
			values[i] = values.Of(g.operands[n.first]) ^ values.Of(g.operands[n.first+1])
		case OpAnd:
			all := ^uint64(0)
			for _, f := range g.operands[n.first : n.first+n.count] {
				all &= values.Of(f)
			}
			values[i] = all
		}
	}
}

// Holds returns the value of f under one assignment to all variables of the graph.
func (g *Graph) Holds(f Formula, assignment []bool) bool {
	variables := make([]uint64, len(assignment))
	for v, holds := range assignment {
		if holds {
			variables[v] = 1
		}
	}
	return g.Evaluate(variables, nil).Of(f)&1 == 1
}

// Occurrences returns, for each input, the signs under which it occurs in a root.
func (c *Circuit) Occurrences(root Formula) []Polarity {
	signs, inputs := make([]Polarity, c.Len()), make([]Polarity, len(c.Inputs))
	signs[root.Node()] = Positive.NotIf(root.Negated())
	for i := root.Node(); i > 0; i-- {
		f, sign := NodeFormula(i), signs[i]
		if c.Op(f) == OpVar {
			inputs[c.Variable(f)] = sign
		} else if c.Op(f) == OpXor && sign != 0 {
			sign = Mixed
		}
		for _, operand := range c.Operands(f) {
			signs[operand.Node()] |= sign.NotIf(operand.Negated())
		}
	}
	return inputs
}

// Ends returns the values of the first root where all inputs are false, and where all are true.
func (c *Circuit) Ends() (bottom, top bool) {
	values := c.Evaluate(slices.Repeat([]uint64{0b10}, len(c.Inputs)), nil).Of(c.Roots[0])
	return values&1 != 0, values&2 != 0
}

// CountingBound returns an upper bound on the dimension of the first root. Along a chain each input
// turns true once. That changes the value at most once: to true only if the input has a positive
// occurrence, and to false only if it has a negative one.
func (c *Circuit) CountingBound() int {
	var rises, falls, changes int
	for _, signs := range c.Occurrences(c.Roots[0]) {
		rises += int(signs & Positive)
		falls += int(signs & Negative >> 1)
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

// Verdicts returns the values of the first root, and of the conjunction of the others.
func (c *Circuit) Verdicts(values Values) (query, rules uint64) {
	rules = ^uint64(0)
	for _, rule := range c.Roots[1:] {
		rules &= values.Of(rule)
	}
	return values.Of(c.Roots[0]), rules
}
