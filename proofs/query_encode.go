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

// link says that one pattern is strictly more specific than another, wherever its guard holds.
type link struct {
	guard             int32
	specific, general int
}

// layout is clauses about some patterns, each a copy of a circuit that obeys its rules.
type layout struct {
	*propagator
	circuit  *circuit
	patterns int
	links    []link
	// truth always holds.
	truth int32
}

// copies returns clauses for so many patterns, if they fit in memory with those of so many links.
func (c *circuit) copies(ctx context.Context, patterns, links int) (*layout, error) {
	size := int64(patterns)*int64(c.graph.Size()) + int64(links)*int64(len(c.variables))
	if size > math.MaxInt32 || size*bytesPerOperand > limits.Memory(ctx) {
		return nil, limits.ErrMemory
	}
	l := &layout{propagator: newPropagator(patterns * c.graph.Len()), circuit: c, patterns: patterns, truth: c.literal(0, prop.True)}
	for pattern := range patterns {
		for node := range c.graph.Len() {
			c.define(l.propagator, pattern, prop.NodeFormula(node))
		}
		for _, rule := range c.rules {
			l.add(c.literal(pattern, rule))
		}
	}
	return l, nil
}

// row returns clauses that are satisfiable iff there is an alternating chain with k+1 solutions.
func (c *circuit) row(ctx context.Context, k int) (*layout, error) {
	l, err := c.copies(ctx, 2*k+1, 0)
	if err != nil {
		return nil, err
	}
	for pattern := range l.patterns {
		l.add(c.literal(pattern, c.formula.NotIf(pattern%2 == 1)))
		if pattern > 0 {
			l.links = append(l.links, link{l.truth, pattern - 1, pattern})
		}
	}
	l.orderInputs()
	return l, nil
}

// carry demands that if one literal holds for a pattern, another holds for each more specific one.
func (l *layout) carry(general, specific func(pattern int) int32) {
	for _, link := range l.links {
		l.add(-link.guard, -general(link.general), specific(link.specific))
	}
}

// keep has a literal stay true in more specific patterns.
func (l *layout) keep(literal func(pattern int) int32) { l.carry(literal, literal) }

func (l *layout) orderInputs() {
	for v := range l.circuit.variables {
		l.keep(func(pattern int) int32 { return -l.circuit.literal(pattern, l.circuit.graph.Var(v)) })
	}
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

// signedInput returns the formula for a literal of the evidence, which numbers the variables from 1.
func signedInput(g *prop.Graph, l int32) prop.Formula { return g.Var(variableOf(l) - 1).NotIf(l < 0) }
