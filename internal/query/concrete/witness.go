package concrete

import (
	"slices"
	"sort"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// nest gives instances to as many of the first stages as it can. They are strictly nested, and on one data
// set of each name, but may miss some literals. It returns how many stages got a pattern, with or without data.
// The strings in short are a suggestion for the first stages.
func (s *space) nest(meter *work.Meter, chain []stage, short []string) (reached int) {
	var patterns []prop.Pattern
	switch s.query.Language {
	case prop.Strings:
		patterns = s.nestStrings(meter, chain, short)
	case prop.Clusterings:
		patterns = s.nestClusterings(chain)
	default:
		patterns = s.nestSets(chain)
	}
	instances := s.withData(chain, patterns)
	if instances == nil {
		tooMany := sort.Search(len(patterns), func(n int) bool { return s.withData(chain, patterns[:n]) == nil })
		instances = s.withData(chain, patterns[:max(tooMany-1, 0)])
	}
	instances = s.withWeights(chain, instances)
	for i := range instances {
		chain[i].instance = &instances[i]
	}
	return len(patterns)
}

// withData returns nil if it finds no data that gives the patterns the frequencies of their stages.
func (s *space) withData(chain []stage, patterns []prop.Pattern) []prop.Instance {
	instances := make([]prop.Instance, len(patterns))
	for i, p := range patterns {
		instances[i] = prop.Instance{Pattern: p, Data: map[string]prop.Counts{}}
	}
	for _, name := range s.dataSets {
		levels := make([]level, len(patterns))
		for i, p := range patterns {
			levels[i] = s.level(name, chain[i].literals)
			levels[i].all, levels[i].none = p.Length() == 0 && p.Clusters == nil, p.Nothing
			if i > 0 {
				levels[i].tied = adds(patterns[i-1], p, levels[i-1].implied)
			}
		}
		rows, frequencies, outcome := fit(levels)
		if outcome != possible {
			return nil
		}
		for i, l := range levels {
			implied := slices.DeleteFunc(l.implied, func(item string) bool { return frequencies[i] == 0 || has(patterns[i].Items, item) })
			instances[i].Data[name] = prop.Counts{Rows: rows, Frequency: frequencies[i], Implied: implied}
		}
	}
	return instances
}

// adds reports whether the step from one itemset to the next adds nothing but some items.
func adds(before, after prop.Pattern, items []string) bool {
	return len(items) > 0 && after.Others == before.Others &&
		!slices.ContainsFunc(after.Items, func(item string) bool { return !has(before.Items, item) && !has(items, item) })
}

// witness evaluates the query on the instances, and keeps the most of them that alternate.
// So nothing that went before is trusted with a lower bound.
func (s *space) witness(lattice *circuit.Circuit, chain []stage) (found Bounds) {
	chain = slices.DeleteFunc(slices.Clone(chain), func(at stage) bool { return at.instance == nil })
	slices.Reverse(chain)
	flips := make([]int32, len(s.query.Predicates))
	for _, at := range chain {
		holds := meaning.Evaluator(*at.instance)
		for v, value := range at.values {
			if s.calls[v] != nil {
				value = holds(s.calls[v])
			}
			if value == s.query.Predicates[v].Antimonotone {
				flips[v]++
			}
		}
	}
	solution, admissible := lattice.EvaluateChain(len(chain), flips)
	var kept []int32
	for i := range chain {
		if admissible[i] && solution[i] == (len(kept)%2 == 0) {
			kept, found.Instances = append(kept, int32(i)), append(found.Instances, *chain[i].instance)
		}
	}
	found.Chain = search.Chain{Length: (len(kept) + 1) / 2, Flips: flips}
	kept, found.Instances = kept[:found.Chain.Len()], found.Instances[:found.Chain.Len()]
	for v, flip := range flips {
		before, _ := slices.BinarySearch(kept, flip)
		flips[v] = int32(before)
	}
	return found
}

// Data returns data sets on which nested instances, from specific to general, have their counts. Each pattern
// is a row, with the items that it implies, as often as its frequency is above that of the one before.
func Data(instances []prop.Instance) map[string][]proofs.Row {
	data := map[string][]proofs.Row{}
	if len(instances) == 0 {
		return data
	}
	for name, first := range instances[0].Data {
		everything := prop.Instance{Data: map[string]prop.Counts{name: {Frequency: first.Rows}}}
		var before prop.Instance
		for _, at := range append(slices.Clip(instances), everything) {
			if count := at.Data[name].Frequency - before.Data[name].Frequency; count > 0 {
				data[name] = append(data[name], proofs.Row{Row: row(at.Pattern, at.Data[name].Implied, before.Pattern), Count: count})
			}
			before = at
		}
	}
	return data
}

// row returns a row that a pattern covers and a more specific one does not. For concepts it is
// the items that are true, so it needs one that only the more specific concept denies.
func row(p prop.Pattern, implied []string, specific prop.Pattern) prop.Pattern {
	items := slices.Concat(p.Items, implied)
	if i := slices.IndexFunc(specific.Negated, func(item string) bool { return !has(p.Negated, item) }); i >= 0 {
		items = append(items, specific.Negated[i])
	}
	return prop.Pattern{Text: p.Text, Items: sortedSet(items), Others: p.Others}
}
