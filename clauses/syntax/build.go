package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Compound returns name(args...), or the constant name if there are no arguments. The constant [] is the empty list.
func Compound(name string, args ...Term) Term {
	if name == "[]" && len(args) == 0 {
		return Term{Kind: EmptyList, Name: name}
	}
	return Term{Name: name, Args: args}
}

// Var returns a variable. Any name will do: one that Prolog would not read as a variable is printed as another.
func Var(name string) Term { return Term{Kind: Variable, Name: name} }

// NthVariable returns the variable at place n of A, B, ..., Z, A1, B1, ...
func NthVariable(n int) Term {
	name := string(rune('A' + n%26))
	if n >= 26 {
		name += strconv.Itoa(n / 26)
	}
	return Var(name)
}

// IntTerm returns the integer with this value.
func IntTerm(value int64) Term { return Term{Kind: Integer, Name: strconv.FormatInt(value, 10)} }

// List returns the list of the members.
func List(members ...Term) Term {
	list := Compound("[]")
	for _, member := range slices.Backward(members) {
		list = Compound(listCell, member, list)
	}
	return list
}

// Definite returns the clause head :- body, which without a body is a fact.
func Definite(head Term, body ...Term) Clause { return Clause{Head: []Term{head}, Body: body} }

// Normalize returns clauses that a program built as the reader would have given them, or the reader's error.
// Every job does this to its input. It does not change the clauses that it is given.
func Normalize(clauses []Clause) ([]Clause, error) {
	shared := true
	for i, c := range clauses {
		if c.isNormal() {
			continue
		}
		normal, err := c.normalized()
		if err != nil {
			return nil, err
		}
		if shared {
			clauses, shared = slices.Clone(clauses), false
		}
		clauses[i] = normal
	}
	return clauses, nil
}

// isNormal is a quick test, which may be false of a clause that has nothing wrong with it.
func (c Clause) isNormal() bool {
	for _, atoms := range [...][]Term{c.Head, c.Body} {
		for _, atom := range atoms {
			if c.At.File == nil && (atom.Kind != Symbol || len(atom.Args) == 0 || !isPlainName(atom.Name) || atom.IsNegation()) {
				return false
			}
			for sub := range atom.Subterms() {
				if sub.Kind != Symbol && (len(sub.Args) > 0 || !sub.isSpeltRight(c.At.File != nil)) {
					return false
				}
			}
		}
	}
	return true
}

// isSpeltRight checks a term that is no Symbol. A number is taken on trust if it may come from a file.
func (t Term) isSpeltRight(read bool) bool {
	switch {
	case t.Kind == Variable:
		return isVariableName(t.Name)
	case t.Kind == Integer && !read:
		value, err := strconv.ParseInt(t.Name, 10, 64)
		return err == nil && IntTerm(value).Name == t.Name
	case t.Kind == Float && !read:
		return FloatTerm(t.Float64()).Name == t.Name
	}
	return read || t.Kind == String || t.Kind == EmptyList && t.Name == "[]"
}

func isVariableName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return name != "_" && (first == '_' || unicode.IsUpper(first)) && (&lexer{text: name}).wordEnd(0) == len(name)
}

func (c Clause) normalized() (Clause, error) {
	var err error
	respell := func(t Term, args []Term) Term {
		switch {
		case len(args) > 0 && t.Kind == Symbol:
			t.Args = slices.Clone(args)
		case len(args) > 0:
			err = c.At.Errorf("%.60q has arguments, which only a term of kind Symbol may have", t.Name)
		case t.Kind != Symbol && t.Kind != Variable && t.Kind != String:
			read, fault := ParseTerm(t.Name)
			if fault != nil || read.Kind != t.Kind {
				err = c.At.Errorf("%.60q is not a term of the kind that it is given", t.Name)
			}
			return read
		}
		return t
	}
	c = c.withReadableVariables()
	whole := Fold(Compound(":-", joined(";", "false", c.Head), joined(",", "true", c.Body)), respell)
	if err != nil {
		return c, err
	}
	return NewClause(whole, c.At)
}

func joined(operator, none string, terms []Term) Term {
	if len(terms) == 0 {
		return Compound(none)
	}
	whole := terms[len(terms)-1]
	for _, t := range slices.Backward(terms[:len(terms)-1]) {
		whole = Compound(operator, t, whole)
	}
	return whole
}

// withReadableVariables renames the variables that Prolog would read as something else, x to X where that is free.
func (c Clause) withReadableVariables() Clause {
	isUnreadable := func(atom Term) bool {
		for sub := range atom.Subterms() {
			if sub.Kind == Variable && !isVariableName(sub.Name) {
				return true
			}
		}
		return false
	}
	if !slices.ContainsFunc(c.Head, isUnreadable) && !slices.ContainsFunc(c.Body, isUnreadable) {
		return c
	}
	names, taken, renaming := Variables(c.Atoms()...), map[string]bool{}, Substitution{}
	for _, name := range names {
		taken[name] = true
	}
	for n, name := range names {
		if isVariableName(name) {
			continue
		}
		_, size := utf8.DecodeRuneInString(name)
		fresh := strings.ToUpper(name[:size]) + name[size:]
		for ; taken[fresh] || !isVariableName(fresh); n += len(names) {
			fresh = fmt.Sprint("V", n)
		}
		renaming[name], taken[fresh] = Var(fresh), true
	}
	return c.Apply(renaming)
}
