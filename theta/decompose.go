package theta

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Decomposition is a minimal Θk form. It is the canonical one of equation (1.5) unless Options.AnyForm allows another.
type Decomposition struct {
	// Query is a copy of the query, whose graph also holds the formulas of the components.
	Query *prop.Query
	// Components are disjoint on the admissible patterns, and the most general comes first, unless they are Overlapping.
	// After a stop, they are the first few at most.
	Components []Component
	// Substitute says that the canonical decomposition was too large, and the components are those of another minimal form.
	Substitute bool
	// Overlapping says that they are the disjuncts of Short. They then have no borders.
	Overlapping bool
	// Short, if not nil, has the disjuncts of a minimal form that is meant to be read. They may overlap.
	Short []prop.Formula
	// AsWritten says that those are the disjuncts of the query: it is written as a minimal form already.
	AsWritten bool
	// Result bounds the dimension. Its answer is Yes, or Undecided after a stop.
	Result

	// order, if not nil, is that in which Form mentions the predicates.
	order []int
}

// Component is one version space: the admissible patterns that satisfy both factors.
type Component struct {
	Monotone, Antimonotone prop.Formula
	// G and S are the most general and the most specific members. Each is nil if it is larger than Options.Borders allows.
	G, S Border
}

// Border is a list of patterns, each of which has a value for each predicate.
type Border [][]bool

// Decompose splits the solutions of a query into as few version spaces as possible. The same query
// always gives the same formulas.
func Decompose(ctx context.Context, q *prop.Query, options ...Options) (*Decomposition, error) {
	n, err := newFormQuestion(ctx, q, nil, options)
	if n == nil {
		return nil, err
	}
	d := &Decomposition{Query: n.written.Clone()}
	if err != nil {
		d.Result = n.result(search.Unsearched(n.query))
		return d, err
	}
	found, err := search.Decompose(ctx, n.query, n.searchModel(), search.Shape{Literal: n.Literal, Borders: n.Borders, AnyForm: n.AnyForm}, d.Query)
	for _, c := range found.Components {
		d.Components = append(d.Components, Component{c.Monotone, c.Antimonotone, c.G, c.S})
	}
	d.Substitute, d.Overlapping = found.Kind != search.Canonical, found.Kind == search.Overlapping
	d.Short, d.AsWritten = found.Short, found.AsWritten
	d.Result, d.order = n.result(found.Bounds), found.Order
	if d.Doubt == "" && found.Unconfirmed {
		d.Doubt = "a border was too large to confirm that all its patterns are admissible"
	}
	if err == nil && n.Certify {
		d.Certificate, err = n.certifyForm(ctx, d)
	}
	if err == nil {
		d.Answer = job.Yes
	}
	return unlessFailed(d, err)
}

// decomposeCanonically is Decompose for callers that need the canonical components, whatever the options allow.
func decomposeCanonically(ctx context.Context, q *prop.Query, options []Options) (*Decomposition, error) {
	merged := jobs.Merge(options)
	merged.AnyForm = false
	return Decompose(ctx, q, merged)
}

// Subqueries returns the conjunction of the two factors of each component. It adds them to the graph of d.Query.
func (d *Decomposition) Subqueries() []prop.Formula {
	subqueries := make([]prop.Formula, len(d.Components))
	for i, c := range d.Components {
		subqueries[i] = d.Query.Graph.And(c.Monotone, c.Antimonotone)
	}
	return subqueries
}

// Factors returns the monotone and then the anti-monotone factor of each component.
func (d *Decomposition) Factors() (factors []prop.Formula) {
	for _, c := range d.Components {
		factors = append(factors, c.Monotone, c.Antimonotone)
	}
	return factors
}

// Print writes the Factors, as prop.Query.PrintNamed does.
func (d *Decomposition) Print() (definitions []prop.Let, factors []string) {
	return d.Query.PrintNamed(d.Factors()...)
}

// Form returns a query file with one disjunct to a line, which CheckForm accepts. It has the short form if
// there is one. A long form mentions the predicates in an order that makes it quick to check.
func (d *Decomposition) Form() string {
	var out strings.Builder
	form := d.Short
	if form == nil {
		form = d.Subqueries()
	}
	lets, disjuncts := d.Query.PrintNamed(form...)
	const few = 20 // so few shared parts make a form that is easy in any order
	if d.order == nil || len(lets) <= few {
		out.WriteString(d.Query.Preamble())
	} else {
		out.WriteString(d.Query.PreambleIn(d.order))
	}
	for _, let := range lets {
		fmt.Fprintf(&out, "let %s = %s\n", let.Name, let.Formula)
	}
	fmt.Fprintf(&out, "query %s\n", cmp.Or(strings.Join(disjuncts, "\n    | "), "false"))
	return out.String()
}

// certifyForm shows that the query and the form differ nowhere.
func (n *question) certifyForm(ctx context.Context, d *Decomposition) (proofs.Certificate, error) {
	certificate := &proofs.Decomposition{Claim: proofs.DecompositionClaim{Form: d.Form()}}
	certificate.Claim.DimensionClaim, certificate.Evidence.Chain = n.dimensionClaim(ctx, &d.Result)
	q, form, err := readClaim(n.subject.Query, &certificate.Claim.Form)
	if err != nil {
		return nil, err
	}
	if n.subject.Scope == proofs.Structural {
		q = q.Structural()
	}
	found, err := search.Compare(ctx, q, form, d.order, n.searchModel(), search.Settings{Proof: true})
	if err != nil {
		return nil, err
	}
	certificate.Evidence.Bound = found.Evidence
	return jobs.Checked(ctx, certificate)
}
