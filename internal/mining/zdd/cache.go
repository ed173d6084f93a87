package zdd

import (
	"unsafe"

	"github.com/thetakit/thetakit/internal/work"
)

type operation int32

const (
	opUnion operation = iota + 1
	opIntersect
	opDifference
	opSupersets
	opAtMost // its second operand is a size
)

// initialCache matches initialNodes, and grows with the store.
const initialCache = 1 << 10

type cacheEntry struct {
	op           operation
	f, g, result Family
}

// cache remembers recent results. It doubles whenever it has been overwritten
// a few times, so that the recursions stay polynomial even if they build few nodes.
type cache struct {
	entries []cacheEntry
	writes  int
}

func (c *cache) entry(op operation, f, g Family) *cacheEntry {
	return &c.entries[hash(int32(op), f, g)&uint64(len(c.entries)-1)]
}

// recall returns a remembered result, or Empty if the store has stopped.
func (s *Store) recall(op operation, f, g Family) (result Family, found bool) {
	if !s.Step(1) {
		return Empty, true
	}
	if s.cache.entries == nil {
		return Empty, false
	}
	e := s.cache.entry(op, f, g)
	return e.result, e.f == f && e.g == g && e.op == op
}

func (s *Store) remember(op operation, f, g, result Family) Family {
	c := &s.cache
	c.writes++
	if c.writes > 2*len(c.entries) {
		s.growCache()
	}
	if s.Err() == nil {
		*c.entry(op, f, g) = cacheEntry{op, f, g, result}
	}
	return result
}

func (s *Store) growCache() {
	c := &s.cache
	c.writes = 0
	// Entries far beyond the number of nodes would rarely be asked for again.
	if len(c.entries) >= max(cap(s.nodes), 1<<20) {
		return
	}
	size := max(initialCache, 2*len(c.entries))
	if !s.Fits(size, 2*unsafe.Sizeof(cacheEntry{})) {
		return
	}
	old := c.entries
	c.entries = work.Table[cacheEntry](size, size)
	for _, e := range old {
		if !s.Step(1) {
			return
		}
		*c.entry(e.op, e.f, e.g) = e
	}
}
