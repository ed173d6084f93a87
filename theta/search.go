package theta

import (
	"context"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/concrete"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// search bounds the dimension of q, which is the question's query or another formula of its graph.
// The error is nil iff the goal was reached.
func (n *question) search(ctx context.Context, q *prop.Query, enough search.Goal) (found concrete.Bounds, err error) {
	engine := [...]search.Engine{Auto: search.Auto, SAT: search.SAT, BDD: search.BDD}[n.Engine]
	settings := search.Settings{Engine: engine, Solver: n.Solver, Proof: n.Certify, Steps: n.steps}
	switch {
	case n.subject.Scope != proofs.Structural && n.model == nil:
		found.Bounds, err = search.Unsearched(q), limits.Err(ctx)
	case n.subject.Scope == proofs.Concrete:
		found, err = concrete.Dimension(ctx, q, n.searchModel(), settings, enough)
	default:
		found.Bounds, err = search.Dimension(ctx, q, n.searchModel(), settings, enough)
	}
	return found, err
}

// searchModel returns nil if every pattern is admissible.
func (n *question) searchModel() search.Model {
	if n.model == nil {
		return nil
	}
	return modelForSearch{n.model}
}

// modelForSearch is as much of a model as the engines need.
type modelForSearch struct{ model *admissibility.Model }

func (m modelForSearch) Forbidden() [][]prop.Literal {
	if m.model == nil {
		return nil
	}
	rules := m.model.Rules()
	forbidden := make([][]prop.Literal, len(rules))
	for i, rule := range rules {
		forbidden[i] = rule.Forbids
	}
	return forbidden
}

func (m modelForSearch) Admits(meter *work.Meter, pattern []bool) (bool, error) {
	realization, err := m.model.Realize(meter.Context(), pattern)
	meter.Add(int(realization.Steps))
	return realization.Broken == nil, err
}

// difference returns a query for the patterns on which a query and another formula of its graph disagree.
func difference(q *prop.Query, other prop.Formula) *prop.Query {
	return q.With(q.Graph.Xor(q.Formula, other))
}
