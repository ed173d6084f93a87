package sat

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Solver decides satisfiability. It must be safe for concurrent use.
type Solver interface {
	Solve(ctx context.Context, cnf *prop.CNF) (Result, error)
}

// Result is a solver's answer.
type Result struct {
	Satisfiable bool
	// Model is set if the clauses are satisfiable.
	Model Model
	// Refutation is set if they are not and a proof was asked for. Each of its clauses follows by
	// unit propagation from the input and the clauses before it, and the last one is empty.
	Refutation *prop.CNF
}

// Model gives the value of each variable. Index 0 is unused.
type Model []bool

// Holds reports whether a literal is true.
func (m Model) Holds(l prop.Lit) bool { return m[l.Var()] == (l > 0) }

// satisfied turns a solver's model into a Result, unless it falsifies a clause.
func satisfied(solver string, cnf *prop.CNF, model Model) (Result, error) {
	number := 0
	for clause := range cnf.Clauses() {
		number++
		if !slices.ContainsFunc(clause, model.Holds) {
			return Result{}, fmt.Errorf("%s gave a model that falsifies clause %d", solver, number)
		}
	}
	return Result{Satisfiable: true, Model: model}, nil
}

// normalize appends the distinct literals of a clause to buffer, and reports whether the clause is a tautology.
func normalize(buffer, clause []prop.Lit) (distinct []prop.Lit, tautology bool) {
	buffer = append(buffer, clause...)
	slices.SortFunc(buffer, func(a, b prop.Lit) int { return a.Var() - b.Var() })
	buffer = slices.Compact(buffer)
	for i := 1; i < len(buffer); i++ {
		if buffer[i] == -buffer[i-1] {
			return buffer, true
		}
	}
	return buffer, false
}
