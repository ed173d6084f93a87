package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
		Long: `Cover lists the positive examples that a hypothesis does not cover and the negative ones that it wrongly
covers, with a confusion matrix and each clause's share. Arithmetic, cuts and library calls run as they
would in SWI-Prolog. It exits 0 if the four conditions of a concept learning problem hold (Definition 6
of the LGRI paper): every example is right, and none follows from the background alone. --pos takes
anything that theta lgri takes, so a data set brings its own background and negative examples.`,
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
	writeSome(w, "not covered: ", r.NotCovered)
	writeSome(w, "wrongly covered: ", r.WronglyCovered)
	writeSome(w, "undecided: ", slices.Concat(r.Conditions[0].Open, r.Conditions[1].Open))
	r.writeConfusion(w)
	r.writeShares(w)
	fmt.Fprintln(w, "\nthe conditions of Definition 6 in the LGRI paper:")
	for i, c := range r.Conditions {
		fmt.Fprintf(w, "  %s: %s (%s)\n", c.Answer, c.Statement, c.Name)
		// The examples for the first two are listed above.
		if i >= 2 {
			writeSome(w, "    follows from the background alone: ", c.Broken)
			writeSome(w, "    undecided for ", c.Open)
		}
	}
}

func (r coverReport) writeConfusion(w *bufio.Writer) {
	c := r.Confusion
	rows := [][]string{
		{"        ", "covered", "not covered", "undecided"},
		{"positive", strconv.Itoa(c.TruePositives), strconv.Itoa(c.FalseNegatives), strconv.Itoa(c.OpenPositives)},
		{"negative", strconv.Itoa(c.FalsePositives), strconv.Itoa(c.TrueNegatives), strconv.Itoa(c.OpenNegatives)},
	}
	fmt.Fprintln(w)
	for _, row := range rows {
		fmt.Fprintf(w, "%s  %7s  %11s", row[0], row[1], row[2])
		if c.OpenPositives+c.OpenNegatives > 0 {
			fmt.Fprintf(w, "  %9s", row[3])
		}
		fmt.Fprintln(w)
	}
}

func (r coverReport) writeShares(w *bufio.Writer) {
	if len(r.Shares) == 0 {
		return
	}
	rows := make([]shareRow, len(r.Shares))
	for i, share := range r.Shares {
		rows[i] = shareRow(share)
	}
	fmt.Fprintln(w, "\npositive  only by it  negative  clause")
	writeSome(w, "", rows)
}

type shareRow clauses.Share

func (s shareRow) String() string {
	// The reader has the file, and needs only enough of a clause to find it there.
	const longest = 100
	text := []rune(s.Clause.String())
	if len(text) > longest {
		text = append(text[:longest], []rune(" ...")...)
	}
	row := fmt.Sprintf("%8d  %10d  %8d  %s", s.Positive, s.Alone, s.Negative, string(text))
	if s.Open > 0 {
		row += fmt.Sprintf(" (and %d undecided)", s.Open)
	}
	return row
}
