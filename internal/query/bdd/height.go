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

	nodes   []step
	buckets []uint32
	cache   []heightEntry
	misses  int // of the cache, since it last grew
	root    value
}

// step is 0 at the top of its cube. It is high where its variable is 1, and low + gain where it is 0.
type step struct {
	level     int32
	low, high uint32
	gain      int32
	span      int32 // the value at the bottom, which is the largest
	next      uint32
}

// value is a step plus a constant.
type value struct {
	node   uint32
	offset int32
}

type heightEntry struct {
	a, b, c uint32
	result  value
}

// newHeight returns the constant 0. Its nodes count against the limit of the manager, which must
// not collect garbage while the height is in use.
func (m *Manager) newHeight(dual bool) *Height {
	return &Height{m: m, dual: dual, nodes: []step{{level: terminalLevel}}, buckets: make([]uint32, 1<<8), cache: make([]heightEntry, 1<<8)}
}

// compute sets the height for a query and its admissible points.
func (h *Height) compute(query, admissible Node) *Height {
	h.root = h.raise(h.m.And(query, admissible), h.m.And(query.Not(), admissible), value{})
	return h
}

// sum sets the height from its closures D0 ⊇ D1 ⊇ …, by counting those that hold a point.
func (h *Height) sum(closures []Node) *Height {
	known := map[string]value{}
	var key []byte
	var count func(sets []Node) value
	count = func(sets []Node) value {
		full, level := 0, int32(terminalLevel)
		for key = key[:0]; full < len(sets) && sets[full] == True; {
			full++
		}
		if sets = sets[full:]; slices.Contains(sets, False) {
			sets = sets[:slices.Index(sets, False)]
		}
		for _, f := range sets {
			key, level = binary.LittleEndian.AppendUint32(key, uint32(f)), min(level, h.m.level(f))
		}
		v, seen := known[string(key)]
		if name := string(key); !seen && len(sets) > 0 {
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
func (h *Height) Bottom() int { return int(h.root.offset + h.nodes[h.root.node].span) }

// size returns the memory in use, counted in nodes.
func (h *Height) size() int { return max(len(h.nodes), len(h.cache)/2) }

func (h *Height) bucket(s *step) *uint32 {
	return &h.buckets[hash(s.low, s.high, uint32(s.level)+uint32(s.gain)<<20)&uint32(len(h.buckets)-1)]
}

func (h *Height) slot(a, b, c uint32) *heightEntry {
	return &h.cache[hash(a, b, c)&uint32(len(h.cache)-1)]
}

func (h *Height) resize(size int) {
	h.buckets = make([]uint32, size)
	h.nodes = append(make([]step, 0, size), h.nodes...)
	for i := 1; i < len(h.nodes); i++ {
		h.m.tick()
		bucket := h.bucket(&h.nodes[i])
		h.nodes[i].next, *bucket = *bucket, uint32(i)
	}
	if len(h.cache) < size {
		h.resizeCache(size)
	}
}

// miss counts work. Many results can share few nodes, so the cache also grows when it is overrun.
func (h *Height) miss() {
	h.m.tick()
	if h.misses++; h.misses > 2*len(h.cache) && len(h.cache) < h.m.limit/2 {
		h.resizeCache(2 * len(h.cache))
	}
}

func (h *Height) resizeCache(size int) {
	old := h.cache
	h.cache, h.misses = make([]heightEntry, size), 0
	for _, e := range old {
		if e != (heightEntry{}) {
			*h.slot(e.a, e.b, e.c) = e
		}
	}
}

func (h *Height) make(level int32, low, high value) value {
	if low == high {
		return low
	}
	s := step{level: level, low: low.node, high: high.node, gain: low.offset - high.offset}
	bucket := h.bucket(&s)
	for i := *bucket; i != 0; i = h.nodes[i].next {
		if n := &h.nodes[i]; n.low == s.low && n.high == s.high && n.gain == s.gain && n.level == level {
			return value{i, high.offset}
		}
	}
	i := len(h.nodes)
	if i+len(h.m.nodes) >= h.m.limit {
		panic(abort{ErrNodeLimit})
	}
	s.span, s.next, *bucket = s.gain+h.nodes[s.low].span, *bucket, uint32(i)
	h.reached = max(h.reached, s.span)
	if h.nodes = append(h.nodes, s); len(h.nodes) == len(h.buckets) {
		h.resize(2 * len(h.buckets))
	}
	return value{uint32(i), high.offset}
}

func (h *Height) split(v value, level int32) (low, high value) {
	if n := &h.nodes[v.node]; n.level == level {
		return value{n.low, v.offset + n.gain}, value{n.high, v.offset}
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
	if a.node == b.node || lead >= h.nodes[b.node].span {
		return a
	}
	key := uint32(lead) | maxKey
	if e := h.slot(a.node, b.node, key); e.a == a.node && e.b == b.node && e.c == key {
		return value{e.result.node, base}
	}
	h.miss()
	level := min(h.nodes[a.node].level, h.nodes[b.node].level)
	a0, a1 := h.split(a, level)
	b0, b1 := h.split(b, level)
	var result value
	switch low, high := h.max(a0, b0), h.max(a1, b1); {
	case low == a0 && high == a1:
		result = a
	case low == b0 && high == b1:
		result = b
	default:
		result = h.make(level, low, high)
	}
	*h.slot(a.node, b.node, key) = heightEntry{a.node, b.node, key, result}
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
	if e := h.slot(uint32(odd), uint32(even), floor.node); e.a == uint32(odd) && e.b == uint32(even) && e.c == floor.node {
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
	*h.slot(uint32(odd), uint32(even), floor.node) = heightEntry{uint32(odd), uint32(even), floor.node, result}
	return value{result.node, result.offset + floor.offset}
}
