package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/prop"
)

// queryInput is the queries of a command: texts given with -e, and then files.
type queryInput struct {
	texts []string
}

// addQueryInput adds -e, and has the command take count queries.
func addQueryInput(cmd *cobra.Command, in *queryInput, count int) {
	cmd.Flags().StringArrayVarP(&in.texts, "expression", "e", nil, "the `text` of a query, in place of a file")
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

// readQuery parses the query at an index, and prints its warnings. A result repeats them as its Notices,
// but a misspelt name is better reported before a long search than after it.
func (a *app) readQuery(in *queryInput, args []string, index int) (*prop.Query, error) {
	if index < len(in.texts) {
		return a.warned(prop.ParseQuery("-e", in.texts[index]))
	}
	return a.warned(prop.ReadQuery(args[index-len(in.texts)]))
}

func (a *app) warned(q *prop.Query, err error) (*prop.Query, error) {
	if err != nil {
		return nil, err
	}
	for _, warning := range q.Warnings {
		a.notice("%v", warning)
	}
	return q, nil
}
