package bdd

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/prop"
)

// Build returns the diagrams of the roots of a circuit, whose inputs are the variables. It collects
// garbage and changes the order as it goes, and keeps the diagrams in keep valid.
func (m *Manager) Build(c *circuit.Circuit, keep ...[]Node) []Node {
	return m.BuildWith(c, m.Var, keep...)
}

// BuildWith is Build with input(v), a variable or a constant, in place of each input v.
func (m *Manager) BuildWith(c *circuit.Circuit, input func(v int) Node, keep ...[]Node) []Node {
	lastUse := make([]int, c.Len())
	for i := range lastUse {
		for _, operand := range c.Operands(prop.NodeFormula(i)) {
			lastUse[operand.Node()] = i
		}
	}
	for _, root := range c.Roots {
		lastUse[root.Node()] = c.Len()
	}
	values := make([]Node, c.Len())
	of := func(f prop.Formula) Node { return values[f.Node()].NotIf(f.Negated()) }
	var row []Node
	for i := range values {
		f := prop.NodeFormula(i)
		row = row[:0]
		for _, operand := range c.Operands(f) {
			row = append(row, of(operand))
		}
		for _, operand := range c.Operands(f) {
			if lastUse[operand.Node()] == i {
				values[operand.Node()] = False
			}
		}
		switch c.Op(f) {
		case prop.OpVar:
			values[i] = input(c.Variable(f))
		case prop.OpXor:
			values[i] = m.Xor(row[0], row[1])
		case prop.OpAnd:
			values[i] = m.AndAll(row, append(keep, values)...)
		}
		if len(m.nodes) >= m.collectAt {
			m.Tidy(append(keep, values)...)
		}
	}
	roots := make([]Node, len(c.Roots))
	for i, root := range c.Roots {
		roots[i] = of(root)
	}
	return roots
}

// AndAll returns the conjunction of a row, which it uses up. It tidies as it goes, and keeps the
// diagrams in keep valid. The lowest operands go first, so that each step only adds near the top.
func (m *Manager) AndAll(row []Node, keep ...[]Node) Node {
	if slices.Contains(row, False) {
		return False
	}
	row = slices.DeleteFunc(row, func(f Node) bool { return f == True })
	if len(row) == 0 {
		return True
	}
	slices.SortStableFunc(row, func(f, g Node) int { return cmp.Compare(m.level(g), m.level(f)) })
	for ; len(row) > 1; row = row[1:] {
		row[1] = m.And(row[0], row[1])
		if len(m.nodes) >= m.collectAt {
			m.Tidy(append(keep, row[1:])...)
		}
	}
	return row[0]
}
