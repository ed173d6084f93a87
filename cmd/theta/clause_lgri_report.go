package main

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/lgri"
)

type lgriReport struct {
	*lgri.Result
	listRestrictions bool
}

func newLGRIReport(result *lgri.Result, listRestrictions bool) lgriReport {
	result.Message = withFlags(result.Message)
	for _, class := range result.Classes {
		class.Message = withFlags(class.Message)
	}
	for i, notice := range result.Notices {
		result.Notices[i] = withFlags(notice)
	}
	return lgriReport{result, listRestrictions}
}

// noteLateStop says, in the result and in the error, what is missing if a limit was reached only after the search had ended.
func noteLateStop(result *lgri.Result, options lgri.Options, stop error) error {
	var missing []string
	if options.Certify && result.Certificate == nil {
		missing = append(missing, "the certificate")
	}
	if options.Negatives != nil && result.Coverage == nil {
		missing = append(missing, "the coverage")
	}
	isUnpruned := func(r *lgri.Result) bool { return r.Clause != nil && r.Pruned == nil }
	if options.Prune && (isUnpruned(result) || slices.ContainsFunc(result.Classes, isUnpruned)) {
		missing = append(missing, "the pruning")
	}
	if stop == nil || result.Status == lgri.Unknown || len(missing) == 0 {
		return stop
	}
	stop = fmt.Errorf("%w, which stopped only %s: the status %s is proved", stop, strings.Join(missing, " and "), result.Status)
	result.Message = strings.TrimSuffix(stop.Error()+"; "+result.Message, "; ")
	return stop
}

// comment writes one line of a Prolog comment, whatever the text holds.
func comment(w *bufio.Writer, format string, args ...any) {
	fmt.Fprintln(w, "%", strings.NewReplacer("\n", " ", "\r", " ").Replace(fmt.Sprintf(format, args...)))
}

func (r lgriReport) text(w *bufio.Writer) {
	for _, class := range r.Classes {
		comment(w, "class %s", class.Class)
		lgriReport{Result: class}.writeAnswer(w)
		writeCoverage(w, class.Coverage)
		lgriReport{Result: class}.writePruned(w)
	}
	if r.Classes == nil {
		r.writeAnswer(w)
	}
	if r.Message != "" {
		comment(w, "%s", r.Message)
	}
	comment(w, "scope: %s", r.Scope)
	writeCoverage(w, r.Coverage)
	r.writePruned(w)
	if r.Status != lgri.Trivial && r.Coverage != nil && r.Coverage.Negative > 0 {
		comment(w, "the clause covers negative examples, so the concept may need several clauses: theta learn looks for them")
	}
	r.writeRestrictions(w)
}

func (r lgriReport) writeAnswer(w *bufio.Writer) {
	switch r.Status {
	case lgri.Bounded:
		comment(w, "bounded: the least generalization for part size %d is", r.PartSize)
	case lgri.Least:
		comment(w, "least: the least generalization is")
	case lgri.None:
		comment(w, "none: there is no least generalization; one generalization is")
	case lgri.Trivial:
		comment(w, "trivial: the background already implies every example")
	case lgri.Unknown:
		comment(w, "unknown: this generalization may not be the least")
	}
	if c := r.Clause; c != nil {
		writeClause(w, *c)
		if !c.IsGenerative() {
			comment(w, "warning: the clause is not generative: a variable of its head is not in its body")
		}
	}
	for _, witness := range r.Witnesses {
		comment(w, "witness: %s", witness)
	}
}

func (r lgriReport) writePruned(w *bufio.Writer) {
	if r.Pruned != nil {
		comment(w, "pruned:")
		writeClause(w, *r.Pruned)
		writeCoverage(w, r.PrunedCoverage)
	}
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
	others := slices.DeleteFunc(slices.Clone(r.Restrictions), func(x lgri.Restriction) bool { return x.Holds == clauses.Yes })
	summary := fmt.Sprintf("restrictions: %d of the paper's %d hold", len(r.Restrictions)-len(others), len(r.Restrictions))
	if !r.listRestrictions && len(others) > 0 {
		comment(w, "%s, and the answer needs none; --restrictions has the details", summary)
		return
	}
	comment(w, "%s", summary)
	for _, x := range others {
		if x.Holds == clauses.No {
			comment(w, "  %q (%s) fails at %s: %.120s", x.Name, x.Source, x.Clause.At, x.Reason)
		} else {
			comment(w, "  %q (%s) was not checked in full", x.Name, x.Source)
		}
	}
}

type saturateReport struct{ *lgri.Saturations }

func (r saturateReport) text(w *bufio.Writer) {
	clausesReport{r.Clauses}.text(w)
	comment(w, "scope: %s", r.Scope)
}
