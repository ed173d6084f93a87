package main

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	case scope == proofs.Concrete && q.Language == prop.AnyLanguage:
		fmt.Fprintln(w, "scope: concrete (real patterns, on any data)")
	case scope == proofs.Concrete:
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

const (
	chainHeading      = "alternating chain, from specific to general:"
	mostChainPatterns = 25 // about a screen
)

// chainSide begins the line of pattern i of a chain.
func chainSide(i int) string { return []string{"  in   ", "  out  "}[i%2] }

// writeChainRest ends a chain of so many patterns.
func writeChainRest(w *bufio.Writer, patterns int) {
	if patterns > mostChainPatterns {
		fmt.Fprintf(w, "  ... %d more patterns; --json has them all\n", patterns-mostChainPatterns)
	}
}

func writeChain(w *bufio.Writer, chain theta.Chain) {
	// Up to so many bare names, a whole pattern fits a line. Otherwise a line has only what changes.
	const fewPredicates = 12
	steps, q := chain.Steps(), chain.Query
	if len(steps) == 0 {
		return
	}
	fmt.Fprintln(w, chainHeading)
	short := len(q.Predicates) <= fewPredicates && !q.HasCalls()
	for i, step := range steps[:min(len(steps), mostChainPatterns)] {
		shown := q.Label(chain.Pattern(i))
		if i > 0 && !short {
			shown = q.StepLabel(step)
		}
		fmt.Fprintln(w, chainSide(i)+shown)
	}
	writeChainRest(w, len(steps))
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

// writeInstance prints a concrete pattern with its frequencies.
func writeInstance(w *bufio.Writer, q *prop.Query, instance *prop.Instance) {
	fmt.Fprintln(w, "for example:", patternText(q, instance.Pattern))
	for _, name := range slices.Sorted(maps.Keys(instance.Data)) {
		counts := instance.Data[name]
		fmt.Fprintf(w, "  with frequency %d of %d in %s", counts.Frequency, counts.Rows, prop.FormatItem(name))
		if len(counts.Implied) > 0 {
			fmt.Fprint(w, ", always with ", prop.Pattern{Items: counts.Implied}.Format(prop.Itemsets))
		}
		fmt.Fprintln(w)
	}
	writeWeights(w, "  ", *instance)
}
