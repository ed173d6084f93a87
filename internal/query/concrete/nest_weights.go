package concrete

import (
	"slices"
	"sort"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/weighing"
	"github.com/thetakit/thetakit/prop"
)

// weighed returns what some literals ask of the weights of an itemset that has one of some lengths, and so many new items.
func (s *space) weighed(literals []prop.Literal, length interval, added int) weighing.Stage {
	at := weighing.Stage{Lengths: weighing.Lengths{Least: length.least, Most: min(length.most, weighing.Far)}, Added: int64(max(added, 1))}
	for _, l := range literals {
		if c := s.calls[l.Predicate]; c.Kind.Weighs() {
			at.Literals = append(at.Literals, weighing.Literal{Call: c, Holds: l.Holds})
		}
	}
	return at
}

// lengthenForWeights adds the unnamed items that the weights need, to as many of the first itemsets as can have weights.
func (s *space) lengthenForWeights(chain []stage, patterns []prop.Pattern) []prop.Pattern {
	stages, named := make([]weighing.Stage, len(patterns)), 0
	for i, p := range patterns {
		length := interval{p.Length(), s.length(chain[i].literals).most}
		if s.confined(chain[i].literals) {
			length.most = length.least
		} else if s.query.Alphabet != nil {
			length.most = min(length.most, int64(len(p.Items)+len(s.spare)))
		}
		stages[i], named = s.weighed(chain[i].literals, length, len(p.Items)-named), len(p.Items)
	}
	chosen := weighing.Choose(s.tables, stages)
	if chosen == nil {
		most := sort.Search(len(stages), func(n int) bool { return weighing.Choose(s.tables, stages[:n+1]) == nil })
		chosen = weighing.Choose(s.tables, stages[:most])
	}
	for i, at := range chosen {
		patterns[i].Others = at.Least - int64(len(patterns[i].Items))
	}
	return patterns[:len(chosen)]
}

// withWeights names the items of nested instances, and gives all of them the same tables. It returns nil if it finds none.
func (s *space) withWeights(chain []stage, instances []prop.Instance) []prop.Instance {
	if len(s.tables) == 0 || len(instances) == 0 {
		return instances
	}
	stages := make([]weighing.Stage, len(instances))
	var items, before []string
	for i, at := range instances {
		p := meaning.Spell(s.query, at.Pattern)
		items = append(items, slices.DeleteFunc(slices.Clone(p.Items), func(item string) bool { return has(before, item) })...)
		instances[i].Pattern, before = p, p.Items
		stages[i] = s.weighed(chain[i].literals, interval{p.Length(), p.Length()}, 1)
	}
	weights := weighing.Assign(s.tables, stages, items)
	if weights == nil {
		return nil
	}
	for i := range instances {
		instances[i].Weights = weights
	}
	return instances
}
