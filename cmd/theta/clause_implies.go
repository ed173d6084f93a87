package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

func impliesCommand(a *app) *cobra.Command {
	var background backgroundFlags
	var solver solverFlag
	var proof string
	cmd := &cobra.Command{
		Use:   "implies HYPOTHESIS GOALS",
		Short: "Test whether clauses imply others, relative to a background",
		Long: `Implies tests whether the background and the hypothesis together imply each goal, and shows a
derivation or a countermodel. It is exact for function-free clauses, Horn or not. With function
symbols over variables it is a bounded search, which may end undecided. Where the clauses
are a Prolog program, with arithmetic, cuts or library calls, ground goals are run as SWI-Prolog
would run them, and there is no certificate.
It exits 1 if some goal is not implied, and otherwise 3 if some goal is undecided.`,
		Example: `  theta implies examples/clauses/step.pl examples/clauses/leap.pl
  theta implies --bk examples/clauses/food/bk.pl examples/clauses/food/hypothesis.pl examples/clauses/food/examples.pl`,
		Args: files(2, 2),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			bk, hypothesis := read.program(ctx, background.paths...), read.program(ctx, args[0])
			goals := read.goals(ctx, args[1], bk, hypothesis)
			if read.err != nil {
				return read.err
			}
			options := clauses.Options{Ignore: background.ignore, Solver: solver.Solver, Evidence: clauses.Explained}
			var verdicts clauses.Verdicts
			var stop error
			if proof == "" {
				verdicts, stop = clauses.Implies(ctx, slices.Concat(bk, hypothesis), goals, options)
			} else {
				verdicts, _, stop = clauses.Certify(ctx, bk, hypothesis, goals, options)
			}
			if verdicts == nil {
				return stop
			}
			outcome := verdicts.Outcome()
			if i := slices.IndexFunc(verdicts, func(v clauses.Verdict) bool { return v.Exhausted }); i >= 0 && proof != "" {
				a.notice("the certificate claims nothing of goal %d, for which no finite countermodel was found", i+1)
			}
			a.notices(outcome.Notices)
			return a.conclude(impliesReport{verdicts, goals, stop != nil}, exitForAnswer(outcome.Answer), stop, proof, outcome.Certificate)
		}),
	}
	background.addTo(cmd)
	addSolverFlag(cmd, &solver)
	addProofFlag(cmd, &proof)
	return cmd
}

type impliesReport struct {
	clauses.Verdicts
	goals   []syntax.Clause
	stopped bool
}

func (r impliesReport) text(w *bufio.Writer) {
	if len(r.goals) > 1 {
		implied := len(slices.DeleteFunc(slices.Clone(r.Verdicts), func(v clauses.Verdict) bool { return v.Answer != clauses.Yes }))
		fmt.Fprintf(w, "%s: %d of %d goals are implied\n", r.Outcome().Answer, implied, len(r.goals))
	}
	for i, v := range r.Verdicts {
		fmt.Fprintf(w, "%s: %s\n", v.Answer, r.goals[i])
		switch {
		case v.Answer == clauses.Undecided && r.stopped:
		case v.Ran:
			fmt.Fprintln(w, "  run as Prolog, it", describeRun(v))
		case v.Answer == clauses.Undecided:
			fmt.Fprintln(w, "  the bounded search found neither a proof nor a finite countermodel")
		case v.Exhausted:
			fmt.Fprintln(w, "  every attempt at a proof comes to a dead end")
		case v.Answer == clauses.No && len(v.Countermodel) == 0:
			fmt.Fprintln(w, "  countermodel: only what the definite premises derive is true")
		case v.Answer == clauses.No:
			fmt.Fprintln(w, "  countermodel: only these atoms are true, and what the definite premises derive from them:")
			writeSome(w, "    ", v.Countermodel)
			if slices.ContainsFunc(v.Countermodel, func(atom syntax.Term) bool { return slices.ContainsFunc(atom.Args, theory.Other().Equal) }) {
				fmt.Fprintf(w, "  where %s stands for every term that the question does not have\n", theory.Other())
			}
		case len(v.Steps) == 0:
			fmt.Fprintln(w, "  its head is given")
		default:
			fmt.Fprintln(w, "  by these instances of the premises:")
			writeSome(w, "    ", v.Steps)
		}
	}
}

func describeRun(v clauses.Verdict) string {
	switch {
	case v.Raised != "":
		return "raises " + v.Raised
	case v.Answer == clauses.Undecided:
		return "passes its budget of steps"
	case v.Answer == clauses.No:
		return "fails"
	}
	return "succeeds"
}

func exportTPTPCommand(a *app) *cobra.Command {
	var background backgroundFlags
	var output string
	cmd := &cobra.Command{
		Use:     "tptp HYPOTHESIS GOALS",
		Short:   "Write the question of theta implies as TPTP",
		Long:    "The conjecture is a theorem iff the background and the hypothesis imply every goal.",
		Example: "  theta export tptp examples/clauses/step.pl examples/clauses/leap.pl | eprover --auto",
		Args:    files(2, 2),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			premises := read.program(ctx, append(background.paths, args[0])...)
			question := syntax.Implication{Clauses: premises, Goals: read.goals(ctx, args[1], premises), Ignore: background.ignore}
			if read.err != nil {
				return read.err
			}
			a.notices(theory.Undefined(premises, question.Goals))
			var text bytes.Buffer
			if err := clauses.WriteTPTP(ctx, &text, question); err != nil {
				return err
			}
			return a.export(output, text.Bytes())
		}),
	}
	background.addTo(cmd)
	addExportFlag(cmd, &output)
	return cmd
}
