package concrete

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// space is the patterns of one query, and the facts that tell them apart.
type space struct {
	query *prop.Query
	// horizon is the length up to which clauses follow patterns exactly. It is 0 without clauses.
	horizon int
	// calls has one entry for each fact. The first are the predicates, with nil where the meaning is unknown.
	// With a horizon there follow each length from 1 up to it, and then the members.
	calls []*prop.Call
	// items are the items, letters or objects that the query names and that patterns may have, and spare
	// the rest of the alphabet. Both are sorted, as are the names of the data sets.
	items, spare, dataSets []string
	// tables names the tables of weights.
	tables []string
}

func newSpace(q *prop.Query, horizon int) *space {
	s := &space{query: q, horizon: horizon, tables: meaning.Tables(q)}
	for _, p := range q.Predicates {
		c := p.Call
		if c == nil || c.Kind == prop.Registered {
			s.calls = append(s.calls, nil)
			continue
		}
		s.calls, s.items = append(s.calls, c), append(s.items, c.Constant.Symbols()...)
		switch c.Kind {
		case prop.MustLink, prop.MustNotLink:
			s.items = append(s.items, c.Objects[:]...)
		case prop.Association:
			s.items = append(s.items, c.Item)
			fallthrough
		case prop.MinimumFrequency, prop.MaximumFrequency:
			s.dataSets = append(s.dataSets, c.Data)
		}
	}
	s.items, s.dataSets = sortedSet(s.items), sortedSet(s.dataSets)
	if q.Alphabet != nil {
		s.items = slices.DeleteFunc(s.items, func(item string) bool { return !has(q.Alphabet, item) })
		s.spare = slices.DeleteFunc(slices.Clone(q.Alphabet), func(item string) bool { return has(s.items, item) })
	}
	if horizon > 0 {
		for n := 1; n <= horizon; n++ {
			s.calls = append(s.calls, &prop.Call{Kind: prop.LengthAtLeast, N: int64(n)})
		}
		s.addMembers()
	}
	return s
}

// addMembers adds the facts that spell a set or a clustering out. Each stays true in more specific patterns.
func (s *space) addMembers() {
	contains := func(p prop.Pattern) { s.calls = append(s.calls, &prop.Call{Kind: prop.IsMoreSpecific, Constant: p}) }
	for i, item := range s.items {
		switch s.query.Language {
		case prop.Strings:
		case prop.Clusterings:
			for _, other := range s.items[:i] {
				s.calls = append(s.calls, &prop.Call{Kind: prop.MustNotLink, Objects: [2]string{other, item}})
			}
		case prop.Concepts:
			contains(prop.Pattern{Items: []string{item}})
			contains(prop.Pattern{Negated: []string{item}})
		default:
			contains(prop.Pattern{Items: []string{item}})
		}
	}
	if s.query.Language == prop.Concepts {
		contains(prop.Pattern{Nothing: true})
	}
}

// The clauses for a pattern grow with the square of the horizon, and for strings so does the search among them.
const farthestForSets, farthestForStrings = 128, 24

// horizon returns a length past which patterns can grow freely, or as much of it as clauses can follow.
func horizon(q *prop.Query, upper int) int {
	farthest, needed := int64(farthestForSets), int64(2) // exhausts asks for length 1, and a frequency for 0
	if q.Language == prop.Strings {
		farthest = farthestForStrings
	}
	s := newSpace(q, 0)
	for _, c := range s.calls {
		n, _, isLength := threshold(c)
		if confines(c) {
			n, isLength = c.Constant.Length()+1, true
		}
		if isLength && n <= farthest {
			needed = max(needed, n)
		}
	}
	// Each step of a chain may need an item of its own, and a sum any number of them.
	if q.Language != prop.Strings && q.Alphabet != nil && (int64(len(s.spare)) < needed+2*int64(upper) || len(s.tables) > 0) {
		needed = max(needed, min(int64(len(q.Alphabet))+1, farthest))
	}
	return int(needed)
}

// threshold reads a predicate about the length, or the number of clusters: it is reached iff the length is at least n.
func threshold(c *prop.Call) (n int64, reached, isLength bool) {
	switch {
	case c == nil:
	case c.Kind == prop.LengthAtLeast:
		return c.N, true, true
	case c.Kind == prop.LengthAtMost || c.Kind == prop.ClustersAtMost:
		return c.N + 1, false, true
	}
	return 0, false, false
}

// confines reports whether a predicate says that the pattern is part of its constant.
func confines(c *prop.Call) bool {
	return c != nil && (c.Kind == prop.IsMoreGeneral || c.Kind == prop.Covers)
}

// clausesPerPattern estimates what spellOut adds.
func (s *space) clausesPerPattern() int {
	members := len(s.calls) - len(s.query.Predicates)
	switch s.query.Language {
	case prop.Strings:
		return 4 * s.horizon * len(s.calls)
	case prop.Clusterings:
		return (members + 4*s.horizon) * (len(s.items) + s.horizon)
	}
	size := 4 * s.horizon * members
	for _, c := range s.calls {
		if confines(c) {
			size += members
		}
	}
	return size
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func has(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}
