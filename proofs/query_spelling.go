package proofs

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// addSets ties the length and the predicates of each itemset, concept or clustering to its named members and a count of
// the others. The concept that covers nothing has the members of the pattern before it, and no pattern is more specific.
func (s *nested) addSets(ctx context.Context) error {
	q, others := s.query, make([][]int32, s.patterns)
	for pattern := range s.patterns {
		if err := limits.Err(ctx); err != nil {
			return err
		}
		others[pattern] = s.unary(s.horizon)
		if spare := len(q.Alphabet) - len(s.items); q.Alphabet != nil && spare < s.horizon {
			s.add(-others[pattern][spare])
		}
		members, nothing := s.members(pattern)
		counted := members
		if q.Language == prop.Clusterings {
			s.add(s.reaches(pattern, 1))
			counted = s.firstObjects(members)
		}
		for i := 0; q.Language == prop.Concepts && i < len(members); i += 2 {
			s.add(-members[i], -members[i+1])
		}
		for n, above := range s.sum(s.count(counted, s.horizon), others[pattern], s.horizon) {
			s.tie(s.reaches(pattern, n+1), s.or(above, nothing))
		}
		for v, p := range q.Predicates {
			if p.Call != nil {
				s.tie(s.facts[pattern][v], s.valueOnSet(pattern, v, others[pattern][0]))
			}
		}
	}
	for n := range s.horizon {
		s.keep(func(pattern int) int32 { return others[pattern][n] })
	}
	s.carry(func(pattern int) int32 {
		_, nothing := s.members(pattern)
		return nothing
	}, func(int) int32 { return -s.truth })
	return nil
}

func (s *nested) members(pattern int) (members []int32, nothing int32) {
	members = s.facts[pattern][len(s.query.Predicates)+s.horizon:]
	if s.query.Language == prop.Concepts {
		return members[:len(members)-1], members[len(members)-1]
	}
	return members, -s.truth
}

// apart says that objects i ≤ j are in different clusters.
func (s *nested) apart(members []int32, i, j int) int32 {
	if i == j {
		return -s.truth
	}
	return members[j*(j-1)/2+i]
}

// firstObjects makes being in one cluster transitive, and says for each object whether it is the first of its cluster.
func (s *nested) firstObjects(members []int32) (first []int32) {
	for k := range s.items {
		var fromEarlier []int32
		for j := range k {
			fromEarlier = append(fromEarlier, s.apart(members, j, k))
			for i := range j {
				a, b, c := s.apart(members, i, j), s.apart(members, i, k), s.apart(members, j, k)
				s.add(-a, b, c)
				s.add(a, -b, c)
				s.add(a, b, -c)
			}
		}
		first = append(first, s.and(fromEarlier...))
	}
	return first
}

// having says, for each of some items and negated items, that a set has it.
func (s *nested) having(members []int32, items, negated []string) (literals []int32) {
	for i, item := range slices.Concat(items, negated) {
		switch place, allowed := slices.BinarySearch(s.items, item); {
		case !allowed:
			literals = append(literals, -s.truth)
		case s.query.Language != prop.Concepts:
			literals = append(literals, members[place])
		case i < len(items):
			literals = append(literals, members[2*place])
		default:
			literals = append(literals, members[2*place+1])
		}
	}
	return literals
}

// valueOnSet returns the value of predicate v. Where the members do not decide it, that is its own literal.
func (s *nested) valueOnSet(pattern, v int, hasOther int32) int32 {
	c, own := s.calls[v], s.facts[pattern][v]
	members, nothing := s.members(pattern)
	inside, opposite := s.having(members, c.Constant.Items, c.Constant.Negated), []int32(nil)
	if s.query.Language == prop.Concepts {
		opposite = s.having(members, c.Constant.Negated, c.Constant.Items)
	}
	switch confines := c.Kind == prop.IsMoreGeneral || c.Kind == prop.Covers; {
	case isLink(c):
		i, _ := slices.BinarySearch(s.items, c.Objects[0])
		j, _ := slices.BinarySearch(s.items, c.Objects[1])
		if c.Kind == prop.MustLink {
			return -s.apart(members, min(i, j), max(i, j))
		}
		return s.apart(members, min(i, j), max(i, j))
	case c.Kind == prop.Association:
		s.add(own, -s.having(members, []string{c.Item}, nil)[0])
	case c.Kind == prop.IsMoreSpecific && c.Constant.Nothing:
		return nothing
	case c.Kind == prop.IsMoreSpecific:
		return s.or(s.and(inside...), nothing)
	case (confines || c.Kind == prop.Disjoint) && c.Constant.Nothing, c.Kind == prop.Exhausts && patternLength(&c.Constant) == 0:
		return s.truth
	case confines:
		outside := slices.DeleteFunc(slices.Clone(members), func(member int32) bool { return slices.Contains(inside, member) })
		return -s.or(append(outside, hasOther, nothing)...)
	case c.Kind == prop.Disjoint:
		return s.or(append(opposite, nothing)...)
	case c.Kind == prop.Exhausts && patternLength(&c.Constant) == 1:
		return s.or(-s.reaches(pattern, 1), s.and(-s.reaches(pattern, 2), opposite[0]))
	case c.Kind == prop.Exhausts:
		return -s.reaches(pattern, 1)
	}
	return own
}

// addStrings spells out one text that is just shorter than the horizon. The shorter strings of a chain are windows
// on it, and it is part of the longer ones. A place of the text without a named letter has some other.
func (s *nested) addStrings(ctx context.Context) error {
	q, places := s.query, s.horizon-1
	letters, starts := make([][]int32, places), make([][]int32, len(q.Predicates))
	for place := range letters {
		letters[place] = s.newVars(len(s.items))
		for i, letter := range letters[place] {
			for _, other := range letters[place][:i] {
				s.add(-letter, -other)
			}
		}
		if len(s.items) > 0 && len(s.items) == len(q.Alphabet) {
			s.add(letters[place]...)
		}
	}
	var words []int
	for v, p := range q.Predicates {
		if p.Call == nil || p.Call.Kind != prop.IsMoreSpecific || p.Call.Constant.Text == "" {
			continue
		}
		word := p.Call.Constant.Symbols()
		for start := 0; start+len(word) <= places; start++ {
			var spelled []int32
			for offset, letter := range word {
				spelled = append(spelled, s.having(letters[start+offset], []string{letter}, nil)...)
			}
			starts[v] = append(starts[v], s.and(spelled...))
		}
		words = append(words, v)
	}
	// A window has begun at a place if it begins there or earlier, and lasts if it ends there or later.
	begun, lasts := make([][]int32, s.patterns), make([][]int32, s.patterns)
	for pattern := range s.patterns {
		begun[pattern], lasts[pattern] = s.unary(places), s.unary(places)
		slices.Reverse(begun[pattern])
		shows := func(length int, starts []int32) int32 {
			var within []int32
			for start, holds := range starts {
				within = append(within, s.and(holds, begun[pattern][start], lasts[pattern][start+length-1]))
			}
			return s.or(within...)
		}
		long := s.reaches(pattern, s.horizon)
		s.add(-long, begun[pattern][0])
		s.add(-long, lasts[pattern][places-1])
		for n := 1; n <= places; n++ {
			s.tie(s.reaches(pattern, n), shows(n, slices.Repeat([]int32{s.truth}, places-n+1)))
		}
		for _, v := range words {
			shown := shows(int(patternLength(&s.calls[v].Constant)), starts[v])
			s.add(-shown, s.facts[pattern][v])
			s.add(-s.facts[pattern][v], shown, long)
		}
		if err := limits.Err(ctx); err != nil {
			return err
		}
	}
	for place := range places {
		s.keep(func(pattern int) int32 { return begun[pattern][place] })
		s.keep(func(pattern int) int32 { return lasts[pattern][place] })
	}
	return nil
}
