package substring

import (
	"encoding/binary"
	"slices"
)

// Minimal returns the members of a that lose membership with their first letter
// and with their last. In a convex set these are the ones that contain no other.
func (s *Space) Minimal(a *Set) *Set {
	if a.IsEmpty() {
		return a
	}
	// A state of the result runs a on the string and on the string without its
	// first letter, and knows whether the string without its last one is a member.
	const notStarted = -2
	triples := newNumbering(s, len(a.states))
	triples.number(key{0, notStarted, 0})
	g := new(Set)
	for i := 0; i < len(triples.keys); i++ {
		whole, tail, headIsMember := triples.keys[i][0], triples.keys[i][1], triples.keys[i][2] == 1
		first := len(g.edges)
		for _, e := range a.out(whole) {
			next := key{e.to, 0, 0}
			if tail != notStarted {
				next[1] = follow(a.out(tail), e.letter)
			}
			if a.accepts(whole) {
				next[2] = 1
			}
			g.edges = append(g.edges, edge{e.letter, triples.number(next)})
		}
		if !s.addState(g, first, a.accepts(whole) && !headIsMember && (tail == notStarted || !a.accepts(tail))) {
			return new(Set)
		}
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
	type configuration struct {
		q       int32
		threads []int32
	}
	var (
		queue   []configuration
		numbers = map[string]int32{}
		name    []byte
		size    int
	)
	number := func(q int32, threads []int32) int32 {
		slices.Sort(threads)
		threads = slices.Compact(threads)
		name = binary.AppendUvarint(name[:0], uint64(q))
		for _, t := range threads {
			name = binary.AppendUvarint(name, uint64(t))
		}
		n, known := numbers[string(name)]
		if !known {
			n = int32(len(numbers))
			numbers[string(name)] = n
			queue = append(queue, configuration{q, slices.Clone(threads)})
			size += len(name) + 64 // with the map's entry
		}
		return n
	}

	number(0, w.start)
	g := new(Set)
	var after []int32
	for ; len(queue) > 0; queue = queue[1:] {
		c, first := queue[0], len(g.edges)
		for _, e := range a.out(c.q) {
			after = after[:0]
			for _, t := range c.threads {
				if next := follow(b.out(t), e.letter); next != dead {
					after = append(after, next)
				}
			}
			if w.adjust != nil {
				after = w.adjust(c.threads, after)
			}
			g.edges = append(g.edges, edge{e.letter, number(e.to, after)})
			s.Step(len(c.threads))
		}
		if !s.addState(g, first, a.accepts(c.q) && w.accepts(c.q, c.threads)) || !s.Fits(size/8, 8) {
			return new(Set)
		}
	}
	return s.finish(g, len(a.states)+len(b.states))
}
