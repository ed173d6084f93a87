package main

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
)

func reduceCommand(a *app) *cobra.Command {
	var background backgroundFlags
	var asTheory bool
	cmd := &cobra.Command{
		Use:   "reduce FILE",
		Short: "Remove the redundant literals of each clause, or the redundant clauses too",
		Long: `Reduce prints each clause with as few literals as keep it equivalent under θ-subsumption.
With --bk, a literal also goes if the background and the clause imply the clause without it.
With --theory, a clause goes if the background and the other clauses imply it.

If a limit stops it, or an implication is undecided, the clauses that it prints are still equivalent (exit 3).`,
		Example: `  theta reduce examples/clauses/redundant.pl
  theta reduce --theory --bk examples/clauses/textbook/family.pl examples/clauses/textbook/ancestor.pl`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			premises, list := read.program(ctx, background.paths...), read.some(ctx, args[0])
			if read.err != nil {
				return read.err
			}
			reduce := clauses.ReduceRelative
			if asTheory {
				reduce = clauses.ReduceTheory
			}
			reduction, stop := reduce(ctx, premises, list, clauses.Options{Ignore: background.ignore})
			if reduction == nil {
				return stop
			}
			a.notices(reduction.Notices)
			return a.answerSoFar(reductionReport{reduction}, exitForAnswer(reduction.Answer), stop)
		}),
	}
	background.addTo(cmd)
	cmd.Flags().BoolVar(&asTheory, "theory", false, "also drop the clauses that the rest implies")
	return cmd
}

type reductionReport struct{ *clauses.Reduction }

func (r reductionReport) text(w *bufio.Writer) { clausesReport{r.Clauses}.text(w) }

func lggCommand(a *app) *cobra.Command {
	var background []string
	cmd := &cobra.Command{
		Use:   "lgg FILE",
		Short: "Print the reduced least general generalization of the clauses",
		Long: `Lgg prints the least generalization of all the clauses under θ-subsumption, without redundant literals.
With --bk it is Plotkin's relative lgg: each clause first gets, in its body, the facts that the background derives.
If a limit stops it during the last reduction, it prints the lgg with the literals that are left.`,
		Example: `  theta lgg examples/clauses/food/examples.pl
  theta lgg --bk examples/clauses/textbook/tails.pl examples/clauses/textbook/append.pl`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			premises, list := read.program(ctx, background...), read.some(ctx, args[0])
			if read.err != nil {
				return read.err
			}
			if len(background) > 0 {
				lgg, stop := clauses.RelativeLGG(ctx, premises, list)
				if lgg == nil || stop != nil && len(lgg.Clause.Atoms()) == 0 {
					return stop
				}
				a.notices(lgg.Notices)
				return a.answerSoFar(relativeLGGReport{lgg}, exitYes, stop)
			}
			lgg, stop := clauses.LGG(ctx, list)
			if stop != nil && len(lgg.Head)+len(lgg.Body) == 0 {
				return stop
			}
			return a.answerSoFar(lggReport{lgg}, exitYes, stop)
		}),
	}
	cmd.Flags().StringArrayVar(&background, "bk", nil, "a `file` of definite background clauses; may be repeated")
	return cmd
}

type relativeLGGReport struct{ *clauses.Generalization }

func (r relativeLGGReport) text(w *bufio.Writer) {
	writeClause(w, r.Clause)
	comment(w, "scope: %s", r.Scope)
}

type lggReport struct {
	Clause syntax.Clause `json:"clause"`
}

func (r lggReport) text(w *bufio.Writer) { writeClause(w, r.Clause) }
