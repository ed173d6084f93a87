package zdd

import (
	"iter"
	"math/big"
	"unsafe"
)

// Count returns the number of sets in f.
func (s *Store) Count(f Family) *big.Int {
	c := counter{store: s, counts: make([]uint64, max(f, Unit)+1)}
	c.counts[Unit] = 1
	return new(big.Int).Set(c.value(c.count(f)))
}

// largeCount marks a count that is an index into counter.large.
const largeCount = 1 << 63

type counter struct {
	store  *Store
	counts []uint64 // zero until known, since only Empty has no sets
	large  []*big.Int
	words  int // in all of large
}

func (c *counter) count(f Family) uint64 {
	if f == Empty || c.counts[f] != 0 || !c.store.Step(1) {
		return c.counts[f]
	}
	n := c.store.nodes[f]
	low, high := c.count(n.low), c.count(n.high)
	if (low|high|(low+high))&largeCount == 0 {
		c.counts[f] = low + high
		return low + high
	}
	sum := new(big.Int).Add(c.value(low), c.value(high))
	c.counts[f] = largeCount | uint64(len(c.large))
	c.large = append(c.large, sum)
	c.store.Step(len(sum.Bits()))
	c.words += len(sum.Bits())
	c.store.Fits(c.words, unsafe.Sizeof(big.Word(0)))
	return c.counts[f]
}

func (c *counter) value(count uint64) *big.Int {
	if count&largeCount != 0 {
		return c.large[count&^largeCount]
	}
	return new(big.Int).SetUint64(count)
}

// Sets yields each set of f, with its items in ascending order. Sets of late
// items come first. The slice is reused from one set to the next.
func (s *Store) Sets(f Family) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var set []int32
		var walk func(Family) bool
		walk = func(f Family) bool {
			if f <= Unit {
				return f == Empty || yield(set)
			}
			n := &s.nodes[f]
			if !walk(n.low) {
				return false
			}
			set = append(set, n.item)
			more := walk(n.high)
			set = set[:len(set)-1]
			return more
		}
		walk(f)
	}
}

// Contains reports whether the set, in ascending order, is a member of f.
func (s *Store) Contains(f Family, set []int32) bool {
	for _, item := range set {
		_, f = s.Split(f, item)
	}
	return s.HasEmptySet(f)
}
