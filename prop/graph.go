package prop

import "slices"

// Formula is a node of a Graph, or the negation of one.
type Formula uint32

// The constants belong to every graph.
const (
	False Formula = 0
	True  Formula = 1
)

// Not returns the negation.
func (f Formula) Not() Formula { return f ^ 1 }

// NotIf returns the negation if negate is set, and otherwise f.
func (f Formula) NotIf(negate bool) Formula {
	if negate {
		return f ^ 1
	}
	return f
}

// Negated reports whether f is the negation of its node.
func (f Formula) Negated() bool { return f&1 == 1 }

// Node returns the index of the node. Operands have smaller indices than the nodes that use them.
func (f Formula) Node() int { return int(f >> 1) }

// NodeFormula returns the formula of a node, without negation.
func NodeFormula(node int) Formula { return Formula(node << 1) }

// Op is the kind of a node. A disjunction is the negated conjunction of its negated operands.
type Op uint8

// The kinds of node.
const (
	OpFalse Op = iota
	OpVar
	OpAnd // any number of operands
	OpXor // two operands, neither negated
)

type node struct {
	op    Op
	first uint32 // the variable, or the index of the first operand
	count uint32
	depth uint32
}

// Graph stores formulas, and equal ones once. Apart from folding constants and moving negations it
// keeps them as they were written. Reading is safe for concurrent use; building is not.
type Graph struct {
	nodes    []node
	operands []Formula
	vars     []Formula // False until the variable is used
	table    []uint32  // open addressing over gates; 0 is free
}

// NewGraph returns a graph that holds only the constants.
func NewGraph() *Graph { return &Graph{nodes: make([]node, 1), table: make([]uint32, 16)} }

// Clone returns a graph in which the formulas of g mean the same, and which can grow on its own.
func (g *Graph) Clone() *Graph {
	return &Graph{slices.Clone(g.nodes), slices.Clone(g.operands), slices.Clone(g.vars), slices.Clone(g.table)}
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Size returns the number of nodes and operands.
func (g *Graph) Size() int { return len(g.nodes) + len(g.operands) }

// Op returns the kind of the node of f.
func (g *Graph) Op(f Formula) Op { return g.nodes[f.Node()].op }

// Variable returns the variable of an OpVar node.
func (g *Graph) Variable(f Formula) int { return int(g.nodes[f.Node()].first) }

// Operands returns the operands of the node of f. Callers must not change them.
func (g *Graph) Operands(f Formula) []Formula {
	n := g.nodes[f.Node()]
	if n.count == 0 {
		return nil
	}
	return g.operands[n.first : n.first+n.count : n.first+n.count]
}

// Var returns variable v, counted from 0.
func (g *Graph) Var(v int) Formula {
	for len(g.vars) <= v {
		g.vars = append(g.vars, False)
	}
	if g.vars[v] == False {
		g.vars[v] = NodeFormula(len(g.nodes))
		g.nodes = append(g.nodes, node{op: OpVar, first: uint32(v)})
	}
	return g.vars[v]
}

// And returns the conjunction, which is True if there are no operands.
func (g *Graph) And(operands ...Formula) Formula { return g.and(operands, 0) }

// Or returns the disjunction, which is False if there are no operands.
func (g *Graph) Or(operands ...Formula) Formula { return g.and(operands, 1).Not() }

func (g *Graph) and(operands []Formula, negate Formula) Formula {
	first := len(g.operands)
	for _, f := range operands {
		f ^= negate
		if f == False {
			g.operands = g.operands[:first]
			return False
		} else if f != True {
			g.operands = append(g.operands, f)
		}
	}
	switch kept := g.operands[first:]; len(kept) {
	case 0:
		return True
	case 1:
		g.operands = g.operands[:first]
		return kept[0]
	}
	return g.gate(OpAnd, first)
}

// Xor returns the exclusive or, grouped to the left. It is False if there are no operands.
func (g *Graph) Xor(operands ...Formula) Formula {
	sum := False
	for _, f := range operands {
		if sum <= True || f <= True {
			sum ^= f
			continue
		}
		g.operands = append(g.operands, sum&^1, f&^1)
		sum = g.gate(OpXor, len(g.operands)-2) ^ (sum^f)&1
	}
	return sum
}

// Mark returns a node that means f and stands for a marked subquery of a plan (Definition 1.4.1).
// It is a conjunction with one operand, which And never makes and Copy removes.
func (g *Graph) Mark(f Formula) Formula {
	g.operands = append(g.operands, f)
	return g.gate(OpAnd, len(g.operands)-1)
}

// Marked reports whether the node of f was made by Mark.
func (g *Graph) Marked(f Formula) bool { return len(g.Operands(f)) == 1 }

// gate interns the node whose operands were just appended, from index first on.
func (g *Graph) gate(op Op, first int) Formula {
	if 2*len(g.nodes) > len(g.table) {
		g.rehash()
	}
	operands := g.operands[first:]
	slot := g.slot(op, operands)
	if *slot != 0 {
		g.operands = g.operands[:first]
		return NodeFormula(int(*slot))
	}
	n := node{op: op, first: uint32(first), count: uint32(len(operands))}
	for _, f := range operands {
		n.depth = max(n.depth, g.nodes[f.Node()].depth+1)
	}
	*slot = uint32(len(g.nodes))
	g.nodes = append(g.nodes, n)
	return NodeFormula(int(*slot))
}

func (g *Graph) slot(op Op, operands []Formula) *uint32 {
	hash := uint64(op)
	for _, f := range operands {
		hash = (hash ^ uint64(f) ^ hash>>29) * 0x9e3779b97f4a7c15
	}
	for i := int(hash >> 33); ; i++ {
		slot := &g.table[i&(len(g.table)-1)]
		if f := NodeFormula(int(*slot)); f == False || g.Op(f) == op && slices.Equal(g.Operands(f), operands) {
			return slot
		}
	}
}

func (g *Graph) rehash() {
	size := len(g.table)
	for size < 4*len(g.nodes) {
		size *= 2
	}
	g.table = make([]uint32, size)
	for i, n := range g.nodes {
		if n.count > 0 {
			*g.slot(n.op, g.Operands(NodeFormula(i))) = uint32(i)
		}
	}
}
