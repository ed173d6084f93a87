package theta

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// marker checks the marks of a plan, and adds those that are missing.
type marker struct {
	query      *prop.Query
	polarities []formula.Polarity
	// By node of the query: whether it has a mark at or below it, and whether it is a conjunction
	// of factors that are each monotone or anti-monotone.
	hasMark, factored []bool

	faults []PlanFault
	added  bool
}

func newMarker(q *prop.Query) *marker {
	g := q.Graph
	m := &marker{
		query: q, polarities: formula.Polarities(q), hasMark: make([]bool, g.Len()), factored: make([]bool, g.Len()),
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
	return m.polarities[f.Node()] == formula.Mixed && (f.Negated() || !m.factored[f.Node()])
}

func (m *marker) fault(mark prop.Formula, format string, args ...any) {
	m.faults = append(m.faults, PlanFault{m.query.Marks[mark], fmt.Sprintf(format, args...)})
}

// complete returns f with every predicate under a mark.
func (m *marker) complete(f prop.Formula) prop.Formula { return formula.Fold(f, m.parts, m.join) }

// isCall reports whether f needs only one more mark, around all of it.
func (m *marker) isCall(f prop.Formula) bool { return !m.marked(f) && !m.unmarkable(f) }

// parts returns the formulas that are completed on their own before f is.
func (m *marker) parts(f prop.Formula) (parts []prop.Formula) {
	g := m.query.Graph
	switch {
	case g.Marked(f) && f.Negated():
		return []prop.Formula{f.Not()}
	case g.Marked(f) || m.isCall(f):
		return nil
	case g.Op(f) == prop.OpXor:
		return g.Operands(f)
	}
	for _, operand := range g.Operands(f) {
		if m.standsAlone(operand, f.Negated()) {
			parts = append(parts, operand.NotIf(f.Negated()))
		}
	}
	return parts
}

// standsAlone reports whether an operand of a conjunction, or of the disjunction that negates it, can share no mark.
func (m *marker) standsAlone(operand prop.Formula, disjunction bool) bool {
	return !m.isCall(operand.NotIf(disjunction)) || disjunction && m.polarities[operand.Node()] == formula.Mixed
}

// join completes f, given its completed parts.
func (m *marker) join(f prop.Formula, parts []prop.Formula) prop.Formula {
	g := m.query.Graph
	switch {
	case f == prop.False:
		return f
	case g.Marked(f) && f.Negated():
		return parts[0].Not()
	case g.Marked(f):
		m.check(f)
		return f
	case m.isCall(f):
		return m.add(f)
	case g.Op(f) == prop.OpXor:
		return g.Xor(parts...).NotIf(f.Negated())
	case f.Negated():
		return g.Or(m.group(g.Operands(f), true, parts)...)
	}
	return g.And(m.group(g.Operands(f), false, parts)...)
}

func (m *marker) check(mark prop.Formula) {
	g := m.query.Graph
	subquery := g.Operands(mark)[0]
	if m.marked(subquery) {
		m.fault(mark, "this mark has another inside it, but a marked subquery is solved in one call")
	} else if m.unmarkable(subquery) {
		m.fault(mark, "factor %d of this marked subquery is written as neither monotone nor anti-monotone",
			slices.IndexFunc(formula.Conjuncts(g, subquery), m.unmarkable)+1)
	}
}

func (m *marker) add(f prop.Formula) prop.Formula {
	m.added = true
	return m.query.Graph.Mark(f)
}

// group completes the operands of a conjunction, or of the disjunction that negates it. Unmarked
// operands that one call can solve share a mark, at the place of the first: in a conjunction all
// that are markable, and in a disjunction those of one polarity. The others are completed already, in alone.
func (m *marker) group(operands []prop.Formula, disjunction bool, alone []prop.Formula) []prop.Formula {
	var plans []prop.Formula
	var groups [formula.Mixed + 1]struct {
		place   int
		members []prop.Formula
	}
	for _, operand := range operands {
		f, polarity := operand.NotIf(disjunction), formula.Mixed
		if disjunction {
			polarity = m.polarities[f.Node()].NotIf(f.Negated())
		}
		if m.standsAlone(operand, disjunction) {
			plans, alone = append(plans, alone[0]), alone[1:]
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
