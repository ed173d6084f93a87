package theta

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// GVS is a generalized version space (Definition 1.3.1): the admissible patterns that satisfy a
// query. Such sets are closed under union, intersection and complement.
//
// A GVS is a value. Operations make new ones without any search, so only the methods that take a
// context can be slow. The zero value is not usable.
type GVS struct{ query *prop.Query }

// NewGVS returns the solution set of a query.
func NewGVS(q *prop.Query) GVS { return GVS{q} }

// Query returns a query whose solution set is v.
func (v GVS) Query() *prop.Query { return v.query }

// Complement returns the admissible patterns that are not in v. Its dimension differs from that of
// v by at most 1 (Theorem 1.3.7).
func (v GVS) Complement() GVS { return GVS{v.query.With(v.query.Formula.Not())} }

// Union returns the patterns that are in v or in w. Its dimension is at most the sum of theirs.
// It has the predicates, declarations and rules of both, as prop.Pool joins them.
func (v GVS) Union(w GVS) (GVS, error) { return v.combine(w, (*prop.Graph).Or) }

// Intersect is like Union, for the patterns that are in both v and w. Unless one of them is empty,
// its dimension is less than the sum of theirs (Theorem 1.3.8).
func (v GVS) Intersect(w GVS) (GVS, error) { return v.combine(w, (*prop.Graph).And) }

func (v GVS) combine(w GVS, operator func(*prop.Graph, ...prop.Formula) prop.Formula) (GVS, error) {
	q, second, err := prop.Pool(v.query, w.query)
	if err != nil {
		return GVS{}, err
	}
	// Sets from one source bring the same rules, which would otherwise double at each operation.
	seen := map[prop.Formula]bool{}
	q.Rules = slices.DeleteFunc(q.Rules, func(rule prop.Rule) bool {
		repeated := seen[rule.Formula]
		seen[rule.Formula] = true
		return repeated
	})
	return GVS{q.With(operator(q.Graph, q.Formula, second))}, nil
}

// Pattern returns the pattern in which exactly the named predicates hold.
func (v GVS) Pattern(holding ...string) ([]bool, error) {
	indexes := make(map[string]int, len(v.query.Predicates))
	for i, p := range v.query.Predicates {
		indexes[p.Name] = i
	}
	pattern := make([]bool, len(v.query.Predicates))
	for _, name := range holding {
		i, known := indexes[name]
		if !known {
			return nil, fmt.Errorf("the set has no predicate %s", name)
		}
		pattern[i] = true
	}
	return pattern, nil
}

// Contains reports whether a pattern, which has a value for each predicate of Query, is a member.
// A pattern that is not admissible is in no set, unless the scope is structural.
func (v GVS) Contains(ctx context.Context, pattern []bool, options ...Options) (bool, error) {
	if len(pattern) != len(v.query.Predicates) {
		return false, fmt.Errorf("the pattern has %d values, for %d predicates", len(pattern), len(v.query.Predicates))
	}
	if !formula.Holds(v.query.Graph, v.query.Formula, pattern) {
		return false, nil
	}
	n, err := newQuestion(ctx, v.query, nil, []Options{{Scope: jobs.Merge(options).Scope}})
	switch {
	case err != nil:
		return false, err
	case n.model == nil:
		return true, nil
	case slices.ContainsFunc(n.query.Rules, func(rule prop.Rule) bool { return !formula.Holds(n.query.Graph, rule.Formula, pattern) }):
		return false, nil
	}
	realization, err := n.model.Realize(ctx, pattern)
	return err == nil && realization.Broken == nil, err
}

// Dimension returns the least number of version spaces whose union is v, with a longest
// alternating chain (Theorem 1.3.6).
func (v GVS) Dimension(ctx context.Context, options ...Options) (*Result, error) {
	return Dimension(ctx, v.query, options...)
}

// VersionSpace is a convex set, with its borders. Each is nil if it is larger than Options.Borders allows.
type VersionSpace struct {
	GVS
	G, S Border
}

// Components returns the canonical decomposition of v, the most general version space first.
func (v GVS) Components(ctx context.Context, options ...Options) ([]VersionSpace, error) {
	d, err := decomposeCanonically(ctx, v.query, options)
	if d == nil {
		return nil, err
	}
	spaces := make([]VersionSpace, len(d.Components))
	for i, subquery := range d.Subqueries() {
		spaces[i] = VersionSpace{GVS{d.Query.With(subquery)}, d.Components[i].G, d.Components[i].S}
	}
	return spaces, err
}
