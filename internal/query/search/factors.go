package search

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

// readable is the most nodes of a diagram on which effort is spent to shorten its formula.
// Nobody reads a longer one.
const readable = 500

// simplified is the most nodes of a component for which other factors than the closures are tried.
// Rules can make the diagram much larger than the factors.
const simplified = 4 * readable

// mostNames is the most definitions that are tried as parts of a factor. A query with more is a circuit, whose names say little.
const mostNames = 32

// nameAtoms finds the definitions of q that are monotone or anti-monotone, for use in factors.
func (c *closures) nameAtoms(q *prop.Query) {
	definitions, polarities := q.Definitions(), formula.Polarities(q)
	if len(definitions) > mostNames || len(q.Marks) > 0 {
		return
	}
	for _, d := range definitions {
		polarity := polarities[d.Formula.Node()].NotIf(d.Formula.Negated())
		if polarity != formula.Mixed {
			f := d.Formula.NotIf(polarity == formula.Negative)
			set := c.manager.Build(circuit.Lattice(q.With(f).Structural(), nil), c.roots, c.sets, c.namedSets)[0]
			c.named, c.namedSets = append(c.named, f), append(c.namedSets, set)
		}
	}
}

// factors returns short formulas for component h. D(2h) and ¬D(2h+1) would do, but each factor
// need only exclude the admissible points that the other lets through.
func (c *closures) factors(q *prop.Query, h int) (monotone, antimonotone prop.Formula) {
	m, members := c.manager, c.members(h)
	if m.Size(members) > simplified {
		return c.plainFactors(q, h)
	}
	including, excluding := c.separate(q, members, m.And(c.roots[1], members.Not()), c.sets[2*h+1].Not(), c.sets[2*h].Not())
	return including.formula, excluding.formula.Not()
}

// plainFactors returns ¬D(2h+1) and D(2h).
func (c *closures) plainFactors(q *prop.Query, h int) (monotone, antimonotone prop.Formula) {
	return closureFormula(c.manager, q, c.sets[2*h+1].Not(), true), closureFormula(c.manager, q, c.sets[2*h].Not(), true).Not()
}

// separate returns two up-closed sets, so that the members are in the first and not in the second, and none
// of the others is. None of those may lie between two members. Closures are further candidates for either set.
func (c *closures) separate(q *prop.Query, members, others bdd.Node, closures ...bdd.Node) (including, excluding atom) {
	m := c.manager
	excluding = c.shortest(q, m.Up(m.And(others, m.Up(members))), m.Down(members).Not(), closures)
	including = c.shortest(q, m.Up(members), m.Down(m.And(others, excluding.set.Not())).Not(), closures)
	return including, excluding
}

// widen returns the disjuncts of a form that lets the components overlap, or nil if they are too large for that.
// Each disjunct need only exclude the admissible non-solutions, and include what no other one does.
func (c *closures) widen(meter *work.Meter, q *prop.Query) []prop.Formula {
	m, disjuncts := c.manager, make([]prop.Formula, c.dimension())
	m.SetMeter(meter)
	err := m.Do(func() {
		sets := make([]bdd.Node, len(disjuncts))
		for h := range sets {
			sets[h] = c.members(h)
		}
		const passes = 2 // the first disjuncts gain from the widening of the last
		for range passes {
			for h := range sets {
				own := c.side(0)
				for _, set := range slices.Delete(slices.Clone(sets), h, h+1) {
					own = m.And(own, set.Not())
				}
				including, excluding := c.separate(q, own, c.side(1))
				sets[h], disjuncts[h] = m.And(including.set, excluding.set.Not()), q.Graph.And(including.formula, excluding.formula.Not())
				if c.words(q.Graph, disjuncts[h]) > 2*mostAtoms {
					disjuncts = nil
					return
				}
			}
		}
	})
	if err != nil {
		return nil
	}
	return disjuncts
}

// shortest returns the shortest formula that it finds for a set between least and most. All sets are up-closed.
func (c *closures) shortest(q *prop.Query, least, most bdd.Node, closures []bdd.Node) atom {
	m, g := c.manager, q.Graph
	sets := []bdd.Node{m.Between(least, most), least, most}
	for _, closure := range closures {
		if m.And(least, closure.Not()) == bdd.False && m.And(closure, most.Not()) == bdd.False {
			sets = append(sets, closure)
		}
	}
	smallest := slices.MinFunc(sets, func(f, g bdd.Node) int { return cmp.Compare(m.Size(f), m.Size(g)) })
	candidates := []atom{{closureFormula(m, q, smallest, true), smallest}}
	var atoms, negations []atom
	add := func(f prop.Formula, set bdd.Node) {
		atoms, negations = append(atoms, atom{f, set}), append(negations, atom{f.Not(), set.Not()})
	}
	try := func() {
		union, found := unionOfTerms(m, g, atoms, least, most, false)
		if found {
			candidates = append(candidates, union)
		}
		union, found = unionOfTerms(m, g, negations, most.Not(), least.Not(), true)
		if found {
			candidates = append(candidates, atom{union.formula.Not(), union.set.Not()})
		}
	}
	for v, p := range q.Predicates {
		add(g.Var(v).NotIf(p.Antimonotone), m.Var(v))
	}
	try()
	for i, f := range c.named {
		add(f, c.namedSets[i])
	}
	if len(c.named) > 0 {
		try()
	}
	return slices.MinFunc(candidates, func(a, b atom) int { return cmp.Compare(c.words(g, a.formula), c.words(g, b.formula)) })
}

// words counts the names in a formula that is written out in full.
func (c *closures) words(g *prop.Graph, f prop.Formula) float64 {
	return formula.Fold(f, func(f prop.Formula) []prop.Formula {
		if slices.Contains(c.named, f) || slices.Contains(c.named, f.Not()) {
			return nil
		}
		return g.Operands(f)
	}, func(_ prop.Formula, operands []float64) (sum float64) {
		for _, words := range operands {
			sum += words
		}
		return max(sum, 1)
	})
}

// closureFormula reads a formula for the upward or the downward closure of a set off its diagram, with a gate or two
// for each node. Upward, a node is low ∨ x ∧ high and needs no negative literal. Downward it is high ∨ ¬x ∧ low.
func closureFormula(m *bdd.Manager, q *prop.Query, set bdd.Node, upward bool) prop.Formula {
	w := factorer{graph: q.Graph}
	tidy := m.Size(set) <= readable
	formulas := map[bdd.Node]prop.Formula{bdd.False: prop.False, bdd.True: prop.True}
	var visit func(f bdd.Node) prop.Formula
	visit = func(f bdd.Node) prop.Formula {
		result, known := formulas[f]
		if !known {
			v, low, high := m.Branches(f)
			x := q.Graph.Var(v).NotIf(q.Predicates[v].Antimonotone == upward)
			if !upward {
				low, high = high, low
			}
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
