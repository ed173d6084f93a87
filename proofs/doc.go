// Package proofs is the certificate format and its checker.
//
// A [Certificate] is a claim, in text that a person can read, with evidence. [Certificate.Check]
// builds every obligation from the claim alone, so the evidence can only help it along, never mislead it.
// It shares the readers of queries and clauses with the search, and nothing else: it has its own
// circuits, encodings, values of predicates, unit propagation, decision diagrams and matcher.
//
// docs/certificates.md specifies the format and lists what has to be trusted.
package proofs
