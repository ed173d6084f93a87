package sat

import (
	"context"

	"github.com/thetakit/thetakit/internal/sat/backend"
)

// Gini is the solver for races: it stops at once and shares no state. It writes no proofs.
type Gini struct{}

// Solve implements Solver.
func (Gini) Solve(ctx context.Context, cnf *CNF) (Result, error) {
	solver := backend.NewGini[Lit]()
	for clause := range cnf.Clauses() {
		solver.Add(clause)
	}
	model, err := solver.Solve(ctx, cnf.Vars, cnf.Clauses(), nil)
	return Result{Satisfiable: model != nil, Model: model}, err
}
