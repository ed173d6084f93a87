package prop

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// Label writes a pattern, which has a value for each predicate, as the set of the predicates that hold in it.
// Every text and picture has its labels from here, and ReadWanted reads them unless they are cut short.
func (q *Query) Label(pattern []bool) string {
	var holding []int
	for v, holds := range pattern {
		if holds {
			holding = append(holding, v)
		}
	}
	return "{" + ListPredicates(holding, q.DisplayName) + "}"
}

// StepLabel writes a step to a more general pattern, given the predicates that change.
func (q *Query) StepLabel(changed []int) string {
	return "then " + ListPredicates(changed, func(v int) string {
		if q.Predicates[v].Antimonotone {
			return "-" + q.DisplayName(v)
		}
		return "+" + q.DisplayName(v)
	})
}

// DisplayName names a predicate for people. It prefers the label from a DIMACS comment, less anything that would command a terminal.
func (q *Query) DisplayName(v int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cmp.Or(q.Predicates[v].Label, q.Predicates[v].Name))
}

// ListPredicates joins the names of some predicates, and cuts a long list short.
func ListPredicates(predicates []int, name func(v int) string) string {
	const most = 40 // a few lines of a terminal
	var names []string
	for _, v := range predicates[:min(len(predicates), most)] {
		names = append(names, name(v))
	}
	if len(predicates) > most {
		names = append(names, fmt.Sprintf("... %d more", len(predicates)-most))
	}
	return strings.Join(names, ", ")
}
