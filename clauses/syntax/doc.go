// Package syntax reads and prints Prolog, and fixes what a background, a mode and a question mean.
//
// [Parse] and [Load] read standard Prolog text into a [Clause] for each statement: a ; b :- c, d has two positive
// literals, and false :- c has none. Directives are never executed. String methods print text that reads back.
//
// [Task] and [Implication] are questions as a user poses them. Their Prepare methods refuse what cannot be
// evaluated and put the rest in normal form, as a [Theory]. The package does no search, so both the engines and
// the certificate checker start from these definitions.
package syntax
