// Package limits carries a memory budget and a progress listener in a context.
//
// Every long computation of thetakit takes a context. A deadline or a cancellation stops it, and so
// does the budget of [WithMemory]. It then returns what it knows so far, with an error for which
// [Stopped] is true. Any other error means that the input was bad.
package limits
