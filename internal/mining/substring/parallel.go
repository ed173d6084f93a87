package substring

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// worthSplitting reports whether a census should run on two processors. The halves share no states, so
// the graph grows, at worst to twice its size. It does that if it follows each row to its end.
func (s *Space) worthSplitting(candidates *Set, corpus *Corpus, floor int) bool {
	const fewestLetters = 1 << 15 // which take about a millisecond
	return len(corpus.Text) >= fewestLetters && runtime.GOMAXPROCS(0) > 1 && (floor > 1 || s.IsFinite(candidates))
}

// split leaves about half of the pending branches to another goroutine, and finishes them all.
func (u *unfolding) split(expected int) {
	branches := slices.SortedStableFunc(slices.Values(u.pending), func(a, b branch) int { return cmp.Compare(len(b.ends), len(a.ends)) })
	u.pending = u.pending[:0]
	var given []branch
	lead := 0
	for _, b := range branches {
		if lead <= 0 {
			u.pending, lead = append(u.pending, b), lead+len(b.ends)
		} else {
			given, lead = append(given, b), lead-len(b.ends)
		}
	}
	var other *unfolding
	var group sync.WaitGroup
	group.Go(func() {
		// Made here, it shares no cache line with u.
		other = newUnfolding(NewSpace(u.space.Context(), u.space.letters), u.candidates, u.text, u.floor, expected)
		for _, b := range given {
			b.state = other.states.number(key{dead, dead, b.state})
			other.addState(b, 0)
		}
		other.run()
	})
	u.run()
	group.Wait()
	u.space.Stop(other.space.Err())
	if u.space.Err() != nil {
		return
	}

	// The first states of other stand for those that it was given, and none of its edges leads to one.
	first, shift := int32(len(u.graph.edges)), int32(len(u.graph.states)-len(given))
	for _, e := range other.graph.edges {
		u.graph.edges = push(u.graph.edges, edge{e.letter, e.to + shift})
	}
	for q, st := range other.graph.states {
		st.first, st.end = st.first+first, st.end+first
		if q < len(given) {
			u.graph.states[given[q].state] = st
		} else {
			u.graph.states = push(u.graph.states, st)
		}
	}
	u.frequencies = append(u.frequencies, other.frequencies[len(given):]...)
	u.space.grew(&u.graph, int(first))
}
