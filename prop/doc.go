// Package prop holds inductive queries: Boolean formulas over monotone and anti-monotone predicates.
//
// [ParseQuery] reads the query language, or DIMACS, into a [Query], and a [Builder] makes one without text.
// Its formulas are nodes of a [Graph], in which variable i stands for "Predicates[i] holds".
//
// Monotone means closed under generalization, so minimum_frequency is monotone. Much of the mining
// literature says the opposite. [Query.Lattice] negates the anti-monotone predicates, after which a
// more general pattern is a superset.
//
// A [Family] is a text with integer parameters, and gives a query for each choice of their values.
//
// A [Call] is a built-in predicate with its arguments, and a [Registry] adds predicates of your own.
package prop
