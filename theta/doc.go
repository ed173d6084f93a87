// Package theta answers questions about Boolean inductive queries, after De Raedt, Jaeger, Lee and
// Mannila, "A Theory of Inductive Query Answering".
//
// The solutions of a query split into version spaces, and the fewest that will do is its
// [Dimension]. By Theorem 1.3.6 that is the length of the longest alternating [Chain]. A query is
// in the class Θk iff its dimension is at most k, which [InTheta] decides, and [Decompose] writes
// it as that many components. [CheckForm] and [Equivalent] compare formulas.
//
// All of them work over the admissible patterns (Theorem 1.4.10) unless given [Structural], and
// return a certificate if given [WithProof]. When the context ends, they return what is known so
// far, with an error for which [limits.Stopped] is true.
package theta
