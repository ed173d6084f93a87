package proofs

import (
	"context"
	"math"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// bytesPerOperand is about what the propagator needs for an operand of one copy: a short clause and its two watches.
const bytesPerOperand = 64

// literal returns the literal for a formula in one pattern of a chain. Each node of each pattern takes the next variable.
func (c *circuit) literal(pattern int, f prop.Formula) int32 {
	variable := int32(pattern*c.graph.Len() + f.Node() + 1)
	if f.Negated() {
		return -variable
	}
	return variable
}

// chainClauses returns clauses that are satisfiable iff there is an alternating chain of so many patterns.
func (c *circuit) chainClauses(patterns int) *propagator {
	p := newPropagator(patterns * c.graph.Len())
	for pattern := range patterns {
		for node := range c.graph.Len() {
			c.define(p, pattern, prop.NodeFormula(node))
		}
		p.add(c.literal(pattern, c.formula.NotIf(pattern%2 == 1)))
		for _, rule := range c.rules {
			p.add(c.literal(pattern, rule))
		}
		for v := 0; v < len(c.variables) && pattern > 0; v++ {
			input := c.graph.Var(v)
			p.add(-c.literal(pattern-1, input), c.literal(pattern, input))
		}
	}
	return p
}

// define adds Tseitin's clauses, which tie the variable of a node to those of its operands.
func (c *circuit) define(p *propagator, pattern int, node prop.Formula) {
	gate, operands := c.literal(pattern, node), c.graph.Operands(node)
	switch c.graph.Op(node) {
	case prop.OpFalse:
		p.add(-gate)
	case prop.OpAnd:
		unlessOneFails := []int32{gate}
		for _, operand := range operands {
			p.add(-gate, c.literal(pattern, operand))
			unlessOneFails = append(unlessOneFails, -c.literal(pattern, operand))
		}
		p.add(unlessOneFails...)
	case prop.OpXor:
		a, b := c.literal(pattern, operands[0]), c.literal(pattern, operands[1])
		p.add(-gate, a, b)
		p.add(-gate, -a, -b)
		p.add(gate, -a, b)
		p.add(gate, a, -b)
	}
}

// refuteLongerChain checks a refutation of the clauses for a chain with more than k solutions.
func (c *circuit) refuteLongerChain(ctx context.Context, k int, lemmas CNF) error {
	size := int64(2*k+1) * int64(c.graph.Size())
	if size > math.MaxInt32 || size*bytesPerOperand > limits.Memory(ctx) {
		return limits.ErrMemory
	}
	return c.chainClauses(2*k+1).refute(ctx, lemmas)
}

// signedInput returns the formula for a literal of the evidence, which numbers the variables from 1.
func signedInput(g *prop.Graph, l int32) prop.Formula { return g.Var(variableOf(l) - 1).NotIf(l < 0) }
