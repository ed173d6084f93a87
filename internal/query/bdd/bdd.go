// Package bdd is a small kernel for binary decision diagrams with complement edges.
//
// Operations run inside [Manager.Do], which turns a stop of the meter or the node limit into an error.
// Nodes are not reference-counted: between operations, [Manager.Collect] is given all that is still needed.
package bdd

import (
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/work"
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

// node is canonical: low is never negated, and differs from high.
type node = tableNode[Node, [0]int32]

// Manager owns a set of diagrams over one variable order. It is not safe for concurrent use.
type Manager struct {
	uniqueTable[Node, [0]int32]
	cache  cache[Node]
	meter  *work.Meter
	order  []int // the variable at each level
	levels []int // the level of each variable
	limit  int

	// collectAt and siftAt are the numbers of nodes at which Tidy next collects garbage, and next sifts.
	collectAt, siftAt int
}

// Below these numbers of nodes, neither garbage nor a bad order costs time worth saving.
const firstCollection, firstSifting = 1 << 12, 1 << 11

// ErrNodeLimit says that a diagram grew past the limit of its manager.
var ErrNodeLimit = limits.Exceeded("the decision diagrams reached the memory limit")

// bytesPerNode allows for a node of either kind, its share of the tables, and the copies made while they grow.
const bytesPerNode = 128

// NodesWithin returns the node limit that keeps a manager within so many bytes.
func NodesWithin(bytes int64) int {
	const most = 1 << 29 // edges then fit in 32 bits, with room to spare
	return int(min(bytes/bytesPerNode, most))
}

// New returns a manager for the variables 0 to n-1, which order lists from the top level down.
func New(meter *work.Meter, order []int, nodeLimit int) *Manager {
	m := &Manager{
		uniqueTable: newUniqueTable[Node, [0]int32](), cache: newCache[Node](firstTableSize),
		meter: meter, limit: nodeLimit, collectAt: firstCollection, siftAt: firstSifting,
	}
	m.setOrder(slices.Clone(order))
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

// SetMeter hands the manager to the job that has this meter.
func (m *Manager) SetMeter(meter *work.Meter) { m.meter = meter }

// abort is the panic that carries an error out of a recursion, up to Do.
type abort struct{ err error }

// Do runs operations, and abandons them when the meter stops or at the node limit. After the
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
	m.tick()
	operations()
	return nil
}

// A visit to a node looks into hash tables, and often waits for memory. A scan reads nodes in a row.
const stepsPerVisit, stepsPerScan = 8, 2

// tick counts a visit to a node.
func (m *Manager) tick() { spend(m.meter, stepsPerVisit) }

// spend counts steps, and abandons the operation if the meter has stopped.
func spend(meter *work.Meter, steps int) {
	if !meter.Step(steps) {
		panic(abort{meter.Err()})
	}
}

// resize rebuilds the unique table, and empties the cache.
func (m *Manager) resize(size int) {
	m.cache.reset(size)
	m.rehash(m.meter, size)
}

// make returns the function that is low or high by the variable at a level above both.
func (m *Manager) make(level int32, low, high Node) Node {
	if low == high {
		return low
	}
	sign := low & 1
	i, added := m.intern(level, low^sign, high^sign, [0]int32{})
	if added && len(m.nodes) > m.limit {
		panic(abort{ErrNodeLimit})
	}
	if added && m.full() {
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
