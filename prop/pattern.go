package prop

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pattern is a concrete pattern: a string, an itemset, a conjunctive concept or a clustering.
// Only the fields of its language are set. The zero value is the empty string, itemset or concept.
type Pattern struct {
	Text string `json:"text,omitempty"`
	// Items is an itemset, or the positive literals of a concept, and Negated the negative ones. Both are sorted.
	Items   []string `json:"items,omitempty"`
	Negated []string `json:"negated,omitempty"`
	// Nothing is the concept that covers nothing. It is more specific, and longer, than every other.
	Nothing bool `json:"nothing,omitempty"`
	// Clusters partitions the objects that a query names.
	Clusters [][]string `json:"clusters,omitempty"`
	// Diameter is the largest distance within a cluster. Nil means 0.
	Diameter *big.Rat `json:"diameter,omitempty"`
	// Others counts further items, final letters or clusters, of a kind that the query does not name.
	Others int64 `json:"others,omitempty"`
}

// Length returns the number of letters, items or literals.
func (p Pattern) Length() int64 {
	if p.Nothing {
		return maxCount + 1
	}
	return int64(utf8.RuneCountInString(p.Text)+len(p.Items)+len(p.Negated)) + p.Others
}

// MoreGeneral reports whether p ⪰ other: whether p is a substring or a subset of it.
func (p Pattern) MoreGeneral(other Pattern) bool {
	return other.Nothing || !p.Nothing && p.Others == 0 &&
		strings.Contains(other.Text, p.Text) && subset(p.Items, other.Items) && subset(p.Negated, other.Negated)
}

// Disjoint reports whether no example satisfies both concepts.
func (p Pattern) Disjoint(other Pattern) bool {
	return p.Nothing || other.Nothing || intersect(p.Items, other.Negated) || intersect(p.Negated, other.Items)
}

// Exhausts reports whether every example satisfies one of the two concepts.
func (p Pattern) Exhausts(other Pattern) bool {
	return p.Length() == 0 || other.Length() == 0 || p.Length() == 1 && other.Length() == 1 && p.Disjoint(other)
}

// Symbols returns the letters or items that the pattern names.
func (p Pattern) Symbols() []string {
	return slices.Concat(strings.Split(p.Text, ""), p.Items, p.Negated)
}

func contains(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

func subset(a, b []string) bool {
	return len(a) <= len(b) && !slices.ContainsFunc(a, func(item string) bool { return !contains(b, item) })
}

func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return contains(b, item) })
}

// Format writes a string, itemset or concept as the query language does, and a clustering as a
// list of sets. It leaves out Others.
func (p Pattern) Format(language Language) string {
	switch {
	case language == Strings:
		return strconv.Quote(p.Text)
	case language == Clusterings:
		sets := make([]string, len(p.Clusters))
		for i, cluster := range p.Clusters {
			sets[i] = Pattern{Items: cluster}.Format(Itemsets)
		}
		return "{" + strings.Join(sets, ", ") + "}"
	case p.Nothing:
		return "false"
	}
	var members []string
	for _, item := range p.Items {
		members = append(members, FormatItem(item))
	}
	for _, item := range p.Negated {
		members = append(members, "!"+FormatItem(item))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// FormatItem writes the name of an item, an object or a data set, in quotes if it needs them.
func FormatItem(item string) string {
	if item == "" || strings.ContainsFunc(item, func(r rune) bool { return !isNameRune(r) }) {
		return strconv.Quote(item)
	}
	return item
}

// FreshLetter returns a letter that no constant of the query has.
func (q *Query) FreshLetter() string {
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
func (q *Query) Spell(p Pattern) Pattern {
	switch q.Language {
	case Strings:
		p.Text, p.Others = p.Text+strings.Repeat(q.FreshLetter(), int(p.Others)), 0
	case Itemsets, Concepts:
		for i := 1; p.Others > 0; i++ {
			item := "other" + strconv.Itoa(i)
			if !slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Call != nil && strings.Contains(p.Call.key, item) }) {
				p.Items, p.Others = sortedSet(append(slices.Clone(p.Items), item)), p.Others-1
			}
		}
	}
	return p
}
