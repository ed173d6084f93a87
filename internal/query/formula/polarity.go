package formula

import (
	"github.com/thetakit/thetakit/prop"
)

// Polarity says under which signs variables occur in a formula, once negations are pushed inward.
type Polarity uint8

// A formula is monotone in its variables if it has no Negative occurrence. Constants have neither sign.
const (
	Positive Polarity = 1 << iota
	Negative
	Mixed = Positive | Negative
)

// NotIf swaps the signs if negate is set.
func (p Polarity) NotIf(negate bool) Polarity {
	if negate {
		return (p<<1 | p>>1) & Mixed
	}
	return p
}

// Polarities tells, for each node of the graph, whether it is written with monotone literals only
// (Positive), with anti-monotone ones only (Negative), or with both.
func Polarities(q *prop.Query) []Polarity {
	g := q.Graph
	polarities := make([]Polarity, g.Len())
	for i := range polarities {
		switch f := prop.NodeFormula(i); g.Op(f) {
		case prop.OpVar:
			polarities[i] = Positive.NotIf(q.Predicates[g.Variable(f)].Antimonotone)
		case prop.OpXor:
			polarities[i] = Mixed
		default:
			for _, operand := range g.Operands(f) {
				polarities[i] |= polarities[operand.Node()].NotIf(operand.Negated())
			}
		}
	}
	return polarities
}
