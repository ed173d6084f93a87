package admissibility

import (
	"context"
	"math"
	"math/big"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/weighing"
	"github.com/thetakit/thetakit/prop"
)

type verdict uint8

const (
	impossible verdict = iota
	unknown            // a budget ran out, or the context ended
	possible
)

// demand is a built-in predicate with the value that it must have.
type demand struct {
	*prop.Call
	holds bool
}

func meets(instance prop.Instance, demands []demand) bool {
	holds := meaning.Evaluator(instance)
	for _, d := range demands {
		if holds(d.Call) != d.holds {
			return false
		}
	}
	return true
}

// interval is the whole numbers from least to most.
type interval struct{ least, most int64 }

func anyNumber() interval { return interval{0, math.MaxInt64} }

// atMost demands that the number is at most n, or that it is not.
func (i *interval) atMost(n int64, holds bool) {
	if holds {
		i.most = min(i.most, n)
	} else {
		i.least = max(i.least, n+1)
	}
}

// shape is what is demanded of the pattern itself.
type shape struct {
	demands  []demand // about constants
	length   interval
	alphabet []string
}

func (s *shape) admits(p prop.Pattern) bool {
	return s.length.least <= p.Length() && p.Length() <= s.length.most && meets(prop.Instance{Pattern: p}, s.demands)
}

// decide looks for a concrete pattern and data in which all the literals hold. It has only the data sets that they name.
//
// Data can be built to give an ordinary pattern any frequency, so the two are nearly independent.
// The exceptions: the empty pattern covers every row, the concept false covers none, and a
// pattern is always associated with its own items.
func (m *Model) decide(ctx context.Context, literals []prop.Literal) (prop.Instance, verdict) {
	m.decided.Add(int64(len(literals)))
	s := shape{length: anyNumber(), alphabet: m.query.Alphabet}
	var all []demand
	var weighed []weighing.Literal
	data := dataDemands{}
	for _, l := range literals {
		d := demand{m.query.Predicates[l.Predicate].Call, l.Holds}
		all = append(all, d)
		switch d.Kind {
		case prop.LengthAtMost:
			s.length.atMost(d.N, d.holds)
		case prop.LengthAtLeast:
			s.length.atMost(d.N-1, !d.holds)
		case prop.MinimumFrequency, prop.MaximumFrequency, prop.Association:
			data.add(d)
			if d.Kind == prop.Association && !d.holds {
				own := &prop.Call{Kind: prop.IsMoreSpecific, Constant: prop.Pattern{Items: []string{d.Item}}}
				s.demands = append(s.demands, demand{own, false})
			}
		case prop.SumAtMost, prop.SumAtLeast, prop.MaxAtMost, prop.MaxAtLeast, prop.MinAtLeast, prop.MinAtMost:
			weighed = append(weighed, weighing.Literal{Call: d.Call, Holds: d.holds})
		default:
			s.demands = append(s.demands, d)
		}
	}
	for name, d := range data {
		if m.nonEmpty[name] {
			d.boundShare(new(big.Rat), false, false)
		}
	}
	outcome := impossible
	for _, c := range m.cases() {
		counts, verdict := data.counts(c)
		narrowed, weighable := m.withWeighable(s, weighed, c)
		if verdict == impossible || !weighable {
			continue
		}
		pattern, found := m.findPattern(ctx, narrowed, c)
		verdict = min(verdict, found)
		if verdict == possible {
			instance := prop.Instance{Pattern: pattern, Data: counts}
			hasWeights := m.weigh(&instance, weighed)
			if hasWeights && meets(instance, all) {
				return instance, possible
			}
			verdict = unknown
		}
		outcome = max(outcome, verdict)
	}
	return prop.Instance{}, outcome
}

// coverage is how much of any data a pattern covers.
type coverage uint8

const (
	someRows coverage = iota
	allRows
	noRows
)

func (m *Model) cases() []coverage {
	switch m.query.Language {
	case prop.Clusterings:
		return []coverage{someRows}
	case prop.Concepts:
		return []coverage{someRows, allRows, noRows}
	}
	return []coverage{someRows, allRows}
}

// withOtherData gives one row to each data set of the query that has no counts yet.
func (m *Model) withOtherData(instance prop.Instance) prop.Instance {
	counts := prop.Counts{Rows: 1, Frequency: 1}
	if instance.Pattern.Nothing {
		counts.Frequency = 0
	}
	for _, name := range m.dataSets {
		_, known := instance.Data[name]
		if !known {
			instance.Data[name] = counts
		}
	}
	return instance
}

func (m *Model) findPattern(ctx context.Context, s shape, c coverage) (prop.Pattern, verdict) {
	if c != someRows {
		if p := (prop.Pattern{Nothing: c == noRows}); s.admits(p) {
			return p, possible
		}
		return prop.Pattern{}, impossible
	}
	if m.query.Language == prop.Clusterings {
		return findClustering(ctx, s.demands, m.objects)
	}
	s.length.least = max(s.length.least, 1)
	if s.length.least > s.length.most {
		return prop.Pattern{}, impossible
	}
	if m.query.Language == prop.Strings {
		return findString(ctx, &s, m.freshLetter, &m.effort)
	}
	return findSet(ctx, &s, m.query.Language == prop.Concepts, &m.effort)
}
