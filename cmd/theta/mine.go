package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/mining/listing"
	"github.com/thetakit/thetakit/mine"
)

// mineFlags are the flags of mine that choose what to print.
type mineFlags struct {
	csv  bool
	show int
}

func mineCommand(a *app) *cobra.Command {
	var (
		in        queryInput
		data      dataFlags
		options   mine.Options
		output    mineFlags
		maxLength int
		weights   []string
	)
	cmd := &cobra.Command{
		Use:   "mine QUERY --data NAME=FILE...",
		Short: "Answer a query on data: the borders G and S of each component",
		Long: `Mine finds all itemsets, concepts or strings that satisfy a query, as disjoint version spaces.
Each is given by its most general members, G, and its most specific ones, S. With --top it ranks the best.

Data files: .dat has a transaction a line, .txt a string a line, and .fa or .fasta a string a record.
A CSV or TSV file takes --format basket, long, onehot or table. Any file may end in .gz.`,
		Example: `  theta mine -e 'minimum_frequency(p, 5%, D)' --data D=sales.csv --format basket --count
  theta mine -e 'minimum_frequency(p, 30%, D_yes) & maximum_frequency(p, 0, D_no)' --data D=cases.csv --split-by outcome
  theta mine -e 'minimum_frequency(p, 10, A) & maximum_frequency(p, 1, B)' --data A=a.fa --data B=b.fa --list --csv
  theta mine -e 'length_at_most(p, 3)' --data D=cases.csv --split-by outcome --top 20 --by chi2:D_yes,D_no`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		if err := output.check(a.json); err != nil {
			return usageError(cmd, err)
		}
		if cmd.Flags().Changed("max-length") {
			options.MaxLength = &maxLength
		}
		q, err := a.readQuery(&in, args)
		if err != nil {
			return err
		}
		sets, err := a.readData(ctx, &data)
		if err != nil {
			return err
		}
		options.Weights, err = a.readWeights(ctx, weights)
		if err != nil {
			return err
		}
		result, err := mine.Mine(ctx, q, sets, options)
		if result == nil {
			return err
		}
		for _, warning := range result.Notices {
			a.notice("warning: %s", warning)
		}
		p := minePrinter{Result: result, Output: listing.Output{Context: ctx, Stop: err}, mineFlags: output, options: options}
		return p.print(a)
	})
	addQueryInput(cmd, &in, 1)
	addDataFlags(cmd, &data)
	flags := cmd.Flags()
	flags.StringArrayVar(&weights, "weights", nil, "a table of item weights, as `NAME=FILE`: a header, then an item and its weight a row")
	flags.BoolVar(&options.Count, "count", false, "count the solutions, without listing them")
	flags.BoolVar(&options.Minimal, "minimal", false, "use the fewest components that this data allows")
	flags.IntVar(&maxLength, "max-length", 0, "leave out patterns of more than `N` items or letters")
	flags.BoolVar(&options.List, "list", false, "list every solution with its frequencies")
	flags.IntVar(&options.Top, "top", 0, "rank the `K` best solutions; this needs no minimum frequency")
	flags.Var(scoreFlag{&options.By}, "by", "the score for --top: frequency:D, chi2:A,B, growth:A,B, wracc:A,B, confidence:A,B or confidence:D->item")
	flags.BoolVar(&options.Closed, "closed", false, "keep the solutions that no more specific one equals in every frequency")
	flags.BoolVar(&output.csv, "csv", false, "print the borders, or the list, as CSV")
	flags.BoolVar(&options.Frequencies, "frequencies", false, "add the frequencies of the borders' members to the JSON")
	flags.IntVar(&output.show, "show", 10, "show the `N` shortest members of each border in the summary")
	return cmd
}

func (f mineFlags) check(json bool) error {
	switch {
	case f.csv && json:
		return errors.New("give --csv or --json, not both")
	case f.show < 0:
		return errors.New("--show is negative")
	}
	return nil
}
