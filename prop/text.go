package prop

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// parsed is the part of a query that its text determines.
type parsed struct {
	formula      Formula
	rules        []Formula
	antimonotone []bool
	language     Language
	alphabet     []string
}

func (q *Query) snapshot() *parsed {
	s := &parsed{formula: q.Formula, rules: q.RuleFormulas(), language: q.Language, alphabet: slices.Clone(q.Alphabet)}
	for _, p := range q.Predicates {
		s.antimonotone = append(s.antimonotone, p.Antimonotone)
	}
	return s
}

// Text returns a file in the query language that means q, with the predicates in the same order.
// It is the text that was parsed, with the values of its parameters written in, as long as that still stands
// for the query. Any other text has no marks.
func (q *Query) Text() string {
	if q.parsed != nil && reflect.DeepEqual(q.parsed, q.snapshot()) {
		return q.text
	}
	var out strings.Builder
	out.WriteString(q.orderedPreamble())
	lets, formulas := q.Print(append(q.RuleFormulas(), q.Formula)...)
	for _, let := range lets {
		fmt.Fprintf(&out, "let %s = %s\n", let.Name, let.Formula)
	}
	for _, rule := range formulas[:len(q.Rules)] {
		fmt.Fprintf(&out, "rule %s\n", rule)
	}
	fmt.Fprintf(&out, "query %s\n", formulas[len(q.Rules)])
	return out.String()
}

// PreambleIn is Preamble for a file that is to mention the predicates in this order, which lists the index of each once.
func (q *Query) PreambleIn(order []int) string {
	reordered := *q
	reordered.Predicates = make([]Predicate, len(order))
	for i, v := range order {
		reordered.Predicates[i] = q.Predicates[v]
	}
	return reordered.orderedPreamble()
}

func (q *Query) orderedPreamble() string {
	if q.preambleKeepsOrder() {
		return q.Preamble()
	}
	// Predicates are numbered as they are first mentioned. This mentions each, and means nothing.
	var out strings.Builder
	fmt.Fprintf(&out, "let %s0 = false", q.unusedPrefix())
	for _, p := range q.Predicates {
		if p.Call != nil {
			p.Name = p.Call.Text
		}
		out.WriteString(" & " + p.Name)
	}
	return out.String() + " # numbers the predicates\n" + q.Preamble()
}

// preambleKeepsOrder reports whether Preamble is sure to mention all predicates, in their order.
func (q *Query) preambleKeepsOrder() bool {
	for i, p := range q.Predicates {
		if p.Call != nil || i > 0 && q.Predicates[i-1].Antimonotone && !p.Antimonotone {
			return false
		}
	}
	return true
}

// namesPerLine keeps a declaration of short names within the width of an editor.
const namesPerLine = 20

// Preamble returns statements that declare the parameters, the language, the alphabet, the bare names and the names of calls.
func (q *Query) Preamble() string {
	var out strings.Builder
	if len(q.Parameters) > 0 {
		fmt.Fprintf(&out, "param %s\n", q.Parameters)
	}
	if q.Language != AnyLanguage {
		fmt.Fprintf(&out, "language %s\n", q.Language)
	}
	if q.Alphabet != nil {
		fmt.Fprintf(&out, "alphabet %s\n", Pattern{Text: strings.Join(q.Alphabet, ""), Items: q.Alphabet}.Format(q.Language))
	}
	var monotone, antimonotone []string
	for _, p := range q.Predicates {
		switch {
		case p.Call == nil && p.Antimonotone:
			antimonotone = append(antimonotone, p.Name)
		case p.Call == nil:
			monotone = append(monotone, p.Name)
		case p.Name != p.Call.Text:
			fmt.Fprintf(&out, "let %s = %s\n", p.Name, p.Call.Text)
		}
	}
	for names := range slices.Chunk(monotone, namesPerLine) {
		fmt.Fprintf(&out, "monotone %s\n", strings.Join(names, ", "))
	}
	for names := range slices.Chunk(antimonotone, namesPerLine) {
		fmt.Fprintf(&out, "antimonotone %s\n", strings.Join(names, ", "))
	}
	return out.String()
}
