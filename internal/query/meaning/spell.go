package meaning

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/prop"
)

// FreshLetter returns a letter that no constant of the query has.
func FreshLetter(q *prop.Query) string {
	used := map[rune]bool{}
	for _, p := range q.Predicates {
		if p.Call != nil {
			for _, letter := range p.Call.Constant.Text {
				used[letter] = true
			}
		}
	}
	fresh := 'x'
	for used[fresh] || !unicode.IsLetter(fresh) && fresh < unicode.MaxRune {
		fresh++
	}
	return string(fresh)
}

// Spell gives names, which the query does not use, to the Others of a string, an itemset or a concept.
func Spell(q *prop.Query, p prop.Pattern) prop.Pattern {
	switch q.Language {
	case prop.Strings:
		p.Text, p.Others = p.Text+strings.Repeat(FreshLetter(q), int(p.Others)), 0
	case prop.Itemsets, prop.Concepts:
		for i := 1; p.Others > 0; i++ {
			item := "other" + strconv.Itoa(i)
			if !slices.ContainsFunc(q.Predicates, func(p prop.Predicate) bool { return p.Call != nil && mentions(p.Call, item) }) {
				p.Items, p.Others = slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(p.Items), item)))), p.Others-1
			}
		}
	}
	return p
}

// mentions reports whether a word is part of any name in the arguments of a call.
func mentions(c *prop.Call, word string) bool {
	names := slices.Concat(c.Constant.Items, c.Constant.Negated, c.Arguments, []string{c.Data, c.Item})
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, word) })
}
