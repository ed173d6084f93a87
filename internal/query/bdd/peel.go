package bdd

import (
	"math/bits"
	"slices"
)

// peeler applies equation (1.5) as it stands: R0 is the solutions, and R(i+1) is the members of Ri
// that have a non-solution and then another member above them. No closure is ever built, so where
// the solutions are few, all diagrams stay small.
type peeler struct {
	m     *Manager
	cache cache[Node]
}

// Peel returns a longest alternating chain of a query without rules: its number of solutions, and
// for each variable the index of the first pattern that has it. It collects no garbage.
func (m *Manager) Peel(query Node) (length int, flips []int32) {
	// Results are for triples of nodes, so there are far more of them than nodes. The largest cache takes 64 MiB.
	const entriesPerNode, mostBits = 256, 22
	p := peeler{m, newCache[Node](1 << min(bits.Len(uint(entriesPerNode*m.Size(query))), mostBits, bits.Len(uint(m.limit))))}
	var layers []Node
	for rest := query; rest != False; rest = p.below(rest, query.Not(), rest) {
		layers = append(layers, rest)
	}
	flips = slices.Repeat([]int32{int32(max(2*len(layers)-1, 0))}, len(m.order))
	if len(layers) == 0 {
		return 0, flips
	}
	last := layers[len(layers)-1]
	point := p.witness(last, True, last)[0]
	for i := range layers {
		var gap, next []bool
		if i < len(layers)-1 {
			found := p.witness(m.singleton(point), query.Not(), layers[len(layers)-2-i])
			gap, next = found[1], found[2]
		}
		for pattern, values := range [][]bool{point, gap} {
			for v, holds := range values {
				if holds {
					flips[v] = min(flips[v], int32(2*i+pattern))
				}
			}
		}
		point = next
	}
	return len(layers), flips
}

func (m *Manager) singleton(point []bool) Node {
	f := True
	for _, v := range slices.Backward(m.order) {
		f = m.And(f, m.Var(v).NotIf(!point[v]))
	}
	return f
}

// ways lists the four ways in which one variable can be ordered over three points: it is true in the last so many.
func (p *peeler) ways(lower, gap, upper Node, level int32) [4][3]Node {
	lower0, lower1 := p.m.split(lower, level)
	gap0, gap1 := p.m.split(gap, level)
	upper0, upper1 := p.m.split(upper, level)
	return [4][3]Node{{lower0, gap0, upper0}, {lower0, gap0, upper1}, {lower0, gap1, upper1}, {lower1, gap1, upper1}}
}

// below returns the points x of lower with x ≤ y ≤ z for some y of gap and z of upper.
func (p *peeler) below(lower, gap, upper Node) Node {
	if lower == False || gap == False || upper == False {
		return False
	}
	if gap == True && (upper == True || upper == lower) {
		return lower
	}
	k := key{uint32(lower), uint32(upper), uint32(gap)}
	slot := p.cache.slot(k)
	if slot.key == k {
		return slot.result
	}
	m := p.m
	m.tick()
	level := min(m.level(lower), m.level(gap), m.level(upper))
	ways, low := p.ways(lower, gap, upper, level), False
	for i, way := range ways[:3] {
		if low != way[0] && (i == 0 || way != ways[i-1]) {
			low = m.Or(low, p.below(way[0], way[1], way[2]))
		}
	}
	*slot = entry[Node]{k, m.make(level, low, p.below(ways[3][0], ways[3][1], ways[3][2]))}
	return slot.result
}

// witness returns such x, y and z, given that there are some.
func (p *peeler) witness(lower, gap, upper Node) (points [3][]bool) {
	for i := range points {
		points[i] = make([]bool, len(p.m.order))
	}
	for level, v := range p.m.order {
		ways := p.ways(lower, gap, upper, int32(level))
		trues := slices.IndexFunc(ways[:], func(way [3]Node) bool { return p.below(way[0], way[1], way[2]) != False })
		lower, gap, upper = ways[trues][0], ways[trues][1], ways[trues][2]
		for _, point := range points[3-trues:] {
			point[v] = true
		}
	}
	return points
}
