package search

import (
	"context"
	"time"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// nodeLimit gives decision diagrams half of the memory.
func nodeLimit(ctx context.Context) int { return bdd.NodesWithin(limits.Memory(ctx) / 2) }

// buildDiagrams returns the query and the conjunction of the written rules.
func buildDiagrams(ctx context.Context, circuit *circuit.Circuit, order []int, limit int) (m *bdd.Manager, roots []bdd.Node, err error) {
	m = bdd.New(ctx, order, limit)
	err = m.Do(func() {
		roots = m.Build(circuit)
		admissible := m.AndAll(roots[1:], roots[:1])
		roots = []bdd.Node{roots[0], admissible}
	})
	return m, roots, err
}

// exclude removes forbidden combinations from the admissible points, which are roots[1].
func exclude(m *bdd.Manager, q *prop.Query, roots []bdd.Node, forbidden [][]prop.Literal) {
	row := []bdd.Node{roots[1]}
	for _, literals := range forbidden {
		cube := bdd.True
		for _, l := range literals {
			cube = m.And(cube, m.Var(l.Predicate).NotIf(!circuit.InputValue(q, l)))
		}
		row = append(row, cube.Not())
	}
	admissible := m.AndAll(row, roots)
	roots[1] = admissible
}

func (c *contest) byDiagrams(ctx context.Context) error {
	m, roots, err := buildDiagrams(ctx, c.circuit, bdd.Order(c.circuit), nodeLimit(ctx))
	if err != nil {
		return err
	}
	c.built.Store(true)
	return c.byHeights(ctx, m, m.BestHeight, roots, nil)
}

// byWrittenOrder is a second opinion for a search that drags on. It starts from the order in which
// the query mentions its predicates, which follows its structure where heuristics may tear that apart.
func (c *contest) byWrittenOrder(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return limits.Err(ctx)
	case <-time.After(time.Second):
	}
	order := make([]int, len(c.circuit.Inputs))
	for i := range order {
		order[i] = i
	}
	m, roots, err := buildDiagrams(ctx, c.circuit, order, nodeLimit(ctx)/3)
	if err != nil {
		return err
	}
	return c.byHeights(ctx, m, m.PlainHeight, roots, nil)
}

// byHeights settles the contest from the diagrams of the query and of the admissible points.
func (c *contest) byHeights(ctx context.Context, m *bdd.Manager, compute func([]bdd.Node) *bdd.Height, roots []bdd.Node, cover *proofs.SolutionCubes) error {
	for rules, accepted := 0, false; !accepted; {
		forbidden := c.derived()
		step := proofs.Step{Rule: proofs.ByHeight}
		var longest Chain
		err := m.Do(func() {
			exclude(m, c.query, roots, forbidden[rules:])
			height := compute(roots)
			if longest.Length, longest.Flips = height.Chain(); c.Proof {
				d := height.Diagram()
				step.Height = &proofs.Height{Order: d.Order, Dual: d.Dual, Nodes: d.Nodes, Top: d.Top, Solutions: cover}
			}
		})
		if rules = len(forbidden); err == nil {
			// The chain goes first: the bound may end the contest, and with it the context.
			accepted, err = c.offer(ctx, longest)
		}
		if err == nil {
			err = c.limit(longest.Length, step, forbidden)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
