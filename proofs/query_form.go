package proofs

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// checkNormalForm says why a formula is not written in Θk normal form (Definition 1.5.1).
//
// It must be at most k disjuncts, each a conjunction of monotone and anti-monotone factors. Purely
// monotone disjuncts count as one, and so do purely anti-monotone ones. If literal is set, each
// must have the very shape of formula (1.6).
func checkNormalForm(q *prop.Query, form prop.Formula, k int, literal bool) error {
	g, monotone := q.Graph, writtenAsMonotone(q)
	var mixed, onlyMonotone, onlyAntimonotone int
	for i, disjunct := range disjuncts(g, form) {
		var rising, falling []prop.Formula
		for j, factor := range conjuncts(g, disjunct) {
			switch {
			case monotone[factor]:
				rising = append(rising, factor)
			case monotone[factor.Not()]:
				falling = append(falling, factor)
			default:
				return fmt.Errorf("factor %d of disjunct %d is written as neither monotone nor anti-monotone", j+1, i+1)
			}
		}
		if literal && (!isDNF(g, rising) || !isDNF(g, falling)) {
			return fmt.Errorf("disjunct %d does not have the shape of (1.6): each kind of factor must be one disjunction of conjunctions of literals", i+1)
		}
		switch {
		case falling == nil:
			onlyMonotone = 1
		case rising == nil:
			onlyAntimonotone = 1
		default:
			mixed++
		}
		if mixed+onlyMonotone+onlyAntimonotone > k {
			return fmt.Errorf("disjunct %d takes the form past the %d allowed", i+1, k)
		}
	}
	return nil
}

// writtenAsMonotone tells, by formula, whether it is made of monotone literals by conjunction and disjunction.
// A formula is written as anti-monotone if its negation is written as monotone.
func writtenAsMonotone(q *prop.Query) []bool {
	g := q.Graph
	monotone := make([]bool, 2*g.Len())
	for i := range monotone {
		switch f := prop.Formula(i); g.Op(f) {
		case prop.OpVar:
			monotone[f] = q.Predicates[g.Variable(f)].Antimonotone == f.Negated()
		case prop.OpAnd:
			monotone[f] = !slices.ContainsFunc(g.Operands(f), func(operand prop.Formula) bool { return !monotone[operand.NotIf(f.Negated())] })
		}
	}
	return monotone
}

// isDNF reports whether the conjunction of the factors is written as a disjunction of conjunctions of literals.
func isDNF(g *prop.Graph, factors []prop.Formula) bool {
	literals := factors
	if len(factors) == 1 {
		literals = nil
		for _, term := range disjuncts(g, factors[0]) {
			literals = append(literals, conjuncts(g, term)...)
		}
	}
	return !slices.ContainsFunc(literals, func(f prop.Formula) bool { return g.Op(f) != prop.OpVar })
}
