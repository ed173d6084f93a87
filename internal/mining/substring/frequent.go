package substring

import (
	"math"
	"slices"
	"unsafe"
)

// Census knows the frequency of each candidate that reaches some floor.
type Census struct {
	space       *Space
	graph       Set // accepts the candidates, but is not trimmed
	frequencies []int32
}

// Frequent returns the candidates that at least threshold rows contain. The
// threshold must not be below the floor of the census.
func (c *Census) Frequent(threshold int) *Set {
	g := &Set{states: slices.Clone(c.graph.states), edges: c.graph.edges}
	for q, frequency := range c.frequencies {
		g.states[q].accepts = g.states[q].accepts && int(frequency) >= threshold
	}
	return c.space.trim(g)
}

// Census counts the rows of the corpus that contain each candidate, as far as at
// least floor of them do. The floor must be positive.
//
// It unfolds the suffix tree of the corpus from the root, and only along frequent
// prefixes of candidates. Strings that end at the same places have the same
// continuations and share a state, so the result is a suffix automaton: linear
// in the corpus where the number of strings is quadratic.
func (s *Space) Census(candidates *Set, corpus *Corpus, floor int) *Census {
	return s.census(candidates, corpus, floor, s.worthSplitting(candidates, corpus, floor))
}

func (s *Space) census(candidates *Set, corpus *Corpus, floor int, split bool) *Census {
	if candidates.IsEmpty() || len(corpus.Ends) < floor || !s.Fits(len(corpus.Text), 2*unsafe.Sizeof(occurrence{})) {
		return &Census{space: s}
	}
	// Random text has about one state for each floor of its letters. Growing to that size would cost more than filling it.
	expected := len(candidates.states)
	if s.isAll(candidates) {
		expected = min(len(corpus.Text)/floor, 1<<16)
	}
	u := newUnfolding(s, candidates, corpus.Text, int32(floor), expected)
	all := corpus.occurrences()
	u.states.number(key{dead, dead, dead}) // the empty string alone ends before a row's first letter
	u.addState(branch{0, 0, all, make([]occurrence, len(all))}, int32(len(corpus.Ends)))
	if split && len(u.pending) > 0 && u.expandNext() {
		u.split(expected / 2)
	}
	u.run()
	if s.Err() != nil {
		return &Census{space: s}
	}
	return u.Census
}

// branch is a state whose edges are still to be made.
type branch struct {
	state, candidate int32
	// ends is in order. Spare is as long, and the two swap roles at each letter.
	ends, spare []occurrence
}

// tally describes the occurrences of a branch that one letter follows.
type tally struct {
	occurrences, rows int32
	lastPlace         int32
	lastRow           int32
	next              int32 // where in spare the next one goes
}

type unfolding struct {
	*Census
	candidates *Set
	text       []Letter
	floor      int32
	states     *numbering
	pending    []branch
	// tallies is indexed by one more than the letter, which wraps Separator to 0.
	tallies []tally
	letters []Letter // those with a tally
}

func newUnfolding(s *Space, candidates *Set, text []Letter, floor int32, expected int) *unfolding {
	room := expected * 5 / 4
	return &unfolding{
		Census:     &Census{s, Set{make([]state, 0, room), make([]edge, 0, room*5/4)}, make([]int32, 0, room)},
		candidates: candidates, text: text, floor: floor,
		states: newNumbering(s, expected), tallies: make([]tally, s.letters+1),
	}
}

func (u *unfolding) run() {
	for len(u.pending) > 0 && u.space.Err() == nil {
		u.expandNext()
	}
}

func (u *unfolding) addState(b branch, rows int32) {
	u.graph.states = push(u.graph.states, state{accepts: u.candidates.accepts(b.candidate)})
	u.frequencies = push(u.frequencies, rows)
	if len(u.candidates.out(b.candidate)) > 0 {
		u.pending = append(u.pending, b)
	}
}

// expandNext makes the edges of the last pending branch, and reports whether work may go on.
func (u *unfolding) expandNext() bool {
	b := u.pending[len(u.pending)-1]
	u.pending = u.pending[:len(u.pending)-1]
	if u.space.letters < lanes {
		u.countFew(b.ends)
	} else {
		u.count(b.ends)
	}
	first, used, pending, allowed := len(u.graph.edges), int32(0), len(u.pending), u.candidates.out(b.candidate)
	for _, letter := range u.letters {
		t := &u.tallies[letter+1]
		t.next, used = used, used+t.occurrences
		if t.rows < u.floor {
			continue
		}
		candidate := follow(allowed, letter)
		if candidate == dead {
			continue
		}
		// Two strings' sets of ends are nested or disjoint, so one end and their number identify them.
		target := u.states.number(key{t.lastPlace, t.occurrences, candidate})
		u.graph.edges = push(u.graph.edges, edge{letter, target})
		if int(target) == len(u.graph.states) {
			u.addState(branch{target, candidate, b.spare[t.next:used], b.ends[t.next:used]}, t.rows)
		}
	}
	if len(u.pending) > pending {
		u.distribute(b.ends, b.spare)
	}
	for _, letter := range u.letters {
		u.tallies[letter+1] = tally{}
	}
	st := &u.graph.states[b.state]
	st.first, st.end = int32(first), int32(len(u.graph.edges))
	return u.space.Step(len(b.ends)) && u.space.grew(&u.graph, first)
}

func (u *unfolding) count(ends []occurrence) {
	text, tallies := u.text, u.tallies
	u.letters = u.letters[:0]
	for _, o := range ends {
		letter := text[o.place]
		t := &tallies[letter+1]
		if t.occurrences == 0 {
			t.lastRow = dead
			u.letters = append(u.letters, letter)
		}
		t.occurrences++
		t.rows += min(o.row-t.lastRow, 1)
		t.lastPlace, t.lastRow = o.place, o.row
	}
	slices.Sort(u.letters)
}

// lanes is the number of bytes in a word.
const lanes = 8

// countFew is count for a small alphabet, such as that of DNA. Each letter has a byte of a word, so the sums
// stay in registers, where count would wait for memory whenever a letter follows itself.
func (u *unfolding) countFew(ends []occurrence) {
	sums := laneSums{row: dead}
	for chunk := range slices.Chunk(ends, math.MaxUint8) {
		occurrences, rows := sums.add(u.text, chunk)
		for lane := range u.space.letters + 1 {
			t := &u.tallies[lane]
			t.lastPlace = sums.lastPlaces[lane%lanes]
			t.occurrences, t.rows = t.occurrences+int32(uint8(occurrences)), t.rows+int32(uint8(rows))
			occurrences, rows = occurrences>>8, rows>>8
		}
	}
	u.letters = u.letters[:0]
	for lane := range u.space.letters + 1 {
		u.letters = append(u.letters, Letter(lane)-1)
	}
}

// laneSums is what countFew keeps from one chunk of occurrences to the next.
type laneSums struct {
	row        int32
	inRow      uint64 // the letters that the row has had
	lastPlaces [lanes]int32
}

// add returns, in a byte for each letter, the number of occurrences and of new rows. Inlined, it would run out of registers.
//
//go:noinline
func (s *laneSums) add(text []Letter, chunk []occurrence) (occurrences, rows uint64) {
	row, inRow := s.row, s.inRow
	for _, o := range chunk {
		lane := uint(text[o.place]+1) % lanes
		one := uint64(1) << (8 * lane)
		if o.row != row {
			inRow = 0
		}
		occurrences, rows = occurrences+one, rows+one&^inRow
		inRow, row, s.lastPlaces[lane] = inRow|one, o.row, o.place
	}
	s.row, s.inRow = row, inRow
	return occurrences, rows
}

// distribute sorts the occurrences by their next letter. Those that no branch needs move too, which is faster than asking.
func (u *unfolding) distribute(ends, spare []occurrence) {
	text, tallies := u.text, u.tallies
	for _, o := range ends {
		t := &tallies[text[o.place]+1]
		next := t.next
		spare[next], t.next = occurrence{o.place + 1, o.row}, next+1
	}
}
