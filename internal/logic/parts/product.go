package parts

import (
	"math"
	"slices"
)

// product is the lgg of a body and a world, as far from the head as a part can reach. Its vertices are numbered
// in the order in which they are linked. The head's outputs count as linked from the start, since another part may link them.
type product struct {
	*Search
	graph
	left  *graph
	right *world
	// alone is set if left is the world itself, and each edge is paired only with itself.
	alone bool
	// failed has the left edges that are in a part that the example does not satisfy.
	failed []bool

	heads  int32
	number map[[2]int32]int32
	pairs  [][2]int32
	layers []int
	// fresh has the vertices on an edge that comes from a failed one. A piece without any is in a part that is kept.
	fresh []bool
	room  []int32
}

func (p *product) vertexOf(pair [2]int32, layer int) int32 {
	v, known := p.number[pair]
	if !known {
		left := p.left.vertices[pair[0]]
		v = int32(len(p.pairs))
		p.vertices = append(p.vertices, vertex{left.sort, p.intersect(left.marks, p.right.vertices[pair[1]].marks)})
		p.number[pair], p.pairs, p.layers, p.fresh = v, append(p.pairs, pair), append(p.layers, layer), append(p.fresh, false)
	}
	return v
}

func (p *product) grow() {
	for n, e := range p.left.edges {
		if p.labels[e.label].needsNoInput() {
			p.pair(int32(n), p.right.at[socketOf(-1, e.label, 0)], -1, 0)
		}
	}
	incidence := p.left.incidence()
	for v := int32(0); int(v) < len(p.pairs) && p.meter.Err() == nil && p.allowsLayer(p.layers[v]+1); v++ {
		pair := p.pairs[v]
		for _, n := range incidence[pair[0]] {
			e := p.left.edges[n]
			for end, u := range e.ends {
				if u == pair[0] && p.labels[e.label].isInput(end) {
					p.pair(n, p.right.at[socketOf(pair[1], e.label, end)], v, end)
				}
			}
		}
	}
}

func (s *Search) allowsLayer(layer int) bool { return s.modes.Depth == 0 || layer <= s.modes.Depth }

func (l *label) isInput(end int) bool {
	return slices.ContainsFunc(l.inputs, func(ends []int) bool { return slices.Contains(ends, end) })
}

// pair adds the lggs of a left edge with the right ones, if they have become ready with the vertex v at this end.
// Taking an edge only at that moment spares a set of the edges so far.
func (p *product) pair(n int32, rights []int32, v int32, end int) {
	if p.alone {
		rights = []int32{n}
	}
	left, layer := p.left.edges[n], 1
	if v >= 0 {
		layer += p.layers[v]
	}
	var known [mostEnds]int32
	for _, m := range rights {
		right, isOpen := p.right.edges[m].ends, false
		if !p.meter.Step(len(right)) {
			return
		} else if len(right) > p.size && p.variables(left.ends, right) > p.size {
			continue
		}
		p.meter.Add(10 * len(right))
		for i, u := range left.ends {
			w, found := p.number[[2]int32{u, right[i]}]
			if !found {
				w, isOpen = math.MaxInt32, true
			}
			known[i] = w
		}
		if readyWith, at := p.labels[left.label].readiness(known[:]); readyWith != v || at != end || isOpen && layer > p.size {
			continue
		}
		start := len(p.room)
		for i, u := range left.ends {
			if known[i] == math.MaxInt32 {
				known[i] = p.vertexOf([2]int32{u, right[i]}, layer)
			}
			p.room, p.fresh[known[i]] = append(p.room, known[i]), p.fresh[known[i]] || p.alone || p.failed[n]
		}
		p.edges = append(p.edges, edge{left.label, p.room[start:len(p.room):len(p.room)]})
	}
}

// variables counts those outside the head in the lgg of two edges.
func (p *product) variables(left, right []int32) (count int) {
	for i := range left {
		pair, isNew := [2]int32{left[i], right[i]}, true
		for j := 0; j < i && isNew; j++ {
			isNew = pair != [2]int32{left[j], right[j]}
		}
		if isNew && !slices.Contains(p.pairs[:p.heads], pair) {
			count++
		}
	}
	return count
}

// readiness returns the first vertex with which some mode has all its inputs among the ends, and the end that it is at.
func (l *label) readiness(ends []int32) (first int32, at int) {
	first = math.MaxInt32
	for _, inputs := range l.inputs {
		last, lastAt := int32(-1), 0
		for _, end := range inputs {
			if ends[end] > last {
				last, lastAt = ends[end], end
			}
		}
		if last < first {
			first, at = last, lastAt
		}
	}
	return first, at
}
