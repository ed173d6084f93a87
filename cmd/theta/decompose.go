package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func decomposeCommand(a *app) *cobra.Command {
	var flags searchFlags
	var borders int
	var literal, canonical bool
	var output string
	cmd := &cobra.Command{
		Use:   "decompose QUERY",
		Short: "Write a query as the fewest version spaces, with their borders",
		Long: `Decompose prints the canonical decomposition, the most general component first. Each component
is a monotone and an anti-monotone factor, with its most general (G) and most specific (S) patterns.

It first shows a short form, if it finds one, and -o then writes that.
Where the canonical decomposition is too large, another minimal form may take its place.`,
		Example: `  theta decompose -e 'm1 | m2 & !m3'
  theta decompose q.query -o form.query`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		if borders < 0 {
			return usageError(cmd, errors.New("--borders is negative"))
		}
		q, err := a.readQuery(&flags.queryInput, args)
		if err != nil {
			return err
		}
		d, stop := theta.Decompose(ctx, q, flags.options(), theta.WithBorders(borders), theta.Options{Literal: literal, AnyForm: !canonical})
		if d == nil {
			return stop
		}
		if stop == nil && output != "" {
			err = a.writeFile(output, []byte(d.Form()))
		}
		var r report = decompositionReport{d}
		if output == "-" && stop == nil && !a.json {
			r = silence{}
		}
		return cmp.Or(err, a.conclude(r, exitYes, stop, flags.proof, d.Certificate))
	})
	flags.addScope(cmd, 1)
	addProofFlag(cmd, &flags.proof)
	cmd.Flags().IntVar(&borders, "borders", theta.DefaultBorders, "list a border only if it has at most `N` patterns")
	cmd.Flags().BoolVar(&literal, "literal", false, "build the factors from the borders, as Theorem 1.4.6 does")
	cmd.Flags().BoolVar(&canonical, "canonical", false, "give the canonical decomposition only, however large it is")
	cmd.Flags().StringVarP(&output, "output", "o", "", "also write the form to this `file`, for check --form")
	return cmd
}

// silence is the report of a command whose file went to standard output.
type silence struct{}

func (silence) text(*bufio.Writer) {}

type decompositionReport struct{ *theta.Decomposition }

func (r decompositionReport) text(w *bufio.Writer) {
	if r.Answer == job.Yes {
		fmt.Fprintf(w, "Θ%d normal form\n", r.Upper)
	} else {
		fmt.Fprintf(w, "unfinished: the dimension is %s; components written: %d\n", rangeText(r.Lower, r.Upper), len(r.Components))
	}
	writeResultScope(w, &r.Result)
	r.writeShortForm(w)
	switch {
	case r.Overlapping:
		fmt.Fprintln(w, "not canonical: that decomposition is too large, so it is left out")
		return
	case r.Substitute:
		fmt.Fprintln(w, "not canonical: that decomposition is too large, and these disjoint components are as few")
	}
	factors := r.brief(r.Factors())
	for i, c := range r.Components {
		fmt.Fprintf(w, "component %d\n  monotone:      %s\n  anti-monotone: %s\n", i+1, factors[2*i], factors[2*i+1])
		if !r.Substitute || c.G != nil || c.S != nil {
			fmt.Fprintf(w, "  G: %s\n  S: %s\n", r.borderText(c.G), r.borderText(c.S))
		}
	}
}

func (r decompositionReport) writeShortForm(w *bufio.Writer) {
	if len(r.Short) == 0 {
		return
	}
	heading := "a short form, whose disjuncts may overlap"
	if r.AsWritten {
		heading = "the query is minimal as written"
	}
	fmt.Fprintf(w, "%s:\n    %s\n", heading, strings.Join(r.brief(r.Short), "\n  | "))
}

// brief writes formulas in the names of the query, and only describes those that are too long to read.
func (r decompositionReport) brief(formulas []prop.Formula) []string {
	const most = 600 // bytes, or about five lines
	texts := r.Query.Brief(most, formulas...)
	for i, f := range formulas {
		if texts[i] == "" {
			c := circuit.Extract(r.Query.Graph, f)
			texts[i] = fmt.Sprintf("... a long formula over %d predicates, whole in --json", len(c.Inputs))
		}
	}
	return texts
}

func (r decompositionReport) borderText(border theta.Border) string {
	const most = 5 // a component then fits half a screen
	if border == nil {
		return "more patterns than --borders allows"
	}
	var shown []string
	for _, pattern := range border[:min(len(border), most)] {
		shown = append(shown, r.Query.Label(pattern))
	}
	if len(border) > most {
		shown = append(shown, fmt.Sprintf("... %d more in --json", len(border)-most))
	}
	return strings.Join(shown, "\n     ")
}
