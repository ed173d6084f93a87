package bdd

import (
	"cmp"
	"math/bits"
	"slices"
)

// Sift is Collect, and also improves the variable order by Rudell's sifting: each variable in turn
// is tried at the other levels, and left where the diagrams were smallest. The effort is bounded
// by a multiple of their size, and does not depend on time, so the result is always the same.
func (m *Manager) Sift(roots ...[]Node) { m.sift(1, fullGrowthDivisor, roots) }

// Sifting stops moving a variable in one direction once the diagrams have grown by their size
// over such a divisor.
const (
	// fullGrowthDivisor allows 20%, which gets a variable past most bad levels to a better one.
	fullGrowthDivisor = 5
	// quickGrowthDivisor allows under 2%, so a variable goes on only while that does next to no harm.
	quickGrowthDivisor = 60
)

// blockSiftingNodes is about the size up to which blocks are sifted. That takes many passes, and
// on larger diagrams it costs more than it saves.
const blockSiftingNodes = 6000

// One sifting may visit so many nodes, and so many more for each node that there is. Small diagrams
// are thus sifted in full, and large ones in linear time.
const siftingVisits, siftingVisitsPerNode = 1 << 22, 200

// SiftBlocks sifts single variables and blocks of neighbours, for as long as that pays. Variables that
// belong together, such as the same bit of two words, can only move as a block. Large diagrams
// only get plain sifting.
func (m *Manager) SiftBlocks(roots ...[]Node) {
	m.Sift(roots...)
	m.refineBlocks(roots...)
}

// refineBlocks is SiftBlocks after its plain sifting.
func (m *Manager) refineBlocks(roots ...[]Node) {
	for before := blockSiftingNodes; len(m.nodes) < before-before/16; {
		before = len(m.nodes)
		for _, width := range [...]int{2, 4, 8, 3, 1} {
			m.sift(width, fullGrowthDivisor, roots)
		}
	}
}

func (m *Manager) sift(width, growthDivisor int, roots [][]Node) {
	m.Collect(roots...)
	s := newSifter(m, roots)
	s.growthDivisor = growthDivisor
	// During sifting, the level field of a node holds its level at the start, as a name for its variable.
	names := slices.Clone(s.names)
	slices.SortStableFunc(names, func(a, b int32) int { return cmp.Compare(len(s.rows[b]), len(s.rows[a])) })
	for _, name := range names {
		if s.effort <= 0 || len(s.rows[name]) == 0 {
			continue
		}
		if level := slices.Index(s.names, name); level+width <= len(names) && int(name)%((width+1)/2) == 0 {
			s.place(level, width)
		}
	}
	s.store(roots)
}

type sifter struct {
	m *Manager
	// nodes use their next field to count references.
	nodes         []node
	free          []Node
	names         []int32  // at each level
	rows          [][]Node // for each name, its nodes
	size          int
	effort        int // the visits that are left
	growthDivisor int

	moving []Node
	table  []Node // open addressing over the row that a swap moves down
}

func newSifter(m *Manager, roots [][]Node) *sifter {
	s := &sifter{
		m: m, nodes: slices.Clone(m.nodes), size: len(m.nodes), effort: siftingVisits + siftingVisitsPerNode*len(m.nodes),
		names: make([]int32, len(m.order)), rows: make([][]Node, len(m.order)),
	}
	for level := range s.names {
		s.names[level] = int32(level)
	}
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		n.next = 0
		s.nodes[n.low>>1].next++
		s.nodes[n.high>>1].next++
		s.rows[n.level] = append(s.rows[n.level], Node(i<<1))
	}
	for _, list := range roots {
		for _, f := range list {
			s.nodes[f>>1].next++
		}
	}
	return s
}

// place moves a block of variables, which starts at a level, to its best one.
func (s *sifter) place(level, width int) {
	best, bestSize, start := level, s.size, level
	steps := []int{-1, 1}
	if level > len(s.names)/2 {
		steps = []int{1, -1}
	}
	move := func(step int) {
		for i := range width {
			if step < 0 {
				s.swap(level - 1 + i)
			} else {
				s.swap(level + width - 1 - i)
			}
		}
		level += step
	}
	for _, step := range steps {
		for level != start {
			move(step)
		}
		for lowest := s.size; level+step >= 0 && level+step+width <= len(s.names) && s.size <= lowest+lowest/s.growthDivisor; {
			move(step)
			lowest = min(lowest, s.size)
			if s.size < bestSize {
				best, bestSize = level, s.size
			}
		}
	}
	for level != best {
		move(cmp.Compare(best, level))
	}
}

// swap exchanges the variable x at a level with the variable y below it. Nodes keep their meaning:
// one that tests x and then y is rewritten in place to test y and then x.
func (s *sifter) swap(level int) {
	x, y := s.names[level], s.names[level+1]
	s.names[level], s.names[level+1] = y, x
	s.effort -= 1 + len(s.rows[x])
	spend(s.m.meter, stepsPerScan+len(s.rows[x]))
	staying := s.rows[x][:0]
	s.moving = s.moving[:0]
	for _, f := range s.rows[x] {
		if n := s.nodes[f>>1]; s.nodes[n.low>>1].level == y || s.nodes[n.high>>1].level == y {
			s.moving = append(s.moving, f)
		} else {
			staying = append(staying, f)
		}
	}
	s.rows[x] = staying
	if len(s.moving) == 0 {
		return
	}
	size := 2 << bits.Len(uint(len(staying)+2*len(s.moving)))
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
	for _, f := range staying {
		*s.slot(s.nodes[f>>1].low, s.nodes[f>>1].high) = f
	}
	spend(s.m.meter, 2*stepsPerScan*len(s.moving))
	for _, f := range s.moving {
		old := s.nodes[f>>1]
		f00, f01 := s.split(old.low, y)
		f10, f11 := s.split(old.high, y)
		low, high := s.refer(x, f00, f10), s.refer(x, f01, f11)
		s.nodes[f>>1] = node{level: y, low: low, high: high, next: old.next}
		s.nodes[old.low>>1].next--
		s.nodes[old.high>>1].next--
	}
	// Only nodes of y can have lost their last reference, because their children were all used again.
	kept := s.rows[y][:0]
	for _, f := range s.rows[y] {
		if n := s.nodes[f>>1]; n.next > 0 {
			kept = append(kept, f)
		} else {
			s.nodes[n.low>>1].next--
			s.nodes[n.high>>1].next--
			s.free = append(s.free, f)
			s.size--
		}
	}
	s.rows[y] = append(kept, s.moving...)
}

func (s *sifter) split(f Node, name int32) (low, high Node) {
	if n := &s.nodes[f>>1]; n.level == name {
		return n.low ^ f&1, n.high ^ f&1
	}
	return f, f
}

func (s *sifter) slot(low, high Node) *Node {
	for i := hash(uint32(low), uint32(high), 0); ; i++ {
		slot := &s.table[i&uint32(len(s.table)-1)]
		if n := &s.nodes[*slot>>1]; *slot == False || n.low == low && n.high == high {
			return slot
		}
	}
}

// refer is Manager.make for the row of x, and counts one more reference to the result.
func (s *sifter) refer(x int32, low, high Node) Node {
	if low == high {
		s.nodes[low>>1].next++
		return low
	}
	sign := low & 1
	slot := s.slot(low^sign, high^sign)
	if *slot == False {
		if last := len(s.free) - 1; last >= 0 {
			*slot, s.free = s.free[last], s.free[:last]
		} else {
			*slot, s.nodes = Node(len(s.nodes)<<1), append(s.nodes, node{})
		}
		s.nodes[*slot>>1] = node{level: x, low: low ^ sign, high: high ^ sign}
		s.nodes[low>>1].next++
		s.nodes[high>>1].next++
		s.rows[x] = append(s.rows[x], *slot)
		s.size++
	}
	s.nodes[*slot>>1].next++
	return *slot | sign
}

// store gives the result to the manager, with children before their parents again.
func (s *sifter) store(roots [][]Node) {
	m, moved, order := s.m, make([]Node, len(s.nodes)), make([]int, len(s.names))
	m.nodes = m.nodes[:1]
	for level, name := range slices.Backward(s.names) {
		order[level] = m.order[name]
		for _, f := range s.rows[name] {
			n := s.nodes[f>>1]
			moved[f>>1] = Node(len(m.nodes) << 1)
			m.nodes = append(m.nodes, node{level: int32(level), low: moved[n.low>>1], high: moved[n.high>>1] | n.high&1})
		}
	}
	for _, list := range roots {
		for i, f := range list {
			list[i] = moved[f>>1] | f&1
		}
	}
	m.setOrder(order)
	m.resize(len(m.buckets))
}
