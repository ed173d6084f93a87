package admissibility

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
				rules = append(rules, m.newRule(minimalConflict(pair, coreEffort, refutes)))
			}
		}
	}
	return rules
}

// rulesLike returns the other rules that pair a literal of a forbidden pair with a predicate of its
// partner's kind. They tend to come in crowds, and learning them one by one costs a search a round for each.
func (m *Model) rulesLike(ctx context.Context, pair []prop.Literal) (rules []Rule) {
	budget := pairBudget
	for i, kept := range pair {
		partner := pair[1-i]
		kind := m.query.Predicates[partner.Predicate].Call.Kind
		_, done := m.crowds.LoadOrStore(crowd{kept, kind, partner.Holds}, struct{}{})
		for _, p := range m.builtIn {
			if done || budget < 0 || ctx.Err() != nil {
				break
			}
			other := prop.Literal{Predicate: p, Holds: partner.Holds}
			if p == kept.Predicate || other == partner || m.query.Predicates[p].Call.Kind != kind || !m.related(kept.Predicate, p) {
				continue
			}
			budget -= m.searchCost(kept.Predicate, p)
			forbids := []prop.Literal{kept, other}
			_, verdict := m.decide(ctx, forbids)
			if verdict == impossible {
				rules = append(rules, m.newRule(forbids))
			}
		}
	}
	return rules
}

// crowd is the pairs of one literal with one value of all predicates of a kind.
type crowd struct {
	literal prop.Literal
	kind    prop.Kind
	holds   bool
}

// compareCalls orders predicates by what they measure, and then by where they cut it.
func compareCalls(x, y *prop.Call) int {
	order := cmp.Or(cmp.Compare(quantity(x), quantity(y)), strings.Compare(x.Data, y.Data))
	switch {
	case order != 0:
		return order
	case x.Threshold.Share != nil:
		order = x.Threshold.Share.Cmp(y.Threshold.Share)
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
	case c.Kind == prop.MustNotLink:
		return prop.MustLink
	}
	return c.Kind
}

// cutsAbove is 1 for "at most n", which cuts just above n, and 0 for "at least n", which cuts just below.
func cutsAbove(c *prop.Call) int {
	if c.Kind == prop.MaximumFrequency || c.Kind == prop.LengthAtMost {
		return 1
	}
	return 0
}
