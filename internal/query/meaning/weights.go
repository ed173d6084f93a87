package meaning

import (
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// weighs evaluates a threshold on weights. The instance has a weight for each item, and no unnamed ones.
func weighs(c *prop.Call, at prop.Instance) bool {
	weights, items := at.Weights[c.Weights], at.Pattern.Items
	some := func(side int, strictly bool) bool {
		return slices.ContainsFunc(items, func(item string) bool {
			order := weights[item].Cmp(c.Limit)
			return order == side || order == 0 && !strictly
		})
	}
	switch c.Kind {
	case prop.MaxAtMost:
		return !some(1, true)
	case prop.MaxAtLeast:
		return some(1, false)
	case prop.MinAtLeast:
		return !some(-1, true)
	case prop.MinAtMost:
		return some(-1, false)
	}
	sum := new(big.Rat)
	for _, item := range items {
		sum.Add(sum, weights[item])
	}
	order := sum.Cmp(c.Limit)
	return order == 0 || order < 0 == (c.Kind == prop.SumAtMost)
}

// Tables returns the names of the tables of weights in a query, in order.
func Tables(q *prop.Query) (names []string) {
	for _, p := range q.Predicates {
		if p.Call != nil && p.Call.Kind.Weighs() {
			names = append(names, p.Call.Weights)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
