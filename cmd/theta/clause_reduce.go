package main

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

func reduceCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "reduce FILE",
		Short: "Remove the redundant literals of each clause",
		Long: `Reduce prints each clause with as few literals as keep it equivalent under θ-subsumption.
If a limit stops it, the clauses that it prints are still equivalent.`,
		Example: "  theta reduce examples/clauses/redundant.pl",
		Args:    files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) (stop error) {
			read := clauseReader{app: a}
			list := read.some(ctx, args[0])
			if read.err != nil {
				return read.err
			}
			for i := 0; i < len(list) && stop == nil; i++ {
				limits.Report(ctx, "reduced %d of %d clauses", i, len(list))
				list[i], stop = clauses.Reduce(ctx, list[i])
			}
			if stop != nil && !limits.Stopped(stop) {
				return stop
			}
			return a.answerSoFar(clausesReport{list}, exitYes, stop)
		}),
	}
}

func lggCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "lgg FILE",
		Short: "Print the reduced least general generalization of the clauses",
		Long: `Lgg prints the least generalization of all the clauses under θ-subsumption, without redundant literals.
If a limit stops it during the last reduction, it prints the lgg with the literals that are left.`,
		Example: "  theta lgg examples/clauses/food/examples.pl",
		Args:    files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			list := read.some(ctx, args[0])
			if read.err != nil {
				return read.err
			}
			lgg, stop := clauses.LGG(ctx, list)
			if stop != nil && len(lgg.Head)+len(lgg.Body) == 0 {
				return stop
			}
			return a.answerSoFar(lggReport{lgg}, exitYes, stop)
		}),
	}
}

type lggReport struct {
	Clause syntax.Clause `json:"clause"`
}

func (r lggReport) text(w *bufio.Writer) { writeClause(w, r.Clause) }
