package admissibility

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/thetakit/thetakit/prop"
)

// mostPairedPredicates limits the quadratic work of addPairRules. Beyond it, all rules are learned on demand.
const mostPairedPredicates = 1000

// addPairRules finds the impossible literals, and pairs of literals. Each concrete pattern that it
// builds settles every pair that it satisfies, so most pairs need no search of their own.
func (m *Model) addPairRules(ctx context.Context) {
	if len(m.builtIn) > mostPairedPredicates {
		return
	}
	// Literal 2i is the failure of predicate builtIn[i], and 2i+1 is its truth.
	literal := func(a int) prop.Literal { return prop.Literal{Predicate: m.builtIn[a/2], Holds: a%2 == 1} }
	seenWith, implies := make([]big.Int, 2*len(m.builtIn)), make([]big.Int, 2*len(m.builtIn))
	refuted := func(a, b int) bool {
		if seenWith[a].Bit(b) == 1 || ctx.Err() != nil {
			return false
		}
		instance, verdict := m.decide(ctx, []prop.Literal{literal(a), literal(b)})
		if verdict == possible {
			m.markSeen(instance, seenWith)
		}
		return verdict == impossible
	}
	var open []int // the literals that are neither impossible nor certain
	for a := 0; a < len(seenWith); a += 2 {
		switch {
		case refuted(a, a):
			m.rules = append(m.rules, m.newRule([]prop.Literal{literal(a)}))
		case refuted(a+1, a+1):
			m.rules = append(m.rules, m.newRule([]prop.Literal{literal(a + 1)}))
		default:
			open = append(open, a, a+1)
		}
	}
	var pairs [][2]int
	for i, a := range open {
		for _, b := range open[i|1+1:] {
			if m.related(literal(a), literal(b)) && refuted(a, b) {
				pairs = append(pairs, [2]int{a, b})
				implies[a].SetBit(&implies[a], b^1, 1)
				implies[b].SetBit(&implies[b], a^1, 1)
			}
		}
	}
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; !follows(implies, a, b^1) {
			m.rules = append(m.rules, m.newRule([]prop.Literal{literal(a), literal(b)}))
		}
	}
}

// related is false for two predicates that are about different data sets alone.
func (m *Model) related(a, b prop.Literal) bool {
	x, y := m.query.Predicates[a.Predicate].Call, m.query.Predicates[b.Predicate].Call
	return x.Data == y.Data || x.Data == "" || y.Data == ""
}

func (m *Model) markSeen(instance prop.Instance, seenWith []big.Int) {
	var values big.Int
	var holding []int
	for i, p := range m.builtIn {
		a := 2 * i
		if m.query.Predicates[p].Call.Holds(instance) {
			a++
		}
		values.SetBit(&values, a, 1)
		holding = append(holding, a)
	}
	for _, a := range holding {
		seenWith[a].Or(&seenWith[a], &values)
	}
}

// follows reports whether a implies b by way of a literal that is strictly between them, so that
// the rule would say nothing new. It leaves a row of thresholds with one rule for each step.
func follows(implies []big.Int, a, b int) bool {
	for word, set := range implies[a].Bits() {
		for ; set != 0; set &= set - 1 {
			c := word*bits.UintSize + bits.TrailingZeros(uint(set))
			if implies[c].Bit(b) == 1 && implies[c].Bit(a) == 0 && implies[b].Bit(c) == 0 {
				return true
			}
		}
	}
	return false
}

func (m *Model) addRegisteredRules(ctx context.Context) {
	predicates := m.query.Predicates
	ask := func(d *prop.Definition, i, j int) {
		p, q := predicates[i].Call, predicates[j].Call
		add := func(holds bool, verb string) {
			forbids := []prop.Literal{{Predicate: i, Holds: true}, {Predicate: j, Holds: holds}}
			m.rules = append(m.rules, Rule{forbids, p.Text + verb + q.Text + ", by the definition of " + d.Name})
		}
		if d.Implies != nil && d.Implies(p, q) {
			add(false, " implies ")
		}
		if d.Excludes != nil && d.Excludes(p, q) {
			add(true, " excludes ")
		}
	}
	for i, p := range predicates {
		if p.Call == nil || p.Call.Definition == nil || ctx.Err() != nil {
			continue
		}
		for j, other := range predicates {
			if i == j || other.Call == nil {
				continue
			}
			if ask(p.Call.Definition, i, j); other.Call.Definition != p.Call.Definition {
				ask(p.Call.Definition, j, i)
			}
		}
	}
}
