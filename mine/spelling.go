package mine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/source"
	"github.com/thetakit/thetakit/prop"
)

// normalCell is the spelling of a cell, and of a word that is compared with cells.
func normalCell(text string) string { return strings.TrimSpace(source.Normal(text)) }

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

// upperQuery returns the query with its strings and its alphabet in upper case.
// The predicates keep their names, so formulas are printed as they were written.
func upperQuery(q *prop.Query) *prop.Query {
	upper := q.Clone()
	for i, p := range upper.Predicates {
		if p.Call != nil {
			call := *p.Call
			call.Constant.Text = strings.ToUpper(call.Constant.Text)
			upper.Predicates[i].Call = &call
		}
	}
	upper.Alphabet = spellAll(q.Alphabet, strings.ToUpper)
	slices.Sort(upper.Alphabet)
	upper.Alphabet = slices.Compact(upper.Alphabet)
	return upper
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
