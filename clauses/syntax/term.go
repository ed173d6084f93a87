package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind tells the sorts of term apart. The atom '1' and the number 1 differ in it.
type Kind uint8

// The sorts of term. A Symbol is a Prolog atom, or a compound term if it has arguments.
const (
	Symbol Kind = iota
	Variable
	Integer
	Float
	String
	// Rational is a fraction in lowest terms, named as in 1r3.
	Rational
	// EmptyList is [], which differs from the atom '[]'.
	EmptyList
)

// listCell is the functor that the reader builds [a, b|T] from.
const listCell = "[|]"

// Term is a first-order term, or an atomic formula. Terms share their arguments, so treat them as immutable.
type Term struct {
	Kind Kind
	// Name is without quotes or escapes. Equal numbers have equal names: 0x10 is "16".
	Name string
	Args []Term
}

// Is reports whether t has this functor.
func (t Term) Is(name string, arity int) bool {
	return t.Kind == Symbol && len(t.Args) == arity && t.Name == name
}

// IsNumber reports whether t is an integer, a float or a rational.
func (t Term) IsNumber() bool {
	return t.Kind == Integer || t.Kind == Float || t.Kind == Rational
}

// IsGround reports whether t has no variables.
func (t Term) IsGround() bool {
	for sub := range t.Subterms() {
		if sub.Kind == Variable {
			return false
		}
	}
	return true
}

// Equal reports whether t and u are the same term.
func (t Term) Equal(u Term) bool {
	if t.Kind != u.Kind || t.Name != u.Name || len(t.Args) != len(u.Args) {
		return false
	}
	return len(t.Args) == 0 || alike(t, u, func(variable, other *Term) bool { return other.Kind == Variable && other.Name == variable.Name })
}

// Variables lists the names of the variables of the terms, in order of first occurrence.
func Variables(terms ...Term) []string {
	var names []string
	seen := map[string]bool{}
	for _, t := range terms {
		for sub := range t.Subterms() {
			if sub.Kind == Variable && !seen[sub.Name] {
				seen[sub.Name] = true
				names = append(names, sub.Name)
			}
		}
	}
	return names
}

// Operands splits a chain such as (a, b, c) at the binary operators with these names, however it is bracketed.
func (t Term) Operands(operators ...string) []Term {
	var operands []Term
	for pending := []Term{t}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if next.Is(next.Name, 2) && slices.Contains(operators, next.Name) {
			pending = append(pending, next.Args[1], next.Args[0])
		} else {
			operands = append(operands, next)
		}
	}
	return operands
}

// Elements returns the members of a list and what follows the last one, which is [] for a proper list.
func (t Term) Elements() (members []Term, tail Term) {
	for ; t.Is(listCell, 2); t = t.Args[1] {
		members = append(members, t.Args[0])
	}
	return members, t
}

// Substitution maps the names of variables to terms.
type Substitution map[string]Term

// Apply replaces the variables of t all at once. Variables that s does not mention stay.
func (s Substitution) Apply(t Term) Term {
	return Fold(t, func(sub Term, args []Term) Term {
		if value, ok := s[sub.Name]; ok && sub.Kind == Variable {
			return value
		}
		if len(args) > 0 {
			sub.Args = slices.Clone(args)
		}
		return sub
	})
}

// ApplyAll applies s to each term.
func (s Substitution) ApplyAll(terms []Term) []Term {
	if len(terms) == 0 {
		return nil
	}
	result := make([]Term, len(terms))
	for i, t := range terms {
		result[i] = s.Apply(t)
	}
	return result
}

// Match extends s so that it maps pattern to t, and reports whether it can. After a failure s is of no use.
func (s Substitution) Match(pattern, t Term) bool {
	return alike(pattern, t, func(variable, other *Term) bool {
		if value, ok := s[variable.Name]; ok {
			return value.Equal(*other)
		}
		s[variable.Name] = *other
		return true
	})
}

// Predicate is a name with an arity, written p/2.
type Predicate struct {
	Name  string
	Arity int
}

// Predicate returns the predicate of an atomic formula.
func (t Term) Predicate() Predicate {
	return Predicate{t.Name, len(t.Args)}
}

// ParsePredicate reads a predicate written as p/2 or 'odd name'/2.
func ParsePredicate(text string) (Predicate, error) {
	slash := strings.LastIndexByte(text, '/')
	arity, err := strconv.Atoi(text[slash+1:])
	if slash <= 0 || err != nil || arity < 0 {
		return Predicate{}, fmt.Errorf("%q is not a predicate: write its name and arity, as in parent/2", text)
	}
	name := strings.TrimSpace(text[:slash])
	if quoted, err := ParseTerm(name); err == nil && quoted.Kind == Symbol && len(quoted.Args) == 0 {
		name = quoted.Name
	}
	return Predicate{name, arity}, nil
}

func (p Predicate) String() string {
	return Term{Name: p.Name}.String() + "/" + strconv.Itoa(p.Arity)
}

// Compare orders predicates by name, then by arity.
func (p Predicate) Compare(q Predicate) int {
	return cmp.Or(cmp.Compare(p.Name, q.Name), cmp.Compare(p.Arity, q.Arity))
}
