package backend

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/thetakit/thetakit/internal/work"
)

// Gini guards the solver of that name against the uses that it gets wrong.
type Gini[L Literal] struct {
	solver *gini.Gini
	// refuted is set once the clauses are unsatisfiable without assumptions. Gini ends the
	// process if it gets another clause after that.
	refuted bool
	// literals counts those of all clauses.
	literals int
	buffer   []L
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
	s.literals += len(s.buffer)
	for _, l := range s.buffer {
		s.solver.Add(giniLit(l))
	}
	s.solver.Add(z.LitNull)
}

// Solve returns a value for each variable up to vars, or nil if there is no model.
// It checks them against the assumptions, and against added, which are the clauses so far.
func (s *Gini[L]) Solve(ctx context.Context, vars int, added iter.Seq[[]L], assumptions []L) (model []bool, err error) {
	return s.SolveOn(work.NewMeter(ctx), vars, added, assumptions)
}

// SolveOn is Solve, and counts its steps on a meter.
func (s *Gini[L]) SolveOn(meter *work.Meter, vars int, added iter.Seq[[]L], assumptions []L) (model []bool, err error) {
	if !meter.Step(stepsPerLiteral*s.literals) || s.refuted {
		return nil, meter.Err()
	}
	// This clause says nothing, but it announces every variable, and makes gini forget its last
	// conflict. Left to resume from that conflict, gini can miss a refutation and end the process.
	s.solver.Add(giniTrue)
	s.solver.Add(giniLit(L(max(vars, 1))))
	s.solver.Add(z.LitNull)
	answer := s.search(meter, assumptions)
	if answer == giniUndecided {
		return nil, meter.Err()
	}
	if answer == giniUnsatisfiable {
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

// Two of gini's three answers.
const giniUndecided, giniUnsatisfiable = 0, -1

const (
	// stepsPerLiteral pays for what a question costs however easy it is: a model is checked against all clauses.
	stepsPerLiteral = 1
	// stepsPerBatch is the worth of 20,000 propagations. Gini looks at the clock after each such batch,
	// so a slice of time that is over at once is exactly one batch.
	stepsPerBatch = 3 * work.Millisecond / 2
	// firstBatches are run one by one, so that an easy question gets the same model on every run.
	firstBatches = 4
	// longestSlice bounds the wait after a cancellation.
	longestSlice = 100 * work.Millisecond
)

// search returns gini's answer, which is undecided only if the meter has stopped. Gini can be stopped
// only by the clock, so it works in slices. Each restarts the search, so they grow with the steps
// spent. On a repeatable meter all are one batch, which is too short for a very large formula.
func (s *Gini[L]) search(meter *work.Meter, assumptions []L) int {
	for spent := int64(0); ; {
		for _, l := range assumptions {
			s.solver.Assume(giniLit(l))
		}
		steps, slice := int64(stepsPerBatch), time.Nanosecond
		if !meter.Repeatable() && spent >= firstBatches*stepsPerBatch {
			steps = min(stepsPerBatch+spent/16, longestSlice)
			slice = work.Duration(steps)
		}
		answer := s.solver.Try(slice)
		if answer != giniUndecided || !meter.Step(int(steps)) {
			return answer
		}
		spent += steps
	}
}
