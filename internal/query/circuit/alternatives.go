package circuit

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// mostVisits ends the multiplying out of a formula. Shared subformulas can make that exponential.
const mostVisits = 100_000

// Alternatives multiplies a formula out into version spaces whose union it is. Each is a conjunction of
// factors in which all inputs have one sign. It returns nil if there are more than most, or an exclusive or
// is in the way. Certificates depend on their order, which docs/certificates.md specifies.
func (c *Circuit) Alternatives(f prop.Formula, most int) [][]prop.Formula {
	polarities := formula.Polarities(&prop.Query{Graph: c.Graph, Predicates: make([]prop.Predicate, len(c.Inputs))})
	visits := 0
	var expand func(f prop.Formula) [][]prop.Formula
	expand = func(f prop.Formula) (all [][]prop.Formula) {
		visits++
		switch {
		case visits > mostVisits || c.Op(f) == prop.OpXor:
			return nil
		case polarities[f.Node()] != formula.Mixed:
			return [][]prop.Formula{{f}}
		}
		for _, operand := range c.Operands(f) {
			some := expand(operand.NotIf(f.Negated()))
			if f.Negated() || all == nil {
				all = append(all, some...)
			} else {
				all = product(all, some)
			}
			if some == nil || len(all) > most {
				return nil
			}
		}
		return all
	}
	return expand(f)
}

// product joins each conjunction on the left with each on the right. It takes over those on the left.
func product(left, right [][]prop.Formula) (all [][]prop.Formula) {
	for _, a := range left {
		for _, b := range right {
			if len(right) > 1 {
				a = slices.Clip(a)
			}
			all = append(all, append(a, b...))
		}
	}
	return all
}
