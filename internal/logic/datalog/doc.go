// Package datalog computes least models of function-free definite clauses, and stratified models
// where they use negation and comparisons.
//
// A Model is built once for a background. Questions about an example then Assume its body, Close the
// model again, and Undo, so that each costs only what the example adds.
package datalog
