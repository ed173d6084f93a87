package mine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/mining/substring"
	"github.com/thetakit/thetakit/internal/mining/zdd"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// registered returns the patterns on which the monotone form of a registered predicate holds.
func (s *solver[S]) registered(call *prop.Call, among S) S {
	return recall(s, s.functions, call, among, unlimited, func(among S) S {
		// After a stop every pattern fails, which ends the search.
		found, err := s.passing(among, func(p prop.Pattern) bool {
			if s.stopped() != nil {
				return false
			}
			holds, err := call.Definition.Holds(s.ctx, p, call.Arguments)
			if err != nil && s.stopped() == nil {
				s.err = fmt.Errorf("%s on %s: %w", call.Text, p.Format(s.query.Language), err)
			}
			return holds != call.Definition.Antimonotone
		})
		if err != nil {
			s.err = cmp.Or(s.stopped(), fmt.Errorf("%s: %w", call.Text, err))
		}
		return found
	})
}

func (s *itemsetSpace) passing(among zdd.Family, passes func(prop.Pattern) bool) (zdd.Family, error) {
	return s.Filter(among, func(set []int32) bool { return passes(s.pattern(set)) }), nil
}

// passing asks about false apart, since the parts of its set are no concepts.
func (s *conceptSpace) passing(among zdd.Family, passes func(prop.Pattern) bool) (zdd.Family, error) {
	if passes(prop.Pattern{Nothing: true}) {
		return among, nil
	}
	consistent, _ := s.parts(among)
	return s.itemsetSpace.passing(consistent, func(p prop.Pattern) bool { return !meaning.Disjoint(p, p) && passes(p) })
}

// passing goes through the strings by length, and drops the superstrings of those that fail.
func (s *stringSpace) passing(among *substring.Set, passes func(prop.Pattern) bool) (*substring.Set, error) {
	if !s.IsFinite(among) {
		return among, errors.New("its function would be asked about infinitely many strings; join it to a minimum frequency, or give " + jobs.Option("Options.MaxLength", "N"))
	}
	for rest := among; !rest.IsEmpty() && s.Err() == nil; {
		shortest := s.AtMost(rest, len(rest.Shortest()))
		var failed []*substring.Set
		for word := range shortest.Words() {
			if !s.Step(1) {
				break
			}
			if !passes(s.pattern(s.appendText(nil, word))) {
				failed = append(failed, s.Word(word))
			}
		}
		rest = s.Difference(rest, shortest)
		if len(failed) > 0 {
			among = s.Difference(among, s.Superstrings(among, s.unionAll(failed)))
			rest = s.Intersect(rest, among)
		}
	}
	return among, nil
}

// unionAll unites by halves, since adding words one at a time would rebuild the automaton for each.
func (s *stringSpace) unionAll(sets []*substring.Set) *substring.Set {
	if len(sets) == 1 {
		return sets[0]
	}
	return s.Union(s.unionAll(sets[:len(sets)/2]), s.unionAll(sets[len(sets)/2:]))
}
