// Package clauses compares and combines first-order clauses. Package syntax reads and prints them.
//
// There are three orders of generality, each weaker than the one before:
//
//   - C θ-subsumes D if some substitution maps C's literals into D's: [Subsumes], [SubsumptionMatrix].
//     Under it each clause has a smallest equivalent, [Reduce], and each set a least generalization, [LGG].
//   - C subsumes D relative to a background if C derives D's head in one step from what the background
//     derives from D's body: [GeneralizedSubsumption].
//   - C implies D relative to a background if every model of both is a model of D: [Implies], [Cover].
//     Package lgri finds least generalizations under this order.
//
// Every function stops soon after its context ends, and then returns what it knows with an error for which
// limits.Stopped is true. All are safe for concurrent use, and none changes its arguments.
package clauses
