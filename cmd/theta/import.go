package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/theta"
)

type importFlags struct {
	searchFlags
	theta                  int
	cnf, model, refutation string
}

func importCommand(a *app) *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import QUERY --theta K --cnf FILE (--model FILE | --refutation FILE)",
		Short: "Check a solver's answer to the clauses of export cnf",
		Long: `Import answers as check --theta K does, from a model or a proof that a solver has found elsewhere.
Give it the query, K and scope of the export. It exits 0 if the proof refutes the clauses,
1 with a chain if the model satisfies them, and 2 if the check of either fails.`,
		Example: `  theta export cnf q.query --theta 2 -o q.cnf
  cadical q.cnf q.drat >q.out
  theta import q.query --theta 2 --cnf q.cnf --refutation q.drat --proof proof.json
  theta import q.query --theta 2 --cnf q.cnf --model q.out`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		switch {
		case !cmd.Flags().Changed("theta") || flags.cnf == "":
			return usageError(cmd, errors.New("give the class as --theta K, and the exported file as --cnf FILE"))
		case (flags.model == "") == (flags.refutation == ""):
			return usageError(cmd, errors.New("give the solver's answer as either --model FILE or --refutation FILE"))
		}
		return a.importAnswer(ctx, &flags, args)
	})
	flags.addScope(cmd, 1)
	cmd.Flags().IntVar(&flags.theta, "theta", 0, "the `K` of the export")
	cmd.Flags().StringVar(&flags.cnf, "cnf", "", "the exported `file`")
	cmd.Flags().StringVar(&flags.model, "model", "", "the `file` with the solver's output, if the clauses are satisfiable")
	cmd.Flags().StringVar(&flags.refutation, "refutation", "", "the `file` with the solver's DRAT or LRAT proof, if they are not")
	addProofFlag(cmd, &flags.proof)
	return cmd
}

func (a *app) importAnswer(ctx context.Context, flags *importFlags, args []string) error {
	q, err := a.readQuery(&flags.queryInput, args)
	if err != nil {
		return err
	}
	var solved theta.Solved
	solved.CNF, err = input.Read(flags.cnf)
	if err != nil {
		return err
	}
	var refutation *input.Stream
	if flags.model != "" {
		solved.Model, err = input.Read(flags.model)
	} else {
		refutation, err = input.Open(flags.refutation)
	}
	if err != nil {
		return err
	}
	if refutation != nil {
		defer refutation.Close()
		solved.Refutation = refutation
	}
	v, err := theta.ImportAnswer(ctx, q, flags.theta, solved, flags.options())
	if errors.Is(err, proofs.ErrSolverProof) {
		return fmt.Errorf("%s: %w", refutation.Name, err)
	}
	return a.concludeVerdict(v, err, &flags.searchFlags, verdictWords{"the query is", fmt.Sprint("in Θ", flags.theta), nil})
}
