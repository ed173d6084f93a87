package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/lgri/dataset"
)

func coverCommand(a *app) *cobra.Command {
	var background backgroundFlags
	var solver solverFlag
	var inputs dataset.Files
	cmd := &cobra.Command{
		Use:   "cover HYPOTHESIS --pos EXAMPLES",
		Short: "Check a hypothesis against positive and negative examples",
		Long: `Cover checks the four conditions of a concept learning problem (Definition 6 of the LGRI paper), and
lists the examples that break them. It exits 0 if all four hold. --pos takes anything that theta lgri
takes, so a data set brings its own background and negative examples.`,
		Example: `  theta cover --bk examples/clauses/food/bk.pl examples/clauses/food/hypothesis.pl \
      --pos examples/clauses/food/examples.pl --neg examples/clauses/food/negatives.pl`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			inputs.Background = background.paths
			if inputs.Examples == "" {
				return errors.New("give the positive examples with --pos")
			}
			if err := stdinOnce(inputs, args[0]); err != nil {
				return err
			}
			read := clauseReader{app: a}
			hypothesis := read.program(ctx, args[0])
			if read.err != nil {
				return read.err
			}
			set, err := dataset.Load(ctx, inputs)
			if err != nil {
				return err
			}
			options := clauses.Options{Ignore: background.ignore, Solver: solver.Solver}
			assessment, stop := clauses.Cover(ctx, set.Background, hypothesis, set.Positives, set.Negatives, options)
			if assessment == nil {
				return stop
			}
			a.notices(slices.Concat(set.Notices, assessment.Notices))
			return a.answerSoFar(coverReport{assessment}, exitForAnswer(assessment.Answer), stop)
		}),
	}
	background.addTo(cmd)
	cmd.Flags().StringVar(&inputs.Examples, "pos", "", "a `file` of positive examples, or a data set")
	cmd.Flags().StringVar(&inputs.Negatives, "neg", "", "a `file` of negative examples")
	addSolverFlag(cmd, &solver)
	return cmd
}

type coverReport struct{ *clauses.Assessment }

func (r coverReport) text(w *bufio.Writer) {
	fmt.Fprintf(w, "%s: the hypothesis %s\n", r.Answer, describeCoverage(r.Coverage))
	for _, c := range r.Conditions {
		fmt.Fprintf(w, "%s: %s (%s)\n", c.Answer, c.Name, c.Statement)
		writeSome(w, "  broken by ", c.Broken)
		writeSome(w, "  undecided for ", c.Open)
	}
}
