package sat

import (
	"context"
	"errors"
	"fmt"

	"github.com/crillab/gophersat/solver"

	"github.com/thetakit/thetakit/internal/sat/backend"
	"github.com/thetakit/thetakit/limits"
)

// Gophersat is the solver that leaves evidence. Its calls run one at a time.
type Gophersat struct {
	// Proof asks for Result.Refutation.
	Proof bool
}

// gophersatTurn admits one solver at a time. They all learn clauses in one package-level buffer,
// and two at once can refute a satisfiable formula.
var gophersatTurn = make(chan struct{}, 1)

// Solve implements Solver.
func (g Gophersat) Solve(ctx context.Context, cnf *CNF) (Result, error) {
	select {
	case gophersatTurn <- struct{}{}:
		defer func() { <-gophersatTurn }()
	case <-ctx.Done():
	}
	if err := limits.Err(ctx); err != nil {
		return Result{}, err
	}
	clauses, units := backend.PropagateUnits(cnf.Vars, cnf.Clauses())
	s := solver.New(solver.ParseSliceNb(clauses, cnf.Vars))
	lemmas := new(CNF)
	status, err := g.search(ctx, s, lemmas)
	if err != nil {
		return Result{}, err
	}
	if status == solver.Sat {
		model := append(Model{false}, s.Model()...)
		for _, l := range units {
			model[l.Var()] = l > 0
		}
		return satisfied("gophersat", cnf, model)
	}
	if !g.Proof {
		return Result{}, nil
	}
	lemmas.Add()
	return Result{Refutation: lemmas}, nil
}

// search runs the solver and collects the clauses that it learns. Gophersat cannot be cancelled,
// but it sends each learned clause on a channel, and panics if that channel is closed.
func (g Gophersat) search(ctx context.Context, s *solver.Solver, lemmas *CNF) (solver.Status, error) {
	learned := make(chan string, 256)
	s.Certified, s.CertChan = true, learned
	var status solver.Status
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- fmt.Errorf("gophersat failed: %v", fault)
			}
		}()
		status = s.Solve()
		done <- nil
	}()
	var unreadable error
	keep := func(line string) {
		if g.Proof && line != "0" {
			unreadable = errors.Join(unreadable, lemmas.UnmarshalText([]byte(line)))
		}
	}
	for {
		select {
		case line := <-learned:
			keep(line)
		case err := <-done:
			if stop := limits.Err(ctx); stop != nil {
				return solver.Indet, stop
			}
			for len(learned) > 0 {
				keep(<-learned)
			}
			return status, errors.Join(err, unreadable)
		case <-ctx.Done():
			halt(s, learned)
			<-done
			return solver.Indet, limits.Err(ctx)
		}
	}
}
