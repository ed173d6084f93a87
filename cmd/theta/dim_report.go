package main

import (
	"bufio"
	"fmt"

	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/theta"
)

func (a *app) concludeDimension(result *theta.Result, stop error, flags *searchFlags) error {
	return a.conclude(dimReport{result}, exitYes, stop, flags.proof, result.Certificate)
}

type dimReport struct{ *theta.Result }

func (r dimReport) text(w *bufio.Writer) {
	fmt.Fprint(w, "dimension ", rangeText(r.Lower, r.Upper))
	// With built-in predicates the dimension is that of Theorem 1.4.10, which bounds the one on data.
	if r.Chain.Query.HasCalls() {
		fmt.Fprintf(w, ", so at most %d on any data", r.Upper)
	} else if r.Upper == 0 {
		fmt.Fprint(w, ": the query has no solution")
	}
	fmt.Fprintln(w)
	writeResultScope(w, r.Result)
	if s := r.Lowering; s != nil && s.Upper > r.Upper {
		fmt.Fprint(w, "the structural dimension is ", rangeText(s.Lower, s.Upper))
		rules := answers.Rules(r.Chain.Query, s.Written, s.Derived)
		if len(rules) > 0 {
			fmt.Fprint(w, "; these rules lower it:")
		}
		fmt.Fprintln(w)
		writeRules(w, rules)
	}
	writeChain(w, r.Chain)
}
