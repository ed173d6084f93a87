// Package substring holds sets of strings, finite or not, as deterministic
// automata, with the operations of the substring order and the search for the
// frequent substrings of a corpus.
package substring

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"unsafe"

	"github.com/thetakit/thetakit/internal/work"
)

// Letter is an index into an alphabet.
type Letter uint16

// Separator is in no alphabet, so no substring extends across it.
const Separator Letter = 1<<16 - 1

// dead is the state of the strings that are a prefix of no member.
const dead = -1

type edge struct {
	letter Letter
	to     int32
}

type state struct {
	first, end int32 // its edges, in the order of their letters
	accepts    bool
}

// Set is an immutable set of strings. State 0 is the start, and every state lies
// on the path of some member, so the empty set has no states.
type Set struct {
	states []state
	edges  []edge
}

// Space makes the sets over one alphabet. Once its meter stops, operations return
// at once with meaningless results, so callers must check Err before they trust one.
type Space struct {
	*work.Meter
	letters int
}

// NewSpace returns a space over the letters 0 to letters-1 that works until ctx ends.
func NewSpace(ctx context.Context, letters int) *Space {
	return &Space{work.NewMeter(ctx), letters}
}

// IsEmpty reports whether the set has no member.
func (a *Set) IsEmpty() bool { return len(a.states) == 0 }

func (a *Set) start() int32 {
	if a.IsEmpty() {
		return dead
	}
	return 0
}

func (a *Set) accepts(q int32) bool { return q != dead && a.states[q].accepts }

func (a *Set) out(q int32) []edge {
	if q == dead {
		return nil
	}
	return a.edges[a.states[q].first:a.states[q].end]
}

// follow returns the target of the edge with the given letter.
func follow(edges []edge, letter Letter) int32 {
	// Letters ascend, so the edge is at most at its own index, and exactly there in a full list.
	low, high := 0, min(len(edges), int(letter)+1)
	if high > 0 && edges[high-1].letter == letter {
		return edges[high-1].to
	}
	for low < high {
		switch middle := (low + high) / 2; {
		case edges[middle].letter < letter:
			low = middle + 1
		case edges[middle].letter > letter:
			high = middle
		default:
			return edges[middle].to
		}
	}
	return dead
}

// Contains reports whether word is a member.
func (a *Set) Contains(word []Letter) bool {
	q := a.start()
	for _, letter := range word {
		q = follow(a.out(q), letter)
	}
	return a.accepts(q)
}

// Words yields the members of a finite set in dictionary order. The slice is reused.
func (a *Set) Words() iter.Seq[[]Letter] {
	return func(yield func([]Letter) bool) {
		if a.IsEmpty() || a.accepts(0) && !yield(nil) {
			return
		}
		var word []Letter
		for pending := [][]edge{a.out(0)}; len(pending) > 0; {
			depth := len(pending) - 1
			if len(pending[depth]) == 0 {
				pending = pending[:depth]
				continue
			}
			e := pending[depth][0]
			pending[depth] = pending[depth][1:]
			word = append(word[:depth], e.letter)
			if a.accepts(e.to) && !yield(word) {
				return
			}
			pending = append(pending, a.out(e.to))
		}
	}
}

// topological orders the states so that edges run forwards, which is possible
// exactly if the set is finite.
func (s *Space) topological(a *Set) (order []int32, finite bool) {
	waiting := make([]int32, len(a.states))
	for _, e := range a.edges {
		waiting[e.to]++
	}
	order = make([]int32, 0, len(a.states))
	if !a.IsEmpty() && waiting[0] == 0 {
		order = append(order, 0)
	}
	for i := 0; i < len(order) && s.Step(1); i++ {
		for _, e := range a.out(order[i]) {
			waiting[e.to]--
			if waiting[e.to] == 0 {
				order = append(order, e.to)
			}
		}
	}
	return order, len(order) == len(a.states)
}

// IsFinite reports whether a has finitely many members.
func (s *Space) IsFinite(a *Set) bool {
	_, finite := s.topological(a)
	return finite
}

// Count returns the number of members, or nil if there are infinitely many.
func (s *Space) Count(a *Set) *big.Int {
	order, finite := s.topological(a)
	if !finite {
		return nil
	}
	// Paths are counted forwards, so a state's number is dropped once passed on.
	total, paths := new(big.Int), make([]big.Int, len(a.states))
	small := make([]big.Word, len(a.states)) // so that most numbers need no allocation
	for q := range paths {
		paths[q].SetBits(small[q : q : q+1])
	}
	if !a.IsEmpty() {
		paths[0].SetInt64(1)
	}
	for _, q := range order {
		if !s.Step((len(a.out(q)) + 1) * len(paths[q].Bits())) {
			break
		}
		if a.accepts(q) {
			total.Add(total, &paths[q])
		}
		for _, e := range a.out(q) {
			paths[e.to].Add(&paths[e.to], &paths[q])
		}
		paths[q] = big.Int{}
	}
	return total
}

// All returns every string.
func (s *Space) All() *Set {
	return &Set{[]state{{0, int32(s.letters), true}}, s.toAll(nil, 0)}
}

// toAll appends an edge to q for every letter.
func (s *Space) toAll(edges []edge, q int32) []edge {
	for letter := range s.letters {
		edges = append(edges, edge{Letter(letter), q})
	}
	return edges
}

// Word returns the set of one string.
func (s *Space) Word(word []Letter) *Set {
	a := new(Set)
	for i, letter := range word {
		if letter == Separator {
			return new(Set)
		}
		a.states = append(a.states, state{first: int32(i), end: int32(i + 1)})
		a.edges = append(a.edges, edge{letter, int32(i + 1)})
	}
	a.states = append(a.states, state{accepts: true})
	return a
}

// AtMost returns the members of a that have at most length letters.
func (s *Space) AtMost(a *Set, length int) *Set {
	if order, finite := s.topological(a); finite {
		longest := make([]int, len(a.states)+1)
		for _, q := range order {
			for _, e := range a.out(q) {
				longest[e.to] = max(longest[e.to], longest[q]+1)
			}
		}
		if slices.Max(longest) <= length {
			return a
		}
	}
	if length < 0 || !s.Fits(length, unsafe.Sizeof(state{})) || !s.Fits(length*s.letters, 4*unsafe.Sizeof(edge{})) {
		return new(Set)
	}
	short := new(Set)
	for i := 0; i < length && s.Step(s.letters); i++ {
		first := int32(len(short.edges))
		short.edges = s.toAll(short.edges, int32(i+1))
		short.states = append(short.states, state{first, int32(len(short.edges)), true})
	}
	short.states = append(short.states, state{accepts: true})
	return s.Intersect(a, short)
}
