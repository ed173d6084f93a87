package draw

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// node is a pattern of a Hasse diagram. Those of one rank share a row.
type node struct {
	point
	rank int
	box
}

func (p *Picture) addLattice(d *theta.Decomposition, nodes []node, paper bool) {
	q := d.Query
	p.patterns, p.leftOut = nodes, len(q.Predicates) > MaxPredicates || len(nodes) < 1<<len(q.Predicates)
	for i, n := range nodes {
		switch n.component {
		case noSolution:
			nodes[i].style = plain()
		case notAdmissible:
			nodes[i].style = inadmissible()
		default:
			nodes[i].style = member(n.component)
		}
	}
	chain := longestChain(nodes)
	for _, i := range chain {
		nodes[i].style = nodes[i].onChain()
	}
	p.addEdges(chain)

	var lets, names []prop.Let
	var formulas []string
	roots := append(d.Subqueries(), q.Formula)
	if paper {
		var keys []string
		keys, names = shortNames(q)
		lets, formulas = printWith(q, keys, roots)
	} else {
		names = meanings(q)
		lets, formulas = q.Print(roots...)
	}
	if whole := formulas[len(d.Components)] + ": " + p.title; len(wrap(whole, pageColumns)) <= 2 {
		p.title = whole // a longer formula would push the dimension out of sight
	}
	for i := range d.Components {
		p.explain(member(i), fmt.Sprintf("component %d: %s", i+1, formulas[i]))
	}
	if slices.ContainsFunc(nodes, func(n node) bool { return n.component == noSolution }) {
		p.explain(plain(), "not a solution")
	}
	if slices.ContainsFunc(nodes, func(n node) bool { return n.component == notAdmissible }) {
		p.explain(inadmissible(), "not admissible")
	}
	if len(chain) > 0 {
		p.explain(plain().onChain(), "a longest alternating chain")
	}
	if p.leftOut {
		p.note("Patterns that are not admissible are left out.")
	}
	p.define(slices.Concat(names, lets))
}

// longestChain returns an alternating chain from specific to general, which depends only on the patterns.
// A member of component h lies below a non-solution that lies below a member of component h-1,
// so any member of the last component starts one.
func longestChain(nodes []node) []int {
	start := 0
	for i, n := range nodes {
		if n.component > nodes[start].component {
			start = i
		}
	}
	if nodes[start].component < 0 {
		return nil
	}
	chain := []int{start}
	for h := nodes[start].component - 1; h >= 0; h-- {
		chain = append(chain, stepUp(nodes, nodes[chain[len(chain)-1]].point, h)...)
	}
	return chain
}

// stepUp returns a non-solution above a pattern, and a member of a component above that.
func stepUp(nodes []node, from point, component int) []int {
	for i, gap := range nodes {
		if gap.component != noSolution || !from.below(gap.point) {
			continue
		}
		if top := slices.IndexFunc(nodes, func(n node) bool { return n.component == component && gap.below(n.point) }); top >= 0 {
			return []int{i, top}
		}
	}
	return nil
}

// addEdges joins each pattern to those below it with no drawn pattern between. The chain is traced along such edges.
func (p *Picture) addEdges(chain []int) {
	nodes := p.patterns
	for general, upper := range nodes {
		// Any pattern between comes earlier in this loop, and is covered or lies below one that is.
		first := len(p.edges)
		for specific, lower := range slices.Backward(nodes[:general]) {
			if !lower.below(upper.point) || slices.ContainsFunc(p.edges[first:], func(e edge) bool { return lower.below(nodes[e.specific].point) }) {
				continue
			}
			e := edge{general, specific, plain()}
			if upper.component == notAdmissible || lower.component == notAdmissible {
				e.style = inadmissible()
			}
			p.edges = append(p.edges, e)
		}
	}
	for i := 1; i < len(chain); i++ {
		for at := chain[i-1]; at != chain[i]; {
			e := &p.edges[slices.IndexFunc(p.edges, func(e edge) bool { return e.specific == at && nodes[e.general].below(nodes[chain[i]].point) })]
			e.style, at = plain().onChain(), e.general
		}
	}
	slices.SortStableFunc(p.edges, func(a, b edge) int { return a.thickness - b.thickness }) // the chain on top
}
