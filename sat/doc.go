// Package sat is the one door to SAT solvers.
//
// A [Solver] answers one question about a [CNF]. [Gophersat] can also write a RUP refutation,
// [Gini] is faster and runs in parallel with other calls, and [External] runs any DIMACS solver,
// and can keep its DRAT or LRAT proof.
//
// Every model is checked against the clauses before it is returned. A call that is cancelled
// returns an error for which [limits.Stopped] is true, and leaves no goroutine or process behind.
package sat
