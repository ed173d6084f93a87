package sat

import (
	"context"
	"io"

	"github.com/thetakit/thetakit/internal/sat/backend"
)

// Solver decides satisfiability. It must be safe for concurrent use.
type Solver interface {
	Solve(ctx context.Context, cnf *CNF) (Result, error)
}

// Result is a solver's answer.
type Result struct {
	Satisfiable bool
	// Model is set if the clauses are satisfiable.
	Model Model
	// Refutation is set if they are not and a proof was asked for. Each of its clauses follows by
	// unit propagation from the input and the clauses before it, and the last one is empty.
	Refutation *CNF
	// Proof is set in its place by an [External] solver that has written one. It is the unchecked result of [PackProof].
	Proof *io.SectionReader
}

// Model gives the value of each variable. Index 0 is unused.
type Model []bool

// Holds reports whether a literal is true.
func (m Model) Holds(l Lit) bool { return m[l.Var()] == (l > 0) }

// satisfied turns a solver's model into a Result, unless it falsifies a clause.
func satisfied(solver string, cnf *CNF, model Model) (Result, error) {
	if err := backend.CheckModel(solver, cnf.Clauses(), model); err != nil {
		return Result{}, err
	}
	return Result{Satisfiable: true, Model: model}, nil
}
