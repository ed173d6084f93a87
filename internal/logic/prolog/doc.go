// Package prolog runs programs from the top down, as SWI-Prolog 9 would, within a budget of steps.
// A program cannot change itself, and cannot reach files, processes or the network.
//
// [Compile] only groups the clauses. A predicate is compiled when it is first called, to a graph of goals
// (compile.go), and gets a hash index for an argument when that is first bound (index.go). A [Machine] walks
// the graph with a stack of choices and a trail (run.go). Terms and frames come from a small arena (arena.go) and then
// from Go's heap, so a last call leaves its frame to the garbage collector.
//
// Nothing recurses on Go's stack beyond a fixed depth, and every loop over a term counts its steps. So a long
// list is no problem, and a cyclic term uses up the budget.
//
// Built-in predicates with at most one answer are written in Go. The rest are Prolog text, in library/.
package prolog
