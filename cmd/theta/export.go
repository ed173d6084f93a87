package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func exportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export cnf|tptp",
		Short: "Write a question as DIMACS or TPTP, for any solver or prover",
		Example: `  theta export cnf q.query --theta 2 | cadical
  theta export tptp --bk background.pl hypothesis.pl goal.pl | eprover --auto`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("name a format: cnf or tptp"))
		},
	}
	cmd.AddCommand(exportTPTPCommand(a))
	return cmd
}
