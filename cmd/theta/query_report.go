package main

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// scopeReport says over which patterns an answer holds.
type scopeReport struct {
	Scope theta.Scope `json:"scope"`
	// Incomplete says why some inadmissible patterns may have counted.
	Incomplete string `json:"incomplete,omitempty"`

	query *prop.Query
}

func newScopeReport(r theta.Result) scopeReport { return scopeReport{r.Scope, r.Doubt, r.Chain.Query} }

// onAnyData reports whether a dimension is that of Theorem 1.4.10, and so bounds the one on data.
func (s scopeReport) onAnyData() bool { return s.query.HasCalls() }

func (s scopeReport) writeScope(w *bufio.Writer) {
	switch {
	case s.Scope == proofs.Structural:
		fmt.Fprintln(w, "scope: structural (all patterns)")
	case s.query.Language == prop.AnyLanguage:
		fmt.Fprintln(w, "scope: admissible (the patterns that the rules admit)")
	default:
		fmt.Fprintf(w, "scope: admissible (the patterns that the rules admit, for %s)\n", s.query.Language)
	}
	if s.Incomplete != "" {
		fmt.Fprintf(w, "the rules may be incomplete: %s\n", s.Incomplete)
	}
}

// chainReport is an alternating chain. A very large one is given by its steps.
type chainReport struct {
	Chain [][]string `json:"chain"`
	Steps [][]string `json:"steps,omitempty"`

	chain theta.Chain
}

func newChainReport(chain theta.Chain, json bool) chainReport {
	const mostNames = 1_000_000
	r := chainReport{chain: chain}
	if json {
		if r.Chain = chain.Names(mostNames); r.Chain == nil {
			r.Steps = chain.StepNames()
		}
	}
	return r
}

func (r chainReport) writeChain(w *bufio.Writer) {
	const mostPatterns = 25
	steps, q := r.chain.Steps(), r.chain.Query
	if len(steps) == 0 {
		return
	}
	fmt.Fprintln(w, "alternating chain, from specific to general:")
	short := len(q.Predicates) <= 12 && !q.HasCalls()
	for i, step := range steps[:min(len(steps), mostPatterns)] {
		shown := setText(q, r.chain.Pattern(i))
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
	const most = 40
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
