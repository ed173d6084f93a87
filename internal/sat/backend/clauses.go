// Package backend has what the public solvers and the incremental series share.
package backend

import (
	"fmt"
	"iter"
	"slices"
)

// Literal is a literal as DIMACS writes it. It stands for sat.Lit, whose package imports this one.
type Literal interface{ ~int32 }

func variable[L Literal](l L) int { return int(max(l, -l)) }

// CheckModel returns an error if a model, which is indexed by variable, falsifies a clause.
func CheckModel[L Literal](solver string, clauses iter.Seq[[]L], model []bool) error {
	number := 0
	for clause := range clauses {
		number++
		if !slices.ContainsFunc(clause, func(l L) bool { return model[variable(l)] == (l > 0) }) {
			return fmt.Errorf("%s gave a model that falsifies clause %d", solver, number)
		}
	}
	return nil
}

// normalize appends the distinct literals of a clause to buffer, and reports whether the clause is a tautology.
func normalize[L Literal](buffer, clause []L) (distinct []L, tautology bool) {
	buffer = append(buffer, clause...)
	slices.SortFunc(buffer, func(a, b L) int { return variable(a) - variable(b) })
	buffer = slices.Compact(buffer)
	for i := 1; i < len(buffer); i++ {
		if buffer[i] == -buffer[i-1] {
			return buffer, true
		}
	}
	return buffer, false
}
