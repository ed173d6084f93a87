package sat

import (
	"context"
	"errors"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Gini is the solver for races: it stops at once and shares no state. It writes no proofs.
type Gini struct{}

// Solve implements Solver.
func (Gini) Solve(ctx context.Context, cnf *prop.CNF) (Result, error) {
	series := newGiniSeries()
	series.Vars = cnf.Vars
	for clause := range cnf.Clauses() {
		series.Add(clause...)
	}
	return series.Solve(ctx)
}

type giniSeries struct {
	prop.CNF // kept to check models
	solver   *gini.Gini
	// refuted is set once the clauses are unsatisfiable without assumptions. Gini ends the
	// process if it gets another clause after that.
	refuted bool
	buffer  []prop.Lit
}

func newGiniSeries() *giniSeries {
	s := &giniSeries{solver: gini.New()}
	s.solver.Add(giniTrue)
	s.solver.Add(z.LitNull)
	return s
}

// giniTrue is gini's variable 1, which is always true. Ours are numbered after it.
const giniTrue = z.Lit(2)

func giniLit(l prop.Lit) z.Lit { return z.Dimacs2Lit(int(l)) + giniTrue }

func (s *giniSeries) Add(clause ...prop.Lit) {
	s.CNF.Add(clause...)
	var tautology bool
	s.buffer, tautology = normalize(s.buffer[:0], clause)
	s.refuted = s.refuted || len(clause) == 0
	if s.refuted || tautology {
		return
	}
	for _, l := range s.buffer {
		s.solver.Add(giniLit(l))
	}
	s.solver.Add(z.LitNull)
}

func (s *giniSeries) Solve(ctx context.Context, assumptions ...prop.Lit) (Result, error) {
	if err := limits.Err(ctx); err != nil || s.refuted {
		return Result{}, err
	}
	for _, l := range assumptions {
		s.Vars = max(s.Vars, l.Var())
	}
	// This clause says nothing, but it announces every variable, and makes gini forget its last
	// conflict. Left to resume from that conflict, gini can miss a refutation and end the process.
	s.solver.Add(giniTrue)
	s.solver.Add(giniLit(prop.Lit(max(s.Vars, 1))))
	s.solver.Add(z.LitNull)
	switch s.search(ctx, assumptions) {
	case 0:
		return Result{}, limits.Err(ctx)
	case -1:
		s.refuted = len(s.solver.Why(nil)) == 0
		return Result{}, nil
	}
	model := make(Model, s.Vars+1)
	for v := 1; v <= s.Vars; v++ {
		model[v] = s.solver.Value(giniLit(prop.Lit(v)))
	}
	for _, l := range assumptions {
		if !model.Holds(l) {
			return Result{}, errors.New("gini gave a model that falsifies an assumption")
		}
	}
	return satisfied("gini", &s.CNF, model)
}

// search returns gini's 1, -1, or 0 once ctx is done. It works in slices of time, which need no
// second goroutine. They grow with the time spent, because each one restarts the search.
func (s *giniSeries) search(ctx context.Context, assumptions []prop.Lit) int {
	for start := time.Now(); limits.Expired(ctx) == nil; {
		for _, l := range assumptions {
			s.solver.Assume(giniLit(l))
		}
		slice := min(2*time.Millisecond+time.Since(start)/8, 100*time.Millisecond)
		if deadline, set := ctx.Deadline(); set {
			slice = max(min(slice, time.Until(deadline)), 100*time.Microsecond)
		}
		if answer := s.solver.Try(slice); answer != 0 {
			return answer
		}
	}
	return 0
}
