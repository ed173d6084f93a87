// Package theta answers questions about Boolean inductive queries, after De Raedt, Jaeger, Lee and
// Mannila, "A Theory of Inductive Query Answering".
//
// The solutions of a query split into version spaces, and the fewest that will do is its
// [Dimension]. By Theorem 1.3.6 that is the length of the longest alternating [Chain]. A query is
// in the class Θk iff its dimension is at most k, which [InTheta] decides, and [Decompose] writes
// it as that many components. [CheckForm] and [Equivalent] compare formulas.
// [ComparePlans] judges a way to solve a query, and [GVS] has the set operations.
//
// The calls have the shape that package [job] describes. They work over the admissible patterns (Theorem 1.4.10)
// unless [Options] sets another scope. When the context ends, they return what is known so far, with an error for
// which [limits.Stopped] is true. Chains, borders and counterexamples number the predicates as the caller's query does.
package theta
