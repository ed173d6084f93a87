package prop

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Pattern is a concrete pattern: a string, an itemset, a conjunctive concept or a clustering.
// Only the fields of its language are set. The zero value is the empty string, itemset or concept.
type Pattern struct {
	Text string `json:"text,omitempty"`
	// Words makes the words of Text, which one blank separates, its letters. Only mining has such patterns.
	Words bool `json:"-"`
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

// Itemset returns the pattern with some items.
func Itemset(items ...string) Pattern { return Pattern{Items: sortedSet(items)} }

// Length returns the number of letters, items or literals.
func (p Pattern) Length() int64 {
	if p.Nothing {
		return maxCount + 1
	}
	if p.Words {
		return int64(strings.Count(p.Text, " ") + min(len(p.Text), 1))
	}
	return int64(utf8.RuneCountInString(p.Text)+len(p.Items)+len(p.Negated)) + p.Others
}

// Symbols returns the letters or items that the pattern names.
func (p Pattern) Symbols() []string {
	if p.Words {
		return strings.Fields(p.Text)
	}
	return slices.Concat(strings.Split(p.Text, ""), p.Items, p.Negated)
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
