// Package flat holds function-free clauses as small integers, which is the form that the search engines work on.
package flat

import (
	"encoding/binary"
	"slices"
)

// Term is a constant if it is not negative, and a variable otherwise.
type Term int32

// Variable returns the variable with this number.
func Variable(n int) Term { return ^Term(n) }

// IsVariable reports whether t is a variable.
func (t Term) IsVariable() bool { return t < 0 }

// Number returns the number of a variable.
func (t Term) Number() int { return int(^t) }

// Relation numbers a predicate. Negative numbers are for positive literals: see Clause.Literals.
type Relation int32

// Atom is a relation with its arguments. Atoms share their arguments, so treat them as immutable.
type Atom struct {
	Relation Relation
	Args     []Term
}

// IsGround reports whether a has no variables.
func (a Atom) IsGround() bool {
	return !slices.ContainsFunc(a.Args, Term.IsVariable)
}

// Equal reports whether a and b are the same atom.
func (a Atom) Equal(b Atom) bool {
	return a.Relation == b.Relation && slices.Equal(a.Args, b.Args)
}

// Key returns a text that is equal for equal atoms, for use in maps.
func (a Atom) Key() string {
	key := binary.LittleEndian.AppendUint32(make([]byte, 0, 32), uint32(a.Relation))
	for _, t := range a.Args {
		key = binary.LittleEndian.AppendUint32(key, uint32(t))
	}
	return string(key)
}

// Distinct removes the later copies of each atom, in place.
func Distinct(atoms []Atom) []Atom {
	seen := make(map[string]bool, len(atoms))
	return slices.DeleteFunc(atoms, func(a Atom) bool {
		key := a.Key()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// Signed turns an atom into its positive literal, and back.
func (a Atom) Signed() Atom {
	return Atom{^a.Relation, a.Args}
}

// Apply replaces variable n by theta[n].
func (a Atom) Apply(theta []Term) Atom {
	args := slices.Clone(a.Args)
	for i, t := range args {
		if t.IsVariable() {
			args[i] = theta[t.Number()]
		}
	}
	return Atom{a.Relation, args}
}

// ApplyAll applies theta to each atom.
func ApplyAll(atoms []Atom, theta []Term) []Atom {
	result := make([]Atom, len(atoms))
	for i, a := range atoms {
		result[i] = a.Apply(theta)
	}
	return result
}

// Clause is a disjunction of the atoms of Head and the negations of those of Body.
type Clause struct {
	Head, Body []Atom
}

// Literals returns the clause as one set, in which the head's atoms are Signed and come first.
func (c Clause) Literals() []Atom {
	literals := make([]Atom, 0, len(c.Head)+len(c.Body))
	for _, a := range c.Head {
		literals = append(literals, a.Signed())
	}
	return append(literals, c.Body...)
}

// FromLiterals is the inverse of Clause.Literals.
func FromLiterals(literals []Atom) Clause {
	var c Clause
	for _, a := range literals {
		if a.Relation < 0 {
			c.Head = append(c.Head, a.Signed())
		} else {
			c.Body = append(c.Body, a)
		}
	}
	return c
}

// VariableCount returns one more than the highest number of a variable in the groups of atoms.
func VariableCount(groups ...[]Atom) int {
	count := 0
	for _, atoms := range groups {
		for _, a := range atoms {
			for _, t := range a.Args {
				count = max(count, t.Number()+1)
			}
		}
	}
	return count
}

// Identity returns the substitution that leaves the first n variables as they are.
func Identity(n int) []Term {
	theta := make([]Term, n)
	for i := range theta {
		theta[i] = Variable(i)
	}
	return theta
}

// Renumber numbers the variables from 0 in order of first occurrence. It returns the new atoms
// and the renaming, which is meaningful only for variables that occur.
func Renumber(atoms []Atom) (renamed []Atom, renaming []Term) {
	renaming = make([]Term, VariableCount(atoms))
	renamed = make([]Atom, len(atoms))
	next := 0
	for i, a := range atoms {
		for _, t := range a.Args {
			if t.IsVariable() && !renaming[t.Number()].IsVariable() {
				renaming[t.Number()] = Variable(next)
				next++
			}
		}
		renamed[i] = a.Apply(renaming)
	}
	return renamed, renaming
}

// Tuples calls yield with every tuple of this length over the domain, until it returns false. It reuses the slice.
func Tuples(domain []Term, length int, yield func([]Term) bool) {
	tuple := make([]Term, length)
	var fill func(i int) bool
	fill = func(i int) bool {
		if i == length {
			return yield(tuple)
		}
		for _, t := range domain {
			tuple[i] = t
			if !fill(i + 1) {
				return false
			}
		}
		return true
	}
	fill(0)
}
