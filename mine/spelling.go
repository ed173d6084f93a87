package mine

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/prop"
)

// normalCell is the spelling of a cell, and of a word that is compared with cells.
func normalCell(text string) string { return strings.TrimSpace(input.Normal(text)) }

// spellAll returns a new list with each text respelled. A nil list stays nil.
func spellAll(texts []string, spell func(string) string) []string {
	spelled := slices.Clone(texts)
	for i, text := range texts {
		spelled[i] = spell(text)
	}
	return spelled
}

func hasCaseless(data []*DataSet) bool {
	return slices.ContainsFunc(data, func(d *DataSet) bool { return d.caseless })
}

// spelling returns what puts a string or an item into the form that the data has.
func spelling(data []*DataSet) func(string) string {
	if hasWords(data) {
		return spellWords
	}
	if hasCaseless(data) {
		return func(text string) string { return strings.ToUpper(input.Normal(text)) }
	}
	return input.Normal
}

// respell returns the query with its constants and its alphabet spelled as the data is.
// The predicates keep their names, so formulas are printed as they were written.
func respell(q *prop.Query, data []*DataSet) *prop.Query {
	spell, words := spelling(data), hasWords(data)
	spelled := *q
	spelled.Predicates = slices.Clone(q.Predicates)
	for i, p := range q.Predicates {
		if p.Call != nil {
			call := *p.Call
			call.Constant = respellPattern(call.Constant, spell)
			call.Constant.Words = words
			call.Item, call.Data = spell(call.Item), input.Normal(call.Data)
			spelled.Predicates[i].Call = &call
		}
	}
	spelled.Alphabet = sortedSet(spellAll(q.Alphabet, spell))
	return &spelled
}

func respellPattern(p prop.Pattern, spell func(string) string) prop.Pattern {
	p.Text, p.Items, p.Negated = spell(p.Text), sortedSet(spellAll(p.Items, spell)), sortedSet(spellAll(p.Negated, spell))
	return p
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

// withComposed adds to an alphabet of letters those of the others that it has in parts. An alphabet
// is a set, so a letter that was written with a separate accent is two letters in it.
func withComposed(alphabet, others []string) []string {
	whole := slices.Clone(alphabet)
	for _, letter := range others {
		parts := strings.Split(norm.NFD.String(letter), "")
		if !slices.ContainsFunc(parts, func(part string) bool { return !has(alphabet, part) }) {
			whole = append(whole, letter)
		}
	}
	return sortedSet(whole)
}

// upperData returns the data in upper case, with a warning for each data set that this changes.
// Left in lower case, a data set would share no pattern with a FASTA file beside it.
func upperData(data []*DataSet) (upper []*DataSet, warnings []string) {
	upper = slices.Clone(data)
	for i, d := range data {
		if d.caseless {
			continue
		}
		changed := *d
		changed.strings = spellAll(d.strings, strings.ToUpper)
		if !slices.Equal(changed.strings, d.strings) {
			upper[i] = &changed
			warnings = append(warnings, fmt.Sprintf("data set %s is read in upper case, like the FASTA data beside it", d.Name))
		}
	}
	return upper, warnings
}
