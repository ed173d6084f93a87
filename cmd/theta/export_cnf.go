package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/theta"
)

func exportCNFCommand(a *app) *cobra.Command {
	var flags searchFlags
	var k int
	var output string
	cmd := &cobra.Command{
		Use:   "cnf QUERY --theta K",
		Short: "Write clauses that are unsatisfiable iff a query is in Θk",
		Long: `The clauses describe an alternating chain of 2K+1 admissible patterns, so they are unsatisfiable
iff the dimension is at most K. Comments give the literal of each predicate in each pattern.`,
		Example: "  theta export cnf q.query --theta 2 | cadical",
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		if !cmd.Flags().Changed("theta") {
			return usageError(cmd, errors.New("give the class as --theta K"))
		}
		q, err := a.readQuery(&flags.queryInput, args)
		if err != nil {
			return err
		}
		problem, err := theta.ExportChain(ctx, q, k, flags.options())
		if err != nil {
			return err
		}
		var text bytes.Buffer
		fmt.Fprintf(&text, "c Unsatisfiable iff the dimension is at most %d (scope: %s).\n", k, problem.Scope)
		fmt.Fprintln(&text, "c Each predicate holds in the patterns of the chain iff these literals do:")
		for v := range q.Predicates {
			fmt.Fprintf(&text, "c   %s:", q.DisplayName(v))
			for _, pattern := range problem.Holds {
				fmt.Fprint(&text, " ", pattern[v])
			}
			fmt.Fprintln(&text)
		}
		if err := problem.CNF.WriteDIMACS(&text); err != nil {
			return err
		}
		return a.export(output, text.Bytes())
	})
	flags.addScope(cmd, 1)
	cmd.Flags().IntVar(&k, "theta", 0, "ask whether the query is in Θ_`K`")
	addExportFlag(cmd, &output)
	return cmd
}
