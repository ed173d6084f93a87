// Package incremental asks a SAT solver one question after another, about clauses that only grow.
package incremental

import (
	"context"

	"github.com/thetakit/thetakit/internal/sat/backend"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/sat"
)

// Series answers a series of questions about a growing set of clauses.
// It is not safe for concurrent use.
type Series interface {
	sat.Sink
	// Solve decides the clauses so far, with literals that are assumed for this call only.
	Solve(ctx context.Context, assumptions ...sat.Lit) (sat.Result, error)
	// SolveOn is Solve under a meter. Only Gini counts steps; other solvers stop with the meter's context.
	SolveOn(meter *work.Meter, assumptions ...sat.Lit) (sat.Result, error)
}

// Start opens a series on a solver. Gini, which nil also selects, keeps what it learns from one
// question to the next. Any other solver gets the whole formula each time.
func Start(solver sat.Solver) Series {
	if _, builtIn := solver.(sat.Gini); builtIn || solver == nil {
		return &learning{solver: backend.NewGini[sat.Lit]()}
	}
	return &restarting{solver: solver}
}

type restarting struct {
	sat.CNF
	solver sat.Solver
}

func (r *restarting) Solve(ctx context.Context, assumptions ...sat.Lit) (sat.Result, error) {
	// The copy shares its arrays, but only appends to them, past the end of what r holds.
	question := r.CNF
	for _, l := range assumptions {
		question.Add(l)
	}
	return r.solver.Solve(ctx, &question)
}

func (r *restarting) SolveOn(meter *work.Meter, assumptions ...sat.Lit) (sat.Result, error) {
	return r.Solve(meter.Context(), assumptions...)
}

type learning struct {
	sat.CNF // kept to check models
	solver  *backend.Gini[sat.Lit]
}

func (s *learning) Add(clause ...sat.Lit) {
	s.CNF.Add(clause...)
	s.solver.Add(clause)
}

func (s *learning) Solve(ctx context.Context, assumptions ...sat.Lit) (sat.Result, error) {
	return s.SolveOn(work.NewMeter(ctx), assumptions...)
}

func (s *learning) SolveOn(meter *work.Meter, assumptions ...sat.Lit) (sat.Result, error) {
	for _, l := range assumptions {
		s.Vars = max(s.Vars, l.Var())
	}
	model, err := s.solver.SolveOn(meter, s.Vars, s.Clauses(), assumptions)
	return sat.Result{Satisfiable: model != nil, Model: model}, err
}

// Forced returns the literals that unit propagation forces, or none if it finds a conflict.
func Forced(cnf *sat.CNF) []sat.Lit {
	_, units := backend.PropagateUnits(cnf.Vars, cnf.Clauses())
	return units
}
