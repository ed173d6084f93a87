// Package zdd holds families of itemsets as zero-suppressed decision diagrams
// (Minato), so that a family of millions of sets is combined, counted and
// reduced to its borders without being listed.
//
// A node splits a family on its least item: Low has the sets without the item,
// and High the rest, with the item removed. The nodes reached through Low alone
// form a chain, which on sparse data is as long as there are items. Every node
// therefore also has a skip link down its chain, and operations use it to stay
// logarithmic where the textbook recursion walks or rebuilds the whole chain.
package zdd

import (
	"context"
	"math"
	"unsafe"

	"github.com/thetakit/thetakit/internal/work"
)

// Family is a family of itemsets in a Store. Equal families are equal values.
type Family int32

// The terminal families.
const (
	Empty Family = iota // no set
	Unit                // only the empty set
)

// NoItem is the top item of a terminal. It comes after every item.
const NoItem = math.MaxInt32

// initialNodes is small because each worker has a store, and most stay small.
const initialNodes = 1 << 10

type node struct {
	item      int32
	low, high Family
	// skip is further down the chain, at skew-binary distances (Myers), so any
	// node of the chain is a logarithmic number of hops away.
	skip   Family
	length int32 // of the chain from here
}

// Store owns the nodes of some families. Once its meter stops, operations return
// at once with meaningless results, so callers must check Err before they trust
// one. Methods that build nothing may be called from several goroutines while
// nothing is being built.
type Store struct {
	*work.Meter
	nodes  []node
	unique []Family // open addressing, at most half full; Empty is a free slot
	cache  cache
}

// NewStore returns a store that works until ctx ends.
func NewStore(ctx context.Context) *Store {
	s := &Store{Meter: work.NewMeter(ctx), nodes: make([]node, 2, initialNodes), unique: make([]Family, 2*initialNodes)}
	s.nodes[Empty] = node{item: NoItem, low: Empty, skip: Empty}
	s.nodes[Unit] = node{item: NoItem, low: Unit, skip: Unit}
	return s
}

// Node returns low together with the sets of high, each extended by item.
// The item must come before all items of low and high.
func (s *Store) Node(item int32, low, high Family) Family {
	if high == Empty {
		return low
	}
	mask := uint64(len(s.unique) - 1)
	slot := hash(item, low, high) & mask
	for ; s.unique[slot] != Empty; slot = (slot + 1) & mask {
		if n := &s.nodes[s.unique[slot]]; n.low == low && n.high == high && n.item == item {
			return s.unique[slot]
		}
	}
	if len(s.nodes) == cap(s.nodes) {
		if !s.grow() {
			return Empty
		}
		return s.Node(item, low, high)
	}
	next := &s.nodes[low]
	skip := low
	if far := &s.nodes[next.skip]; next.length-far.length == far.length-s.nodes[far.skip].length {
		skip = far.skip
	}
	f := Family(len(s.nodes))
	s.nodes = append(s.nodes, node{item: item, low: low, high: high, skip: skip, length: next.length + 1})
	s.unique[slot] = f
	return f
}

func (s *Store) grow() bool {
	size := 2 * cap(s.nodes)
	// Twice the size leaves room for the slots and the old copy.
	if !s.Fits(size, 2*unsafe.Sizeof(node{})) {
		return false
	}
	unique := work.Table[Family](2*size, 2*size)
	mask := uint64(len(unique) - 1)
	for f := Unit + 1; int(f) < len(s.nodes); f++ {
		if !s.Step(1) {
			return false
		}
		n := &s.nodes[f]
		slot := hash(n.item, n.low, n.high) & mask
		for unique[slot] != Empty {
			slot = (slot + 1) & mask
		}
		unique[slot] = f
	}
	s.nodes, s.unique = append(work.Table[node](0, size), s.nodes...), unique
	return true
}

func hash(tag int32, f, g Family) uint64 {
	h := (uint64(f)<<32 | uint64(g)) * 0x9e3779b97f4a7c15
	return (h>>32 ^ h ^ uint64(tag)) * 0xd6e8feb86659fd93 >> 32
}

// from returns the sets of f that have no item before the given one.
func (s *Store) from(f Family, item int32) Family {
	for n := &s.nodes[f]; n.item < item; n = &s.nodes[f] {
		if s.nodes[n.skip].item <= item {
			f = n.skip
		} else {
			f = n.low
		}
	}
	return f
}

// Split returns, of the sets of f that have no item before the given one, those
// without it, and those with it, from which it is removed.
func (s *Store) Split(f Family, item int32) (low, high Family) {
	f = s.from(f, item)
	if n := &s.nodes[f]; n.item == item {
		return n.low, n.high
	}
	return f, Empty
}

// HasEmptySet reports whether the empty set is a member of f.
func (s *Store) HasEmptySet(f Family) bool { return s.from(f, NoItem) == Unit }

// Importer returns a function that copies families of another store into s.
// The other store must not grow while the function is in use.
func (s *Store) Importer(other *Store) func(Family) Family {
	copies := make([]Family, len(other.nodes))
	var copyOf func(Family) Family
	copyOf = func(f Family) Family {
		if f <= Unit {
			return f
		}
		if copies[f] == Empty && s.Step(1) {
			n := other.nodes[f]
			copies[f] = s.Node(n.item, copyOf(n.low), copyOf(n.high))
		}
		return copies[f]
	}
	return copyOf
}
