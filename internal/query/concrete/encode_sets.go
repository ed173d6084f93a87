package concrete

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// spellSets gives each itemset, concept or clustering its named members and a count of the others.
func (e *encoding) spellSets() {
	others := make([][]sat.Lit, len(e.Patterns))
	for pattern := range e.Patterns {
		others[pattern] = e.Unary(e.horizon)
		if e.query.Alphabet != nil && len(e.spare) < e.horizon {
			e.Add(-others[pattern][len(e.spare)])
		}
		s := set{e, pattern, e.facts[pattern][len(e.query.Predicates)+e.horizon:], others[pattern][0], -e.Truth()}
		if e.query.Language == prop.Concepts {
			s.members, s.nothing = s.members[:len(s.members)-1], s.members[len(s.members)-1]
		}
		for n, above := range e.Sum(e.Count(s.counted(), e.horizon), others[pattern], e.horizon) {
			e.Tie(e.reaches(pattern, n+1), e.Or(above, s.nothing))
		}
		for v, c := range e.calls[:len(e.query.Predicates)] {
			if c != nil {
				s.tie(e.facts[pattern][v], c)
			}
		}
	}
	for n := range e.horizon {
		e.keep(func(pattern int) sat.Lit { return others[pattern][n] })
	}
	if e.query.Language == prop.Concepts {
		e.Carry(func(pattern int) sat.Lit { return e.facts[pattern][len(e.calls)-1] }, func(int) sat.Lit { return -e.Truth() })
	}
}

// set is the literals of one pattern. The concept that covers nothing keeps the members of the one before it.
type set struct {
	*encoding
	pattern           int
	members           []sat.Lit
	hasOther, nothing sat.Lit
}

// counted makes the members consistent, and returns the literals that add to the length.
func (s set) counted() []sat.Lit {
	if s.query.Language == prop.Concepts {
		for pair := range slices.Chunk(s.members, 2) {
			s.Add(-pair[0], -pair[1])
		}
	}
	if s.query.Language != prop.Clusterings {
		return s.members
	}
	s.Add(s.reaches(s.pattern, 1))
	var first []sat.Lit // whether each object is the first of its cluster
	for k := range s.items {
		for j := range k {
			for i := range j {
				a, b, c := s.apart(i, j), s.apart(i, k), s.apart(j, k)
				s.Add(-a, b, c)
				s.Add(a, -b, c)
				s.Add(a, b, -c)
			}
		}
		first = append(first, s.And(s.members[k*(k-1)/2:][:k]...))
	}
	return first
}

// apart says that objects i ≤ j are in different clusters.
func (s set) apart(i, j int) sat.Lit {
	if i == j {
		return -s.Truth()
	}
	return s.members[j*(j-1)/2+i]
}

// named returns the literals for having each member of a constant, or with opposite for having its negation.
func (s set) named(c prop.Pattern, opposite bool) (literals []sat.Lit) {
	for sign, items := range [][]string{c.Items, c.Negated} {
		for _, item := range items {
			i, allowed := slices.BinarySearch(s.items, item)
			switch {
			case !allowed:
				literals = append(literals, -s.Truth())
			case s.query.Language != prop.Concepts:
				literals = append(literals, s.members[i])
			case opposite:
				literals = append(literals, s.members[2*i+1-sign])
			default:
				literals = append(literals, s.members[2*i+sign])
			}
		}
	}
	return literals
}

// tie gives a predicate the value that it has on the members.
func (s set) tie(fact sat.Lit, c *prop.Call) {
	switch constant := c.Constant; {
	case c.Kind == prop.MustLink || c.Kind == prop.MustNotLink:
		i, _ := slices.BinarySearch(s.items, c.Objects[0])
		j, _ := slices.BinarySearch(s.items, c.Objects[1])
		if c.Kind == prop.MustLink {
			fact = -fact
		}
		s.Tie(fact, s.apart(i, j))
	case c.Kind == prop.Association:
		s.Add(fact, -s.named(prop.Itemset(c.Item), false)[0])
	case c.Kind == prop.IsMoreSpecific && constant.Nothing:
		s.Tie(fact, s.nothing)
	case c.Kind == prop.IsMoreSpecific:
		s.Tie(fact, s.Or(s.And(s.named(constant, false)...), s.nothing))
	case constant.Nothing && c.Kind != prop.Exhausts, constant.Length() == 0 && c.Kind == prop.Exhausts:
		s.Add(fact)
	case confines(c):
		inside := s.named(constant, false)
		slices.Sort(inside)
		outside := slices.DeleteFunc(slices.Clone(s.members), func(member sat.Lit) bool {
			_, found := slices.BinarySearch(inside, member)
			return found
		})
		s.Tie(-fact, s.Or(append(outside, s.hasOther, s.nothing)...))
	case c.Kind == prop.Disjoint:
		s.Tie(fact, s.Or(append(s.named(constant, true), s.nothing)...))
	case c.Kind == prop.Exhausts && constant.Length() == 1:
		s.Tie(fact, s.Or(-s.reaches(s.pattern, 1), s.And(-s.reaches(s.pattern, 2), s.named(constant, true)[0])))
	case c.Kind == prop.Exhausts:
		s.Tie(fact, -s.reaches(s.pattern, 1))
	}
}
