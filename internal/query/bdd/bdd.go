// Package bdd is a small kernel for binary decision diagrams with complement edges.
//
// Operations run inside [Manager.Do], which turns a cancellation or the node limit into an error.
// Nodes are not reference-counted: between operations, [Manager.Collect] is given all that is still needed.
package bdd

import (
	"context"
	"math"
	"slices"

	"github.com/thetakit/thetakit/limits"
)

// Node is an edge to a node. Its lowest bit negates the function.
type Node uint32

// The constants.
const (
	False Node = 0
	True  Node = 1
)

// Not returns the negation.
func (f Node) Not() Node { return f ^ 1 }

// NotIf returns the negation if negate is set, and otherwise f.
func (f Node) NotIf(negate bool) Node {
	if negate {
		return f ^ 1
	}
	return f
}

const terminalLevel = math.MaxInt32

// node is canonical: low is never negated, and differs from high. Children come before their parents.
type node struct {
	level     int32
	low, high Node
	next      uint32 // in its bucket of the unique table
}

// Manager owns a set of diagrams over one variable order. It is not safe for concurrent use.
type Manager struct {
	ctx     context.Context
	order   []int // the variable at each level
	levels  []int // the level of each variable
	nodes   []node
	buckets []uint32
	cache   []entry
	limit   int
	ticks   uint32
	misses  int // of the cache, since it was last emptied

	collectAt, siftAt int
	// pause, if set, is called now and then during an operation, which is abandoned if it returns false.
	pause func() bool
}

// ErrNodeLimit says that a diagram grew past the limit of its manager.
var ErrNodeLimit = limits.Exceeded("the decision diagrams reached the memory limit")

// bytesPerNode covers a node of either kind, its share of the tables, and the copies made while they grow.
const bytesPerNode = 128

// NodesWithin returns the node limit that keeps a manager within so many bytes.
func NodesWithin(bytes int64) int { return int(min(bytes/bytesPerNode, 1<<29)) }

// New returns a manager for the variables 0 to n-1, which order lists from the top level down.
func New(ctx context.Context, order []int, nodeLimit int) *Manager {
	m := &Manager{ctx: ctx, nodes: []node{{level: terminalLevel}}, limit: nodeLimit, collectAt: 1 << 12, siftAt: 1 << 11}
	m.setOrder(slices.Clone(order))
	m.resize(1 << 8)
	return m
}

func (m *Manager) setOrder(order []int) {
	m.order, m.levels = order, make([]int, len(order))
	for level, v := range order {
		m.levels[v] = level
	}
}

// Order returns the variables from the top level down. Callers must not change it.
func (m *Manager) Order() []int { return m.order }

// Len returns the number of nodes, garbage included.
func (m *Manager) Len() int { return len(m.nodes) }

// SetLimit changes the node limit.
func (m *Manager) SetLimit(nodeLimit int) { m.limit = nodeLimit }

type abort struct{ err error }

// Do runs operations, and abandons them at a cancellation or at the node limit. After the
// limit, the diagrams that were finished stay valid.
func (m *Manager) Do(operations func()) (err error) {
	defer func() {
		fault := recover()
		if a, aborted := fault.(abort); aborted {
			err = a.err
		} else if fault != nil {
			panic(fault)
		}
	}()
	m.poll()
	operations()
	return nil
}

func (m *Manager) tick() {
	if m.ticks++; m.ticks%(1<<10) == 0 {
		m.poll()
	}
}

func (m *Manager) poll() {
	if err := limits.Err(m.ctx); err != nil {
		panic(abort{err})
	}
	if m.pause != nil && !m.pause() {
		panic(abort{context.Canceled})
	}
}

func hash(a, b, c uint32) uint32 {
	h := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15
	return uint32((h ^ h>>32 + uint64(c)) * 0xc2b2ae3d27d4eb4f >> 32)
}

// resize rebuilds the unique table, and empties the cache.
func (m *Manager) resize(size int) {
	if size == len(m.buckets) {
		clear(m.buckets)
	} else {
		m.buckets, m.nodes = make([]uint32, size), slices.Grow(m.nodes, max(size-len(m.nodes), 0))
	}
	if m.misses = 0; size <= len(m.cache) {
		clear(m.cache)
	} else {
		m.cache = make([]entry, size)
	}
	for i := 1; i < len(m.nodes); i++ {
		m.tick()
		n := &m.nodes[i]
		bucket := &m.buckets[hash(uint32(n.low), uint32(n.high), uint32(n.level))&uint32(size-1)]
		n.next, *bucket = *bucket, uint32(i)
	}
}

// make returns the function that is low or high by the variable at a level above both.
func (m *Manager) make(level int32, low, high Node) Node {
	if low == high {
		return low
	}
	sign := low & 1
	low, high = low^sign, high^sign
	bucket := &m.buckets[hash(uint32(low), uint32(high), uint32(level))&uint32(len(m.buckets)-1)]
	for i := *bucket; i != 0; i = m.nodes[i].next {
		if n := &m.nodes[i]; n.low == low && n.high == high && n.level == level {
			return Node(i<<1) | sign
		}
	}
	i := len(m.nodes)
	if i >= m.limit {
		panic(abort{ErrNodeLimit})
	}
	m.nodes, *bucket = append(m.nodes, node{level, low, high, *bucket}), uint32(i)
	if len(m.nodes) >= len(m.buckets) {
		m.resize(2 * len(m.buckets))
	}
	return Node(i<<1) | sign
}

// Var returns the function of one variable.
func (m *Manager) Var(v int) Node { return m.make(int32(m.levels[v]), False, True) }

func (m *Manager) level(f Node) int32 { return m.nodes[f>>1].level }

// split returns the cofactors by the variable at a level that is not below f.
func (m *Manager) split(f Node, level int32) (low, high Node) {
	if n := &m.nodes[f>>1]; n.level == level {
		return n.low ^ f&1, n.high ^ f&1
	}
	return f, f
}

// Branches returns the top variable of a function that is not constant, and its two cofactors.
func (m *Manager) Branches(f Node) (v int, low, high Node) {
	low, high = m.split(f, m.level(f))
	return m.order[m.level(f)], low, high
}
