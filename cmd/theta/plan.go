package main

import (
	"bufio"
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func planCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "plan QUERY",
		Short: "Check a query plan, and compare it with the DNF and canonical plans",
		Long: `A plan is a query with some subqueries marked [ ... ]. Each is one call to a solver for version spaces,
so it must be the conjunction of a monotone and an anti-monotone part. Plan checks that, bounds the number
of version spaces in the result, and compares the calls with those of two other plans.
It exits 1 if a mark is wrong.`,
		Example: `  theta plan -e '[m1] | [m2 & !m3]'
  theta plan -e 'antimonotone a1, a2; query [(a1 | a2) & (m1 | m2)]'`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		q, err := a.readQuery(&flags.queryInput, args, 0)
		if err != nil {
			return err
		}
		plans, stop := theta.ComparePlans(ctx, q, flags.options()...)
		if stop != nil && !limits.Stopped(stop) {
			return stop
		}
		return a.conclude(newPlansReport(plans), exitFor(len(plans.Faults) == 0), stop, "", nil)
	})
	flags.addScope(cmd, 1)
	return cmd
}

type plansReport struct {
	Holds  bool          `json:"holds"`
	Faults []faultReport `json:"faults"`
	// Completed says that marks were added to the given plan.
	Completed bool        `json:"completed"`
	Given     *planReport `json:"given"`
	DNF       *planReport `json:"dnf"`
	Canonical *planReport `json:"canonical"`
	Lower     int         `json:"lower"`
	Upper     int         `json:"upper"`
	scopeReport
	Definitions []prop.Let `json:"definitions"`
}

type faultReport struct {
	Place  string `json:"place"`
	Reason string `json:"reason"`

	message error
}

type planReport struct {
	Plan       *string `json:"plan"`
	Calls      int64   `json:"calls"`
	Bound      int64   `json:"bound"`
	UnionsOnly bool    `json:"unions_only"`
}

func newPlansReport(p theta.Plans) plansReport {
	r := plansReport{
		Holds: len(p.Faults) == 0, Faults: []faultReport{}, Completed: p.Completed,
		Lower: p.Lower, Upper: p.Upper, scopeReport: newScopeReport(p.Result),
	}
	for _, fault := range p.Faults {
		r.Faults = append(r.Faults, faultReport{fault.Place.String(), fault.Reason, fault.Place.Errorf("%s", fault.Reason)})
	}
	var roots []prop.Formula
	var written []*planReport
	add := func(plan *theta.Plan) *planReport {
		if plan == nil {
			return nil
		}
		report := &planReport{Calls: plan.Calls, Bound: plan.Bound, UnionsOnly: plan.UnionsOnly}
		if plan.Written {
			roots, written = append(roots, plan.Formula), append(written, report)
		}
		return report
	}
	r.Given, r.DNF, r.Canonical = add(p.Given), add(p.DNF), add(p.Canonical)
	lets, formulas := p.Query.Print(roots...)
	r.Definitions = append([]prop.Let{}, lets...)
	for i, report := range written {
		report.Plan = &formulas[i]
	}
	return r
}

func (r plansReport) text(w *bufio.Writer) {
	switch {
	case !r.Holds:
		fmt.Fprintln(w, "not a plan")
	case r.Completed:
		fmt.Fprintln(w, "a plan, once the predicates outside marks are marked")
	default:
		fmt.Fprintln(w, "a plan")
	}
	for _, fault := range r.Faults {
		fmt.Fprintln(w, fault.message)
	}
	fmt.Fprintf(w, "dimension %s\n", rangeText(r.Lower, r.Upper))
	r.writeScope(w)
	abridged := r.Given.write(w, "given")
	abridged = r.DNF.write(w, "DNF") || abridged
	abridged = r.Canonical.write(w, "canonical") || abridged
	if abridged || len(r.Definitions) > 20 {
		fmt.Fprintln(w, "--json has the plans in full")
		return
	}
	for _, let := range r.Definitions {
		fmt.Fprintf(w, "where %s = %s\n", let.Name, let.Formula)
	}
}

// write describes a plan, and reports whether it cut its formula short.
func (p *planReport) write(w *bufio.Writer, name string) (abridged bool) {
	const longest = 400
	if p == nil {
		return false
	}
	count := func(n int64, noun string) string {
		if n >= theta.Many {
			return "10^18 or more " + noun + "s"
		}
		return amount(big.NewInt(n), noun)
	}
	if p.Plan == nil {
		fmt.Fprintf(w, "%s: %s when multiplied out, too long to simplify\n", name, count(p.Calls, "call"))
		return false
	}
	operations := ""
	if !p.UnionsOnly {
		operations = ", with intersection or complement"
	}
	fmt.Fprintf(w, "%s: %s%s, at most %s\n", name, count(p.Calls, "call"), operations, count(p.Bound, "version space"))
	shown := fmt.Sprintf("%.*s", longest, *p.Plan)
	if abridged = shown != *p.Plan; abridged {
		shown += " ..."
	}
	fmt.Fprintf(w, "  %s\n", shown)
	return abridged
}
