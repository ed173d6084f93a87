package main

import (
	"bufio"
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/job"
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
		q, err := a.readQuery(&flags.queryInput, args)
		if err != nil {
			return err
		}
		plans, stop := theta.ComparePlans(ctx, q, flags.options())
		if plans == nil {
			return stop
		}
		return a.conclude(plansReport{plans}, exitForAnswer(plans.Answer), stop, "", nil)
	})
	flags.addScope(cmd, 1)
	return cmd
}

type plansReport struct{ *theta.Plans }

func (r plansReport) text(w *bufio.Writer) {
	switch {
	case r.Answer == job.No:
		fmt.Fprintln(w, "not a plan")
	case r.Completed:
		fmt.Fprintln(w, "a plan, once the predicates outside marks are marked")
	default:
		fmt.Fprintln(w, "a plan")
	}
	for _, fault := range r.Faults {
		fmt.Fprintln(w, fault.Place.Errorf("%s", fault.Reason))
	}
	fmt.Fprintf(w, "dimension %s\n", rangeText(r.Lower, r.Upper))
	writeResultScope(w, &r.Result)
	definitions, texts := r.Print()
	abridged := writePlan(w, "given", r.Given, texts[r.Given])
	abridged = writePlan(w, "DNF", r.DNF, texts[r.DNF]) || abridged
	abridged = writePlan(w, "canonical", r.Canonical, texts[r.Canonical]) || abridged
	const mostDefinitions = 20 // about a screen
	if abridged || len(definitions) > mostDefinitions {
		fmt.Fprintln(w, "--json has the plans in full")
		return
	}
	for _, let := range definitions {
		fmt.Fprintf(w, "where %s = %s\n", let.Name, let.Formula)
	}
}

// writePlan describes a plan, and reports whether it cut its formula short.
func writePlan(w *bufio.Writer, name string, p *theta.Plan, formula string) (abridged bool) {
	const longest = 400 // five lines of a terminal
	if p == nil {
		return false
	}
	count := func(n int64, noun string) string {
		if n >= theta.Many {
			return "10^18 or more " + noun + "s"
		}
		return amount(big.NewInt(n), noun)
	}
	if !p.Written {
		fmt.Fprintf(w, "%s: %s when multiplied out, too long to simplify\n", name, count(p.Calls, "call"))
		return false
	}
	operations := ""
	if !p.UnionsOnly {
		operations = ", with intersection or complement"
	}
	fmt.Fprintf(w, "%s: %s%s, at most %s\n", name, count(p.Calls, "call"), operations, count(p.Bound, "version space"))
	shown := fmt.Sprintf("%.*s", longest, formula)
	abridged = shown != formula
	if abridged {
		shown += " ..."
	}
	fmt.Fprintf(w, "  %s\n", shown)
	return abridged
}
