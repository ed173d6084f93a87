package main

import (
	"bytes"
	"context"
	"errors"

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
iff the dimension is at most K. Comments give the literal of each predicate in each pattern.
theta import takes the solver's answer back.`,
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
		if err := problem.WriteDIMACS(&text); err != nil {
			return err
		}
		return a.export(output, text.Bytes())
	})
	flags.addScope(cmd, 1)
	cmd.Flags().IntVar(&k, "theta", 0, "ask whether the query is in Θ_`K`")
	addExportFlag(cmd, &output)
	return cmd
}
