package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// scale is a predicate that compares a variable with a number, such as gteq(+charge,#float). In the
// model, whatever passes one of its thresholds passes all the looser ones.
type scale struct {
	// input and threshold are the two columns.
	input, threshold int
	// thresholds has the loosest first, and rank the index of each.
	thresholds []flat.Term
	rank       map[flat.Term]int
}

// findScales looks only at predicates that are computed. For one that plain clauses define, the order does not follow from those.
func (l *learner) findScales() {
	l.scales = map[flat.Relation]*scale{}
	computed := l.NotPlain()
	for relation, modes := range l.modes.ByRelation {
		for _, m := range modes {
			inputs, constants := m.Columns(syntax.Input), m.Columns(syntax.Constant)
			if len(m.Places) != 2 || len(inputs) != 1 || len(constants) != 1 || !computed[l.Symbols.Predicates()[relation]] {
				continue
			}
			if s := (&scale{input: inputs[0], threshold: constants[0]}); l.order(s, l.base.of(relation)) {
				l.scales[relation] = s
			}
			break
		}
	}
}

// order sorts the thresholds, and reports whether the atoms show that they rise, or that they fall.
func (l *learner) order(s *scale, atoms []flat.Atom) bool {
	s.rank = map[flat.Term]int{}
	for _, a := range atoms {
		t := a.Args[s.threshold]
		if _, known := s.rank[t]; !known {
			s.rank[t], s.thresholds = 0, append(s.thresholds, t)
		}
	}
	if slices.ContainsFunc(s.thresholds, func(t flat.Term) bool { return !l.Symbols.Term(t, nil).IsNumber() }) {
		return false
	}
	slices.SortStableFunc(s.thresholds, func(a, b flat.Term) int { return theory.CompareNumbers(l.Symbols.Term(a, nil), l.Symbols.Term(b, nil)) })
	rises := s.isNested(atoms)
	slices.Reverse(s.thresholds)
	falls := s.isNested(atoms)
	if rises {
		slices.Reverse(s.thresholds)
		s.isNested(atoms)
	}
	return rises != falls
}

// isNested ranks the thresholds in their present order, and reports whether each input passes just the first few.
func (s *scale) isNested(atoms []flat.Atom) bool {
	for i, t := range s.thresholds {
		s.rank[t] = i
	}
	passed := map[flat.Term]int{}
	for _, a := range atoms {
		passed[a.Args[s.input]]++
	}
	return !slices.ContainsFunc(atoms, func(a flat.Atom) bool { return s.rank[a.Args[s.threshold]] >= passed[a.Args[s.input]] })
}

// rankOf returns the rank of a literal that puts a threshold on a variable, or -1 for any other.
func (l *learner) rankOf(a flat.Atom) int {
	if s := l.scales[a.Relation]; s != nil && a.Args[s.input].IsVariable() {
		if rank, known := s.rank[a.Args[s.threshold]]; known {
			return rank
		}
	}
	return -1
}

// tighten keeps only the tightest threshold that each scale puts on each variable.
func (l *learner) tighten(c *candidate) *candidate {
	if len(l.scales) == 0 {
		return c
	}
	tightest := map[[2]int32]int{}
	key := func(a flat.Atom) [2]int32 {
		return [2]int32{int32(a.Relation), int32(a.Args[l.scales[a.Relation].input])}
	}
	for _, a := range c.Body {
		if rank := l.rankOf(a); rank >= 0 {
			tightest[key(a)] = max(tightest[key(a)], rank)
		}
	}
	return c.withBody(slices.DeleteFunc(slices.Clone(c.Body), func(a flat.Atom) bool { return l.rankOf(a) >= 0 && l.rankOf(a) < tightest[key(a)] }))
}

// loosen is the inverse of tighten. Subsumption knows nothing of order, so the search needs every threshold.
func (l *learner) loosen(c *candidate) *candidate {
	if len(l.scales) == 0 {
		return c
	}
	body := slices.Clone(c.Body)
	for _, a := range c.Body {
		for rank := range l.rankOf(a) {
			s, looser := l.scales[a.Relation], flat.Atom{Relation: a.Relation, Args: slices.Clone(a.Args)}
			looser.Args[s.threshold] = s.thresholds[rank]
			body = append(body, looser)
		}
	}
	return c.withBody(body)
}
