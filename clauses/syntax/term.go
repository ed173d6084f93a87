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
)

// The functors of lists, which the reader builds from [a, b|T].
const (
	listCell  = "[|]"
	emptyList = "[]"
)

// Term is a first-order term, or an atomic formula. Terms share their arguments, so treat them as immutable.
type Term struct {
	Kind Kind
	// Name is without quotes or escapes. Equal numbers have equal names: 0x10 is "16".
	Name string
	Args []Term
}

// Compound returns name(args...), or the constant name if there are no arguments.
func Compound(name string, args ...Term) Term {
	return Term{Name: name, Args: args}
}

// NthVariable returns the variable at place n of A, B, ..., Z, A1, B1, ...
func NthVariable(n int) Term {
	name := string(rune('A' + n%26))
	if n >= 26 {
		name += strconv.Itoa(n / 26)
	}
	return Term{Kind: Variable, Name: name}
}

// Is reports whether t has this functor.
func (t Term) Is(name string, arity int) bool {
	return t.Kind == Symbol && len(t.Args) == arity && t.Name == name
}

// IsNumber reports whether t is an integer or a float.
func (t Term) IsNumber() bool {
	return t.Kind == Integer || t.Kind == Float
}

// IsGround reports whether t has no variables.
func (t Term) IsGround() bool {
	for i := range t.Args {
		if !t.Args[i].IsGround() {
			return false
		}
	}
	return t.Kind != Variable
}

// Equal reports whether t and u are the same term.
func (t Term) Equal(u Term) bool {
	return t.Kind == u.Kind && t.Name == u.Name && slices.EqualFunc(t.Args, u.Args, Term.Equal)
}

// Walk calls visit on t and on each of its subterms, outermost first.
func (t Term) Walk(visit func(Term)) {
	visit(t)
	for _, arg := range t.Args {
		arg.Walk(visit)
	}
}

// Variables lists the names of the variables of the terms, in order of first occurrence.
func Variables(terms ...Term) []string {
	var names []string
	seen := map[string]bool{}
	for _, t := range terms {
		t.Walk(func(sub Term) {
			if sub.Kind == Variable && !seen[sub.Name] {
				seen[sub.Name] = true
				names = append(names, sub.Name)
			}
		})
	}
	return names
}

// Operands splits a chain such as (a, b, c) at the binary operator op, however it is bracketed.
func (t Term) Operands(op string) []Term {
	var operands []Term
	for ; t.Is(op, 2); t = t.Args[1] {
		if left := t.Args[0]; left.Is(op, 2) {
			operands = append(operands, left.Operands(op)...)
		} else {
			operands = append(operands, left)
		}
	}
	return append(operands, t)
}

// elements returns the members of a list and what follows the last one, which is [] for a proper list.
func (t Term) elements() (members []Term, tail Term) {
	for ; t.Is(listCell, 2); t = t.Args[1] {
		members = append(members, t.Args[0])
	}
	return members, t
}

// Substitution maps the names of variables to terms.
type Substitution map[string]Term

// Apply replaces the variables of t all at once. Variables that s does not mention stay.
func (s Substitution) Apply(t Term) Term {
	if t.Kind == Variable {
		if value, ok := s[t.Name]; ok {
			return value
		}
	}
	t.Args = s.ApplyAll(t.Args)
	return t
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
	if pattern.Kind != Variable {
		return pattern.Kind == t.Kind && pattern.Name == t.Name && slices.EqualFunc(pattern.Args, t.Args, s.Match)
	}
	if value, ok := s[pattern.Name]; ok {
		return value.Equal(t)
	}
	s[pattern.Name] = t
	return true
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
	return Compound(p.Name).String() + "/" + strconv.Itoa(p.Arity)
}

// Compare orders predicates by name, then by arity.
func (p Predicate) Compare(q Predicate) int {
	return cmp.Or(cmp.Compare(p.Name, q.Name), cmp.Compare(p.Arity, q.Arity))
}
