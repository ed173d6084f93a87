package sat

import (
	"context"

	"github.com/thetakit/thetakit/prop"
)

// Incremental answers a series of questions about a growing set of clauses.
// It is not safe for concurrent use.
type Incremental interface {
	prop.Sink
	// Solve decides the clauses so far, with literals that are assumed for this call only.
	Solve(ctx context.Context, assumptions ...prop.Lit) (Result, error)
}

// Start opens a series on a solver. Gini, which nil also selects, keeps what it learns from one
// question to the next. Any other solver gets the whole formula each time.
func Start(solver Solver) Incremental {
	if _, builtIn := solver.(Gini); builtIn || solver == nil {
		return newGiniSeries()
	}
	return &restarting{solver: solver}
}

type restarting struct {
	prop.CNF
	solver Solver
}

func (r *restarting) Solve(ctx context.Context, assumptions ...prop.Lit) (Result, error) {
	// The copy shares its arrays, but only appends to them, past the end of what r holds.
	question := r.CNF
	for _, l := range assumptions {
		question.Add(l)
	}
	return r.solver.Solve(ctx, &question)
}
