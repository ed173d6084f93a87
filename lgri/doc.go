// Package lgri decides whether clauses have a least generalization under implication relative to a
// background, and finds it. It follows Boytcheva, "Least Generalization under Relative Implication",
// whose Theorem 2 claims that one always exists under some restrictions. That is false, so [Generalize]
// returns either the least clause or witnesses that there is none.
//
// The method rests on one observation. Let M be a model of the background in which an example is false.
// Every generalization is false in M too, so it subsumes a clause that describes M, and so it subsumes
// the lgg of all such clauses that have been met. Merging them until the lgg implies the examples ends at
// the least generalization. The languages differ in which clause describes M:
//
//   - Without recursion it is the example's saturation: its head, with the least model as body.
//   - Among recursive definite clauses the head may be any false atom, so the search branches.
//   - Among all clauses it has every false atom as a positive literal, and every true one as a negative one.
//
// Modes narrow each lgg to the literals that they allow. Package dataset loads them, with the examples,
// from the files of Popper, Aleph and Progol-style systems. A background predicate that needs Prolog, for
// arithmetic, lists or cuts, is run on the calls that the modes allow, and its answers are taken as facts.
// Examples that differ in a # place of the head get an answer for each class, in [Result.Classes].
//
// The lgg can be exponential in the number of examples. A part of a body is a set of literals that variables
// outside the head connect, and [syntax.Task.PartSize] bounds those variables. If the lgg does not fit a
// budget of steps, the status is [Bounded] and the clause is the least one for the largest part size that does.
//
// The package also has the paper's other tools: [Saturate], and the operators [V] and [W] of inverse resolution.
// Jobs are called as package job describes, and give the same clause on every run.
package lgri
