package search

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// readable is the most nodes of a diagram on which effort is spent to shorten its formula.
// Nobody reads a longer one.
const readable = 500

// factors returns short formulas for component h. D(2h) and ¬D(2h+1) would do, but each factor
// need only exclude the admissible points that the other lets through.
func (c *closures) factors(q *prop.Query, h int) (monotone, antimonotone prop.Formula) {
	m := c.manager
	smallest := func(sets ...bdd.Node) bdd.Node {
		return slices.MinFunc(sets, func(f, g bdd.Node) int { return cmp.Compare(m.Size(f), m.Size(g)) })
	}
	between := func(least, most bdd.Node) bdd.Node { return smallest(m.Between(least, most), least, most) }
	// The anti-monotone factor is kept as its negation, which is up-closed too.
	above, beyond := c.sets[2*h+1].Not(), c.sets[2*h].Not()
	if members := c.members(h); m.Size(members) <= readable {
		others := m.And(c.roots[1], members.Not())
		beyond = between(m.Up(m.And(others, m.Up(members))), beyond)
		above = between(m.Up(members), m.Down(m.And(others, beyond.Not())).Not())
	}
	return formulaOf(m, q, above), formulaOf(m, q, beyond).Not()
}

// formulaOf reads a formula off the diagram of an up-closed set. The low branch of a node is
// contained in its high branch, so the node is low ∨ x ∧ high and needs no negative literal.
func formulaOf(m *bdd.Manager, q *prop.Query, set bdd.Node) prop.Formula {
	w := factorer{graph: q.Graph}
	tidy := m.Size(set) <= readable
	formulas := map[bdd.Node]prop.Formula{bdd.False: prop.False, bdd.True: prop.True}
	var visit func(f bdd.Node) prop.Formula
	visit = func(f bdd.Node) prop.Formula {
		result, known := formulas[f]
		if !known {
			v, low, high := m.Branches(f)
			x := q.Graph.Var(v).NotIf(q.Predicates[v].Antimonotone)
			if tidy {
				result = w.branch(x, visit(low), visit(high))
			} else {
				result = q.Graph.Or(q.Graph.And(x, visit(high)), visit(low))
			}
			formulas[f] = result
		}
		return result
	}
	return visit(set)
}

// factorer builds flat formulas with their operands in the order of the predicates, so that common
// operands are easy to see and to pull out.
type factorer struct {
	graph *prop.Graph
}

// branch returns low ∨ x ∧ high.
func (w *factorer) branch(x, low, high prop.Formula) prop.Formula {
	// With dual set, the same steps find common disjuncts, as conjuncts of the negations.
	for _, dual := range []bool{false, true} {
		if low <= prop.True || high <= prop.True {
			break
		}
		a, b := formula.Conjuncts(w.graph, low.NotIf(dual)), formula.Conjuncts(w.graph, high.NotIf(dual))
		common := slices.DeleteFunc(slices.Clone(a), func(f prop.Formula) bool { return !slices.Contains(b, f) })
		if len(common) == 0 {
			continue
		}
		rest := func(row []prop.Formula) prop.Formula {
			return w.and(slices.DeleteFunc(row, func(f prop.Formula) bool { return slices.Contains(common, f) })...).NotIf(dual)
		}
		return w.and(append(common, w.branch(x, rest(a), rest(b)).NotIf(dual))...).NotIf(dual)
	}
	return w.and(low.Not(), w.and(x, high).Not()).Not()
}

func (w *factorer) and(operands ...prop.Formula) prop.Formula {
	var row []prop.Formula
	for _, f := range operands {
		row = append(row, formula.Conjuncts(w.graph, f)...)
	}
	slices.SortFunc(row, func(a, b prop.Formula) int { return cmp.Or(cmp.Compare(w.first(a), w.first(b)), cmp.Compare(a, b)) })
	return w.graph.And(slices.Compact(row)...)
}

func (w *factorer) first(f prop.Formula) int {
	if w.graph.Op(f) != prop.OpAnd {
		return w.graph.Variable(f)
	}
	return w.first(w.graph.Operands(f)[0])
}
