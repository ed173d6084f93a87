// Package admissibility knows what predicates mean. It decides which combinations of their values
// some pattern and some data can have (Definition 1.4.9), and states the rest as rules.
//
// [Derive] finds the rules between pairs of predicates at once. Longer ones can be exponentially
// many, so a [Model] learns them on demand: [Model.Realize] either builds a concrete pattern for a
// combination of values, or adds a rule that excludes it. A search that only accepts realized
// patterns is therefore exact, without anyone enumerating the 2^n combinations.
//
// Every rule is sound. Where a budget runs out, a combination stays admissible without a concrete
// pattern, and [Model.Doubt] says so. A data set with a percentage threshold is taken to be non-empty.
package admissibility
