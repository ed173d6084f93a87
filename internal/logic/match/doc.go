// Package match finds substitutions that map one set of atoms into another, which is θ-subsumption,
// and the smallest subset that a set maps into, which is reduction.
//
// Both are constraint problems. Each term of the Pattern has a bitset of the Target's terms that it may
// still map to, each atom is a table constraint, and the search keeps them arc consistent.
package match
