package admissibility

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/query/conflict"
	"github.com/thetakit/thetakit/prop"
)

// neighbourRules stands in for the rules between all pairs where those are too many. It sorts the
// predicates and relates each to the next. Thresholds on one quantity cut a line, so for them, and
// for constants that are nested, all other pairs follow.
func (m *Model) neighbourRules(ctx context.Context) (rules []Rule) {
	sorted := slices.Clone(m.builtIn)
	slices.SortStableFunc(sorted, func(p, q int) int { return compareCalls(m.query.Predicates[p].Call, m.query.Predicates[q].Call) })
	budget := pairBudget + 8*len(sorted)
	refutes := func(literals []prop.Literal) bool {
		_, verdict := m.decide(ctx, literals)
		return verdict == impossible
	}
	for i := 1; i < len(sorted) && budget >= 0 && ctx.Err() == nil; i++ {
		p, q := sorted[i-1], sorted[i]
		if !m.related(p, q) {
			continue
		}
		for values := range 4 {
			budget -= m.searchCost(p, q)
			pair := []prop.Literal{{Predicate: p, Holds: values&1 != 0}, {Predicate: q, Holds: values&2 != 0}}
			if refutes(pair) {
				rules = append(rules, m.newRule(conflict.Minimal(pair, coreEffort, refutes)))
			}
		}
	}
	return rules
}

// distinctRules drops each rule of one or two literals that has occurred before.
func distinctRules(rules []Rule) []Rule {
	seen := map[[2]prop.Literal]bool{}
	return slices.DeleteFunc(rules, func(r Rule) bool {
		a, b := r.Forbids[0], r.Forbids[len(r.Forbids)-1]
		repeated := seen[[2]prop.Literal{a, b}] || seen[[2]prop.Literal{b, a}]
		seen[[2]prop.Literal{a, b}] = true
		return repeated
	})
}

// compareCalls orders predicates by what they measure, and then by where they cut it.
func compareCalls(x, y *prop.Call) int {
	order := cmp.Or(cmp.Compare(quantity(x), quantity(y)), strings.Compare(x.Data, y.Data), strings.Compare(x.Weights, y.Weights))
	switch {
	case order != 0:
		return order
	case x.Threshold.Share != nil:
		order = x.Threshold.Share.Cmp(y.Threshold.Share)
	case x.Limit != nil:
		order = x.Limit.Cmp(y.Limit)
	case x.Distance != nil:
		order = x.Distance.Cmp(y.Distance)
	default:
		order = cmp.Or(cmp.Compare(x.Threshold.Count, y.Threshold.Count), cmp.Compare(x.N, y.N),
			slices.Compare(x.Objects[:], y.Objects[:]), cmp.Compare(x.Constant.Length(), y.Constant.Length()))
	}
	return cmp.Or(order, cmp.Compare(cutsAbove(x), cutsAbove(y)))
}

// quantity is equal for predicates that measure the same thing. Counts and shares are not the same.
func quantity(c *prop.Call) prop.Kind {
	switch {
	case c.Threshold.Share != nil:
		return prop.MaximumFrequency
	case c.Kind == prop.MaximumFrequency:
		return prop.MinimumFrequency
	case c.Kind == prop.LengthAtLeast:
		return prop.LengthAtMost
	case c.Kind == prop.SumAtLeast:
		return prop.SumAtMost
	case c.Kind == prop.MaxAtLeast:
		return prop.MaxAtMost
	case c.Kind == prop.MinAtLeast:
		return prop.MinAtMost
	case c.Kind == prop.MustNotLink:
		return prop.MustLink
	}
	return c.Kind
}

// cutsAbove is 1 for "at most n", which cuts just above n, and 0 for "at least n", which cuts just below.
func cutsAbove(c *prop.Call) int {
	if slices.Contains([]prop.Kind{prop.MaximumFrequency, prop.LengthAtMost, prop.SumAtMost, prop.MaxAtMost, prop.MinAtMost}, c.Kind) {
		return 1
	}
	return 0
}
