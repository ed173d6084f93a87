package bdd

import (
	"github.com/thetakit/thetakit/internal/work"
)

// label is the numbers that a node carries: none for a Boolean function, and two for a height.
type label interface{ [0]int32 | [2]int32 }

// tableNode tests the variable at a level. Its children come before it in their table.
type tableNode[Edge ~uint32, L label] struct {
	label     L // first, because an empty last field takes up space
	level     int32
	low, high Edge
	next      uint32 // in its bucket
}

// uniqueTable stores each node once, so that equal functions have equal numbers. Node 0 is the constant.
type uniqueTable[Edge ~uint32, L label] struct {
	nodes   []tableNode[Edge, L]
	buckets []uint32
}

// firstTableSize is small, because most managers are. Sizes are powers of two.
const firstTableSize = 1 << 8

func newUniqueTable[Edge ~uint32, L label]() uniqueTable[Edge, L] {
	nodes := make([]tableNode[Edge, L], 1, firstTableSize)
	nodes[0].level = terminalLevel
	return uniqueTable[Edge, L]{nodes, make([]uint32, firstTableSize)}
}

// hash multiplies by two large odd numbers, which spreads every bit of the input over the result.
func hash(a, b, c uint32) uint32 {
	h := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15
	return uint32((h ^ h>>32 + uint64(c)) * 0xc2b2ae3d27d4eb4f >> 32)
}

// salt mixes the level and the label of a node into one number to hash.
func salt[L label](level int32, numbers L) uint32 {
	for i := range len(numbers) {
		level = level<<10 + numbers[i]
	}
	return uint32(level)
}

// intern returns the number of a node, and whether it had to be added.
func (t *uniqueTable[Edge, L]) intern(level int32, low, high Edge, numbers L) (index uint32, added bool) {
	bucket := &t.buckets[hash(uint32(low), uint32(high), salt(level, numbers))&uint32(len(t.buckets)-1)]
	for i := *bucket; i != 0; i = t.nodes[i].next {
		if n := &t.nodes[i]; n.low == low && n.high == high && n.level == level && n.label == numbers {
			return i, false
		}
	}
	t.nodes = append(t.nodes, tableNode[Edge, L]{numbers, level, low, high, *bucket})
	*bucket = uint32(len(t.nodes) - 1)
	return *bucket, true
}

// full reports whether the table should grow, to keep about one node in a bucket.
func (t *uniqueTable[Edge, L]) full() bool { return len(t.nodes) >= len(t.buckets) }

// rehash sorts the nodes into so many buckets.
func (t *uniqueTable[Edge, L]) rehash(meter *work.Meter, size int) {
	if size == len(t.buckets) {
		clear(t.buckets)
	} else {
		t.buckets = work.Table[uint32](size, size)
	}
	if cap(t.nodes) < size {
		t.nodes = append(work.Table[tableNode[Edge, L]](0, size), t.nodes...)
	}
	for i := 1; i < len(t.nodes); i++ {
		const batch = 256 // nodes that are counted at once, to keep the call out of this tight loop
		if i%batch == 0 {
			spend(meter, batch*stepsPerScan)
		}
		n := &t.nodes[i]
		bucket := &t.buckets[hash(uint32(n.low), uint32(n.high), salt(n.level, n.label))&uint32(size-1)]
		n.next, *bucket = *bucket, uint32(i)
	}
}

// key is the operands of an operation. No operation looks up the zero key, which marks an empty entry.
type key struct{ a, b, c uint32 }

type entry[Result Node | value] struct {
	key    key
	result Result
}

// cache remembers results of operations. A new result overwrites any that has the same slot.
type cache[Result Node | value] struct {
	entries []entry[Result]
	misses  int // since the last change of size
}

func newCache[Result Node | value](size int) cache[Result] {
	return cache[Result]{entries: work.Table[entry[Result]](size, size)}
}

// slot returns the one entry that can hold the result for a key.
func (c *cache[Result]) slot(k key) *entry[Result] {
	return &c.entries[hash(k.a, k.b, k.c)&uint32(len(c.entries)-1)]
}

// miss counts a failed lookup. Many results can share few nodes, so the cache grows on its own, up
// to a largest size, once it has been overwritten so many times.
func (c *cache[Result]) miss(overwrites, largest int) {
	c.misses++
	if c.misses > overwrites*len(c.entries) && len(c.entries) < largest {
		c.grow(2 * len(c.entries))
	}
}

// grow makes room for at least so many results, and keeps those that there are.
func (c *cache[Result]) grow(size int) {
	old := c.entries
	if size <= len(old) {
		return
	}
	*c = newCache[Result](size)
	for _, e := range old {
		if e.key != (key{}) {
			*c.slot(e.key) = e
		}
	}
}

// reset forgets all results, and makes room for at least so many.
func (c *cache[Result]) reset(size int) {
	if size > len(c.entries) {
		*c = newCache[Result](size)
		return
	}
	clear(c.entries)
	c.misses = 0
}
