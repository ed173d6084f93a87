package formula

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// FormFault says why a formula is not written in Θk normal form (Definition 1.5.1), or returns "" if it is.
//
// It must be at most k disjuncts, each a conjunction of monotone and anti-monotone factors. Purely
// monotone disjuncts count as one, and so do purely anti-monotone ones. If literal is set, each
// must have the very shape of formula (1.6): one disjunction of conjunctions for each kind.
func FormFault(q *prop.Query, f prop.Formula, k int, literal bool) string {
	g, polarities := q.Graph, Polarities(q)
	polarity := func(f prop.Formula) Polarity { return polarities[f.Node()].NotIf(f.Negated()) }
	counted, pure := 0, Polarity(0)
	for i, disjunct := range Disjuncts(g, f) {
		var factors [Mixed + 1][]prop.Formula
		for j, factor := range Conjuncts(g, disjunct) {
			if polarity(factor) == Mixed {
				return fmt.Sprintf("factor %d of disjunct %d is written as neither monotone nor anti-monotone", j+1, i+1)
			}
			factors[polarity(factor)] = append(factors[polarity(factor)], factor)
		}
		if literal && (!isDNF(g, factors[Positive]) || !isDNF(g, factors[Negative])) {
			return fmt.Sprintf("disjunct %d does not have the shape of (1.6): each kind of factor must be one disjunction of conjunctions of literals", i+1)
		}
		if p := polarity(disjunct); p == Mixed || pure&p == 0 {
			counted++
			if p != Mixed {
				pure |= p
			}
		}
		if counted > k {
			return fmt.Sprintf("disjunct %d takes the form past the %d allowed", i+1, k)
		}
	}
	return ""
}

// isDNF reports whether the conjunction of the factors is written as a disjunction of conjunctions of literals.
func isDNF(g *prop.Graph, factors []prop.Formula) bool {
	isGate := func(f prop.Formula) bool { return g.Op(f) != prop.OpVar }
	if len(factors) != 1 {
		return !slices.ContainsFunc(factors, isGate)
	}
	return !slices.ContainsFunc(Disjuncts(g, factors[0]), func(term prop.Formula) bool {
		return slices.ContainsFunc(Conjuncts(g, term), isGate)
	})
}
