// Package mine answers Boolean inductive queries on data.
//
// The solutions of a query are a union of version spaces, and each of those is
// known by its borders: G, its most general patterns, and S, its most specific
// ones. [Mine] finds them for itemsets, concepts and strings, which is step 5 of
// Table 1.1 in "A Theory of Inductive Query Answering", or ranks the solutions by a [Score].
// [Read] loads data files, and [NewItemsets], [NewStrings] and [NewWords] take data that is in memory.
//
// Solutions are never listed unless you ask for that. A set of itemsets is held
// as a decision diagram, and a set of strings as an automaton, so a [Set] may
// have billions of members, or infinitely many. It can be counted, asked about a
// pattern, or streamed with the frequencies of its members.
package mine
