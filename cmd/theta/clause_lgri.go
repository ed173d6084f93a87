package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/lgri/dataset"
)

// taskFlags are the flags that make a data set into a question.
type taskFlags struct {
	backgroundFlags
	files  dataset.Files
	choice dataset.Choice
	target string
}

func (f *taskFlags) addTo(cmd *cobra.Command) {
	f.backgroundFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.files.Modes, "modes", "", "a `file` of modeh and modeb declarations, or a Popper bias, in place of the data set's own")
	const depthUsage = "the most `layers` of linked literals (default: the data set's set(i,N), or 2; 3 for GILPS; unbounded for Popper)"
	flags.Func("depth", depthUsage, atLeastOne(&f.choice.Depth))
	flags.StringVar(&f.target, "target", "", "use only the examples of this `predicate`, such as p/2")
	flags.StringVar(&f.choice.Examples, "examples", "", "use only the positive examples with these `numbers`, such as 1,4-7")
}

func addMaxLiteralsFlag(cmd *cobra.Command, options *lgri.Options) {
	cmd.Flags().IntVar(&options.MaxLiterals, "max-literals", lgri.DefaultMaxLiterals, "stop if a clause has more literals than this before it is reduced")
}

func atLeastOne(value *int) func(string) error {
	return func(text string) (err error) {
		*value, err = strconv.Atoi(text)
		if err != nil || *value < 1 {
			return errors.New("give a whole number, at least 1")
		}
		return nil
	}
}

func (f *taskFlags) load(ctx context.Context, examples string) (set *dataset.Set, task syntax.Task, err error) {
	f.files.Examples, f.files.Background, f.choice.Ignore = examples, f.paths, f.ignore
	if err := stdinOnce(f.files); err != nil {
		return nil, task, err
	}
	if f.target != "" {
		f.choice.Target, err = syntax.ParsePredicate(f.target)
		if err != nil {
			return nil, task, fmt.Errorf("--target: %w", err)
		}
	}
	set, err = dataset.Load(ctx, f.files)
	if err != nil {
		return nil, task, err
	}
	task, err = set.Task(f.choice)
	return set, task, err
}

func stdinOnce(inputs dataset.Files, others ...string) error {
	paths := slices.Concat([]string{inputs.Examples, inputs.Negatives, inputs.Modes}, inputs.Background, others)
	if i := slices.Index(paths, "-"); i >= 0 && slices.Contains(paths[i+1:], "-") {
		return errStdinTwice
	}
	return nil
}

func lgriCommand(a *app) *cobra.Command {
	var flags taskFlags
	var options lgri.Options
	var solver solverFlag
	var language, proof string
	var listRestrictions bool
	cmd := &cobra.Command{
		Use:   "lgri EXAMPLES",
		Short: "Find the least generalization under implication relative to a background, or show that there is none",
		Long: `Lgri finds the least general clause that, together with the background, implies every example.
EXAMPLES is a file of clauses, which may be wrapped in pos(...) and neg(...); a Popper folder;
an Aleph .b file; or one file with modes and example/2,3 facts.

The status is least or trivial (exit 0), none (exit 1), or bounded or unknown (exit 3). Bounded means
that the clause is the least one whose parts have a bounded number of variables. Unless the status is trivial,
the clause that is printed implies every example. The text output is valid Prolog.`,
		Example: `  theta lgri --bk examples/clauses/food/bk.pl examples/clauses/food/examples.pl
  theta lgri examples/clauses/gardens.pl --prune
  theta lgri --language clausal --bk examples/clauses/no-least/bk.pl examples/clauses/no-least/examples.pl`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			flags.choice.Clausal = language == "clausal"
			if !flags.choice.Clausal && language != "definite" {
				return fmt.Errorf("--language is definite or clausal, not %q", language)
			}
			set, task, err := flags.load(ctx, args[0])
			if err != nil {
				return err
			}
			options.Positives, options.Negatives, options.Solver, options.Certify = set.Positives, set.Negatives, solver.Solver, proof != ""
			result, stop := lgri.Generalize(ctx, task, options)
			if result == nil {
				return stop
			}
			result.Notices = slices.Concat(set.Notices, result.Notices)
			a.notices(result.Notices)
			stop = noteLateStop(result, options, stop)
			return a.conclude(newLGRIReport(result, listRestrictions), exitForAnswer(result.Answer), stop, proof, result.Certificate)
		}),
	}
	flags.addTo(cmd)
	addMaxLiteralsFlag(cmd, &options)
	cmd.Flags().StringVar(&flags.files.Negatives, "neg", "", "a `file` of negative examples, to measure coverage on")
	cmd.Flags().StringVar(&language, "language", "definite", "among which clauses to be least: definite or clausal")
	cmd.Flags().Func("part-size", "the most `variables` outside the head that a connected part of the body may have (default: any; for Popper, max_vars less the head's)",
		atLeastOne(&flags.choice.PartSize))
	cmd.Flags().BoolVar(&options.Prune, "prune", false, "also drop the literals that no negative example needs")
	cmd.Flags().BoolVar(&listRestrictions, "restrictions", false, "list the paper's conditions that the input does not meet")
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "refuse input that breaks a condition of the paper's Theorem 2")
	cmd.Flags().IntVar(&options.MaxBranches, "max-branches", lgri.DefaultMaxBranches, "stop if the search among recursive clauses has more branches than this")
	addSolverFlag(cmd, &solver)
	addProofFlag(cmd, &proof)
	return cmd
}

func saturateCommand(a *app) *cobra.Command {
	var flags taskFlags
	var options lgri.Options
	cmd := &cobra.Command{
		Use:   "saturate EXAMPLES",
		Short: "Print each example with all that the background derives from its body",
		Long: `Saturate prints each example's head with, as body, the least model of the background and the example's
own body. With modes or --depth it prints only the literals that they allow: the bottom clause.
EXAMPLES is anything that theta lgri takes.`,
		Example: `  theta saturate --bk examples/clauses/food/bk.pl examples/clauses/food/examples.pl
  theta saturate examples/clauses/gardens.pl --examples 1`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			set, task, err := flags.load(ctx, args[0])
			if err != nil {
				return err
			}
			saturations, stop := lgri.Saturate(ctx, task, options)
			if saturations == nil || len(saturations.Clauses) == 0 {
				return stop
			}
			a.notices(slices.Concat(set.Notices, saturations.Notices))
			return a.answerSoFar(saturateReport{saturations}, exitYes, stop)
		}),
	}
	flags.addTo(cmd)
	addMaxLiteralsFlag(cmd, &options)
	return cmd
}
