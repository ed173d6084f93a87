package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Shape says how to write a decomposition.
type Shape struct {
	// Literal asks for the factors of Theorem 1.4.6.
	Literal bool
	// Borders is the size of the largest border that is listed.
	Borders int
	// AnyForm asks for a short form too, and for another minimal form where the canonical one is too large.
	AnyForm bool
}

// Border is a list of patterns, each of which has a value for each predicate.
type Border = [][]bool

// Component is one version space. G and S are nil if they are too large to list.
type Component struct {
	Monotone, Antimonotone prop.Formula
	G, S                   Border
}

// Kind says how the components of a decomposition lie.
type Kind uint8

const (
	// Canonical components are those of equation (1.5).
	Canonical Kind = iota
	// Disjoint components are others, of which a longest chain also meets the last first.
	Disjoint
	// Overlapping components are the disjuncts of the short form. They have no borders.
	Overlapping
)

// Decomposition is a minimal form, or after a stop the first few canonical components at most.
type Decomposition struct {
	Bounds
	Kind Kind
	// Short, if not nil, has the disjuncts of a minimal form that is meant to be read. They may overlap.
	Short []prop.Formula
	// AsWritten says that those are the disjuncts of the query.
	AsWritten  bool
	Components []Component
	// Unconfirmed is set if a border was too large for the model to judge all its patterns.
	Unconfirmed bool
	// Order lists the predicates in an order in which the factors have small decision diagrams.
	Order []int

	closures *closures
}

// Decompose splits the solutions of q into version spaces. It builds their factors in the graph
// of into, which has the same predicates and an equivalent formula. The model is as for Dimension.
func Decompose(ctx context.Context, q *prop.Query, model Model, shape Shape, into *prop.Query) (Decomposition, error) {
	return decompose(ctx, q, model, shape, into, Settings{}, usualFormThresholds)
}

func decompose(ctx context.Context, q *prop.Query, model Model, shape Shape, into *prop.Query, s Settings, t formThresholds) (Decomposition, error) {
	c := &closures{Shape: shape, query: q, model: model, contest: newContest(circuit.Lattice(q, nil), s)}
	c.contest.query, c.contest.model = q, model
	if shape.AnyForm && !shape.Literal {
		return c.anyForm(work.NewRepeatableMeter(ctx), into, t)
	}
	return c.canonical(work.NewMeter(ctx), into)
}

func (c *closures) canonical(meter *work.Meter, into *prop.Query) (Decomposition, error) {
	d := Decomposition{closures: c}
	err := c.compute(meter)
	if err == nil {
		err = c.components(meter.Context(), into, &d)
		d.Order = c.manager.Order()
	}
	d.Bounds, d.Unconfirmed = c.contest.bounds(), c.unconfirmed
	return d, err
}

func (c *closures) components(ctx context.Context, q *prop.Query, d *Decomposition) error {
	if c.borderless {
		d.Kind = Disjoint
		return c.manager.Do(func() {
			for h := range c.dimension() {
				monotone, antimonotone := c.plainFactors(q, h)
				d.Components = append(d.Components, Component{Monotone: monotone, Antimonotone: antimonotone})
			}
		})
	}
	var unlisted error
	err := c.manager.Do(func() {
		c.nameAtoms(q)
		for h := 0; h < c.dimension() && unlisted == nil; h++ {
			limits.Report(ctx, "writing component %d of %d", h+1, c.dimension())
			var component Component
			component.G, component.S = c.bordersOf(h, c.Borders)
			switch {
			case c.Literal && (component.G == nil || component.S == nil):
				unlisted = limits.Exceeded("the literal form needs the borders, and one of component %d is larger than the limit of %d patterns", h+1, c.Borders)
				continue
			case c.Literal:
				component.Monotone, component.Antimonotone = literalFactor(q, component.S, true), literalFactor(q, component.G, false)
			case formula.FormFault(q, q.Formula, 1, false) == "":
				component.Monotone, component.Antimonotone = writtenFactors(q.Graph, formula.Polarities(q), q.Formula)
			default:
				component.Monotone, component.Antimonotone = c.factors(q, h)
			}
			d.Components = append(d.Components, component)
			c.manager.Tidy(c.roots, c.sets, c.namedSets)
		}
	})
	return cmp.Or(err, unlisted)
}

// border turns points of the lattice into patterns, in an order that does not depend on the diagrams.
func (c *closures) border(points [][]bool, few bool) Border {
	if !few {
		return nil
	}
	for _, point := range points {
		for v, p := range c.query.Predicates {
			point[v] = point[v] != p.Antimonotone
		}
	}
	slices.SortFunc(points, func(a, b []bool) int {
		for v := range a {
			if a[v] && !b[v] {
				return -1
			} else if b[v] && !a[v] {
				return 1
			}
		}
		return 0
	})
	return points
}

// literalFactor is Q_{h,M} of Theorem 1.4.6 for the border S, or Q_{h,A} for G.
func literalFactor(q *prop.Query, border Border, monotone bool) prop.Formula {
	terms := make([]prop.Formula, len(border))
	for i, pattern := range border {
		var literals []prop.Formula
		for v, holds := range pattern {
			if holds != q.Predicates[v].Antimonotone == monotone {
				literals = append(literals, q.Graph.Var(v).NotIf(!holds))
			}
		}
		terms[i] = q.Graph.And(literals...)
	}
	return q.Graph.Or(terms...)
}

// writtenFactors keeps the user's own words for a formula that is written in Θ1 form already.
func writtenFactors(g *prop.Graph, polarities []formula.Polarity, whole prop.Formula) (monotone, antimonotone prop.Formula) {
	var factors [formula.Mixed + 1][]prop.Formula
	for _, f := range formula.Conjuncts(g, whole) {
		polarity := polarities[f.Node()].NotIf(f.Negated())
		factors[polarity] = append(factors[polarity], f)
	}
	return g.And(factors[formula.Positive]...), g.And(factors[formula.Negative]...)
}
