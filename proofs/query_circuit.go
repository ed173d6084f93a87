package proofs

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// circuit is what an upper bound or a chain is checked on: a formula, and the rules that a point must obey.
// Evidence refers to its nodes and inputs by number, so docs/certificates.md fixes their order.
type circuit struct {
	graph   *prop.Graph
	formula prop.Formula
	rules   []prop.Formula
	// variables has, for each input, the index of its predicate.
	variables []int
}

// wholeCircuit returns a query over the monotone forms of all its predicates, with one more rule
// against each forbidden combination.
func wholeCircuit(q *prop.Query, forbidden [][]prop.Literal) *circuit {
	c := &circuit{graph: prop.NewGraph()}
	for v := range q.Predicates {
		c.graph.Var(v) // the inputs come first, used or not
		c.variables = append(c.variables, v)
	}
	holds := func(v int) prop.Formula { return c.graph.Var(v).NotIf(q.Predicates[v].Antimonotone) }
	roots := []prop.Formula{q.Formula}
	for _, rule := range q.Rules {
		roots = append(roots, rule.Formula)
	}
	roots = (&copier{from: q.Graph}).copy(c.graph, holds, roots...)
	c.formula, c.rules = roots[0], roots[1:]
	for _, literals := range forbidden {
		var all []prop.Formula
		for _, l := range literals {
			all = append(all, holds(l.Predicate).NotIf(!l.Holds))
		}
		c.rules = append(c.rules, c.graph.And(all...).Not())
	}
	return c
}

// copier copies formulas out of a graph. It keeps its table between calls, so that a small part of
// a large graph takes little time.
type copier struct {
	from *prop.Graph
	// By node: whether the current call has reached it, and its copy.
	reached []bool
	images  []prop.Formula
}

// partCircuit returns a formula on its own, over just the inputs that it has.
func (c *copier) partCircuit(f prop.Formula) *circuit {
	part := &circuit{graph: prop.NewGraph()}
	part.formula = c.copy(part.graph, func(v int) prop.Formula {
		part.variables = append(part.variables, v)
		return part.graph.Var(len(part.variables) - 1)
	}, f)[0]
	return part
}

// copy builds the roots in a graph, with replace(v) for each variable v.
func (c *copier) copy(into *prop.Graph, replace func(v int) prop.Formula, roots ...prop.Formula) []prop.Formula {
	missing := c.from.Len() - len(c.reached)
	c.reached, c.images = append(c.reached, make([]bool, missing)...), append(c.images, make([]prop.Formula, missing)...)
	appendImages := func(row, formulas []prop.Formula) []prop.Formula {
		for _, f := range formulas {
			row = append(row, c.images[f.Node()].NotIf(f.Negated()))
		}
		return row
	}
	var row []prop.Formula
	for _, node := range c.operandsFirst(roots) {
		f := prop.NodeFormula(node)
		row = appendImages(row[:0], c.from.Operands(f))
		switch c.from.Op(f) {
		case prop.OpVar:
			c.images[node] = replace(c.from.Variable(f))
		case prop.OpAnd:
			c.images[node] = into.And(row...)
		case prop.OpXor:
			c.images[node] = into.Xor(row...)
		}
		c.reached[node] = false
	}
	return appendImages(nil, roots)
}

// operandsFirst lists the nodes under the roots as a depth-first walk from left to right finishes
// them. It keeps its own stack, since a formula may be deeper than the call stack.
func (c *copier) operandsFirst(roots []prop.Formula) (finished []int) {
	type visit struct {
		node int
		left []prop.Formula // the operands that are still to be visited
	}
	path := []visit{{left: roots}}
	for {
		top := &path[len(path)-1]
		switch {
		case len(top.left) == 0 && len(path) == 1:
			return finished
		case len(top.left) == 0:
			c.reached[top.node] = true
			finished, path = append(finished, top.node), path[:len(path)-1]
		case c.reached[top.left[0].Node()]:
			top.left = top.left[1:]
		default:
			path = append(path, visit{top.left[0].Node(), c.from.Operands(top.left[0])})
		}
	}
}

// conjuncts returns the distinct operands of a conjunction, with nested ones opened. True has none.
func conjuncts(g *prop.Graph, whole prop.Formula) (parts []prop.Formula) {
	seen := map[prop.Formula]bool{prop.True: true}
	descend(g, whole, func(f prop.Formula) bool {
		isNew, isAnd := !seen[f], g.Op(f) == prop.OpAnd && !f.Negated()
		seen[f] = true
		if isNew && !isAnd {
			parts = append(parts, f)
		}
		return isNew && isAnd
	})
	return parts
}

// disjuncts is conjuncts for a disjunction. False has none.
func disjuncts(g *prop.Graph, whole prop.Formula) (parts []prop.Formula) {
	for _, f := range conjuncts(g, whole.Not()) {
		parts = append(parts, f.Not())
	}
	return parts
}

// summands returns formulas whose exclusive or is a node. A nested one is opened only where it first occurs.
func summands(g *prop.Graph, node prop.Formula) (parts []prop.Formula) {
	seen := map[prop.Formula]bool{}
	descend(g, node, func(f prop.Formula) bool {
		if g.Op(f) == prop.OpXor && !seen[f] {
			seen[f] = true
			return true
		}
		parts = append(parts, f)
		return false
	})
	return parts
}

// descend visits a formula, and from left to right the operands of each formula for which visit is true.
func descend(g *prop.Graph, f prop.Formula, visit func(prop.Formula) bool) {
	for stack := []prop.Formula{f}; len(stack) > 0; {
		f, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if visit(f) {
			stack = append(stack, g.Operands(f)...)
			slices.Reverse(stack[len(stack)-len(g.Operands(f)):])
		}
	}
}
