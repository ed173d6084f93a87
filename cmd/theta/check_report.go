package main

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/theta"
)

// verdictWords is a claim, split where a "not" would go.
type verdictWords struct {
	subject, predicate string
	// sides names the two formulas of a comparison, and is nil for a claim about the dimension.
	sides []string
}

type verdictReport struct {
	*theta.Verdict
	words verdictWords
}

func (a *app) concludeVerdict(v *theta.Verdict, stop error, flags *searchFlags, words verdictWords) error {
	if v == nil {
		return stop
	}
	a.saveWitness(flags.witness, &v.Result)
	return a.conclude(verdictReport{v, words}, exitForAnswer(v.Answer), stop, flags.proof, v.Certificate)
}

func (r verdictReport) text(w *bufio.Writer) {
	switch r.Answer {
	case job.Undecided:
		fmt.Fprintln(w, "undecided whether", r.words.subject, r.words.predicate)
	case job.Yes:
		fmt.Fprintln(w, "yes:", r.words.subject, r.words.predicate)
	case job.No:
		fmt.Fprintln(w, "no:", r.words.subject, "not", r.words.predicate)
	}
	writeResultScope(w, &r.Result)
	switch {
	case r.Reason != "":
		fmt.Fprintln(w, r.Reason)
	case r.Counterexample != nil:
		fmt.Fprintln(w, "they differ on the pattern", r.Chain.Query.Label(r.Counterexample))
		if r.Instance != nil {
			writeInstance(w, r.Chain.Query, r.Instance)
		}
		verbs := []string{"rejects", "accepts"}
		if r.FirstAccepts {
			slices.Reverse(verbs)
		}
		fmt.Fprintf(w, "%s %s it, and %s %s it\n", r.words.sides[0], verbs[0], r.words.sides[1], verbs[1])
	case r.words.sides == nil:
		fmt.Fprintln(w, "the dimension is", rangeText(r.Lower, r.Upper))
		writeEvidence(w, &r.Result)
	}
}
