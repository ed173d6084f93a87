package mine

import (
	"cmp"

	"github.com/thetakit/thetakit/prop"
)

// stage says when a conjunct is best evaluated. It affects only the time taken.
type stage int

const (
	bounding   stage = iota // needs no data, and keeps only short patterns
	pruning                 // needs no data, and shrinks the search of what follows
	counting                // keeps only frequent patterns, of which there are few
	filtering               // needs no data, but is cheaper on few patterns
	complement              // keeps infrequent patterns, so it needs all other bounds first
)

// longestBounding is the largest bound on length that is likely to save more than it costs.
const longestBounding = 64

// order places a conjunct among the others.
type order struct {
	stage stage
	// share is, for counting, the part of its rows that a solution covers at least.
	// A higher share leaves fewer patterns.
	share float64
}

// lastFilter is for what costs much for each pattern, but is not about the data.
var lastFilter = order{filtering, -1}

func (o order) compare(other order) int {
	return cmp.Or(cmp.Compare(o.stage, other.stage), cmp.Compare(other.share, o.share))
}

func later(a, b order) order {
	if a.compare(b) < 0 {
		return b
	}
	return a
}

func (s *solver[S]) order(f prop.Formula) order {
	o, known := s.orders[f]
	if known {
		return o
	}
	switch g := s.query.Graph; {
	case g.Op(f) == prop.OpVar:
		o = s.literalOrder(s.query.Predicates[g.Variable(f)].Call, !f.Negated())
	case g.Op(f) == prop.OpXor:
		a, b, negated := s.summands(f)
		o = later(s.order(a), s.order(b))
		if negated {
			o = order{stage: complement}
		} else if o.stage == pruning {
			o.stage = filtering
		}
	case f.Negated():
		for _, operand := range g.Operands(f) {
			o = later(o, s.order(operand.Not()))
		}
		if o.stage == pruning {
			o.stage = filtering // a choice among conditions on items rules out no row
		}
	default:
		o = s.conjunctionOrder(g.Operands(f))
	}
	s.orders[f] = o
	return o
}

// conjunctionOrder places a conjunction. One counting conjunct bounds all of it, and so does one
// bounding conjunct if no other needs the data.
func (s *solver[S]) conjunctionOrder(conjuncts []prop.Formula) order {
	var latest order
	counted, bounded := order{stage: complement}, false
	for _, conjunct := range conjuncts {
		o := s.order(conjunct)
		latest, bounded = later(latest, o), bounded || o.stage == bounding
		if o.stage == counting && o.compare(counted) < 0 {
			counted = o
		}
	}
	switch {
	case counted.stage == counting:
		return counted
	case bounded && latest.stage != complement:
		return order{stage: bounding}
	}
	return latest
}

func (s *solver[S]) literalOrder(call *prop.Call, value bool) order {
	monotone := value == isMonotone(call)
	switch {
	case usesData(call) && monotone:
		c := s.question(call)
		return order{counting, float64(c.threshold) / float64(s.data[c.data].Rows())}
	case usesData(call):
		return order{stage: complement}
	case call.Kind == prop.Registered && monotone:
		return lastFilter
	case call.Kind == prop.Registered, call.Kind.Weighs() && !monotone:
		return order{filtering, lastFilter.share - 1} // it keeps many patterns, so what keeps few goes first
	case call.Kind.Weighs():
		return s.weigher().weighingOrder(call)
	case call.Kind != prop.IsMoreSpecific && monotone && call.N <= longestBounding:
		return order{stage: bounding}
	case call.Kind == prop.IsMoreSpecific && monotone && call.Constant.Length() == 1:
		return order{stage: pruning} // many longer constants together can need an exponential diagram
	case call.Kind == prop.IsMoreSpecific && value && len(call.Constant.Items)+len(call.Constant.Negated) > 0:
		return order{stage: pruning} // only rows with these items need counting
	}
	return order{stage: filtering}
}

// summands writes an exclusive or over the earlier sign of each operand, and says whether that negates it.
func (s *solver[S]) summands(f prop.Formula) (a, b prop.Formula, negated bool) {
	earlier := func(operand prop.Formula) prop.Formula {
		return operand.NotIf(s.order(operand.Not()).compare(s.order(operand)) < 0)
	}
	operands := s.query.Graph.Operands(f)
	a, b = earlier(operands[0]), earlier(operands[1])
	return a, b, f.Negated() != (a.Negated() != b.Negated())
}

func usesData(call *prop.Call) bool {
	return call.Kind == prop.MinimumFrequency || call.Kind == prop.MaximumFrequency || call.Kind == prop.Association
}
