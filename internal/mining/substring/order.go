package substring

import "slices"

// Minimal returns the members of a that have no other member at their first or
// second letter. In a convex set these are the ones that contain no other.
func (s *Space) Minimal(a *Set) *Set {
	if a.IsEmpty() {
		return a
	}
	// A state of the result runs a on the string, and on the string without its first letter.
	const notStarted = -2
	pairs := newNumbering(s, 0)
	pairs.number(key{0, notStarted, 0})
	g := new(Set)
	for i := 0; i < len(pairs.keys) && s.Err() == nil; i++ {
		whole, tail, first := pairs.keys[i].first, pairs.keys[i].second, len(g.edges)
		for _, e := range a.out(whole) {
			next := int32(0)
			if tail != notStarted {
				next = follow(a.out(tail), e.letter)
			}
			if !a.accepts(whole) && !a.accepts(next) {
				g.edges = push(g.edges, edge{e.letter, pairs.number(key{e.to, next, 0})})
			}
		}
		s.addState(g, first, a.accepts(whole))
	}
	return s.trim(g)
}

// Maximal returns the members of a that lose membership with any further letter at
// either end. In a convex set these are the ones that no other contains.
func (s *Space) Maximal(a *Set) *Set {
	// The threads run a on the string with each letter put before it.
	return s.watch(a, a, watcher{
		start: targets(a.out(a.start())),
		accepts: func(q int32, threads []int32) bool {
			return !slices.ContainsFunc(threads, a.accepts) &&
				!slices.ContainsFunc(a.out(q), func(e edge) bool { return a.accepts(e.to) })
		},
	})
}

// Superstrings returns the members of a that contain a member of b.
func (s *Space) Superstrings(a, b *Set) *Set {
	// Fewer and shorter members make fewer threads, and have the same superstrings.
	b = s.minimize(s.Minimal(b))
	if b.IsEmpty() {
		return b
	}
	// A thread runs b from each place in the string. Once one has matched, it alone stays.
	matched := func(threads []int32) bool { return len(threads) == 1 && b.accepts(threads[0]) }
	anyMatch := int32(slices.IndexFunc(b.states, func(q state) bool { return q.accepts }))
	return s.watch(a, b, watcher{
		start: []int32{0},
		adjust: func(before, after []int32) []int32 {
			if matched(before) || slices.ContainsFunc(after, b.accepts) {
				return append(after[:0], anyMatch)
			}
			return append(after, 0)
		},
		accepts: func(_ int32, threads []int32) bool { return matched(threads) },
	})
}

func targets(edges []edge) []int32 {
	states := make([]int32, len(edges))
	for i, e := range edges {
		states[i] = e.to
	}
	return states
}

// watcher describes threads that run through one set while another reads a string.
type watcher struct {
	start []int32
	// adjust, if not nil, may change the threads after each letter.
	adjust func(before, after []int32) []int32
	// accepts picks among the members of the reading set, given its state.
	accepts func(q int32, threads []int32) bool
}

// watch is the subset construction on b, limited to the prefixes of the members of a.
func (s *Space) watch(a, b *Set, w watcher) *Set {
	if a.IsEmpty() {
		return a
	}
	// A state is one of a, its first thread, and the list of its other threads.
	// A list is numbered by its head and tail. Most states have one thread or none.
	states, lists := newNumbering(s, len(a.states)), newNumbering(s, 0)
	number := func(q int32, threads []int32) int32 {
		slices.Sort(threads)
		k := key{q, dead, dead}
		for _, t := range slices.Backward(slices.Compact(threads)) {
			if k.second != dead {
				k.third = lists.number(key{0, k.second, k.third})
			}
			k.second = t
		}
		return states.number(k)
	}

	number(0, w.start)
	g := likeSet(a)
	var before, after []int32
	moves := threadMoves{space: s, set: b}
	for i := 0; i < len(states.keys) && s.Err() == nil; i++ {
		q, first := states.keys[i].first, len(g.edges)
		before = before[:0]
		for k := states.keys[i]; k.second != dead; k = lists.keys[k.third] {
			before = append(before, k.second)
			if k.third == dead {
				break
			}
		}
		moves.from(before, len(a.out(q)))
		for _, e := range a.out(q) {
			after = moves.on(after[:0], e.letter)
			if w.adjust != nil {
				after = w.adjust(before, after)
			}
			g.edges = push(g.edges, edge{e.letter, number(e.to, after)})
		}
		s.addState(g, first, a.accepts(q) && w.accepts(q, before))
	}
	return s.finish(g, len(a.states)+len(b.states))
}
