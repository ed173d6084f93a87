package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/theta"
)

func decomposeCommand(a *app) *cobra.Command {
	var flags searchFlags
	var borders int
	var literal bool
	var output string
	cmd := &cobra.Command{
		Use:   "decompose QUERY",
		Short: "Write a query as the fewest version spaces, with their borders",
		Long: `Decompose prints the canonical decomposition, the most general component first. Each component
is a monotone and an anti-monotone factor, with its most general (G) and most specific (S) patterns.`,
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
		d, stop := theta.Decompose(ctx, q, flags.options(), theta.WithBorders(borders), theta.Options{Literal: literal})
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
	definitions, factors := r.Print()
	for _, let := range definitions {
		fmt.Fprintf(w, "let %s = %s\n", let.Name, let.Formula)
	}
	for i, c := range r.Components {
		fmt.Fprintf(w, "component %d\n  monotone:      %s\n  anti-monotone: %s\n", i+1, factors[2*i], factors[2*i+1])
		fmt.Fprintf(w, "  G: %s\n  S: %s\n", r.borderText(c.G), r.borderText(c.S))
	}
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
