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
// Nested patterns stay nested.
func Spell(q *prop.Query, p prop.Pattern) prop.Pattern {
	switch {
	case p.Others == 0:
	case q.Language == prop.Strings:
		p.Text, p.Others = p.Text+strings.Repeat(FreshLetter(q), int(p.Others)), 0
	case q.Language != prop.Clusterings:
		p.Items, p.Others = prop.Itemset(append(FreshItems(q, int(p.Others)), p.Items...)...).Items, 0
	}
	return p
}

// FreshItems returns the first n of the names other1, other2, … that are part of no name in the query.
func FreshItems(q *prop.Query, n int) (items []string) {
	const stem = "other"
	alike := slices.Clone(q.Alphabet)
	for _, p := range q.Predicates {
		if c := p.Call; c != nil {
			alike = append(append(append(append(alike, c.Constant.Items...), c.Constant.Negated...), c.Arguments...), c.Data, c.Item)
		}
	}
	alike = slices.DeleteFunc(alike, func(name string) bool { return !strings.Contains(name, stem) })
	for i := 1; len(items) < n; i++ {
		item := stem + strconv.Itoa(i)
		if !slices.ContainsFunc(alike, func(name string) bool { return strings.Contains(name, item) }) {
			items = append(items, item)
		}
	}
	return items
}
