package backend

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/thetakit/thetakit/limits"
)

// Gini guards the solver of that name against the uses that it gets wrong.
type Gini[L Literal] struct {
	solver *gini.Gini
	// refuted is set once the clauses are unsatisfiable without assumptions. Gini ends the
	// process if it gets another clause after that.
	refuted bool
	buffer  []L
}

// NewGini returns a solver without clauses.
func NewGini[L Literal]() *Gini[L] {
	s := &Gini[L]{solver: gini.New()}
	s.solver.Add(giniTrue)
	s.solver.Add(z.LitNull)
	return s
}

// giniTrue is gini's variable 1, which is always true. Ours are numbered after it.
const giniTrue = z.Lit(2)

func giniLit[L Literal](l L) z.Lit { return z.Dimacs2Lit(int(l)) + giniTrue }

// Add adds a clause.
func (s *Gini[L]) Add(clause []L) {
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

// Solve returns a value for each variable up to vars, or nil if there is no model.
// It checks them against the assumptions, and against added, which are the clauses so far.
func (s *Gini[L]) Solve(ctx context.Context, vars int, added iter.Seq[[]L], assumptions []L) (model []bool, err error) {
	if err := limits.Err(ctx); err != nil || s.refuted {
		return nil, err
	}
	// This clause says nothing, but it announces every variable, and makes gini forget its last
	// conflict. Left to resume from that conflict, gini can miss a refutation and end the process.
	s.solver.Add(giniTrue)
	s.solver.Add(giniLit(L(max(vars, 1))))
	s.solver.Add(z.LitNull)
	answer := s.search(ctx, assumptions)
	if answer == 0 {
		return nil, limits.Err(ctx)
	}
	if answer < 0 {
		s.refuted = len(s.solver.Why(nil)) == 0
		return nil, nil
	}
	model = make([]bool, vars+1)
	for v := 1; v <= vars; v++ {
		model[v] = s.solver.Value(giniLit(L(v)))
	}
	for _, l := range assumptions {
		if model[variable(l)] != (l > 0) {
			return nil, errors.New("gini gave a model that falsifies an assumption")
		}
	}
	if err := CheckModel("gini", added, model); err != nil {
		return nil, err
	}
	return model, nil
}

// search returns gini's 1, -1, or 0 once ctx is done. It works in slices of time, which need no
// second goroutine. They grow with the time spent, because each one restarts the search.
func (s *Gini[L]) search(ctx context.Context, assumptions []L) int {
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
