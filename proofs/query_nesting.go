package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Nesting adds clauses that every chain of strictly nested patterns on one data set satisfies.
// docs/concrete.md lists them, and numbers the facts that they are about.
type Nesting struct {
	// Horizon is the length up to which the clauses follow patterns exactly.
	Horizon int `json:"horizon"`
	// Impossible lists growths that no patterns have, each of which the checker confirms.
	Impossible []Growth `json:"impossible,omitempty"`
}

// Growth asks for strictly nested patterns on one data set, from general to specific, each with some facts.
type Growth [][]prop.Literal

const farthestHorizon = 128

// nested is a layout with the facts about each of its patterns.
type nested struct {
	*layout
	query   *prop.Query
	horizon int
	// calls says what each fact means: the predicates, each length from 1 to the horizon, and the members.
	calls []*prop.Call
	facts [][]int32
	// items are the letters, items or objects that the query names, as far as the alphabet has them.
	items []string
}

func (n *Nesting) bound(ctx context.Context, q *prop.Query, step *Step, forbidden [][]prop.Literal) (int, error) {
	if n.Horizon < 2 || n.Horizon > farthestHorizon {
		return 0, fmt.Errorf("the horizon is not between 2 and %d", farthestHorizon)
	}
	l, err := step.longerChain(ctx, wholeCircuit(q, nil))
	if l == nil {
		return step.Dimension, err
	}
	s, err := l.nest(ctx, q, n.Horizon)
	if err != nil {
		return 0, err
	}
	for _, literals := range forbidden {
		s.exclude(Growth{literals})
	}
	for i, growth := range n.Impossible {
		if err := s.confirm(ctx, growth); err != nil {
			return 0, fmt.Errorf("growth %d: %w", i+1, err)
		}
		s.exclude(growth)
	}
	return step.Dimension, step.refutes(ctx, s.propagator)
}

// nest adds the clauses that say what the patterns are.
func (l *layout) nest(ctx context.Context, q *prop.Query, horizon int) (*nested, error) {
	s := &nested{layout: l, query: q, horizon: horizon}
	if err := s.listFacts(ctx); err != nil {
		return nil, err
	}
	s.addFacts()
	if q.Language == prop.Strings {
		return s, s.addStrings(ctx)
	}
	return s, s.addSets(ctx)
}

func (s *nested) listFacts(ctx context.Context) error {
	q := s.query
	for _, p := range q.Predicates {
		s.calls = append(s.calls, p.Call)
		switch c := p.Call; {
		case c == nil:
		case isLink(c):
			s.items = append(s.items, c.Objects[:]...)
		case c.Kind == prop.Association:
			s.items = append(s.items, c.Item)
		default:
			s.items = append(s.items, c.Constant.Symbols()...)
		}
	}
	s.items = slices.DeleteFunc(distinct(s.items), func(item string) bool { return q.Alphabet != nil && !has(q.Alphabet, item) })
	for n := 1; n <= s.horizon; n++ {
		s.calls = append(s.calls, &prop.Call{Kind: prop.LengthAtLeast, N: int64(n)})
	}
	contains := func(p prop.Pattern) { s.calls = append(s.calls, &prop.Call{Kind: prop.IsMoreSpecific, Constant: p}) }
	for i, item := range s.items {
		if int64(len(s.calls))*int64(s.patterns+len(s.links))*bytesPerOperand > limits.Memory(ctx) {
			return limits.ErrMemory
		}
		switch q.Language {
		case prop.Clusterings:
			for _, other := range s.items[:i] {
				s.calls = append(s.calls, &prop.Call{Kind: prop.MustNotLink, Objects: [2]string{other, item}})
			}
		case prop.Itemsets:
			contains(prop.Pattern{Items: []string{item}})
		case prop.Concepts:
			contains(prop.Pattern{Items: []string{item}})
			contains(prop.Pattern{Negated: []string{item}})
		}
	}
	if q.Language == prop.Concepts {
		contains(prop.Pattern{Nothing: true})
	}
	return nil
}

// addFacts gives each pattern its facts. Lengths and members are kept by more specific patterns, and each of those is longer.
func (s *nested) addFacts() {
	predicates := s.query.Predicates
	for pattern := range s.patterns {
		var facts []int32
		for v, p := range predicates {
			facts = append(facts, s.circuit.literal(pattern, s.circuit.graph.Var(v).NotIf(p.Antimonotone)))
		}
		s.facts = append(s.facts, slices.Concat(facts, s.unary(s.horizon), s.newVars(len(s.calls)-len(facts)-s.horizon)))
		for v, p := range predicates {
			if n, reached := lengthThreshold(p.Call, true); n > int64(s.horizon) {
				s.add(-s.fact(pattern, prop.Literal{Predicate: v, Holds: reached}), s.reaches(pattern, s.horizon))
			} else if n >= 0 {
				s.tie(s.fact(pattern, prop.Literal{Predicate: v, Holds: reached}), s.reaches(pattern, int(n)))
			}
		}
	}
	for fact := len(predicates); fact < len(s.calls); fact++ {
		s.keep(func(pattern int) int32 { return s.facts[pattern][fact] })
	}
	for n := range s.horizon {
		s.carry(func(pattern int) int32 { return s.reaches(pattern, n) }, func(pattern int) int32 { return s.reaches(pattern, n+1) })
	}
}

// lengthThreshold reads a value of a predicate as saying whether the length, or the number of clusters, reaches n.
// For a predicate about something else n is negative.
func lengthThreshold(c *prop.Call, value bool) (n int64, reached bool) {
	switch {
	case c != nil && c.Kind == prop.LengthAtLeast:
		return c.N, value
	case c != nil && (c.Kind == prop.LengthAtMost || c.Kind == prop.ClustersAtMost):
		return c.N + 1, !value
	}
	return -1, false
}

func (s *nested) reaches(pattern, n int) int32 {
	if n == 0 {
		return s.truth
	}
	return s.facts[pattern][len(s.query.Predicates)+n-1]
}

func (s *nested) fact(pattern int, l prop.Literal) int32 {
	if l.Holds {
		return s.facts[pattern][l.Predicate]
	}
	return -s.facts[pattern][l.Predicate]
}

func (s *nested) tie(a, b int32) {
	s.add(-a, b)
	s.add(a, -b)
}

// exclude forbids a growth. For each of its stages but the last, a pattern gets a variable for
// "the growth has come so far, here or in a more general pattern", and one for "in a more general pattern".
func (s *nested) exclude(growth Growth) {
	earlier := slices.Repeat([]int32{s.truth}, s.patterns)
	for i, literals := range growth {
		here, next := slices.Repeat([]int32{-s.truth}, s.patterns), []int32(nil)
		if i < len(growth)-1 {
			here, next = s.newVars(s.patterns), s.newVars(s.patterns)
			s.carry(func(pattern int) int32 { return here[pattern] }, func(pattern int) int32 { return next[pattern] })
		}
		for pattern := range s.patterns {
			clause := []int32{-earlier[pattern], here[pattern]}
			for _, l := range literals {
				clause = append(clause, -s.fact(pattern, l))
			}
			s.add(clause...)
			if next != nil {
				s.add(-next[pattern], here[pattern])
			}
		}
		earlier = next
	}
}

// confirm checks that no patterns have a growth.
func (s *nested) confirm(ctx context.Context, growth Growth) error {
	stages := make(stages, len(growth))
	for i, literals := range growth {
		for _, l := range literals {
			if l.Predicate < 0 || l.Predicate >= len(s.calls) || s.calls[l.Predicate] == nil {
				return errors.New("it is not about facts of patterns")
			}
			anti := l.Predicate >= len(s.query.Predicates) || s.query.Predicates[l.Predicate].Antimonotone
			stages[i] = append(stages[i], wanted{s.calls[l.Predicate], l.Holds, l.Holds != anti})
		}
	}
	if stages.haveNumbers(ctx) && (s.query.Language != prop.Strings || stages.haveStrings(ctx, s.query.Alphabet)) {
		return errors.Join(limits.Err(ctx), errors.New("the checker cannot rule it out"))
	}
	return limits.Err(ctx)
}
