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

// Decomposition is the canonical decomposition of equation (1.5), which is a minimal Θk form.
type Decomposition struct {
	// Query is a copy of the query, whose graph also holds the formulas of the components.
	Query *prop.Query
	// Components are disjoint on the admissible patterns, and the most general comes first.
	// After a stop, they are the first few at most.
	Components []Component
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
	found, err := search.Decompose(ctx, n.query, n.searchModel(), search.Shape{Literal: n.Literal, Borders: n.Borders}, d.Query)
	for _, c := range found.Components {
		d.Components = append(d.Components, Component{c.Monotone, c.Antimonotone, c.G, c.S})
	}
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

// Subqueries returns the conjunction of the two factors of each component. It adds them to the graph of d.Query.
func (d *Decomposition) Subqueries() []prop.Formula {
	subqueries := make([]prop.Formula, len(d.Components))
	for i, c := range d.Components {
		subqueries[i] = d.Query.Graph.And(c.Monotone, c.Antimonotone)
	}
	return subqueries
}

// Print writes the monotone and then the anti-monotone factor of each component, as prop.Query.Print does.
func (d *Decomposition) Print() (definitions []prop.Let, factors []string) {
	var formulas []prop.Formula
	for _, c := range d.Components {
		formulas = append(formulas, c.Monotone, c.Antimonotone)
	}
	return d.Query.Print(formulas...)
}

// Form returns a query file with one component to a line, which CheckForm accepts.
func (d *Decomposition) Form() string {
	var out strings.Builder
	lets, disjuncts := d.Query.Print(d.Subqueries()...)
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
	certificate.Claim.DimensionClaim, certificate.Evidence.Chain = n.dimensionClaim(ctx, &d.Result, true)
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
