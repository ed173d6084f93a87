package concrete

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/conflict"
	"github.com/thetakit/thetakit/internal/query/weighing"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// shorteningEffort is how many literals are tested in all to shorten one growth.
const shorteningEffort = 1_000_000

func growthOf(chain []stage) proofs.Growth {
	growth := make(proofs.Growth, len(chain))
	for i, at := range chain {
		growth[i] = at.literals
	}
	return growth
}

// obstacle returns a few literals from a few stages that no nested patterns have, or nil if it finds
// none. Patterns were found for the stages before reached.
func (s *space) obstacle(meter *work.Meter, chain []stage, reached int) proofs.Growth {
	whole := growthOf(chain)
	if s.numbersClash(whole) {
		return shorten(meter, whole, s.numbersClash)
	}
	if s.query.Language != prop.Strings || reached == len(chain) {
		return nil
	}
	// The search is exponential in the stages and words, so it starts with few, at the stage that failed.
	wordsClash := func(growth proofs.Growth) bool {
		_, outcome := s.newGrowing(growth).run(meter, nil)
		return outcome == impossible
	}
	for size := 1; size < 2*len(whole); size += 1 + size/2 {
		if some := whole[max(reached+1-size, 0):min(max(reached+1, size), len(whole))]; wordsClash(some) {
			return shorten(meter, some, wordsClash)
		}
	}
	return nil
}

// shorten drops the stages, and then the literals, without which a growth is still impossible.
func shorten(meter *work.Meter, growth proofs.Growth, clash func(proofs.Growth) bool) proofs.Growth {
	type place struct{ stage, literal int }
	pick := func(stages []int, places []place) proofs.Growth {
		stages = slices.Sorted(slices.Values(stages))
		some := make(proofs.Growth, len(stages))
		for i, stage := range stages {
			some[i] = []prop.Literal{}
			for _, p := range places {
				if p.stage == stage {
					some[i] = append(some[i], growth[stage][p.literal])
				}
			}
		}
		return some
	}
	var stages []int
	var places []place
	for i, literals := range growth {
		stages = append(stages, i)
		for j := range literals {
			places = append(places, place{i, j})
		}
	}
	// After a stop the result is thrown away.
	stages = conflict.Minimal(stages, shorteningEffort, func(some []int) bool { return meter.Check() != nil || len(some) > 0 && clash(pick(some, places)) })
	places = slices.DeleteFunc(places, func(p place) bool { return !slices.Contains(stages, p.stage) })
	return pick(stages, conflict.Minimal(places, shorteningEffort, func(some []place) bool { return meter.Check() != nil || clash(pick(stages, some)) }))
}

// numbersClash reports whether the lengths, the weights, or the frequencies in some data set, cannot be had.
func (s *space) numbersClash(growth proofs.Growth) bool {
	lengths, added := make([]interval, len(growth)), make([][]string, len(growth))
	for i, literals := range growth {
		lengths[i] = s.length(literals)
		if i > 0 {
			added[i] = s.added(growth[i-1], literals)
			lengths[i].require(lengths[i-1].least+max(int64(len(added[i])), 1), true)
		}
		if lengths[i].least > lengths[i].most {
			return true
		}
	}
	if len(s.tables) > 0 {
		stages := make([]weighing.Stage, len(growth))
		for i, literals := range growth {
			stages[i] = s.weighed(literals, lengths[i], len(added[i]))
		}
		if weighing.Narrow(s.tables, stages) == nil {
			return true
		}
	}
	return slices.ContainsFunc(s.dataSets, func(name string) bool {
		levels := make([]level, len(growth))
		for i, literals := range growth {
			levels[i] = s.level(name, literals)
			levels[i].all = lengths[i].most == 0
			levels[i].none = slices.ContainsFunc(literals, func(l prop.Literal) bool {
				c := s.calls[l.Predicate]
				return l.Holds && c.Kind == prop.IsMoreSpecific && c.Constant.Nothing
			})
			if i > 0 {
				implied := slices.DeleteFunc(slices.Clone(added[i]), func(item string) bool { return !has(levels[i-1].implied, item) })
				levels[i].tied = lengths[i].most-lengths[i-1].least <= int64(len(implied))
			}
		}
		_, _, outcome := fit(levels)
		return outcome == impossible
	})
}

// added returns the single items that one stage says are missing, and the next says are there.
func (s *space) added(before, after []prop.Literal) []string {
	single := func(literals []prop.Literal, holds bool) (items []string) {
		for _, l := range literals {
			if c := s.calls[l.Predicate]; l.Holds == holds && c.Kind == prop.IsMoreSpecific && c.Constant.Length() == 1 {
				items = append(items, c.Constant.Items...)
			}
		}
		return sortedSet(items)
	}
	missing := single(before, false)
	return slices.DeleteFunc(single(after, true), func(item string) bool { return !has(missing, item) })
}

// emptyPatternRules returns what follows from the empty pattern being in every row, and weighing nothing. Most searches would learn it, one rule at a time.
func (s *space) emptyPatternRules(meter *work.Meter) (rules []proofs.Growth) {
	empty := prop.Literal{Predicate: len(s.query.Predicates)}
	for v, c := range s.calls {
		for _, holds := range []bool{false, true} {
			growth := proofs.Growth{{empty, {Predicate: v, Holds: holds}}}
			if c != nil && (c.Data != "" || c.Kind.Weighs()) && meter.Check() == nil && s.numbersClash(growth) {
				rules = append(rules, growth)
			}
		}
	}
	return rules
}
