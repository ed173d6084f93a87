package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/mine"
)

// readWeights loads the table of each --weights, and prints its notices.
func (a *app) readWeights(ctx context.Context, words []string) (tables []*mine.WeightTable, err error) {
	for _, word := range words {
		name, path, _ := strings.Cut(word, "=")
		if name == "" || path == "" {
			return nil, fmt.Errorf("--weights takes NAME=FILE, not %q", word)
		}
		table, err := mine.ReadWeights(ctx, name, path)
		if err != nil {
			return nil, err
		}
		for _, notice := range table.Notices {
			a.notice("note: %s", notice)
		}
		tables = append(tables, table)
	}
	return tables, nil
}
