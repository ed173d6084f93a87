package search

import (
	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// nodeLimit gives decision diagrams half of the memory.
func nodeLimit(meter *work.Meter) int { return bdd.NodesWithin(limits.Memory(meter.Context()) / 2) }

// buildDiagrams returns the query and the conjunction of the written rules.
func buildDiagrams(meter *work.Meter, circuit *circuit.Circuit, order []int, limit int) (m *bdd.Manager, roots []bdd.Node, err error) {
	m = bdd.New(meter, order, limit)
	roots, err = buildOn(m, circuit)
	return m, roots, err
}

// buildOn is buildDiagrams on a given manager.
func buildOn(m *bdd.Manager, circuit *circuit.Circuit) (roots []bdd.Node, err error) {
	err = m.Do(func() {
		roots = m.Build(circuit)
		admissible := m.AndAll(roots[1:], roots[:1])
		roots = []bdd.Node{roots[0], admissible}
	})
	return roots, err
}

// exclude removes forbidden combinations from the admissible points, which are roots[1].
func exclude(m *bdd.Manager, q *prop.Query, roots []bdd.Node, forbidden [][]prop.Literal) {
	row := []bdd.Node{roots[1]}
	for _, literals := range forbidden {
		combination := bdd.True
		for _, l := range literals {
			combination = m.And(combination, m.Var(l.Predicate).NotIf(!circuit.InputValue(q, l)))
		}
		row = append(row, combination.Not())
	}
	admissible := m.AndAll(row, roots)
	roots[1] = admissible
}

func (c *contest) byDiagrams(meter *work.Meter) error {
	m, roots, err := buildDiagrams(meter, c.circuit, bdd.Order(c.circuit), nodeLimit(meter))
	if err != nil {
		return err
	}
	c.built.Store(true)
	return c.byHeights(meter, m, m.BestHeight, roots, nil)
}

// byWrittenOrder is a second opinion for a search that drags on. It starts from the order in which
// the query mentions its predicates, which follows its structure where heuristics may tear that apart.
// Where that helps it does so soon, and after that it would only take a core from the others.
func (c *contest) byWrittenOrder(meter *work.Meter) (err error) {
	const trial = Moment
	if !c.built.Load() {
		return c.inWrittenOrder(meter)
	}
	if !meter.Within(trial, func() { err = c.inWrittenOrder(meter) }) {
		return meter.Err()
	}
	return err
}

func (c *contest) inWrittenOrder(meter *work.Meter) error {
	order := make([]int, len(c.circuit.Inputs))
	for i := range order {
		order[i] = i
	}
	// A third of the nodes, because the first set of diagrams is still there.
	m, roots, err := buildDiagrams(meter, c.circuit, order, nodeLimit(meter)/3)
	if err != nil {
		return err
	}
	return c.byHeights(meter, m, m.PlainHeight, roots, nil)
}

// byHeights settles the contest from the diagrams of the query and of the admissible points.
func (c *contest) byHeights(meter *work.Meter, m *bdd.Manager, compute func([]bdd.Node) *bdd.Height, roots []bdd.Node, cubes *proofs.SolutionCubes) error {
	for rules, accepted := 0, false; !accepted; {
		forbidden := c.derived()
		step := proofs.Step{Rule: proofs.ByHeight}
		var longest Chain
		err := m.Do(func() {
			exclude(m, c.query, roots, forbidden[rules:])
			height := compute(roots)
			longest.Length, longest.Flips = height.Chain()
			if c.Proof {
				d := height.Diagram()
				step.Height = &proofs.Height{Order: d.Order, Dual: d.Dual, Nodes: d.Nodes, Top: d.Top, Solutions: cubes}
			}
		})
		rules = len(forbidden)
		if err == nil {
			// The chain goes first: the bound may end the contest, and with it the context.
			accepted, err = c.offer(meter, longest)
		}
		if err == nil {
			err = c.postUpper(longest.Length, step, forbidden)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
