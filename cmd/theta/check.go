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
	theta, dimension, form string
	literal                bool
}

func checkCommand(a *app) *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check QUERY (--theta K [--form FORM] | --dimension K)",
		Short: "Check a claimed class Θk, dimension or normal form",
		Long: `Check exits 0 if the claim holds, and 1 with a chain, a counterexample or a reason if it does not.
A form must be equivalent to the query, and be written as at most K disjuncts, each a conjunction
of monotone and anti-monotone factors. K may be an expression in the parameters. With a range
in --set, check prints a table, and stops at the first counterexample.`,
		Example: `  theta check -e 'm1 | m2 & !m3' --theta 1
  theta check q.query --dimension 2
  theta check q.query --theta 2 --form form.query
  theta check -e 'xor(i in 1..n: x[i])' --dimension '(n+1)/2' --set n=1..20`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		exact := cmd.Flags().Changed("dimension")
		switch {
		case exact == cmd.Flags().Changed("theta"):
			return usageError(cmd, errors.New("give the claim as either --theta K or --dimension K"))
		case flags.form == "" && cmd.Flags().Changed("form"):
			return usageError(cmd, errors.New("--form is empty; give a file or a formula"))
		case exact && flags.form != "", flags.literal && flags.form == "":
			return usageError(cmd, errors.New("--form goes with --theta, and --literal with --form"))
		}
		if err := flags.checkWitnessFlag(exact); err != nil {
			return err
		}
		family, err := flags.family(args, 0)
		if err != nil {
			return err
		}
		claim := theta.FamilyClaim{Query: family}
		if exact {
			claim.Dimension = prop.NewExpression("--dimension", flags.dimension)
		} else {
			claim.Theta = prop.NewExpression("--theta", flags.theta)
		}
		if flags.form != "" {
			claim, err = withForm(claim, flags.form, flags.set.first())
			if err != nil {
				return err
			}
		}
		return a.checkClaim(ctx, claim, &flags.searchFlags, theta.Options{Literal: flags.literal})
	})
	flags.addAll(cmd, 1)
	flags.addWitness(cmd)
	cmd.Flags().StringVar(&flags.theta, "theta", "", "claim that the query is in Θ_`K`: that its dimension is at most K")
	cmd.Flags().StringVar(&flags.dimension, "dimension", "", "claim that the dimension is exactly `K`")
	cmd.Flags().StringVar(&flags.form, "form", "", "claim that this `file or formula` is a Θ_K form of the query")
	cmd.Flags().BoolVar(&flags.literal, "literal", false, "demand the very shape of the paper's formula (1.6)")
	return cmd
}

func (a *app) checkClaim(ctx context.Context, claim theta.FamilyClaim, flags *searchFlags, options theta.Options) error {
	if flags.set.sweeps {
		return a.sweep(ctx, claim, flags, options)
	}
	m, err := claim.Member(flags.set.first())
	if err != nil {
		return withSetAdvice(err)
	}
	a.warn(m.Query)
	if m.Second != nil {
		a.warn(m.Second)
	}
	v, err := m.Check(ctx, flags.options(), options)
	return a.concludeVerdict(v, err, flags, wordsFor(claim, m.K))
}

func wordsFor(claim theta.FamilyClaim, k *int) verdictWords {
	switch {
	case claim.Other != nil:
		return verdictWords{"the queries are", "equivalent", []string{"the first query", "the second"}}
	case claim.Form != nil:
		return verdictWords{"the form is", fmt.Sprintf("a Θ%d form of the query", *k), []string{"the query", "the form"}}
	case claim.Theta != nil:
		return verdictWords{"the query is", fmt.Sprint("in Θ", *k), nil}
	}
	return verdictWords{"the dimension is", fmt.Sprint(*k), nil}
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
			var families [2]*prop.Family
			for i := range families {
				var err error
				families[i], err = flags.family(args, i)
				if err != nil {
					return err
				}
			}
			return a.checkClaim(ctx, theta.FamilyClaim{Query: families[0], Other: families[1]}, &flags, theta.Options{})
		}),
	}
	flags.addAll(cmd, 2)
	return cmd
}
