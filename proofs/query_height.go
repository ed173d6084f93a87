package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/limits"
)

// Height gives a whole number to each point of the lattice. It never rises along the
// order, and on admissible points is odd exactly on the solutions. It therefore falls at each step
// of an alternating chain, and a chain has no more patterns than the height of the bottom.
type Height struct {
	// Order lists the inputs of the circuit from the top level down.
	Order []int `json:"order"`
	// Dual negates every input. That reverses the chains, and keeps the dimension.
	Dual bool `json:"dual,omitempty"`
	// Nodes are numbered from 1, and the last is the root. Each is a level, a low child, a gain and
	// a high child. Node 0 is the constant 0. A node is its high child where the input at its level
	// is true, and its low child plus its gain elsewhere.
	Nodes [][4]int32 `json:"nodes"`
	// Top is added to the root.
	Top int `json:"top"`
	// Solutions, if present, helps to build the decision diagram of a query that has few solutions.
	Solutions *SolutionCubes `json:"cover,omitempty"`
}

// SolutionCubes lists cubes that contain every solution.
type SolutionCubes struct {
	// Cubes has the literals of each cube as a clause, over the inputs, which are numbered from 1.
	Cubes CNF `json:"cubes"`
	// Refutation shows that no solution lies outside all the cubes.
	Refutation CNF `json:"refutation"`
}

func (s *SolutionCubes) check(ctx context.Context, c *circuit) error {
	if s.Cubes == nil || s.Cubes.checkVariables(len(c.variables)) != nil || len(c.rules) > 0 {
		return errors.New("a cover needs cubes over the inputs, and a query without rules")
	}
	p, err := c.row(ctx, 0)
	if err != nil {
		return err
	}
	for _, cube := range s.Cubes {
		var outside []int32
		for _, l := range cube {
			outside = append(outside, -c.literal(0, signedInput(c.graph, l)))
		}
		p.add(outside...)
	}
	if err := p.refute(ctx, s.Refutation); err != nil {
		return fmt.Errorf("the cubes may miss a solution: %w", err)
	}
	return nil
}

func (d *Height) bound(ctx context.Context, c *circuit) (int, error) {
	if !isPermutation(d.Order, len(c.variables)) {
		return 0, errors.New("the order of the diagram does not list each input once")
	}
	if d.Top < 0 || d.Top > 1 {
		return 0, errors.New("the height of the top is neither 0 nor 1")
	}
	b := newDiagrams(ctx)
	h := heights{diagrams: b, nodes: []heightNode{{level: bottomLevel}}, leads: map[[2]int32]int{}}
	for i, n := range d.Nodes {
		if err := h.add(n, len(d.Order)); err != nil {
			return 0, fmt.Errorf("node %d of the diagram: %w", i+1, err)
		}
	}
	root := h.nodes[len(h.nodes)-1]
	query, rules, err := d.build(b, c)
	if err != nil {
		return 0, err
	}
	if b.and(rules, b.xor(query, root.odd^edge(d.Top))) != never {
		err = errors.New("the diagram is not odd exactly on the solutions")
	}
	return min((d.Top+root.span+1)/2, len(d.Order)+1), cmp.Or(limits.Err(ctx), err)
}

// build returns the solutions and the admissible points.
func (d *Height) build(b *diagrams, c *circuit) (query, rules edge, err error) {
	inputs := make([]edge, len(c.variables))
	for level, v := range d.Order {
		inputs[v] = b.make(int32(level), never, always)
		if d.Dual {
			inputs[v] ^= 1
		}
	}
	if d.Solutions == nil {
		roots := b.circuit(c, inputs)
		return roots[0], b.all(roots[1:]), nil
	}
	if err := d.Solutions.check(b.ctx, c); err != nil {
		return never, never, err
	}
	for _, cube := range d.Solutions.Cubes {
		if err := limits.Err(b.ctx); err != nil {
			return never, never, err
		}
		fixed, row := slices.Clone(inputs), []edge(nil)
		for _, l := range cube {
			var sign edge
			if l < 0 {
				sign = 1
			}
			fixed[variableOf(l)-1], row = always^sign, append(row, inputs[variableOf(l)-1]^sign)
		}
		query = b.and(query^1, b.all(append(row, b.circuit(c, fixed)[0]))^1) ^ 1
	}
	return query, always, nil
}

type heightNode struct {
	level, low, high int32
	gain             int
	span             int  // the largest value
	odd              edge // the points where the value is odd
}

type heights struct {
	*diagrams
	nodes []heightNode
	// leads remembers, for nodes a and b, the least number that was found to make a + lead ≥ b everywhere.
	leads map[[2]int32]int
}

// add checks that a node is well-formed and never rises, given that its children do not.
func (h *heights) add(written [4]int32, levels int) error {
	n := heightNode{level: written[0], low: written[1], gain: int(written[2]), high: written[3]}
	if min(n.level, n.low, n.high, written[2]) < 0 || int(max(n.low, n.high)) >= len(h.nodes) || int(n.level) >= levels ||
		n.level >= min(h.nodes[n.low].level, h.nodes[n.high].level) {
		return errors.New("it is not above two earlier nodes, with a gain of at least 0")
	}
	if !h.dominates(n.low, n.high, n.gain) {
		return cmp.Or(limits.Err(h.ctx), errors.New("the height rises there"))
	}
	low := h.nodes[n.low]
	n.span, n.odd = n.gain+low.span, h.make(n.level, low.odd^edge(n.gain&1), h.nodes[n.high].odd)
	h.nodes = append(h.nodes, n)
	return nil
}

// dominates reports whether a + lead ≥ b at every point. Every node is 0 at the top, and nowhere less.
func (h *heights) dominates(a, b int32, lead int) bool {
	if lead < 0 || a == b || lead >= h.nodes[b].span {
		return lead >= 0
	}
	if known, tried := h.leads[[2]int32{a, b}]; tried && known <= lead {
		return true
	}
	level := min(h.nodes[a].level, h.nodes[b].level)
	split := func(node int32) heightNode {
		if h.nodes[node].level == level {
			return h.nodes[node]
		}
		return heightNode{low: node, high: node}
	}
	x, y := split(a), split(b)
	if h.ctx.Err() != nil || !h.dominates(x.high, y.high, lead) || !h.dominates(x.low, y.low, lead+x.gain-y.gain) {
		return false
	}
	h.leads[[2]int32{a, b}] = lead
	return true
}
