package main

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// writeScope says over which patterns of q an answer holds.
func writeScope(w *bufio.Writer, q *prop.Query, scope job.Scope, doubt string) {
	switch {
	case scope == proofs.Structural:
		fmt.Fprintln(w, "scope: structural (all patterns)")
	case scope == job.Scope("concrete") && q.Language == prop.AnyLanguage:
		fmt.Fprintln(w, "scope: concrete (real patterns, on any data)")
	case scope == job.Scope("concrete"):
		fmt.Fprintf(w, "scope: concrete (real %s, on any data)\n", q.Language)
	case q.Language == prop.AnyLanguage:
		fmt.Fprintln(w, "scope: admissible (the patterns that the rules admit)")
	default:
		fmt.Fprintf(w, "scope: admissible (the patterns that the rules admit, for %s)\n", q.Language)
	}
	if doubt != "" {
		fmt.Fprintf(w, "the rules may be incomplete: %s\n", doubt)
	}
}

func writeResultScope(w *bufio.Writer, r *theta.Result) {
	writeScope(w, r.Chain.Query, r.Scope, r.Doubt)
}

func writeChain(w *bufio.Writer, chain theta.Chain) {
	const (
		mostPatterns = 25 // about a screen
		// Up to so many bare names, a whole pattern fits a line. Otherwise a line has only what changes.
		fewPredicates = 12
	)
	steps, q := chain.Steps(), chain.Query
	if len(steps) == 0 {
		return
	}
	fmt.Fprintln(w, "alternating chain, from specific to general:")
	short := len(q.Predicates) <= fewPredicates && !q.HasCalls()
	for i, step := range steps[:min(len(steps), mostPatterns)] {
		shown := setText(q, chain.Pattern(i))
		if i > 0 && !short {
			shown = "then " + listText(step, func(v int) string {
				if q.Predicates[v].Antimonotone {
					return "-" + displayName(q, v)
				}
				return "+" + displayName(q, v)
			})
		}
		fmt.Fprintf(w, "  %-4s %s\n", []string{"in", "out"}[i%2], shown)
	}
	if len(steps) > mostPatterns {
		fmt.Fprintf(w, "  ... %d more patterns; --json has them all\n", len(steps)-mostPatterns)
	}
}

// displayName prefers the label from a DIMACS comment, less anything that would command a terminal.
func displayName(q *prop.Query, v int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cmp.Or(q.Predicates[v].Label, q.Predicates[v].Name))
}

// setText lists the predicates that hold in a pattern.
func setText(q *prop.Query, pattern []bool) string {
	var holding []int
	for v, holds := range pattern {
		if holds {
			holding = append(holding, v)
		}
	}
	return "{" + listText(holding, func(v int) string { return displayName(q, v) }) + "}"
}

func listText(predicates []int, name func(v int) string) string {
	const most = 40 // a few lines of a terminal
	var names []string
	for _, v := range predicates[:min(len(predicates), most)] {
		names = append(names, name(v))
	}
	if len(predicates) > most {
		names = append(names, fmt.Sprintf("... %d more in --json", len(predicates)-most))
	}
	return strings.Join(names, ", ")
}

// rangeText writes bounds on a dimension.
func rangeText(lower, upper int) string {
	if lower == upper {
		return fmt.Sprint(lower)
	}
	return fmt.Sprintf("between %d and %d", lower, upper)
}

// patternText writes a concrete pattern.
func patternText(q *prop.Query, p prop.Pattern) string {
	if q.Language == prop.AnyLanguage {
		return fmt.Sprint("any pattern of length ", p.Length())
	}
	const mostSpelledOut = 40 // more would not fit a line
	if p.Others <= mostSpelledOut {
		p = meaning.Spell(q, p)
	}
	parts := []string{p.Format(q.Language)}
	if p.Others > 0 {
		parts = append(parts, fmt.Sprintf("and %d more that the query does not name", p.Others))
	}
	if p.Diameter != nil {
		parts = append(parts, "with a largest distance of "+p.Diameter.RatString()+" within a cluster")
	}
	return strings.Join(parts, ", ")
}
