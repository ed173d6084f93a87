package prolog

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// form is a way to write a text as a term.
type form func(string) term

func asAtom(s string) term   { return newAtom(s) }
func asString(s string) term { return text(s) }

func asCodes(s string) term {
	var codes []term
	for _, r := range s {
		codes = append(codes, integer(r))
	}
	return listOf(codes)
}

func asChars(s string) term {
	var chars []term
	for _, r := range s {
		chars = append(chars, newAtom(string(r)))
	}
	return listOf(chars)
}

func asNumberOrAtom(s string) term {
	n := parseNumber(s)
	if n == nil {
		return newAtom(s)
	}
	return n
}

// numeral keeps from the reader what it would skip or join: layout, brackets and comments.
var numeral = regexp.MustCompile(`^(\+?|-)(0'.+|[0-9][0-9A-Za-z_.'+-]*)$`)

// parseNumber returns nil for a text that is no number.
func parseNumber(s string) term {
	if !numeral.MatchString(s) {
		return nil
	}
	t, err := syntax.ParseTerm(strings.TrimPrefix(s, "+"))
	if err != nil || !t.IsNumber() {
		return nil
	}
	return importConstant(&t)
}

func parseNumber2(m *Machine, args []term) bool {
	s, ok := m.anyText(args[0])
	n := parseNumber(s)
	return ok && n != nil && m.unify(args[1], n)
}

// atomicText returns the text of a constant, and raises an error for any other term.
// It pays for turning the text into a list, which is the most that is done with one.
func (m *Machine) atomicText(t term) (s string, ok bool) {
	if !isAtomic(t) {
		return "", m.typeError("atomic", t)
	}
	s = exportLeaf(t).Name
	return s, m.spend(2 * stepsPerCell * len(s))
}

// anyText is atomicText that also takes a list of codes or characters.
func (m *Machine) anyText(t term) (s string, ok bool) {
	if isAtomic(t) && !isA[emptyList](t) {
		return m.atomicText(t)
	}
	members, ok := m.members(t)
	var b strings.Builder
	for _, member := range members {
		r, isCharacter := characterOf(member)
		if !isCharacter {
			return "", m.typeError("character_code", member)
		}
		b.WriteRune(r)
	}
	return b.String(), ok
}

func characterOf(t term) (r rune, ok bool) {
	switch t := t.(type) {
	case integer:
		return rune(t), t >= 0 && t <= utf8.MaxRune
	case *atom:
		first, size := utf8.DecodeRuneInString(t.name)
		return first, size > 0 && size == len(t.name)
	}
	return 0, false
}

// conversion relates two forms of one text. If both are given, their forms do not matter.
func conversion(left, right form) builtin {
	return func(m *Machine, args []term) bool {
		if isA[*variable](args[0]) {
			s, ok := m.anyText(args[1])
			return ok && m.unify(args[0], left(s))
		}
		s, ok := m.anyText(args[0])
		if ok && isAtomic(args[1]) && !isA[emptyList](args[1]) {
			return s == exportLeaf(args[1]).Name
		}
		return ok && m.unify(args[1], right(s))
	}
}

// spelling is a conversion between a constant and a list or a string, and nothing else.
func spelling(left, right form) builtin {
	convert := conversion(left, right)
	return func(m *Machine, args []term) bool {
		switch {
		case isA[*compound](args[0]):
			return m.typeError("atom", args[0])
		case isA[emptyList](args[0]):
			args[0] = newAtom("[]")
		case !isA[*variable](args[0]) && (isA[*atom](args[1]) || rankOf(args[1]) == numberRank):
			return m.typeError("list", args[1])
		}
		return convert(m, args)
	}
}

func upperCase(result form) builtin { return recased(result, strings.ToUpper) }
func lowerCase(result form) builtin { return recased(result, strings.ToLower) }

func recased(result form, change func(string) string) builtin {
	return func(m *Machine, args []term) bool {
		s, ok := m.atomicText(args[0])
		return ok && m.unify(args[1], result(change(s)))
	}
}

func textLength(m *Machine, args []term) bool {
	s, ok := m.atomicText(args[0])
	if isA[emptyList](args[0]) {
		s = ""
	}
	if ok && !isA[*variable](args[1]) {
		_, ok = m.natural(args[1])
	}
	return ok && m.unify(args[1], integer(utf8.RuneCountInString(s)))
}

func charCode(m *Machine, args []term) bool {
	if isA[*variable](args[0]) {
		r, ok := characterOf(args[1])
		if !ok || !isA[integer](args[1]) {
			return m.typeError("integer", args[1])
		}
		return m.unify(args[0], newAtom(string(r)))
	}
	r, ok := characterOf(args[0])
	if !ok || !isA[*atom](args[0]) {
		return m.typeError("character", args[0])
	}
	return m.unify(args[1], integer(r))
}

// substring is '$substring'(+Text, +Before, +Length, -String), for a range within the text.
func substring(m *Machine, args []term) bool {
	runes := []rune(exportLeaf(args[0]).Name)
	before, length := args[1].(integer), args[2].(integer)
	return m.spend(len(runes)) && m.unify(args[3], text(runes[before:before+length]))
}

// join is '$join'(+Parts, +Separator, -Atom).
func join(m *Machine, args []term) bool {
	members, ok := m.members(args[0])
	parts := make([]string, len(members))
	separator := exportLeaf(args[1]).Name
	for i := 0; ok && i < len(parts); i++ {
		parts[i], ok = m.atomicText(members[i])
	}
	return ok && m.spend(len(parts)*len(separator)) && m.unify(args[2], newAtom(strings.Join(parts, separator)))
}

// split is '$split'(+Text, +Separator, -Atoms).
func split(m *Machine, args []term) bool {
	s, ok := m.atomicText(args[0])
	var parts []term
	for part := range strings.SplitSeq(s, exportLeaf(args[1]).Name) {
		parts = append(parts, newAtom(part))
	}
	return ok && m.unify(args[2], listOf(parts))
}

func splitString(m *Machine, args []term) bool {
	var texts [3]string
	for i := range texts {
		s, ok := m.anyText(args[i])
		if !ok {
			return false
		}
		texts[i] = s
	}
	separators, pad := texts[1], texts[2]
	var parts []term
	for rest := strings.Trim(texts[0], pad); ; {
		end := strings.IndexAny(rest, separators)
		if end < 0 {
			return m.unify(args[3], listOf(append(parts, text(strings.Trim(rest, pad)))))
		}
		separator, size := utf8.DecodeRuneInString(rest[end:])
		parts, rest = append(parts, text(strings.Trim(rest[:end], pad))), rest[end+size:]
		// A run of separators that are padding too acts as one.
		if strings.ContainsRune(pad, separator) {
			rest = strings.TrimLeft(rest, pad)
		}
	}
}
