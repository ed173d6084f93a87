package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// String writes t as Prolog that reads back as t, as an argument or on its own.
func (t Term) String() string {
	if len(t.Args) == 0 && (t.Kind != String && t.Kind != Symbol || t.Kind == Symbol && isPlainName(t.Name)) {
		return t.Name
	}
	var b strings.Builder
	writeTerm(&b, t, argumentPriority)
	return b.String()
}

// String writes c on one line, with its full stop.
func (c Clause) String() string {
	var b strings.Builder
	if len(c.Head) == 0 {
		b.WriteString("false")
	}
	writeLiterals(&b, c.Head, " ; ")
	if len(c.Body) > 0 {
		b.WriteString(" :- ")
		writeLiterals(&b, c.Body, ", ")
	}
	b.WriteByte('.')
	return b.String()
}

// Format writes the clauses one to a line.
func Format(clauses []Clause) string {
	var b strings.Builder
	for _, c := range clauses {
		b.WriteString(c.String())
		b.WriteByte('\n')
	}
	return b.String()
}

// FormatFacts writes the atoms as facts, one to a line.
func FormatFacts(atoms []Term) string {
	facts := make([]Clause, len(atoms))
	for i := range atoms {
		facts[i].Head = atoms[i : i+1]
	}
	return Format(facts)
}

// PredicateNames writes each predicate as ParsePredicate reads it.
func PredicateNames(predicates []Predicate) []string {
	var names []string
	for _, p := range predicates {
		names = append(names, p.String())
	}
	return names
}

func writeLiterals(b *strings.Builder, literals []Term, separator string) {
	for i, literal := range literals {
		if i > 0 {
			b.WriteString(separator)
		}
		writeOperand(b, literal, argumentPriority)
	}
}

func writeTerm(b *strings.Builder, t Term, limit int) {
	switch {
	case t.Kind == String:
		writeQuoted(b, t.Name, '"')
	case t.Kind != Symbol || t.Is(emptyList, 0):
		b.WriteString(t.Name)
	case t.Is(listCell, 2):
		writeList(b, t)
	case len(t.Args) == 2 && t.Name != "|" && standardInfix(t.Name).priority > 0:
		writeInfix(b, t, limit)
	default:
		if isPlainName(t.Name) || len(t.Args) > 0 && t.Name == `\+` {
			b.WriteString(t.Name)
		} else {
			writeQuoted(b, t.Name, '\'')
		}
		if len(t.Args) > 0 {
			b.WriteByte('(')
			writeArguments(b, t.Args)
			b.WriteByte(')')
		}
	}
}

func writeArguments(b *strings.Builder, args []Term) {
	for i, arg := range args {
		if i > 0 {
			b.WriteByte(',')
		}
		writeTerm(b, arg, argumentPriority)
	}
}

func writeList(b *strings.Builder, list Term) {
	members, tail := list.elements()
	b.WriteByte('[')
	writeArguments(b, members)
	if !tail.Is(emptyList, 0) {
		b.WriteByte('|')
		writeTerm(b, tail, argumentPriority)
	}
	b.WriteByte(']')
}

// writeInfix puts spaces round the operator, so that it cannot run into a sign or another operator.
func writeInfix(b *strings.Builder, t Term, limit int) {
	op := standardInfix(t.Name)
	if op.priority > limit {
		b.WriteByte('(')
		defer b.WriteByte(')')
	}
	writeOperand(b, t.Args[0], op.left)
	if t.Name != "," {
		b.WriteByte(' ')
	}
	b.WriteString(t.Name)
	b.WriteByte(' ')
	writeOperand(b, t.Args[1], op.right)
}

// writeOperand brackets a constant that is also an operator.
func writeOperand(b *strings.Builder, t Term, limit int) {
	if t.Kind == Symbol && len(t.Args) == 0 && standardInfix(t.Name).priority+standardPrefix(t.Name).priority > 0 {
		b.WriteByte('(')
		defer b.WriteByte(')')
	}
	writeTerm(b, t, limit)
}

// isPlainName reports whether every Prolog reads the name without quotes.
func isPlainName(name string) bool {
	for i := range len(name) {
		if !isWordChar(name[i]) {
			return false
		}
	}
	return name != "" && isLower(name[0])
}

func writeQuoted(b *strings.Builder, text string, quote rune) {
	b.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case !unicode.IsPrint(r):
			fmt.Fprintf(b, `\x%x\`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteRune(quote)
}
