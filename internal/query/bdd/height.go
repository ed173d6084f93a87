package bdd

import (
	"encoding/binary"
	"slices"
)

// Height gives each point of the lattice the number of patterns in the longest alternating sequence
// that starts at or above it and ends in a solution. So the downward closures D0, D1, … of the
// canonical decomposition are the sets where it exceeds 0, 1, …, and the dimension is half the
// height of the bottom, rounded up.
//
// It is the least function that never rises along the order, is odd on the solutions and is even
// on the other admissible points. That is computed in one pass, on a diagram whose low edges carry
// numbers that add up. Closures that differ only in how many changes are left share their nodes
// there, so it is often smaller than a single one of them.
type Height struct {
	m *Manager
	// dual turns the lattice upside down, which keeps the dimension and often gives a very different diagram.
	dual bool
	// reached is the largest height so far in a part of the lattice, which is a measure of progress.
	reached int32

	uniqueTable[uint32, [2]int32]
	cache cache[value]
	root  value
}

// A node of a height is a function that is 0 where all variables are true. It is its high child
// where its own variable is true, and else its low child plus a gain. Its label holds:
const (
	gain = iota
	span // its value where all variables are false, which is its largest
)

// value is the function of a node plus a constant.
type value struct {
	node   uint32
	offset int32
}

// newHeight returns the constant 0. Its nodes count against the limit of the manager, which must
// not collect garbage while the height is in use.
func (m *Manager) newHeight(dual bool) *Height {
	return &Height{m: m, dual: dual, uniqueTable: newUniqueTable[uint32, [2]int32](), cache: newCache[value](firstTableSize)}
}

// compute sets the height for a query and its admissible points.
func (h *Height) compute(query, admissible Node) *Height {
	h.root = h.raise(h.m.And(query, admissible), h.m.And(query.Not(), admissible), value{})
	return h
}

// sum sets the height from its closures D0 ⊇ D1 ⊇ …, by counting those that hold a point.
func (h *Height) sum(closures []Node) *Height {
	known := map[string]value{}
	var encoded []byte
	var count func(sets []Node) value
	count = func(sets []Node) value {
		full, level := 0, int32(terminalLevel)
		encoded = encoded[:0]
		for full < len(sets) && sets[full] == True {
			full++
		}
		sets = sets[full:]
		if slices.Contains(sets, False) {
			sets = sets[:slices.Index(sets, False)]
		}
		for _, f := range sets {
			encoded, level = binary.LittleEndian.AppendUint32(encoded, uint32(f)), min(level, h.m.level(f))
		}
		v, seen := known[string(encoded)]
		if name := string(encoded); !seen && len(sets) > 0 {
			h.m.tick()
			low, high := make([]Node, len(sets)), make([]Node, len(sets))
			for i, f := range sets {
				low[i], high[i] = h.m.split(f, level)
			}
			if h.dual {
				low, high = high, low
			}
			v = h.make(level, count(low), count(high))
			known[name] = v
		}
		return value{v.node, v.offset + int32(full)}
	}
	h.root = count(closures)
	return h
}

// Bottom returns the height of the most specific point.
func (h *Height) Bottom() int { return int(h.root.offset + h.nodes[h.root.node].label[span]) }

// size returns the memory in use, counted in nodes.
func (h *Height) size() int { return max(len(h.nodes), len(h.cache.entries)/2) }

// miss counts an operation that has to be computed.
func (h *Height) miss() {
	const overwrites = 2 // few, because this cache is never cleared, and a lost result is dear
	h.m.tick()
	h.cache.miss(overwrites, h.m.limit/2)
}

// make returns the function that is low or high by the variable at a level above both.
func (h *Height) make(level int32, low, high value) value {
	if low == high {
		return low
	}
	difference := low.offset - high.offset
	numbers := [2]int32{gain: difference, span: difference + h.nodes[low.node].label[span]}
	i, added := h.intern(level, low.node, high.node, numbers)
	if !added {
		return value{i, high.offset}
	}
	if len(h.nodes)+len(h.m.nodes) > h.m.limit {
		panic(abort{ErrNodeLimit})
	}
	h.reached = max(h.reached, numbers[span])
	if h.full() {
		h.rehash(h.m.meter, 2*len(h.buckets))
		h.cache.grow(len(h.buckets))
	}
	return value{i, high.offset}
}

func (h *Height) split(v value, level int32) (low, high value) {
	if n := &h.nodes[v.node]; n.level == level {
		return value{n.low, v.offset + n.label[gain]}, value{n.high, v.offset}
	}
	return v, v
}

// maxKey tells the cache entries of max from those of raise.
const maxKey = 1 << 31

// max returns the pointwise maximum.
func (h *Height) max(a, b value) value {
	if a.offset < b.offset || a.offset == b.offset && a.node < b.node {
		a, b = b, a
	}
	lead, base := a.offset-b.offset, a.offset
	if a.node == b.node || lead >= h.nodes[b.node].label[span] {
		return a
	}
	k := key{a.node, b.node, uint32(lead) | maxKey}
	if e := h.cache.slot(k); e.key == k {
		return value{e.result.node, base}
	}
	h.miss()
	level := min(h.nodes[a.node].level, h.nodes[b.node].level)
	a0, a1 := h.split(a, level)
	b0, b1 := h.split(b, level)
	var result value
	low, high := h.max(a0, b0), h.max(a1, b1)
	switch {
	case low == a0 && high == a1:
		result = a
	case low == b0 && high == b1:
		result = b
	default:
		result = h.make(level, low, high)
	}
	*h.cache.slot(k) = entry[value]{k, result}
	return result
}

// raise returns the least function at or above floor that never rises, and has the right parity on odd and on even.
func (h *Height) raise(odd, even Node, floor value) value {
	if floor.offset&1 == 1 {
		odd, even = even, odd
	}
	switch {
	case odd == False && (even == False || floor.node == 0):
		return floor
	case odd == True && floor.node == 0:
		return value{0, floor.offset + 1}
	}
	k := key{uint32(odd), uint32(even), floor.node}
	if e := h.cache.slot(k); e.key == k {
		return value{e.result.node, e.result.offset + floor.offset}
	}
	m := h.m
	h.miss()
	level := min(m.level(odd), m.level(even), h.nodes[floor.node].level)
	odd0, odd1 := m.split(odd, level)
	even0, even1 := m.split(even, level)
	if h.dual {
		odd0, odd1, even0, even1 = odd1, odd0, even1, even0
	}
	floor0, floor1 := h.split(value{floor.node, 0}, level)
	high := h.raise(odd1, even1, floor1)
	// A sequence may cross from the low half to the high one. That gains nothing if both have the same solutions.
	if odd0 != odd1 || even0 != even1 {
		floor0 = h.max(floor0, high)
	}
	result := h.make(level, h.raise(odd0, even0, floor0), high)
	*h.cache.slot(k) = entry[value]{k, result}
	return value{result.node, result.offset + floor.offset}
}
