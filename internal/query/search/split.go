package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/partition"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// splitter takes a query apart into parts that share no predicate. Chains of such parts can be
// interleaved freely, so the bounds for ⊕ and of Theorem 1.3.8 are exact for them.
type splitter struct {
	meter *work.Meter
	graph *prop.Graph
	*parts
	settings Settings
	// spans holds, for each node, the least and the greatest of its variables.
	spans    []span
	numbered int32
	// budget keeps the work linear, also where nearly the same formula would be taken apart again and again.
	budget int
}

// Splitting may visit so many nodes, and so many more for each operand. Small queries are thus split in
// full, and large ones in linear time.
const splitVisits, splitVisitsPerOperand = 1 << 20, 20

// stepsPerVisit pays for a look into a map.
const stepsPerVisit = 10

type span struct{ least, most int32 }

// split takes the first root of a lattice apart, and adds nodes to its graph.
func split(meter *work.Meter, lattice *circuit.Circuit, s Settings) *parts {
	w := splitter{meter: meter, graph: lattice.Graph, parts: &parts{variables: len(lattice.Inputs)}, settings: s, budget: splitVisits + splitVisitsPerOperand*lattice.Size()}
	w.root = w.part(lattice.Roots[0], true)
	return w.parts
}

// part records its steps in the order in which the checker takes them.
func (w *splitter) part(f prop.Formula, tryUnits bool) *part {
	g, node := w.graph, prop.NodeFormula(f.Node())
	p := &part{op: g.Op(f), negated: f.Negated()}
	if p.op == prop.OpVar {
		p.variable, p.lower, p.upper = g.Variable(f), wave{top: true, changes: 1}, wave{top: true, changes: 1}
	}
	if p.op == prop.OpVar || p.op == prop.OpFalse {
		return p
	}
	step, join, operands := proofs.Step{Rule: proofs.ByXor}, g.Xor, formula.Summands(g, node)
	if p.op == prop.OpAnd {
		step, join, operands = proofs.Step{Rule: proofs.ByAnd}, g.And, formula.Conjuncts(g, node)
	}
	groups := w.group(operands)
	if len(groups) == 1 && len(operands) > 1 {
		if units := w.units(node, operands, tryUnits); units != nil {
			w.steps = append(w.steps, &proofs.Step{Rule: proofs.ByUnits, Units: units})
			return w.part(withUnits(g, node, units).NotIf(f.Negated()), false)
		}
		return w.leaf(f)
	}
	if len(groups) < len(operands) {
		step.Groups = groups
	}
	w.steps = append(w.steps, &step)
	for _, group := range groups {
		row := make([]prop.Formula, len(group))
		for i, index := range group {
			row[i] = operands[index]
		}
		p.adopt(w.part(join(row...), true))
	}
	return p
}

func (w *splitter) leaf(f prop.Formula) *part {
	node := prop.NodeFormula(f.Node())
	c := circuit.Extract(w.graph, node)
	// A formula and its negation change value equally often. The engines do better on the one with fewer solutions.
	negate := sampleSolutions(c) > 64/2
	c.Roots[0] = c.Roots[0].NotIf(negate)
	p := &part{negated: f.Negated() != negate, contest: newContest(c, w.settings), step: &proofs.Step{}, flipped: negate}
	p.lower.bottom, p.lower.top = c.Ends()
	p.lower, p.upper = p.waves(0, p.contest.upper)
	w.steps, w.leaves = append(w.steps, p.step), append(w.leaves, p)
	return p
}

// units returns the literals that a conjunction forces, if it has a literal among its operands.
func (w *splitter) units(f prop.Formula, operands []prop.Formula, try bool) (units []int32) {
	g := w.graph
	if !try || w.budget < 0 || g.Op(f) != prop.OpAnd || !slices.ContainsFunc(operands, func(f prop.Formula) bool { return g.Op(f) == prop.OpVar }) {
		return nil
	}
	c := circuit.Extract(g, f)
	w.budget -= 4 * c.Size()
	cnf, copies := c.ChainCNF(0)
	variables := make([]int32, cnf.Vars+1)
	for i, l := range copies[0].Inputs {
		variables[l] = int32(c.Inputs[i] + 1)
	}
	for _, l := range incremental.Forced(cnf) {
		if v := variables[l.Var()]; v != 0 && l > 0 {
			units = append(units, v)
		} else if v != 0 {
			units = append(units, -v)
		}
	}
	return units
}

// withUnits returns the conjunction of some literals that f implies, and of f with their values put in.
func withUnits(g *prop.Graph, f prop.Formula, units []int32) prop.Formula {
	literals := make([]prop.Formula, len(units))
	for i, l := range units {
		literals[i] = g.Var(sat.Lit(l).Var() - 1).NotIf(l < 0)
	}
	return g.And(append(literals, formula.Restrict(g, f, literals))...)
}

// group partitions operands, by index, so that different groups share no variable. Operands whose
// ranges of variables do not overlap need no closer look, which keeps read-once formulas linear.
func (w *splitter) group(operands []prop.Formula) [][]int {
	byLeast := make([]int, len(operands))
	for i := range byLeast {
		byLeast[i] = i
	}
	slices.SortFunc(byLeast, func(a, b int) int { return cmp.Compare(w.span(operands[a]).least, w.span(operands[b]).least) })
	classes := partition.New(len(operands))
	for len(byLeast) > 0 {
		n, most := 1, w.span(operands[byLeast[0]]).most
		for ; n < len(byLeast) && w.span(operands[byLeast[n]]).least <= most; n++ {
			most = max(most, w.span(operands[byLeast[n]]).most)
		}
		if n > 1 {
			w.joinSharing(operands, byLeast[:n], classes)
		}
		byLeast = byLeast[n:]
	}
	groups := make([][]int, len(operands))
	for i := range operands {
		groups[classes.Find(i)] = append(groups[classes.Find(i)], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}

// joinSharing joins the chosen operands that reach a common node. Past the budget it joins them all.
func (w *splitter) joinSharing(operands []prop.Formula, chosen []int, classes partition.Partition) {
	owners := map[int]int{}
	visit := func(whole prop.Formula, operand int) {
		formula.Walk(w.graph, whole, func(f prop.Formula) bool {
			owner, visited := owners[f.Node()]
			if visited {
				classes.Join(owner, operand)
				return false
			}
			owners[f.Node()] = operand
			w.budget--
			w.meter.Add(stepsPerVisit)
			return true
		})
	}
	for _, operand := range chosen {
		if w.budget < 0 || w.meter.Check() != nil {
			for _, other := range chosen {
				classes.Join(operand, other)
			}
			return
		}
		visit(operands[operand], operand)
	}
}

// span numbers the variables in the order of their first use, so that a subformula's own are neighbours.
func (w *splitter) span(f prop.Formula) span {
	if missing := w.graph.Len() - len(w.spans); missing > 0 {
		w.spans = append(w.spans, make([]span, missing)...)
	}
	unknown := func(f prop.Formula) bool { return w.spans[f.Node()].most == 0 }
	if !unknown(f) {
		return w.spans[f.Node()]
	}
	var gates []int
	formula.Walk(w.graph, f, func(f prop.Formula) bool {
		if !unknown(f) {
			return false
		}
		if w.graph.Op(f) == prop.OpVar {
			w.numbered++
			w.spans[f.Node()] = span{w.numbered, w.numbered}
			return false
		}
		w.spans[f.Node()], gates = span{math.MaxInt32, -1}, append(gates, f.Node())
		return true
	})
	slices.Sort(gates) // operands come before the gates that use them
	for _, gate := range gates {
		s := &w.spans[gate]
		for _, operand := range w.graph.Operands(prop.NodeFormula(gate)) {
			below := w.spans[operand.Node()]
			*s = span{min(s.least, below.least), max(s.most, below.most)}
		}
	}
	return w.spans[f.Node()]
}
