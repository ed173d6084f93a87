package layout

import (
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// A chain enters each version space at most once. So if the query is a union of few of them, each can have a
// pattern of its own, and one outside the query that follows it. The question is then which of them fit into
// one order. That spares the solver what makes a row hard: trying each alternative at each place.

// mostAlternatives keeps the clauses, which are quadratic in the alternatives, within what a solver reads in seconds.
const mostAlternatives = 128

// Alternatives are version spaces whose union is the query, or with the rule proofs.ByGaps its negation.
type Alternatives struct {
	Rule    proofs.Rule
	circuit *circuit.Circuit
	factors [][]prop.Formula
}

// Split returns the alternatives of the first root, or of its negation if those are fewer. It returns nil if both are many.
func Split(c *circuit.Circuit) *Alternatives {
	own, gaps := c.Alternatives(c.Roots[0], mostAlternatives), c.Alternatives(c.Roots[0].Not(), mostAlternatives)
	switch {
	case own != nil && (gaps == nil || len(own) <= len(gaps)+1):
		return &Alternatives{proofs.ByAlternatives, c, own}
	case gaps != nil:
		return &Alternatives{proofs.ByGaps, c, gaps}
	}
	return nil
}

// Bound returns the dimension that their number alone allows.
func (a *Alternatives) Bound() int {
	if a.Rule == proofs.ByGaps {
		return len(a.factors) + 1
	}
	return len(a.factors)
}

// Size returns the number of patterns and of links in their layout.
func (a *Alternatives) Size() (patterns, links int) {
	m := len(a.factors)
	return 2*m + 1, m * (m + 1)
}

// LayOut writes the clauses for a chain of any length, which Layout.Above then bounds.
func (a *Alternatives) LayOut(sink sat.Sink) *Layout {
	l, c, m := &Layout{Gates: Gates{sink}, Rule: a.Rule, before: map[[2]int]sat.Lit{}}, a.circuit, len(a.factors)
	gaps := a.Rule == proofs.ByGaps
	for range m + a.Bound() {
		l.Patterns = append(l.Patterns, c.EncodeWithRules(sink))
	}
	l.used = l.Vars(m)
	left := l.Vars(m) // whether the chain goes on after an alternative
	for i, factors := range a.factors {
		for _, factor := range factors {
			l.Add(-l.used[i], l.Patterns[2*i].Of(factor))
		}
		l.Add(-left[i], l.Patterns[2*i+1].Of(c.Roots[0].NotIf(!gaps)))
		l.links = append(l.links, link{left[i], 2 * i, 2*i + 1})
		if gaps {
			l.Add(-l.used[i], left[i])
			l.links = append(l.links, link{l.used[i], 2 * m, 2 * i})
		}
	}
	if gaps {
		l.Add(l.Patterns[2*m].Of(c.Roots[0]))
	}
	for i := range m {
		for j := range i {
			l.Add(-l.used[i], -l.used[j], l.follow(i, j, left[i]), l.follow(j, i, left[j]))
		}
	}
	for v := range c.Inputs {
		isFalse := func(pattern int) sat.Lit { return -l.Patterns[pattern].Inputs[v] }
		l.Carry(isFalse, isFalse)
	}
	l.counts = l.Count(l.used, m)
	if gaps {
		l.counts = append([]sat.Lit{l.Truth()}, l.counts...)
	}
	return l
}

// follow returns a literal under which the chain leaves alternative i, and later enters alternative j.
func (l *Layout) follow(i, j int, left sat.Lit) sat.Lit {
	guard := l.NewVar()
	l.Add(-guard, left)
	l.Add(-guard, l.used[i])
	l.Add(-guard, l.used[j])
	l.before[[2]int{i, j}], l.links = guard, append(l.links, link{guard, 2*i + 1, 2 * j})
	return guard
}

// Above returns the literal for more than k solutions. In a row, which has just one length, it always holds.
func (l *Layout) Above(k int) sat.Lit {
	switch {
	case l.Rule == proofs.ByRefutation:
		return l.Truth()
	case k >= len(l.counts):
		return -l.Truth()
	}
	return l.counts[k]
}
