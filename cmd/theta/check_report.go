package main

import (
	"bufio"
	"fmt"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/theta"
)

// verdictWords is a claim, split where a "not" would go.
type verdictWords struct {
	subject, predicate string
	aboutDimension     bool
}

type verdictReport struct {
	*theta.Verdict
	words verdictWords
}

func (a *app) concludeVerdict(v *theta.Verdict, stop error, flags *searchFlags, words verdictWords) error {
	if v == nil {
		return stop
	}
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
		fmt.Fprintln(w, "they differ on the pattern", setText(r.Chain.Query, r.Counterexample))
	case r.words.aboutDimension:
		fmt.Fprintln(w, "the dimension is", rangeText(r.Lower, r.Upper))
		writeChain(w, r.Chain)
	}
}
