package admissibility

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// Rules between pairs are only a head start, since a search learns every rule that it runs into.
// So their quadratic work has a limit, and a budget in units of one search for a small pattern.
// A rule that is found now saves a search a whole round, so it earns a reward, and only fruitless work runs out.
const (
	mostPairedPredicates = 1000
	pairBudget           = 100_000
	ruleReward           = 200
)

// pairSearch finds the impossible literals, and pairs of literals. Each concrete pattern that it
// builds settles every pair that it satisfies, so most pairs need no search of their own.
// Literal 2i is the failure of predicate builtIn[i], and 2i+1 is its truth.
type pairSearch struct {
	*Model
	seenWith []big.Int
	budget   int
	skipped  bool
}

// allPairRules returns the rules that relate one or two predicates, or as many as its budget allows.
func (m *Model) allPairRules(ctx context.Context) (rules []Rule, finished bool) {
	if len(m.builtIn) > mostPairedPredicates {
		return nil, false
	}
	s := pairSearch{Model: m, seenWith: make([]big.Int, 2*len(m.builtIn)), budget: pairBudget}
	var open []int // the predicates that are neither impossible nor certain
	for i := range m.builtIn {
		switch {
		case s.refutes(ctx, 2*i, 2*i):
			rules = append(rules, m.newRule([]prop.Literal{s.literal(2 * i)}))
		case s.refutes(ctx, 2*i+1, 2*i+1):
			rules = append(rules, m.newRule([]prop.Literal{s.literal(2*i + 1)}))
		default:
			open = append(open, i)
		}
	}
	ordinary := make([]bool, len(m.builtIn))
	for _, i := range open {
		ordinary[i] = s.isOrdinary(ctx, i)
	}
	isFrequency := func(i int) bool {
		kind := m.query.Predicates[m.builtIn[i]].Call.Kind
		return kind == prop.MinimumFrequency || kind == prop.MaximumFrequency
	}
	var pairs [][2]int
	implies := make([]big.Int, len(s.seenWith))
	for k, i := range open {
		partners := slices.DeleteFunc(slices.Clone(open[k+1:]), func(j int) bool {
			return ordinary[i] && isFrequency(j) || ordinary[j] && isFrequency(i) || !m.related(m.builtIn[i], m.builtIn[j])
		})
		for a := 2 * i; a <= 2*i+1; a++ {
			for _, j := range partners {
				for b := 2 * j; b <= 2*j+1; b++ {
					if s.refutes(ctx, a, b) {
						pairs = append(pairs, [2]int{a, b})
						implies[a].SetBit(&implies[a], b^1, 1)
						implies[b].SetBit(&implies[b], a^1, 1)
					}
				}
			}
		}
		// Each predicate gets a little of its own, in case those before it were the fruitless ones.
		s.budget = max(s.budget, 0) + pairBudget/len(open)
	}
	for _, pair := range pairs {
		if !follows(implies, pair[0], pair[1]^1) {
			rules = append(rules, m.newRule([]prop.Literal{s.literal(pair[0]), s.literal(pair[1])}))
		}
	}
	return rules, !s.skipped
}

func (s *pairSearch) literal(a int) prop.Literal {
	return prop.Literal{Predicate: s.builtIn[a/2], Holds: a%2 == 1}
}

// isOrdinary reports whether a predicate is about the pattern alone, and takes both values on patterns
// that can have any frequency: those that are neither empty nor the concept false.
func (s *pairSearch) isOrdinary(ctx context.Context, i int) bool {
	p := s.builtIn[i]
	if len(s.dataSets) == 0 || s.budget < 0 || s.query.Predicates[p].Call.Data != "" {
		return false
	}
	s.budget -= s.searchCost(p, p)
	for a := 2 * i; a <= 2*i+1; a++ {
		instance, verdict := s.decide(ctx, []prop.Literal{s.literal(a)})
		if verdict != possible || instance.Pattern.Nothing || instance.Pattern.Length() == 0 {
			return false
		}
	}
	return true
}

func (s *pairSearch) refutes(ctx context.Context, a, b int) bool {
	if s.seenWith[a].Bit(b) == 1 || ctx.Err() != nil {
		return false
	}
	if s.budget < 0 {
		s.skipped = true
		return false
	}
	s.budget -= s.searchCost(s.builtIn[a/2], s.builtIn[b/2])
	instance, verdict := s.decide(ctx, []prop.Literal{s.literal(a), s.literal(b)})
	if verdict == possible {
		s.budget -= len(s.builtIn) / 16
		s.markSeen(s.withOtherData(instance))
	}
	if verdict == impossible {
		s.budget += ruleReward
	}
	return verdict == impossible
}

func (s *pairSearch) markSeen(instance prop.Instance) {
	var values big.Int
	var holding []int
	holds := meaning.Evaluator(instance)
	for i, p := range s.builtIn {
		a := 2 * i
		if holds(s.query.Predicates[p].Call) {
			a++
		}
		values.SetBit(&values, a, 1)
		holding = append(holding, a)
	}
	for _, a := range holding {
		s.seenWith[a].Or(&s.seenWith[a], &values)
	}
}

// searchCost estimates a search for two predicates, by the names that it has to go through.
func (m *Model) searchCost(p, q int) int {
	names := len(m.objects)
	for _, c := range [...]*prop.Call{m.query.Predicates[p].Call, m.query.Predicates[q].Call} {
		names += len(c.Constant.Text)/8 + len(c.Constant.Items) + len(c.Constant.Negated)
		if c.Data == "" {
			names += len(m.query.Alphabet) / 2
		}
	}
	return 1 + names/4
}

// related is false for two predicates that plainly take their values independently, as long as each can take both.
func (m *Model) related(p, q int) bool {
	x, y := m.query.Predicates[p].Call, m.query.Predicates[q].Call
	switch {
	case x.Data != "" && y.Data != "":
		return x.Data == y.Data && (x.Kind != prop.Association || y.Kind != prop.Association)
	case meaning.IsLink(x) && meaning.IsLink(y):
		return x.Objects == y.Objects
	case x.Kind != y.Kind:
		return true
	case x.Kind == prop.IsMoreSpecific && m.query.Language != prop.Concepts,
		m.query.Alphabet == nil && slices.Contains([]prop.Kind{prop.IsMoreSpecific, prop.IsMoreGeneral, prop.Covers, prop.Disjoint}, x.Kind):
		return meaning.MoreGeneral(x.Constant, y.Constant) || meaning.MoreGeneral(y.Constant, x.Constant)
	}
	return true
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
			ask(p.Call.Definition, i, j)
			if other.Call.Definition != p.Call.Definition {
				ask(p.Call.Definition, j, i)
			}
		}
	}
}
