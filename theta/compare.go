package theta

import (
	"context"

	"github.com/thetakit/thetakit/internal/query/concrete"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// searchDifference searches until it is known whether the two formulas of the question differ on some pattern.
func (n *question) searchDifference(ctx context.Context, second *prop.Query) (found concrete.Bounds, err error) {
	derived := n.subject.Scope == proofs.Structural || n.model != nil
	if n.Engine == SAT || n.subject.Scope == proofs.Concrete || !derived {
		return n.search(ctx, difference(n.query, n.second), search.EmptyOrNot)
	}
	settings := search.Settings{Proof: n.Certify}
	if n.Engine == BDD {
		settings.Engine = search.BDD
	}
	found.Bounds, err = search.Compare(ctx, n.query, n.second, mentionOrder(n.written, second), n.searchModel(), settings)
	return found, err
}

// mentionOrder lists the predicates of a pooled query as a second text first mentions them, and then the others.
// A writer tends to mention together what belongs together, so this is a fair order for decision diagrams.
func mentionOrder(pooled, second *prop.Query) (order []int) {
	text := func(p prop.Predicate) string {
		if p.Call != nil {
			return p.Call.Text
		}
		return p.Name
	}
	indexes := make(map[string]int, len(pooled.Predicates))
	for v, p := range pooled.Predicates {
		indexes[text(p)] = v
	}
	listed := make([]bool, len(pooled.Predicates))
	for _, p := range second.Predicates {
		v, known := indexes[text(p)]
		if known && !listed[v] {
			order, listed[v] = append(order, v), true
		}
	}
	for v := range listed {
		if !listed[v] {
			order = append(order, v)
		}
	}
	return order
}
