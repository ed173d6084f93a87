package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/lgri"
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
			conditions, stop := clauses.Cover(ctx, set.Background, hypothesis, set.Positives, set.Negatives, options)
			if conditions == nil {
				return stop
			}
			a.notices(set.Notices)
			a.notices(dataset.Undefined(slices.Concat(set.Background, hypothesis), slices.Concat(set.Positives, set.Negatives)))
			r := newCoverReport(conditions, len(set.Positives), len(set.Negatives))
			return a.answerSoFar(r, exitForAnswer(r.all), stop)
		}),
	}
	background.addTo(cmd)
	cmd.Flags().StringVar(&inputs.Examples, "pos", "", "a `file` of positive examples, or a data set")
	cmd.Flags().StringVar(&inputs.Negatives, "neg", "", "a `file` of negative examples")
	addSolverFlag(cmd, &solver)
	return cmd
}

type coverReport struct {
	Holds      *bool             `json:"holds"`
	Coverage   lgri.Coverage     `json:"coverage"`
	Conditions []conditionReport `json:"conditions"`

	conditions []clauses.Condition
	all        clauses.Answer
}

type conditionReport struct {
	Name      string   `json:"name"`
	Holds     *bool    `json:"holds"`
	Broken    []string `json:"broken"`
	Undecided []string `json:"undecided,omitempty"`
}

func newCoverReport(conditions []clauses.Condition, positives, negatives int) coverReport {
	sufficiency, satisfiability := conditions[0], conditions[1]
	r := coverReport{conditions: conditions, all: clauses.Yes, Coverage: lgri.Coverage{
		Positive: positives - len(sufficiency.Broken) - len(sufficiency.Open), Positives: positives,
		Negative: len(satisfiability.Broken), Negatives: negatives,
	}}
	for _, c := range conditions {
		r.all = r.all.And(c.Answer)
		r.Conditions = append(r.Conditions, conditionReport{c.Name, c.Answer.Bool(), clauseTexts(c.Broken), clauseTexts(c.Open)})
	}
	r.Holds = r.all.Bool()
	return r
}

func (r coverReport) text(w *bufio.Writer) {
	fmt.Fprintf(w, "%s: the hypothesis %s\n", r.all, describeCoverage(r.Coverage))
	for _, c := range r.conditions {
		fmt.Fprintf(w, "%s: %s (%s)\n", c.Answer, c.Name, c.Statement)
		writeSome(w, "  broken by ", c.Broken)
		writeSome(w, "  undecided for ", c.Open)
	}
}
