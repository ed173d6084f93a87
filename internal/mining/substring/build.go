package substring

import (
	"math/bits"
	"unsafe"
)

// push appends, and doubles a full slice. The gentler growth of append would
// touch five times the memory, and fresh pages cost more than the algorithms.
func push[T any](list []T, element T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, 2*len(list)+8), list...)
	}
	return append(list, element)
}

// key identifies a state under construction. Unlike an array, it is passed in registers.
type key struct{ first, second, third int32 }

// numbering gives keys consecutive numbers. It is on the path of every edge of
// every product, where Go's map takes twice as long.
type numbering struct {
	space *Space
	keys  []key
	slots []int32 // one more than a number; open addressing, at most half full
}

func newNumbering(s *Space, expected int) *numbering {
	return &numbering{space: s, keys: make([]key, 0, expected*5/4), slots: make([]int32, 2<<bits.Len(uint(expected)))}
}

func (n *numbering) slot(k key) *int32 {
	h := (uint64(uint32(k.first))<<32 | uint64(uint32(k.second))) * 0x9e3779b97f4a7c15
	h = (h>>32 ^ h ^ uint64(k.third)) * 0xd6e8feb86659fd93 >> 32
	for mask := uint64(len(n.slots) - 1); ; h++ {
		if slot := &n.slots[h&mask]; *slot == 0 || n.keys[*slot-1] == k {
			return slot
		}
	}
}

func (n *numbering) number(k key) int32 {
	slot := n.slot(k)
	if *slot != 0 {
		return *slot - 1
	}
	if n.space.Err() != nil {
		return 0
	}
	n.keys = push(n.keys, k)
	*slot = int32(len(n.keys))
	if 2*len(n.keys) > len(n.slots) && n.space.Fits(2*len(n.slots), 4*unsafe.Sizeof(*slot)) {
		n.slots = make([]int32, 2*len(n.slots))
		for i := 0; i < len(n.keys) && n.space.Step(1); i++ {
			*n.slot(n.keys[i]) = int32(i + 1)
		}
	}
	return int32(len(n.keys) - 1)
}

// likeSet returns an empty graph with room for a little more than a.
func likeSet(a *Set) *Set {
	return &Set{make([]state, 0, len(a.states)*5/4), make([]edge, 0, len(a.edges)*5/4)}
}

// addState gives the edges of g from first on to a new state, and reports whether work may go on.
func (s *Space) addState(g *Set, first int, accepts bool) bool {
	g.states = push(g.states, state{int32(first), int32(len(g.edges)), accepts})
	return s.grew(g, first)
}

// grew accounts for the edges of g from first on, and reports whether work may go on.
func (s *Space) grew(g *Set, first int) bool {
	// The factor leaves room for the states, and for the copy that trim makes.
	return s.Step(8*(len(g.edges)-first+1)) && s.Fits(len(g.edges), 4*unsafe.Sizeof(edge{}))
}

// finish makes a Set of a graph whose states are all reachable. Minimizing costs
// more than any other step, so it is done only if the graph has outgrown the
// sets it was made from, which is what would otherwise multiply through a query.
func (s *Space) finish(g *Set, allowance int) *Set {
	a := s.trim(g)
	if len(a.states) > allowance {
		return s.minimize(a)
	}
	return a
}

// incoming indexes edges by their target.
type incoming struct {
	starts  []int32
	edges   []int32 // indexes into the set's edges
	sources []int32 // by edge
}

func newIncoming(g *Set) incoming {
	in := incoming{make([]int32, len(g.states)+2), make([]int32, len(g.edges)), make([]int32, len(g.edges))}
	for _, e := range g.edges {
		in.starts[e.to+2]++
	}
	for q := 2; q < len(in.starts); q++ {
		in.starts[q] += in.starts[q-1]
	}
	for q, st := range g.states {
		for i := st.first; i < st.end; i++ {
			next := &in.starts[g.edges[i].to+1]
			in.edges[*next], in.sources[i] = i, int32(q)
			*next++
		}
	}
	return in
}

func (in incoming) to(q int32) []int32 { return in.edges[in.starts[q]:in.starts[q+1]] }

// trim drops the states that lead to no member.
func (s *Space) trim(g *Set) *Set {
	if s.Err() != nil {
		return new(Set) // g may be unfinished
	}
	live := make([]bool, len(g.states))
	reached := make([]int32, 0, len(g.states))
	for q, st := range g.states {
		if st.accepts {
			live[q], reached = true, append(reached, int32(q))
		}
	}
	if len(reached) < len(g.states) {
		in := newIncoming(g)
		for i := 0; i < len(reached) && s.Step(4); i++ {
			for _, e := range in.to(reached[i]) {
				if q := in.sources[e]; !live[q] {
					live[q], reached = true, append(reached, q)
				}
			}
		}
	}
	if s.Err() != nil || len(reached) == 0 {
		return new(Set)
	}
	if len(reached) == len(g.states) {
		return g
	}
	numbers, next := make([]int32, len(g.states)), int32(0)
	for q := range numbers {
		numbers[q] = dead
		if live[q] {
			numbers[q] = next
			next++
		}
	}
	return s.renumber(g, numbers, len(reached))
}

// renumber maps the states of g onto fewer. New numbers must first occur in
// order, and states that share one must be equivalent.
func (s *Space) renumber(g *Set, numbers []int32, size int) *Set {
	a := &Set{states: make([]state, 0, size), edges: make([]edge, 0, min(len(g.edges), 2*size))}
	for q, number := range numbers {
		if int(number) != len(a.states) {
			continue
		}
		first := len(a.edges)
		for _, e := range g.out(int32(q)) {
			if numbers[e.to] != dead {
				a.edges = push(a.edges, edge{e.letter, numbers[e.to]})
			}
		}
		if !s.addState(a, first, g.states[q].accepts) {
			return new(Set)
		}
	}
	return a
}
