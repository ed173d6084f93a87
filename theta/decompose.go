package theta

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Decomposition is the canonical decomposition of equation (1.5), which is a minimal Θk form.
type Decomposition struct {
	// Query is a copy of the query, whose graph also holds the formulas of the components.
	Query *prop.Query
	// Components are disjoint on the admissible patterns, and the most general comes first.
	// After a stop, they are the first few at most.
	Components []Component
	// Result bounds the dimension, and has the certificate.
	Result
}

// Component is one version space: the admissible patterns that satisfy both factors.
type Component struct {
	Monotone, Antimonotone prop.Formula
	// G and S are the most general and the most specific members. Each is nil if it is larger than WithBorders allows.
	G, S Border
}

// Border is a list of patterns, each of which has a value for each predicate.
type Border [][]bool

// Decompose splits the solutions of a query into as few version spaces as possible. The same query
// always gives the same formulas. Of the options for engines, none applies.
func Decompose(ctx context.Context, q *prop.Query, options ...Option) (Decomposition, error) {
	n, err := newQuestion(ctx, q, nil, options)
	if n == nil || err != nil && !limits.Stopped(err) {
		return Decomposition{}, err
	}
	c := &closures{question: n, contest: newContest(n.query.Lattice(nil), settings{})}
	c.contest.query, c.contest.model = n.query, n.model
	d := Decomposition{Query: n.written.Clone()}
	if err == nil {
		err = c.compute(ctx)
	}
	if err == nil {
		err = c.components(ctx, &d)
	}
	d.Result = n.result(c.contest.bounds())
	if d.Doubt == "" && c.unconfirmed {
		d.Doubt = "a border was too large to confirm that all its patterns are admissible"
	}
	if err == nil && n.proof {
		d.Certificate, err = c.certify(ctx, d)
	}
	return d, err
}

func (c *closures) components(ctx context.Context, d *Decomposition) error {
	var unlisted error
	err := c.manager.Do(func() {
		for h := 0; h < c.dimension() && unlisted == nil; h++ {
			limits.Report(ctx, "writing component %d of %d", h+1, c.dimension())
			var component Component
			component.G, component.S = c.bordersOf(h, c.borders)
			switch {
			case c.literal && (component.G == nil || component.S == nil):
				unlisted = limits.Exceeded("the literal form needs the borders, and one of component %d is larger than the limit of %d patterns", h+1, c.borders)
				continue
			case c.literal:
				component.Monotone, component.Antimonotone = literalFactor(d.Query, component.S, true), literalFactor(d.Query, component.G, false)
			case d.Query.FormFault(d.Query.Formula, 1, false) == "":
				component.Monotone, component.Antimonotone = writtenFactors(d.Query)
			default:
				component.Monotone, component.Antimonotone = c.factors(d.Query, h)
			}
			d.Components = append(d.Components, component)
			c.manager.Tidy(c.roots, c.sets)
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

// writtenFactors keeps the user's own words for a query that is written in Θ1 form already.
func writtenFactors(q *prop.Query) (monotone, antimonotone prop.Formula) {
	var factors [prop.Mixed + 1][]prop.Formula
	polarities := q.Polarities()
	for _, f := range q.Graph.Conjuncts(q.Formula) {
		polarity := polarities[f.Node()].NotIf(f.Negated())
		factors[polarity] = append(factors[polarity], f)
	}
	return q.Graph.And(factors[prop.Positive]...), q.Graph.And(factors[prop.Negative]...)
}

// Subqueries returns the conjunction of the two factors of each component. It adds them to the graph of d.Query.
func (d Decomposition) Subqueries() []prop.Formula {
	subqueries := make([]prop.Formula, len(d.Components))
	for i, c := range d.Components {
		subqueries[i] = d.Query.Graph.And(c.Monotone, c.Antimonotone)
	}
	return subqueries
}

// Form returns a query file with one component to a line, which CheckForm accepts.
func (d Decomposition) Form() string {
	var out strings.Builder
	out.WriteString(d.Query.Preamble())
	lets, disjuncts := d.Query.Print(d.Subqueries()...)
	for _, let := range lets {
		fmt.Fprintf(&out, "let %s = %s\n", let.Name, let.Formula)
	}
	fmt.Fprintf(&out, "query %s\n", cmp.Or(strings.Join(disjuncts, "\n    | "), "false"))
	return out.String()
}

// certify shows that the query and the form differ nowhere. The checker can see that for itself,
// given the variable order, unless the query's diagram was too hard to build directly.
func (c *closures) certify(ctx context.Context, d Decomposition) (proofs.Certificate, error) {
	certificate := &proofs.Decomposition{Claim: proofs.DecompositionClaim{Form: d.Form()}}
	certificate.Claim.DimensionClaim, certificate.Evidence.Chain = c.dimensionClaim(ctx, d.Result, true)
	diagram := &proofs.Diagram{Order: c.manager.Order()}
	certificate.Evidence.Bound = &proofs.Bound{Whole: &proofs.Step{Rule: proofs.ByDiagram, Diagram: diagram}, Forbidden: c.forbidden}
	if c.cubes != nil {
		q, form, err := c.subject.Parse(&certificate.Claim.Form)
		if err != nil {
			return nil, err
		}
		diagram.Cover = &proofs.Cover{Cubes: c.cubes}
		if diagram.Cover.Refutation, err = refutation(ctx, proofs.Outside(proofs.Difference(q, form).Lattice(nil), c.cubes)); err != nil {
			return nil, err
		}
	}
	return checked(ctx, certificate)
}
