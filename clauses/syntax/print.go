package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// String writes t as Prolog that reads back as t, as an argument or on its own.
func (t Term) String() string {
	if len(t.Args) == 0 && (t.IsNumber() || t.Kind == Symbol && isPlainName(t.Name)) {
		return t.Name
	}
	var b strings.Builder
	write(&b, piece{term: &Definite(t).withReadableVariables().Head[0], limit: argumentPriority})
	return b.String()
}

// String writes c on one line, with its full stop.
func (c Clause) String() string {
	var b strings.Builder
	c = c.withReadableVariables()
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

// MarshalText is String, which makes a term a string in JSON.
func (t Term) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// MarshalText is String, which makes a clause a string in JSON.
func (c Clause) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func writeLiterals(b *strings.Builder, literals []Term, separator string) {
	for i := range literals {
		if i > 0 {
			b.WriteString(separator)
		}
		write(b, piece{term: &literals[i], limit: argumentPriority, isOperand: true})
	}
}

// piece is a term that is still to be written where the priority is at most limit, or else plain text.
type piece struct {
	text      string
	term      *Term
	limit     int
	isOperand bool
	isTail    bool // of a list whose first members have been written
}

// write keeps its own stack of pieces, the next one last, because a term may be a million levels deep.
func write(b *strings.Builder, first piece) {
	var room [2 * shallow]piece
	for pending := append(room[:0], first); len(pending) > 0; {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch t := p.term; {
		case t == nil:
			b.WriteString(p.text)
		case t.Is(listCell, 2):
			opening := byte('[')
			if p.isTail {
				opening = ','
			}
			b.WriteByte(opening)
			pending = append(pending, piece{term: &t.Args[1], isTail: true}, piece{term: &t.Args[0], limit: argumentPriority})
		case p.isTail && t.Kind == EmptyList:
			b.WriteByte(']')
		case p.isTail:
			b.WriteByte('|')
			pending = append(pending, piece{text: "]"}, piece{term: t, limit: argumentPriority})
		case t.Kind == String:
			writeQuoted(b, t.Name, '"')
		case t.Kind != Symbol:
			b.WriteString(t.Name)
		case len(t.Args) == 0 && p.isOperand && standardInfix(t.Name).priority+standardPrefix(t.Name).priority > 0:
			b.WriteByte('(')
			pending = append(pending, piece{text: ")"}, piece{term: t})
		case len(t.Args) == 2 && isPortableInfix(t.Name):
			pending = appendInfix(pending, t, p.limit)
		default:
			if isPlainName(t.Name) || len(t.Args) > 0 && t.Name == `\+` {
				b.WriteString(t.Name)
			} else {
				writeQuoted(b, t.Name, '\'')
			}
			if len(t.Args) > 0 {
				b.WriteByte('(')
				pending = appendArguments(append(pending, piece{text: ")"}), t.Args)
			}
		}
	}
}

func appendArguments(pending []piece, args []Term) []piece {
	for i := len(args) - 1; i > 0; i-- {
		pending = append(pending, piece{term: &args[i], limit: argumentPriority}, piece{text: ","})
	}
	return append(pending, piece{term: &args[0], limit: argumentPriority})
}

// appendInfix puts spaces round the operator, so that it cannot run into a sign or another operator.
func appendInfix(pending []piece, t *Term, limit int) []piece {
	op, opening, before, closing := standardInfix(t.Name), "", " ", ""
	if op.priority > limit {
		opening, closing = "(", ")"
	}
	if t.Name == "," {
		before = ""
	}
	return append(pending, piece{text: closing}, piece{term: &t.Args[1], limit: op.right, isOperand: true}, piece{text: before + t.Name + " "},
		piece{term: &t.Args[0], limit: op.left, isOperand: true}, piece{text: opening})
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
