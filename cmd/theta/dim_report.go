package main

import (
	"bufio"
	"cmp"
	"fmt"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/theta"
)

type dimReport struct{ *theta.Result }

func (r dimReport) text(w *bufio.Writer) {
	fmt.Fprint(w, "dimension ", rangeText(r.Lower, r.Upper))
	// Outside the concrete scope, the dimension of built-in predicates only bounds the one on data (Theorem 1.4.10).
	if r.Chain.Query.HasCalls() && r.Scope != proofs.Concrete {
		fmt.Fprintf(w, ", so at most %d on any data", r.Upper)
	} else if r.Upper == 0 {
		fmt.Fprint(w, ": the query has no solution")
	}
	fmt.Fprintln(w)
	writeResultScope(w, r.Result)
	admissible := cmp.Or(r.Admissible, &theta.Bounds{Lower: r.Lower, Upper: r.Upper})
	if admissible.Lower > r.Upper {
		fmt.Fprintf(w, "the shortest normal form has %s disjuncts (the admissible dimension), since no real patterns nest along its chain\n",
			rangeText(admissible.Lower, admissible.Upper))
	} else if admissible.Upper > r.Upper {
		fmt.Fprintf(w, "the shortest normal form has at most %d disjuncts; --scope admissible finds how many\n", admissible.Upper)
	}
	if s := r.Lowering; s != nil && s.Upper > admissible.Upper {
		fmt.Fprint(w, "the structural dimension is ", rangeText(s.Lower, s.Upper))
		rules := admissibility.State(r.Chain.Query, s.Written, s.Derived)
		if len(rules) > 0 {
			fmt.Fprint(w, "; these rules lower it:")
		}
		fmt.Fprintln(w)
		writeRules(w, rules)
	}
	writeEvidence(w, r.Result)
}
