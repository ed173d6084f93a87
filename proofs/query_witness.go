package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// NestedChain is a chain of real patterns, from specific to general, and data on which a query alternates along them.
type NestedChain struct {
	Patterns []prop.Pattern   `json:"patterns"`
	Data     map[string][]Row `json:"data,omitempty"`
	// Weights has the tables of weights, for the items of the patterns.
	Weights map[string]prop.Weights `json:"weights,omitempty"`
}

// Row is a string or an itemset that a data set has Count times. For concepts it is the items that are true of an example.
type Row struct {
	Row   prop.Pattern `json:"row"`
	Count int64        `json:"count"`
}

// instances checks that the patterns are strictly nested, and counts the rows that each covers.
func (w *NestedChain) instances(ctx context.Context, q *prop.Query) ([]prop.Instance, error) {
	if w == nil {
		return nil, errors.New("the chain has no witness of nested patterns")
	}
	instances := make([]prop.Instance, len(w.Patterns))
	for i, p := range w.Patterns {
		if !wellFormedPattern(q.Language, p) || i > 0 && !isAbove(q.Language, &p, &w.Patterns[i-1]) {
			return nil, fmt.Errorf("pattern %d of the witness is not one of %s, strictly more general than any before it", i+1, q.Language)
		}
		instances[i] = prop.Instance{Pattern: p, Data: map[string]prop.Counts{}, Weights: w.Weights}
	}
	for name, rows := range w.Data {
		if err := cmp.Or(limits.Err(ctx), countRows(q.Language, instances, name, rows)); err != nil {
			return nil, err
		}
	}
	return instances, nil
}

// countRows adds the counts of one data set to nested instances.
func countRows(language prop.Language, instances []prop.Instance, name string, rows []Row) error {
	var counts prop.Counts
	// A pattern covers all that a more specific one does, so each row is listed under the first that covers it.
	newlyCovered := make([][]Row, len(instances)+1)
	for _, r := range rows {
		if !wellFormedPattern(language, r.Row) || r.Row.Nothing || r.Row.Negated != nil || r.Count < 1 || r.Count > endless-counts.Rows {
			return fmt.Errorf("the data set %.40q has a row that is none, or a count that is out of range", name)
		}
		first := sort.Search(len(instances), func(i int) bool { return covers(&instances[i].Pattern, &r.Row) })
		newlyCovered[first], counts.Rows = append(newlyCovered[first], r), counts.Rows+r.Count
	}
	if counts.Rows == 0 {
		return fmt.Errorf("the data set %.40q has no row", name)
	}
	for i := range instances {
		for _, r := range newlyCovered[i] {
			if counts.Frequency == 0 {
				counts.Implied = r.Row.Items
			}
			counts.Implied = slices.DeleteFunc(slices.Clone(counts.Implied), func(item string) bool { return !has(r.Row.Items, item) })
			counts.Frequency += r.Count
		}
		instances[i].Data[name] = counts
	}
	return nil
}

// isWithin is isPartOf for two patterns of a witness. Their unnamed members are the first so many of one
// supply, and the unnamed letters are all the same, and occur in no text.
func isWithin(part, whole *prop.Pattern) bool {
	named := *part
	named.Others = 0
	return whole.Nothing || isPartOf(&named, whole) && part.Others <= whole.Others && (part.Others == 0 || strings.HasSuffix(whole.Text, part.Text))
}

func covers(p, row *prop.Pattern) bool {
	positive := *p
	positive.Negated = nil
	return isWithin(&positive, row) && !hasAny(row.Items, p.Negated)
}

// isAbove reports whether one pattern is strictly more general than another.
func isAbove(language prop.Language, general, specific *prop.Pattern) bool {
	if language != prop.Clusterings {
		return isWithin(general, specific) && patternLength(general) < patternLength(specific)
	}
	// A more general clustering joins clusters. The distance of two objects can be the diameter of the first
	// clustering that links them, and each cluster can have further objects, so any diameters that never fall can be had.
	coarse, fine := withClusters(prop.Instance{Pattern: *general}), withClusters(prop.Instance{Pattern: *specific})
	for _, cluster := range specific.Clusters {
		if slices.ContainsFunc(cluster, func(object string) bool {
			return coarse.clusterOf[object] == 0 || coarse.clusterOf[object] != coarse.clusterOf[cluster[0]]
		}) {
			return false
		}
	}
	return len(coarse.clusterOf) == len(fine.clusterOf) && general.Others <= specific.Others &&
		!slices.ContainsFunc(slices.Concat(general.Clusters, specific.Clusters), func(cluster []string) bool { return len(cluster) == 0 }) &&
		int64(len(general.Clusters))+general.Others < int64(len(specific.Clusters))+specific.Others &&
		cmp.Or(general.Diameter, new(big.Rat)).Cmp(cmp.Or(specific.Diameter, new(big.Rat))) >= 0
}
