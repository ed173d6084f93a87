package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

func subsumesCommand(a *app) *cobra.Command {
	var background backgroundFlags
	cmd := &cobra.Command{
		Use:   "subsumes GENERAL SPECIFIC",
		Short: "Test whether each clause of one file θ-subsumes each clause of another",
		Long: `Subsumes tests whether some substitution maps a clause of GENERAL into a clause of SPECIFIC,
for every pair. It exits 0 if all pairs hold. With --bk it tests generalized subsumption of
definite clauses with respect to that program (Definition 14 of the LGRI paper).`,
		Example: `  theta subsumes examples/clauses/step.pl examples/clauses/leap.pl
  theta subsumes --bk examples/clauses/food/bk.pl examples/clauses/food/hypothesis.pl examples/clauses/food/examples.pl`,
		Args: files(2, 2),
		RunE: a.run(func(ctx context.Context, args []string) error {
			read := clauseReader{app: a}
			program, general := read.program(ctx, background.paths...), read.some(ctx, args[0])
			specific := read.goals(ctx, args[1], program, general)
			if read.err != nil {
				return read.err
			}
			a.notices(theory.Undefined(program, specific))
			var r subsumesReport
			var err error
			switch {
			case len(background.paths) > 0:
				r.Matrix, err = clauses.GeneralizedSubsumption(ctx, program, general, specific, clauses.Options{Ignore: background.ignore})
			case len(background.ignore) > 0:
				err = errors.New("--ignore applies to the background, so it needs --bk")
			case len(general) == 1 && len(specific) == 1:
				err = r.testPair(ctx, general[0], specific[0])
			default:
				r.Matrix, err = clauses.SubsumptionMatrix(ctx, general, specific)
			}
			if r.Matrix == nil || err != nil && !limits.Stopped(err) {
				return err
			}
			return a.answerSoFar(r, exitForAnswer(r.Outcome().Answer), err)
		}),
	}
	background.addTo(cmd)
	return cmd
}

type subsumesReport struct {
	clauses.Matrix
	// substitution is given for a single pair.
	substitution []string
}

func (r subsumesReport) MarshalJSON() ([]byte, error) {
	if r.substitution == nil {
		return r.Matrix.MarshalJSON()
	}
	return jobs.Marshal(struct {
		Results      [][]clauses.Answer `json:"results"`
		Substitution []string           `json:"substitution"`
	}{r.Matrix, r.substitution})
}

func (r *subsumesReport) testPair(ctx context.Context, c, d syntax.Clause) error {
	theta, ok, err := clauses.Subsumes(ctx, c, d)
	switch {
	case ok:
		r.Matrix = [][]clauses.Answer{{clauses.Yes}}
		for _, name := range syntax.Variables(c.Atoms()...) {
			r.substitution = append(r.substitution, name+" = "+theta[name].String())
		}
	case err == nil:
		r.Matrix = [][]clauses.Answer{{clauses.No}}
	default:
		r.Matrix = [][]clauses.Answer{{clauses.Undecided}}
	}
	return err
}

func (r subsumesReport) text(w *bufio.Writer) {
	pairs := len(r.Matrix) * len(r.Matrix[0])
	if pairs == 1 {
		fmt.Fprintln(w, r.Outcome().Answer)
		if len(r.substitution) > 0 {
			fmt.Fprintln(w, "with", strings.Join(r.substitution, ", "))
		}
		return
	}
	holding := len(slices.DeleteFunc(slices.Concat(r.Matrix...), func(answer clauses.Answer) bool { return answer != clauses.Yes }))
	fmt.Fprintf(w, "%s: subsumption holds for %d of %d pairs\n", r.Outcome().Answer, holding, pairs)
	for h, row := range r.Matrix {
		fmt.Fprintf(w, "clause %d subsumes %s", h+1, cmp.Or(numbersOf(row, clauses.Yes), "none"))
		if open := numbersOf(row, clauses.Undecided); open != "" {
			fmt.Fprintf(w, "; undecided for %s", open)
		}
		w.WriteByte('\n')
	}
}

// numbersOf lists where the answer occurs, as in 1,4-7.
func numbersOf(row []clauses.Answer, wanted clauses.Answer) string {
	var runs []string
	for i := 0; i < len(row); i++ {
		if row[i] != wanted {
			continue
		}
		run := strconv.Itoa(i + 1)
		first := i
		for i+1 < len(row) && row[i+1] == wanted {
			i++
		}
		if i > first {
			run += "-" + strconv.Itoa(i+1)
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ",")
}
