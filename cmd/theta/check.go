package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

type checkFlags struct {
	searchFlags
	theta, dimension int
	form             string
	literal          bool
}

func checkCommand(a *app) *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check QUERY (--theta K [--form FORM] | --dimension K)",
		Short: "Check a claimed class Θk, dimension or normal form",
		Long: `Check exits 0 if the claim holds, and 1 with a chain, a counterexample or a reason if it does not.
A form must be equivalent to the query, and be written as at most K disjuncts, each a conjunction
of monotone and anti-monotone factors.`,
		Example: `  theta check -e 'm1 | m2 & !m3' --theta 1
  theta check q.query --dimension 2
  theta check q.query --theta 2 --form form.query`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		exact := cmd.Flags().Changed("dimension")
		switch {
		case exact == cmd.Flags().Changed("theta"):
			return usageError(cmd, errors.New("give the claim as either --theta K or --dimension K"))
		case exact && flags.form != "", flags.literal && flags.form == "":
			return usageError(cmd, errors.New("--form goes with --theta, and --literal with --form"))
		}
		q, err := a.readQuery(&flags.queryInput, args, 0)
		if err != nil {
			return err
		}
		switch {
		case exact:
			v, err := theta.HasDimension(ctx, q, flags.dimension, flags.options())
			return a.concludeVerdict(v, err, &flags.searchFlags, verdictWords{"the dimension is", fmt.Sprint(flags.dimension), true})
		case flags.form == "":
			v, err := theta.InTheta(ctx, q, flags.theta, flags.options())
			return a.concludeVerdict(v, err, &flags.searchFlags, verdictWords{"the query is", fmt.Sprint("in Θ", flags.theta), true})
		}
		return a.checkForm(ctx, q, &flags)
	})
	flags.addAll(cmd, 1)
	cmd.Flags().IntVar(&flags.theta, "theta", 0, "claim that the query is in Θ_`K`: that its dimension is at most K")
	cmd.Flags().IntVar(&flags.dimension, "dimension", 0, "claim that the dimension is exactly `K`")
	cmd.Flags().StringVar(&flags.form, "form", "", "claim that this `file` is a Θ_K form of the query")
	cmd.Flags().BoolVar(&flags.literal, "literal", false, "demand the very shape of the paper's formula (1.6)")
	return cmd
}

func (a *app) checkForm(ctx context.Context, q *prop.Query, flags *checkFlags) error {
	form, err := a.warned(prop.ReadQuery(flags.form))
	if err != nil {
		return err
	}
	v, err := theta.CheckForm(ctx, q, form, flags.theta, flags.options(), theta.Options{Literal: flags.literal})
	return a.concludeVerdict(v, err, &flags.searchFlags, verdictWords{"the form is", fmt.Sprintf("a Θ%d form of the query", flags.theta), false})
}

func equivCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "equiv QUERY QUERY",
		Short: "Check that two queries agree on all admissible patterns",
		Long:  "Equiv exits 0 if the queries agree, and 1 with a counterexample if not. The declarations and rules of both count.",
		Example: `  theta equiv a.query b.query
  theta equiv -e 'a -> b' -e '!b -> !a'`,
		RunE: a.run(func(ctx context.Context, args []string) error {
			var queries [2]*prop.Query
			for i := range queries {
				var err error
				queries[i], err = a.readQuery(&flags.queryInput, args, i)
				if err != nil {
					return err
				}
			}
			v, err := theta.Equivalent(ctx, queries[0], queries[1], flags.options())
			return a.concludeVerdict(v, err, &flags, verdictWords{"the queries are", "equivalent", false})
		}),
	}
	flags.addAll(cmd, 2)
	return cmd
}
