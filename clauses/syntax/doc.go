// Package syntax has clauses as values, and reads and prints them as Prolog.
//
// [Parse] and [Load] read text as SWI-Prolog 9 does, into a [Clause] for each statement: a ; b :- c, d has two
// positive literals, and false :- c has none. Directives are never executed: one that would change the clauses is
// understood or refused. String methods print text that reads back, here and in SWI-Prolog.
//
// [Task] and [Implication] are questions as a user poses them. The package draws no conclusions from them,
// so the engines and the certificate checker can both start from it.
package syntax
