package oracle

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// WeightNames are the predicates on weights.
var WeightNames = []string{"sum_at_most", "sum_at_least", "max_at_most", "max_at_least", "min_at_least", "min_at_most"}

// WeightedQuery returns a query that is made to alternate, with thresholds on one table, W, that are small enough for Weighted.
func WeightedQuery(rng *rand.Rand, predicates int) string {
	calls := make([]string, predicates)
	for i := range calls {
		switch n := rng.IntN(10); {
		case n < 6 || i == 0:
			name := WeightNames[rng.IntN(8)%len(WeightNames)]
			calls[i] = fmt.Sprintf("%s(p, W, %d)", name, rng.IntN(3+2*strings.Count(name, "sum")))
		case n < 8:
			calls[i] = fmt.Sprintf("length_at_%s(p, %d)", []string{"most", "least"}[n%2], rng.IntN(4))
		case n < 9:
			calls[i] = fmt.Sprintf("minimum_frequency(p, %d, D)", 1+rng.IntN(2))
		default:
			calls[i] = []string{"is_more_specific(p, {a})", "is_more_general(p, {a})"}[rng.IntN(2)]
		}
	}
	parts := make([]string, predicates)
	for i := range parts {
		parts[i] = calls[i] + []string{"", "", " & !" + calls[rng.IntN(predicates)]}[rng.IntN(3)]
	}
	return []string{"", "", "alphabet {a, b, c}\n"}[rng.IntN(3)] + "query " + strings.Join(parts, []string{" ^ ", " ^ ", " | "}[rng.IntN(3)])
}

// twelfths is the weights that Weighted tries. They leave room for more items between two thresholds than a small query has steps.
const twelfths = 12

// basket is all that a WeightedQuery can tell about an itemset, and about those that contain it. Weights are in twelfths.
type basket struct {
	length, sum, max, min int64
	hasA                  bool
	frequency             int64
}

// Weighted returns the concrete dimension of a WeightedQuery, and a test for its admissible patterns.
// It grows itemsets by one item at a time, of every small weight.
func Weighted(q *prop.Query) (dimension int, admissible func(pattern []bool) bool) {
	longest, seen, most := map[basket]int{}, map[string]bool{}, 0
	// Only whole thresholds look at an extreme.
	rounded := func(weight int64) int64 { return weight - weight%twelfths + min(weight%twelfths, 1) }
	var arrive func(b basket, before int)
	arrive = func(b basket, before int) {
		if longest[b] > before {
			return
		}
		longest[b] = before + 1
		values := b.values(q)
		seen[fmt.Sprint(values)] = true
		if Holds(q.Graph, q.Formula, values) == (before%2 == 0) {
			before++
		}
		most = max(most, before)
		for weight := range int64(4*twelfths + 2) {
			next := basket{min(b.length+1, 4), min(b.sum+weight, 4*twelfths+1), max(b.max, min(rounded(weight), 2*twelfths+1)), min(b.min, rounded(weight)), b.hasA, 0}
			for ; next.frequency <= b.frequency; next.frequency++ {
				if q.Alphabet == nil || b.length < 2 || b.length == 2 && b.hasA {
					arrive(next, before)
				}
				if withA := next; !b.hasA {
					withA.hasA = true
					arrive(withA, before)
				}
			}
		}
	}
	for rows := range int64(2) {
		arrive(basket{min: 2*twelfths + 1, frequency: 1 + rows}, 0)
	}
	seen[fmt.Sprint(basket{min: 2*twelfths + 1}.values(q))] = true // only the concrete scope asks for a row
	return (most + 1) / 2, func(pattern []bool) bool { return seen[fmt.Sprint(pattern)] }
}

func (b basket) values(q *prop.Query) []bool {
	p := prop.Pattern{Others: b.length}
	if b.hasA {
		p = prop.Pattern{Items: []string{"a"}, Others: b.length - 1}
	}
	values := make([]bool, len(q.Predicates))
	for v, predicate := range q.Predicates {
		c := predicate.Call
		if !c.Kind.Weighs() {
			values[v] = holds(c, p, prop.Counts{Frequency: b.frequency})
			continue
		}
		n := c.Limit.Num().Int64() * twelfths
		values[v] = []bool{b.sum <= n, b.sum >= n, b.max <= n, b.length > 0 && b.max >= n, b.min >= n, b.min <= n}[slices.Index(WeightNames, c.Name)]
	}
	return values
}

// Weighs evaluates a predicate on weights by its definition.
func Weighs(c *prop.Call, items []string, table prop.Weights) bool {
	sum, weights := new(big.Rat), make([]*big.Rat, len(items))
	for i, item := range items {
		weights[i] = table[item]
		sum.Add(sum, table[item])
	}
	slices.SortFunc(weights, (*big.Rat).Cmp)
	switch {
	case strings.HasPrefix(c.Name, "sum"):
	case len(items) == 0:
		return c.Name == "max_at_most" || c.Name == "min_at_least"
	case strings.HasPrefix(c.Name, "max"):
		sum = weights[len(weights)-1]
	default:
		sum = weights[0]
	}
	if strings.HasSuffix(c.Name, "most") {
		return sum.Cmp(c.Limit) <= 0
	}
	return sum.Cmp(c.Limit) >= 0
}
