package main

import (
	"bufio"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/theta"
)

func dimCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "dim QUERY",
		Short: "Find into how few version spaces a query splits",
		Long: `Dim prints the dimension of a query, and a longest alternating chain as evidence.
If rules lower the dimension, it names them. If it is stopped, it prints the bounds so far.`,
		Example: `  theta dim -e 'm1 | m2 & !m3'
  theta dim model.cnf --timeout 30s --proof proof.json`,
		RunE: a.run(func(ctx context.Context, args []string) error {
			q, err := a.readQuery(&flags.queryInput, args, 0)
			if err != nil {
				return err
			}
			start := time.Now()
			result, stop := theta.Dimension(ctx, q, flags.options()...)
			if stop != nil && !limits.Stopped(stop) {
				return stop
			}
			r := dimReport{
				Status: "bounds", Lower: result.Lower, Upper: result.Upper,
				scopeReport: newScopeReport(result), chainReport: newChainReport(result.Chain, a.json),
			}
			if result.Exact() {
				r.Status, r.Dimension = "exact", &result.Lower
			}
			if stop == nil && result.Scope == proofs.Admissible {
				// The structural question can be far harder than the one that was asked, so it gets a limited time.
				brief, cancel := context.WithTimeout(ctx, (time.Second+time.Since(start))/2)
				defer cancel()
				if err := r.explain(brief); err != nil && !limits.Stopped(err) {
					return err
				}
			}
			return a.conclude(r, exitYes, stop, flags.proof, result.Certificate)
		}),
	}
	flags.addAll(cmd, 1)
	return cmd
}

type dimReport struct {
	Status    string `json:"status"`
	Dimension *int   `json:"dimension"`
	Lower     int    `json:"lower"`
	Upper     int    `json:"upper"`
	scopeReport
	Structural *structuralReport `json:"structural,omitempty"`
	LoweredBy  []ruleReport      `json:"lowered_by,omitempty"`
	chainReport
}

type structuralReport struct {
	Lower int `json:"lower"`
	Upper int `json:"upper"`
}

func (r *dimReport) explain(ctx context.Context) error {
	lowering, err := theta.Explain(ctx, r.query, r.Lower)
	r.Structural = &structuralReport{max(lowering.Structural.Lower, r.Lower), lowering.Structural.Upper}
	r.LoweredBy = ruleReports(r.query, lowering.Written, lowering.Derived)
	return err
}

func (r dimReport) text(w *bufio.Writer) {
	fmt.Fprint(w, "dimension ", rangeText(r.Lower, r.Upper))
	if r.onAnyData() {
		fmt.Fprintf(w, ", so at most %d on any data", r.Upper)
	} else if r.Upper == 0 {
		fmt.Fprint(w, ": the query has no solution")
	}
	fmt.Fprintln(w)
	r.writeScope(w)
	if s := r.Structural; s != nil && s.Upper > r.Upper {
		fmt.Fprint(w, "the structural dimension is ", rangeText(s.Lower, s.Upper))
		if len(r.LoweredBy) > 0 {
			fmt.Fprint(w, "; these rules lower it:")
		}
		fmt.Fprintln(w)
		writeRules(w, r.LoweredBy)
	}
	r.writeChain(w)
}
