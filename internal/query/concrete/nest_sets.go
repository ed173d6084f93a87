package concrete

import (
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/internal/partition"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// nestSets grows an itemset or a concept by as little as each stage asks for.
func (s *space) nestSets(chain []stage) (patterns []prop.Pattern) {
	var p prop.Pattern
	associates := slices.ContainsFunc(s.calls, func(c *prop.Call) bool { return c != nil && c.Kind == prop.Association })
	for i, at := range chain {
		if p.Nothing {
			break
		}
		before, length := p, s.length(at.literals)
		p = s.withMembers(p, at.literals)
		if i > 0 {
			length.require(before.Length()+1, true)
		}
		p.Others += max(length.least-p.Length(), 0)
		// An item that nothing implies leaves the frequencies free to fall.
		if associates && i > 0 && p.Others == before.Others && p.Length() < length.most && s.hasSpare(p.Others+1) && !s.confined(at.literals) {
			p.Others++
		}
		allowed := !slices.ContainsFunc(p.Symbols(), func(item string) bool { return !has(s.items, item) }) && s.hasSpare(p.Others)
		if meaning.Disjoint(p, p) || !allowed && s.query.Language == prop.Concepts {
			p = prop.Pattern{Nothing: true}
		} else if !allowed {
			break
		}
		patterns = append(patterns, p)
	}
	if len(s.tables) > 0 {
		patterns = s.lengthenForWeights(chain, patterns)
	}
	if s.query.Alphabet != nil {
		for i, p := range patterns {
			patterns[i].Items, patterns[i].Others = sortedSet(slices.Concat(p.Items, s.spare[:p.Others])), 0
		}
	}
	return patterns
}

func (s *space) hasSpare(others int64) bool {
	return s.query.Alphabet == nil || others <= int64(len(s.spare))
}

func (s *space) confined(literals []prop.Literal) bool {
	return slices.ContainsFunc(literals, func(l prop.Literal) bool { return l.Holds && confines(s.calls[l.Predicate]) })
}

// withMembers adds the members that a pattern must contain, and one other if it must not be part of a constant.
func (s *space) withMembers(p prop.Pattern, literals []prop.Literal) prop.Pattern {
	items, negated := slices.Clone(p.Items), slices.Clone(p.Negated)
	for _, l := range literals {
		if c := s.calls[l.Predicate]; c.Kind == prop.IsMoreSpecific && l.Holds {
			items, negated, p.Nothing = append(items, c.Constant.Items...), append(negated, c.Constant.Negated...), p.Nothing || c.Constant.Nothing
		}
	}
	p.Items, p.Negated = sortedSet(items), sortedSet(negated)
	for _, l := range literals {
		if c := s.calls[l.Predicate]; confines(c) && !l.Holds && meaning.MoreGeneral(p, c.Constant) {
			p.Others = 1
		}
	}
	return p
}

// nestClusterings separates all objects that no stage links, and splits off other clusters to reach each number.
// The distance of two objects can be the diameter of the last clustering that links them, so diameters are free.
func (s *space) nestClusterings(chain []stage) (patterns []prop.Pattern) {
	var others, count int64
	for _, at := range chain {
		p, length := s.finest(at.literals), s.length(at.literals)
		others = max(others, max(length.least, count+1)-int64(len(p.Clusters)))
		p.Others, count = others, int64(len(p.Clusters))+others
		patterns = append(patterns, p)
	}
	return patterns
}

// finest returns the most specific clustering with the links of some literals, and a diameter that suits them.
func (s *space) finest(literals []prop.Literal) (p prop.Pattern) {
	linked := partition.New(len(s.items))
	var within, beyond *big.Rat
	for _, l := range literals {
		switch c := s.calls[l.Predicate]; {
		case meaning.IsLink(c) && l.Holds == (c.Kind == prop.MustLink):
			a, _ := slices.BinarySearch(s.items, c.Objects[0])
			b, _ := slices.BinarySearch(s.items, c.Objects[1])
			linked.Join(a, b)
		case c.Distance != nil && l.Holds && (within == nil || c.Distance.Cmp(within) < 0):
			within = c.Distance
		case c.Distance != nil && !l.Holds && (beyond == nil || c.Distance.Cmp(beyond) > 0):
			beyond = c.Distance
		}
	}
	p.Diameter = within
	if within == nil && beyond != nil {
		p.Diameter = new(big.Rat).Add(beyond, big.NewRat(1, 1))
	}
	places := map[int]int{}
	for i, object := range s.items {
		place, known := places[linked.Find(i)]
		if !known {
			place, places[linked.Find(i)], p.Clusters = len(p.Clusters), len(p.Clusters), append(p.Clusters, nil)
		}
		p.Clusters[place] = append(p.Clusters[place], object)
	}
	return p
}
