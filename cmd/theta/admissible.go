package main

import (
	"bufio"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
)

func admissibleCommand(a *app) *cobra.Command {
	var input queryInput
	var pattern string
	cmd := &cobra.Command{
		Use:   "admissible QUERY",
		Short: "List the rules that a query's predicates imply, or find a concrete pattern",
		Long: `Admissible lists the rules between the predicates of a query, each with its reason.
With --pattern it looks for an admissible pattern. It exits 0 with a concrete string or itemset,
or 1 with the rules that forbid one. The flag takes a formula, or a pattern as other commands print it:

  {m1, m2}  ["m1", "m2"]      these predicates hold, and no others
  "ab"  {a, b}  {a, !b}       a string, an itemset or a concept
  itemset {}  concept {m1}    the same, where the set could be one of predicates`,
		Example: `  theta admissible q.query
  theta admissible q.query --pattern 'is_more_specific(p, "ab") & length_at_most(p, 3)'
  theta admissible q.query --pattern '{m1, is_more_specific(p, "ab")}'
  theta admissible q.query --pattern '"abc"'`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		q, err := a.readQuery(&input, args)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("pattern") {
			return a.findPattern(ctx, q, pattern)
		}
		listing, stop := admissibility.List(ctx, q)
		if listing == nil || listing.Rules == nil {
			return stop
		}
		return a.conclude(rulesReport{listing, q}, exitYes, stop, "", nil)
	})
	addQueryInput(cmd, &input, 1)
	cmd.Flags().StringVar(&pattern, "pattern", "", "look for an admissible pattern that fits this `text`: a formula, or a printed pattern")
	return cmd
}

func writeRules(w *bufio.Writer, rules []admissibility.Statement) {
	for _, r := range rules {
		fmt.Fprintf(w, "  rule %s\n       # %s\n", r.Rule, r.Reason)
	}
}

type rulesReport struct {
	*admissibility.Listing
	query *prop.Query
}

func (r rulesReport) text(w *bufio.Writer) {
	extent := "sound, but there may be more; other commands derive those that they need"
	if r.Complete {
		extent = "exact: every other pattern is admissible"
	}
	fmt.Fprintf(w, "rules: %d (%s)\n", len(r.Rules), extent)
	writeScope(w, r.query, r.Scope, r.Doubt)
	writeRules(w, r.Rules)
}

func (a *app) findPattern(ctx context.Context, q *prop.Query, text string) error {
	wanted, err := q.ReadWanted("--pattern", text)
	if err != nil {
		return err
	}
	for _, warning := range wanted.Warnings {
		a.notice("%v", warning)
	}
	finding, stop := admissibility.Search(ctx, wanted)
	if finding == nil || finding.Answer == job.Undecided && finding.Pattern == nil {
		return stop
	}
	return a.conclude(findingReport{finding, wanted}, exitForAnswer(finding.Answer), stop, "", nil)
}

type findingReport struct {
	*admissibility.Finding
	wanted *prop.Wanted
}

func (r findingReport) text(w *bufio.Writer) {
	switch {
	case r.Answer == job.Undecided:
		fmt.Fprintln(w, "undecided: no known rule forbids the pattern", r.Query.Label(r.Pattern))
	case r.Answer == job.Yes:
		fmt.Fprintln(w, "admissible: the pattern", r.Query.Label(r.Pattern))
	case len(r.Rules) == 0:
		fmt.Fprintln(w, "not admissible: the formula contradicts itself")
	default:
		fmt.Fprintln(w, "not admissible, by these rules:")
		writeRules(w, r.Rules)
	}
	writeScope(w, r.Query, r.Scope, r.Doubt)
	if r.wanted.Concrete != nil {
		r.writeFixed(w)
	}
	if r.Instance != nil {
		writeInstance(w, r.Query, r.Instance)
	}
}

func (r findingReport) writeFixed(w *bufio.Writer) {
	fixed := map[int]bool{}
	for _, l := range r.Fixed {
		fixed[l.Predicate] = l.Holds
	}
	var holding, failing, open []int
	for v := range r.wanted.Own {
		switch holds, known := fixed[v]; {
		case !known:
			open = append(open, v)
		case holds:
			holding = append(holding, v)
		default:
			failing = append(failing, v)
		}
	}
	fmt.Fprintf(w, "%s fixes %d of the %d predicates\n", patternText(r.Query, *r.wanted.Concrete), len(fixed), r.wanted.Own)
	line := func(title string, predicates []int) {
		if len(predicates) > 0 {
			fmt.Fprintf(w, "  %-6s %s\n", title, prop.ListPredicates(predicates, r.Query.DisplayName))
		}
	}
	line("true:", holding)
	line("false:", failing)
	line("open:", open)
}
