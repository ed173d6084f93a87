package main

import (
	"bufio"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

func admissibleCommand(a *app) *cobra.Command {
	var input queryInput
	var pattern string
	cmd := &cobra.Command{
		Use:   "admissible QUERY",
		Short: "List the rules that a query's predicates imply, or find a concrete pattern",
		Long: `Admissible lists the rules between the predicates of a query, each with its reason.
With --pattern it looks for an admissible pattern that satisfies a formula. It exits 0 with a
concrete string or itemset, or 1 with the rules that forbid one.`,
		Example: `  theta admissible q.query
  theta admissible q.query --pattern 'is_more_specific(p, "ab") & length_at_most(p, 3)'`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		q, err := a.readQuery(&input, args, 0)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("pattern") {
			return a.findPattern(ctx, q, pattern)
		}
		model, err := admissibility.Derive(ctx, q)
		if err != nil {
			return err
		}
		complete, stop := model.Complete(ctx)
		r := rulesReport{Complete: complete, admissibleScope: newAdmissibleScope(q, model.Doubt()), Rules: answers.Rules(q, q.Rules, model.Rules())}
		return a.conclude(r, exitYes, stop, "", nil)
	})
	addQueryInput(cmd, &input, 1)
	cmd.Flags().StringVar(&pattern, "pattern", "", "look for an admissible pattern that satisfies this `formula`")
	return cmd
}

// admissibleScope is the scope of all that the command says about a query.
type admissibleScope struct {
	answers.Scope
	query *prop.Query
}

func newAdmissibleScope(q *prop.Query, doubt string) admissibleScope {
	return admissibleScope{answers.Scope{Scope: proofs.Admissible, Incomplete: doubt}, q}
}

func (s admissibleScope) writeScope(w *bufio.Writer) {
	writeScope(w, s.query, proofs.Admissible, s.Incomplete)
}

func writeRules(w *bufio.Writer, rules []answers.Rule) {
	for _, r := range rules {
		fmt.Fprintf(w, "  rule %s\n       # %s\n", r.Rule, r.Reason)
	}
}

type rulesReport struct {
	// Complete says that the rules exclude every inadmissible pattern.
	Complete bool `json:"complete"`
	admissibleScope
	Rules []answers.Rule `json:"rules"`
}

func (r rulesReport) text(w *bufio.Writer) {
	extent := "sound, but there may be more; other commands derive those that they need"
	if r.Complete {
		extent = "exact: every other pattern is admissible"
	}
	fmt.Fprintf(w, "rules: %d (%s)\n", len(r.Rules), extent)
	r.writeScope(w)
	writeRules(w, r.Rules)
}

func (a *app) findPattern(ctx context.Context, q *prop.Query, text string) error {
	wanted, err := a.warned(prop.ParseQuery("--pattern", text))
	if err != nil {
		return err
	}
	q, formula, err := prop.Pool(q, wanted)
	if err != nil {
		return err
	}
	model, err := admissibility.Derive(ctx, q)
	if err != nil {
		return err
	}
	found, err := model.Find(ctx, formula)
	if err != nil {
		return err
	}
	r := foundReport{admissibleScope: newAdmissibleScope(q, ""), Rules: answers.Rules(q, found.Written, found.Derived), values: found.Pattern}
	if found.Pattern == nil {
		r.Holds = new(false)
		return a.answer(r, exitNo)
	}
	r.Pattern = q.Names(found.Pattern)
	if found.Instance == nil {
		r.Incomplete = model.Doubt()
		return a.conclude(r, exitUndecided, limits.Exceeded("%s", r.Incomplete), "", nil)
	}
	r.Holds = new(true)
	if q.HasCalls() {
		r.Instance = found.Instance
	}
	return a.answer(r, exitYes)
}

type foundReport struct {
	// Holds is null if no rule forbids the pattern, and yet no concrete one was found.
	Holds *bool `json:"holds"`
	admissibleScope
	Pattern  []string       `json:"pattern"`
	Instance *prop.Instance `json:"instance,omitempty"`
	Rules    []answers.Rule `json:"rules"`

	values []bool
}

func (r foundReport) text(w *bufio.Writer) {
	switch {
	case r.Holds == nil:
		fmt.Fprintln(w, "undecided: no known rule forbids the pattern", setText(r.query, r.values))
	case *r.Holds:
		fmt.Fprintln(w, "admissible: the pattern", setText(r.query, r.values))
	case len(r.Rules) == 0:
		fmt.Fprintln(w, "not admissible: the formula contradicts itself")
	default:
		fmt.Fprintln(w, "not admissible, by these rules:")
		writeRules(w, r.Rules)
	}
	r.writeScope(w)
	if r.Instance == nil {
		return
	}
	fmt.Fprintln(w, "for example:", patternText(r.query, r.Instance.Pattern))
	for _, name := range slices.Sorted(maps.Keys(r.Instance.Data)) {
		counts := r.Instance.Data[name]
		fmt.Fprintf(w, "  with frequency %d of %d in %s", counts.Frequency, counts.Rows, prop.FormatItem(name))
		if len(counts.Implied) > 0 {
			fmt.Fprint(w, ", always with ", prop.Pattern{Items: counts.Implied}.Format(prop.Itemsets))
		}
		fmt.Fprintln(w)
	}
}
