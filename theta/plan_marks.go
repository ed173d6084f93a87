package theta

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// marker checks the marks of a plan, and adds those that are missing.
type marker struct {
	query      *prop.Query
	polarities []prop.Polarity
	// By node of the query: whether it has a mark at or below it, and whether it is a conjunction
	// of factors that are each monotone or anti-monotone.
	hasMark, factored []bool

	completed map[prop.Formula]prop.Formula
	faults    []PlanFault
	added     bool
}

func newMarker(q *prop.Query) *marker {
	g := q.Graph
	m := &marker{
		query: q, polarities: q.Polarities(), hasMark: make([]bool, g.Len()), factored: make([]bool, g.Len()),
		completed: map[prop.Formula]prop.Formula{prop.False: prop.False},
	}
	for node := range g.Len() {
		f := prop.NodeFormula(node)
		m.hasMark[node] = g.Marked(f) || slices.ContainsFunc(g.Operands(f), m.marked)
		m.factored[node] = g.Op(f) == prop.OpAnd && !slices.ContainsFunc(g.Operands(f), m.unmarkable)
	}
	return m
}

func (m *marker) marked(f prop.Formula) bool { return m.hasMark[f.Node()] }

// unmarkable reports whether f is not written as Definition 1.4.1 asks of a marked subquery.
func (m *marker) unmarkable(f prop.Formula) bool {
	return m.polarities[f.Node()] == prop.Mixed && (f.Negated() || !m.factored[f.Node()])
}

func (m *marker) fault(mark prop.Formula, format string, args ...any) {
	m.faults = append(m.faults, PlanFault{m.query.Marks[mark], fmt.Sprintf(format, args...)})
}

// complete returns f with every predicate under a mark.
func (m *marker) complete(f prop.Formula) prop.Formula {
	g := m.query.Graph
	plan, known := m.completed[f]
	if known {
		return plan
	}
	switch operands := g.Operands(f); {
	case g.Marked(f) && f.Negated():
		plan = m.complete(f.Not()).Not()
	case g.Marked(f):
		plan = f
		if m.marked(operands[0]) {
			m.fault(f, "this mark has another inside it, but a marked subquery is solved in one call")
		} else if m.unmarkable(operands[0]) {
			m.fault(f, "factor %d of this marked subquery is written as neither monotone nor anti-monotone",
				slices.IndexFunc(g.Conjuncts(operands[0]), m.unmarkable)+1)
		}
	case !m.marked(f) && !m.unmarkable(f):
		plan = m.add(f)
	case g.Op(f) == prop.OpXor:
		plan = g.Xor(m.complete(operands[0]), m.complete(operands[1])).NotIf(f.Negated())
	case f.Negated():
		plan = g.Or(m.group(operands, true)...)
	default:
		plan = g.And(m.group(operands, false)...)
	}
	m.completed[f] = plan
	return plan
}

func (m *marker) add(f prop.Formula) prop.Formula {
	m.added = true
	return m.query.Graph.Mark(f)
}

// group completes the operands of a conjunction, or of the disjunction that negates it. Unmarked
// operands that one call can solve share a mark, at the place of the first: in a conjunction all
// that are markable, and in a disjunction those of one polarity.
func (m *marker) group(operands []prop.Formula, disjunction bool) []prop.Formula {
	var plans []prop.Formula
	var groups [prop.Mixed + 1]struct {
		place   int
		members []prop.Formula
	}
	for _, operand := range operands {
		f, polarity := operand.NotIf(disjunction), prop.Mixed
		if disjunction {
			polarity = m.polarities[f.Node()].NotIf(f.Negated())
		}
		if m.marked(f) || m.unmarkable(f) || disjunction && polarity == prop.Mixed {
			plans = append(plans, m.complete(f))
			continue
		}
		if group := &groups[polarity]; group.members == nil {
			group.place, plans = len(plans), append(plans, prop.False)
		}
		groups[polarity].members = append(groups[polarity].members, operand)
	}
	for _, group := range groups {
		if group.members != nil {
			plans[group.place] = m.add(m.query.Graph.And(group.members...).NotIf(disjunction))
		}
	}
	return plans
}
