package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/theta"
)

func dimCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "dim QUERY",
		Short: "Find into how few version spaces a query splits",
		Long: `Dim prints the dimension of a query, and a longest alternating chain as evidence.
With built-in predicates that is the most on any data, shown on real patterns and a small data set.
If rules lower the dimension, it names them. If it is stopped, it prints the bounds so far.`,
		Example: `  theta dim -e 'm1 | m2 & !m3'
  theta dim model.cnf --timeout 30s --proof proof.json
  theta dim -e 'xor(i in 1..n: x[i])' --set n=1..20`,
		RunE: a.run(func(ctx context.Context, args []string) error {
			if err := flags.checkWitnessFlag(true); err != nil {
				return err
			}
			if flags.set.sweeps {
				family, err := flags.family(args, 0)
				if err != nil {
					return err
				}
				return a.sweep(ctx, theta.FamilyClaim{Query: family}, &flags, theta.Options{})
			}
			q, err := a.readQuery(&flags.queryInput, args)
			if err != nil {
				return err
			}
			result, stop := theta.Dimension(ctx, q, flags.options(), theta.Options{Explain: true})
			if result == nil {
				return stop
			}
			a.notices(result.Notices[len(q.Warnings):]) // the warnings come first, and are printed already
			a.saveWitness(flags.witness, result)
			return a.conclude(dimReport{result}, exitYes, stop, flags.proof, result.Certificate)
		}),
	}
	flags.addAll(cmd, 1)
	flags.addWitness(cmd)
	return cmd
}
