//go:build !race

package sat

import "github.com/crillab/gophersat/solver"

// halt makes a gophersat solver panic at its next learned clause.
func halt(_ *solver.Solver, learned chan string) { close(learned) }
