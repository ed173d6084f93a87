package main

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
)

type lgriReport struct {
	Status         lgri.Status         `json:"status"`
	Clause         *string             `json:"clause"`
	Witnesses      []string            `json:"witnesses,omitempty"`
	Scope          string              `json:"scope"`
	Coverage       *lgri.Coverage      `json:"coverage,omitempty"`
	Pruned         *string             `json:"pruned,omitempty"`
	PrunedCoverage *lgri.Coverage      `json:"pruned_coverage,omitempty"`
	Message        string              `json:"message,omitempty"`
	Restrictions   []restrictionReport `json:"restrictions"`
	Notices        []string            `json:"notices,omitempty"`

	result *lgri.Result
}

type restrictionReport struct {
	Name   string  `json:"name"`
	Source string  `json:"source"`
	Holds  *bool   `json:"holds"`
	Clause *string `json:"clause,omitempty"`
	At     string  `json:"at,omitempty"`
	Reason string  `json:"reason,omitempty"`
}

func optionalText(c *syntax.Clause) *string {
	if c == nil {
		return nil
	}
	text := c.String()
	return &text
}

func newLGRIReport(result *lgri.Result, examples int, notices []string, stop error) lgriReport {
	r := lgriReport{
		Status: result.Status, Clause: optionalText(result.Clause), Witnesses: clauseTexts(result.Witnesses), Scope: result.Scope,
		Coverage: result.Coverage, Pruned: optionalText(result.Pruned), PrunedCoverage: result.PrunedCoverage, Notices: notices, result: result,
	}
	if result.Status == lgri.Unknown {
		r.Message = fmt.Sprintf("%v, with %d of %d examples merged. To get further, %s", stop, result.Merged, examples, result.Advice)
	}
	for _, restriction := range result.Restrictions {
		entry := restrictionReport{restriction.Name, restriction.Source, restriction.Holds.Bool(), optionalText(restriction.Clause), "", restriction.Reason}
		if restriction.Clause != nil {
			entry.At = restriction.Clause.At.String()
		}
		r.Restrictions = append(r.Restrictions, entry)
	}
	return r
}

// comment writes one line of a Prolog comment, whatever the text holds.
func comment(w *bufio.Writer, format string, args ...any) {
	fmt.Fprintln(w, "%", strings.NewReplacer("\n", " ", "\r", " ").Replace(fmt.Sprintf(format, args...)))
}

func (r lgriReport) text(w *bufio.Writer) {
	switch r.Status {
	case lgri.Least:
		comment(w, "least: the least generalization is")
	case lgri.None:
		comment(w, "none: there is no least generalization; one generalization is")
	case lgri.Trivial:
		comment(w, "trivial: the background already implies every example")
	case lgri.Unknown:
		comment(w, "unknown: this generalization may not be the least")
	}
	if c := r.result.Clause; c != nil {
		writeClause(w, *c)
		if !c.IsGenerative() {
			comment(w, "warning: the clause is not generative: a variable of its head is not in its body")
		}
	}
	for _, witness := range r.Witnesses {
		comment(w, "witness: %s", witness)
	}
	if r.Message != "" {
		comment(w, "%s", r.Message)
	}
	comment(w, "scope: %s", r.Scope)
	writeCoverage(w, r.Coverage)
	if r.result.Pruned != nil {
		comment(w, "pruned:")
		writeClause(w, *r.result.Pruned)
		writeCoverage(w, r.PrunedCoverage)
	}
	r.writeRestrictions(w)
}

func writeCoverage(w *bufio.Writer, c *lgri.Coverage) {
	if c != nil {
		comment(w, "%s", describeCoverage(*c))
	}
}

func describeCoverage(c lgri.Coverage) string {
	return fmt.Sprintf("covers %d of %d positive and %d of %d negative examples", c.Positive, c.Positives, c.Negative, c.Negatives)
}

func (r lgriReport) writeRestrictions(w *bufio.Writer) {
	others := slices.DeleteFunc(slices.Clone(r.result.Restrictions), func(x lgri.Restriction) bool { return x.Holds == clauses.Yes })
	comment(w, "restrictions: %d of the paper's %d hold", len(r.Restrictions)-len(others), len(r.Restrictions))
	for _, x := range others {
		if x.Holds == clauses.No {
			comment(w, "  %q (%s) fails at %s: %.120s", x.Name, x.Source, x.Clause.At, x.Reason)
		} else {
			comment(w, "  %q (%s) was not checked in full", x.Name, x.Source)
		}
	}
}

type saturateReport struct {
	clausesReport
	Scope string `json:"scope"`
}

func (r saturateReport) text(w *bufio.Writer) {
	r.clausesReport.text(w)
	comment(w, "scope: %s", r.Scope)
}
