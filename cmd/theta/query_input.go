package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/prop"
)

// queryInput is the queries of a command: texts given with -e, and then files.
type queryInput struct {
	texts []string
	set   setFlag
}

// addQueryInput adds -e and --set, and has the command take count queries.
func addQueryInput(cmd *cobra.Command, in *queryInput, count int) {
	cmd.Flags().StringArrayVarP(&in.texts, "expression", "e", nil, "the `text` of a query, in place of a file")
	cmd.Flags().Var(&in.set, "set", "give a parameter a value, as in n=5; dim, check and equiv also sweep n=1..20 or n=2,4,8")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch given := len(in.texts) + len(args); {
		case given < count:
			return usageError(cmd, errors.New("a query is missing: give a file, - for standard input, or -e TEXT"))
		case given > count:
			return usageError(cmd, errors.New("too many queries; a formula after -e needs quotes around it"))
		}
		return nil
	}
}

// family loads the text at an index.
func (in *queryInput) family(args []string, index int) (*prop.Family, error) {
	if index < len(in.texts) {
		return prop.NewFamily("-e", in.texts[index]), nil
	}
	return prop.ReadFamily(args[index-len(in.texts)])
}

// readQuery parses the one query of a command, and prints its warnings. A result repeats them as its Notices,
// but a misspelt name is better reported before a long search than after it.
func (a *app) readQuery(in *queryInput, args []string) (*prop.Query, error) {
	if in.set.sweeps {
		return nil, errors.New("only dim, check and equiv sweep over a range or a list; give each --set one value")
	}
	family, err := in.family(args, 0)
	if err != nil {
		return nil, err
	}
	return a.warned(family.Query(in.set.first()...))
}

func (a *app) warned(q *prop.Query, err error) (*prop.Query, error) {
	if err != nil {
		return nil, withSetAdvice(err)
	}
	a.warn(q)
	return q, nil
}

func (a *app) warn(q *prop.Query) {
	for _, warning := range q.Warnings {
		a.notice("%v", warning)
	}
}
