package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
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
		q, err := a.readQuery(&flags.queryInput, args, 0)
		if err != nil {
			return err
		}
		options := append(flags.options(), theta.WithBorders(borders))
		if literal {
			options = append(options, theta.Literal())
		}
		d, stop := theta.Decompose(ctx, q, options...)
		if stop != nil && !limits.Stopped(stop) {
			return stop
		}
		if stop == nil && output != "" {
			err = a.writeFile(output, []byte(d.Form()))
		}
		var r report = newDecompositionReport(d, stop == nil, a.json)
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

type decompositionReport struct {
	// Status is exact, or bounds if there may be more components than are listed.
	Status string `json:"status"`
	Lower  int    `json:"lower"`
	Upper  int    `json:"upper"`
	scopeReport
	Definitions []prop.Let        `json:"definitions"`
	Components  []componentReport `json:"components"`
}

type componentReport struct {
	Monotone     string     `json:"monotone"`
	Antimonotone string     `json:"antimonotone"`
	G            [][]string `json:"G"`
	S            [][]string `json:"S"`

	borders [2]theta.Border
}

func newDecompositionReport(d theta.Decomposition, complete, json bool) decompositionReport {
	r := decompositionReport{Status: "bounds", Lower: d.Lower, Upper: d.Upper, scopeReport: newScopeReport(d.Result), Components: []componentReport{}}
	if complete {
		r.Status = "exact"
	}
	var factors []prop.Formula
	for _, c := range d.Components {
		factors = append(factors, c.Monotone, c.Antimonotone)
	}
	lets, formulas := d.Query.Print(factors...)
	r.Definitions = append([]prop.Let{}, lets...)
	names := func(border theta.Border) (patterns [][]string) {
		for i := 0; i < len(border) && json; i++ {
			patterns = append(patterns, d.Query.Names(border[i]))
		}
		return patterns
	}
	for i, c := range d.Components {
		r.Components = append(r.Components, componentReport{formulas[2*i], formulas[2*i+1], names(c.G), names(c.S), [2]theta.Border{c.G, c.S}})
	}
	return r
}

func (r decompositionReport) text(w *bufio.Writer) {
	if r.Status == "exact" {
		fmt.Fprintf(w, "Θ%d normal form\n", r.Upper)
	} else {
		fmt.Fprintf(w, "unfinished: the dimension is %s; components written: %d\n", rangeText(r.Lower, r.Upper), len(r.Components))
	}
	r.writeScope(w)
	for _, let := range r.Definitions {
		fmt.Fprintf(w, "let %s = %s\n", let.Name, let.Formula)
	}
	for i, c := range r.Components {
		fmt.Fprintf(w, "component %d\n  monotone:      %s\n  anti-monotone: %s\n", i+1, c.Monotone, c.Antimonotone)
		fmt.Fprintf(w, "  G: %s\n  S: %s\n", r.borderText(c.borders[0]), r.borderText(c.borders[1]))
	}
}

func (r decompositionReport) borderText(border theta.Border) string {
	const most = 5
	if border == nil {
		return "more patterns than --borders allows"
	}
	var shown []string
	for _, pattern := range border[:min(len(border), most)] {
		shown = append(shown, setText(r.query, pattern))
	}
	if len(border) > most {
		shown = append(shown, fmt.Sprintf("... %d more in --json", len(border)-most))
	}
	return strings.Join(shown, "\n     ")
}
