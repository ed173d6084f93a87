package bdd

import "iter"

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
	m         *Manager
	odd, even Node
	dual      bool

	// The computation is a coroutine, so that several heights can take turns.
	resume func() (struct{}, bool)
	pause  func(struct{}) bool
	stop   func()
	err    error

	work, limit int
	reached     int32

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

// NewHeight prepares the height for the admissible solutions odd, and the other admissible points
// even. If dual is set, it is that of the lattice turned upside down, which has the same dimension
// and often a very different diagram. The manager must not collect garbage while the height is in use.
func (m *Manager) NewHeight(odd, even Node, dual bool) *Height {
	h := &Height{m: m, odd: odd, even: even, dual: dual, nodes: []step{{level: terminalLevel}}}
	h.buckets, h.cache = make([]uint32, 1<<8), make([]heightEntry, 1<<8)
	return h
}

// Advance works for about so many steps, with at most so many nodes, and reports whether the height
// is complete. The next call goes on from there. After an error or the last call, call Close.
func (h *Height) Advance(work, nodeLimit int) (complete bool, err error) {
	if h.resume == nil {
		h.resume, h.stop = iter.Pull(func(pause func(struct{}) bool) {
			h.pause = pause
			h.err = h.m.Do(func() { h.root = h.raise(h.odd, h.even, value{}) })
		})
	}
	h.work, h.limit = work, nodeLimit
	_, paused := h.resume()
	return !paused && h.err == nil, h.err
}

// Close releases the stack of an unfinished computation.
func (h *Height) Close() {
	if h.stop != nil {
		h.stop()
	}
}

// Reached returns the largest height so far in a part of the lattice, which is a measure of progress.
func (h *Height) Reached() int { return int(h.reached) }

// Bottom returns the height of the most specific point.
func (h *Height) Bottom() int { return int(h.root.offset + h.nodes[h.root.node].span) }

// Len returns the memory in use, counted in nodes.
func (h *Height) Len() int { return max(len(h.nodes), len(h.cache)/2) }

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
	if h.work--; h.work < 0 && !h.pause(struct{}{}) {
		panic(abort{})
	}
	if h.misses++; h.misses > 2*len(h.cache) && len(h.cache) < h.limit/2 {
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
	if i >= h.limit {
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
