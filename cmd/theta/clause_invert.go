package main

import (
	"bufio"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
)

func invertCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "invert v|w",
		Short: "Invert resolution, with the V or the W operator",
		Example: `  theta invert v examples/clauses/invert/rule.pl examples/clauses/invert/strawberry.pl
  theta invert w examples/clauses/invert/strawberry.pl examples/clauses/invert/mushroom.pl`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("name an operator: v or w"))
		},
	}
	cmd.AddCommand(invertVCommand(a), invertWCommand(a))
	return cmd
}

func invertVCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "v C1 R",
		Short: "Print each most specific clause that resolves with C1 to R",
		Long: `Each file holds one clause. V prints each most specific C2 that resolves with C1 to R, and exits 1 if there is none.
After each comes the textbook's form of it, without the literals of R that C1 supplies.`,
		Example: "  theta invert v examples/clauses/invert/rule.pl examples/clauses/invert/strawberry.pl",
		Args:    files(2, 2),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			c1, r := read.one(ctx, args[0]), read.one(ctx, args[1])
			if read.err != nil {
				return read.err
			}
			inversions, stop := lgri.V(ctx, c1, r)
			if stop != nil && len(inversions) == 0 {
				return stop
			}
			return a.answerSoFar(inversionsReport{clausesReport{append([]syntax.Clause{}, inversions...)}}, exitFor(len(inversions) > 0), stop)
		}),
	}
}

type inversionsReport struct {
	clausesReport
}

func (r inversionsReport) text(w *bufio.Writer) {
	r.clausesReport.text(w)
	if len(r.Clauses) == 0 {
		comment(w, "none: no clause resolves with the first to the second on a new literal")
	}
}

func invertWCommand(a *app) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "w R1 R2",
		Short: "Invent a predicate for what two clauses do not have in common",
		Long: `Each file holds one clause. W prints their lgg with a literal of an invented predicate, and two
clauses for that predicate, which resolve with it to R1 and to R2.`,
		Example: "  theta invert w examples/clauses/invert/strawberry.pl examples/clauses/invert/mushroom.pl --name edible",
		Args:    files(2, 2),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			r1, r2 := read.one(ctx, args[0]), read.one(ctx, args[1])
			if read.err != nil {
				return read.err
			}
			invention, err := lgri.W(ctx, r1, r2, name)
			if err != nil {
				return err
			}
			return a.answer(inventionReport{invention}, exitYes)
		}),
	}
	cmd.Flags().StringVar(&name, "name", "invented", "the name of the new predicate")
	return cmd
}

type inventionReport struct{ *lgri.Invention }

func (r inventionReport) text(w *bufio.Writer) {
	clausesReport{[]syntax.Clause{r.Common, r.Definitions[0], r.Definitions[1]}}.text(w)
}
