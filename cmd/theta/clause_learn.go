package main

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/learn"
	"github.com/thetakit/thetakit/lgri/dataset"
)

func learnCommand(a *app) *cobra.Command {
	var flags taskFlags
	var options learn.Options
	var test string
	cmd := &cobra.Command{
		Use:   "learn EXAMPLES",
		Short: "Learn a small Prolog program that covers the positive examples and no negative one",
		Long: `Learn finds a small program that, with the background, covers every positive example and no negative one.
With --noisy it looks for the least sum of literals and errors. EXAMPLES is a Popper folder, an Aleph .b file,
or a file of examples in pos(...) and neg(...) or example/2,3, with or without modes.

The status is exact or approximate (exit 0), none (exit 1: no program of the language fits), or partial
(exit 3: none was found). A limit or Ctrl-C prints the best program so far. The text output is valid Prolog.`,
		Example: `  theta learn examples/clauses/gardens.pl
  theta learn examples/clauses/last`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			set, task, err := flags.load(ctx, args[0])
			if err != nil {
				return err
			}
			options.Negatives, options.FoldOf = set.Negatives, set.FoldOf
			if test != "" {
				if err := stdinOnce(flags.files, test); err != nil {
					return err
				}
				unseen, err := dataset.Examples(ctx, test, flags.choice.Target)
				if err != nil {
					return err
				}
				options.TestPositives, options.TestNegatives = unseen.Positives, unseen.Negatives
				set.Notices = append(set.Notices, unseen.Notices...)
			}
			result, stop := learn.Learn(ctx, task, options)
			if result == nil {
				return stop
			}
			result.Notices = slices.Concat(set.Notices, result.Notices)
			for i, notice := range result.Notices {
				result.Notices[i] = withFlags(notice)
			}
			a.notices(result.Notices)
			return a.answerSoFar(learnReport{result, options.Noisy}, exitForAnswer(result.Answer), stop)
		}),
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.files.Negatives, "neg", "", "a `file` of negative examples")
	cmd.Flags().BoolVar(&options.Noisy, "noisy", false, "allow errors, each at the price of one literal")
	cmd.Flags().StringVar(&test, "test", "", "a `file` of unseen examples to score the program on")
	cmd.Flags().IntVar(&options.Folds, "folds", 0, "also cross-validate with this `number` of folds, which are the data set's own if it has them")
	return cmd
}

type learnReport struct {
	*learn.Result
	noisy bool
}

func (r learnReport) text(w *bufio.Writer) {
	comment(w, "%s: %s", r.Status, map[learn.Status]string{
		learn.Exact:       "the program covers every positive example and no negative one",
		learn.Approximate: "the program has the least sum of literals and errors that was found",
		learn.Partial:     "this is the best program that was found, and it is not known to fit",
		learn.None:        "no program of the language fits; this is the best that was found",
	}[r.Status])
	for _, rule := range r.Rules {
		if r.Coverage != nil {
			comment(w, "%d positive, %d negative", rule.Positive, rule.Negative)
		}
		writeClause(w, rule.Clause)
	}
	comment(w, "literals: %d", r.Size())
	writeCoverage(w, r.Coverage)
	for _, o := range r.Obstacles {
		switch {
		case o.Positive == nil:
			comment(w, "the background covers the negative example %s by itself", inline(o.Negative))
		case o.Negative == nil:
			comment(w, "no clause was found for %s", inline(o.Positive))
		case o.Positive.String() == o.Negative.String():
			comment(w, "%s is both a positive and a negative example", inline(o.Positive))
		default:
			comment(w, "no clause without recursion tells the positive example %s from the negative %s", inline(o.Positive), inline(o.Negative))
		}
	}
	if len(r.Obstacles) > 0 && !r.noisy {
		comment(w, "if some examples may be wrong, use --noisy; otherwise the background or the bounds in the scope may be too narrow")
	}
	writeScore(w, "test", r.Test)
	if s := r.CrossValidation; s != nil {
		writeScore(w, fmt.Sprintf("%d folds%s", s.Folds, map[bool]string{true: " of the data set's own"}[s.OwnFolds]), s)
	}
	comment(w, "scope: %s", r.Scope)
}

func writeScore(w *bufio.Writer, name string, s *learn.Score) {
	if s != nil {
		comment(w, "%s: accuracy %.3f, precision %.3f, recall %.3f; %s", name, s.Accuracy(), s.Precision(), s.Recall(), describeCoverage(s.Coverage))
	}
}

// inline writes an example for use inside a sentence.
func inline(example *syntax.Clause) string { return strings.TrimSuffix(example.String(), ".") }
