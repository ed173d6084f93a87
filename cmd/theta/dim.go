package main

import (
	"bufio"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/theta"
)

func dimCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "dim QUERY",
		Short: "Find into how few version spaces a query splits",
		Long: `Dim prints the dimension of a query, and a longest alternating chain as evidence.
If rules lower the dimension, it names them. If it is stopped, it prints the bounds so far.`,
		Example: `  theta dim -e 'm1 | m2 & !m3'
  theta dim model.cnf --timeout 30s --proof proof.json`,
		RunE: a.run(func(ctx context.Context, args []string) error {
			q, err := a.readQuery(&flags.queryInput, args, 0)
			if err != nil {
				return err
			}
			result, stop := theta.Dimension(ctx, q, flags.options(), theta.Options{Explain: true})
			if result == nil {
				return stop
			}
			a.notices(result.Notices[len(q.Warnings):]) // the warnings come first, and are printed already
			return a.conclude(dimReport{result}, exitYes, stop, flags.proof, result.Certificate)
		}),
	}
	flags.addAll(cmd, 1)
	return cmd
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
