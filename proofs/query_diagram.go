package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

// Diagram is a height: a whole number for each point of the lattice, which never rises along the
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
	// Cover, if present, helps to build the diagram of a query that has few solutions.
	Solutions *SolutionCubes `json:"cover,omitempty"`
}

// Cover lists cubes that contain every solution.
type SolutionCubes struct {
	// Cubes has the literals of each cube as a clause, over the inputs, which are numbered from 1.
	Cubes CNF `json:"cubes"`
	// Refutation refutes the clauses of Outside.
	Refutation CNF `json:"refutation"`
}

// Outside returns the clauses for a solution that lies in none of the cubes.
func Outside(c *circuit.Circuit, cubes *sat.CNF) *sat.CNF {
	cnf, chain := c.ChainCNF(0)
	for cube := range cubes.Clauses() {
		clause := make([]sat.Lit, len(cube))
		for i, l := range cube {
			if clause[i] = chain[0].Inputs[l.Var()-1]; l > 0 {
				clause[i] *= -1
			}
		}
		cnf.Add(clause...)
	}
	return cnf
}

func (d *Height) bound(ctx context.Context, c *circuit.Circuit) (int, error) {
	if !isPermutation(d.Order, len(c.Inputs)) {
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
func (d *Height) build(b *diagrams, c *circuit.Circuit) (query, rules edge, err error) {
	inputs := make([]edge, len(c.Inputs))
	for level, v := range d.Order {
		if inputs[v] = b.make(int32(level), never, always); d.Dual {
			inputs[v] ^= 1
		}
	}
	if d.Solutions == nil {
		roots := b.circuit(c, inputs)
		return roots[0], b.all(roots[1:]), nil
	}
	if d.Solutions.Cubes == nil || d.Solutions.Cubes.clauses().Vars > len(inputs) || len(c.Roots) > 1 {
		return never, never, errors.New("a cover needs cubes over the inputs, and a query without rules")
	}
	if err := refutes(b.ctx, Outside(c, d.Solutions.Cubes.clauses()), d.Solutions.Refutation.clauses()); err != nil {
		return never, never, fmt.Errorf("the cubes may miss a solution: %w", err)
	}
	for cube := range d.Solutions.Cubes.clauses().Clauses() {
		if err := limits.Err(b.ctx); err != nil {
			return never, never, err
		}
		fixed, row := slices.Clone(inputs), []edge(nil)
		for _, l := range cube {
			var sign edge
			if l < 0 {
				sign = 1
			}
			fixed[l.Var()-1], row = always^sign, append(row, inputs[l.Var()-1]^sign)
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
	// leads holds the least lead that is known to work for a pair of nodes.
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
