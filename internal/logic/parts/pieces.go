package parts

import (
	"math/bits"
	"slices"
)

// digest stands for a piece or for what a vertex adds to one. With 128 bits, two that differ never agree in practice.
type digest [2]uint64

func (d digest) with(value uint64) digest {
	const odd, otherOdd = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93
	high, low := bits.Mul64(d[0]^value^otherOdd, odd)
	otherHigh, otherLow := bits.Mul64(d[1]+value+odd, otherOdd)
	return digest{high ^ otherLow, low + otherHigh}
}

func (d digest) plus(e digest) digest { return digest{d[0] + e[0], d[1] + e[1]} }

// cutter lists the connected sets of vertices of a product that have the part size, each once, by Wernicke's ESU algorithm.
// Most of them repeat an earlier piece. That is seen in constant time, from a digest that grows with the set.
type cutter struct {
	*product
	incidence [][]int32
	seen      map[digest]struct{}
	take      func(*graph)

	chosen []int32
	// slot is a vertex's number in the piece, or -1. The head's variables are in every piece.
	slot []int32
	// near is set for the vertices that are chosen or next to one that is, and for those that are left out.
	near []bool
	// adds is what each vertex would add to the piece: its marks, and the edges that lack only it.
	adds  []digest
	trail []change
}

type change struct {
	vertex int32
	before digest
}

// cut passes on the pieces of the product that may be new.
func (p *product) cut(take func(*graph)) {
	c := &cutter{product: p, incidence: p.incidence(), seen: map[digest]struct{}{}, take: take}
	c.slot, c.near, c.adds = slices.Repeat([]int32{-1}, len(p.vertices)), make([]bool, len(p.vertices)), make([]digest, len(p.vertices))
	for v := range c.heads {
		c.slot[v], c.near[v] = v, true
	}
	for v, x := range p.vertices {
		c.adds[v] = digest{}.with(uint64(x.sort)).with(uint64(x.marks))
	}
	c.dropTwins()
	for _, e := range p.edges {
		p.meter.Add(8)
		if c.offer(e) {
			take(&graph{vertices: p.vertices[:p.heads], edges: []edge{e}})
		}
	}
	c.trail = nil
	isRoot := c.takeSmallComponents()
	// A linked set has a vertex of the first layer, and those come first. A root is left out of all later sets.
	for v := c.heads; int(v) < len(p.vertices) && p.layers[v] == 1; v++ {
		if isRoot[v] {
			c.near[v] = true
			c.extend([]int32{v}, digest{}, false)
		}
	}
}

// dropTwins leaves out each vertex that has the same marks and the same edges to the same others as an earlier one.
func (c *cutter) dropTwins() {
	first := map[digest]int32{}
	for v := c.heads; int(v) < len(c.vertices); v++ {
		all := c.adds[v]
		for _, n := range c.incidence[v] {
			d := digest{}.with(uint64(c.edges[n].label))
			for _, u := range c.edges[n].ends {
				if u == v {
					u = -1
				}
				d = d.with(uint64(u))
			}
			all = all.plus(d)
		}
		c.meter.Add(10 + 4*len(c.incidence[v]))
		if twin, known := first[all]; known {
			c.near[v], c.fresh[twin] = true, c.fresh[twin] || c.fresh[v]
		} else {
			first[all] = v
		}
	}
}

// offer notes an edge at the one vertex that it lacks, if it is only one. It reports whether it lacks none.
func (c *cutter) offer(e edge) (complete bool) {
	lacking := int32(-1)
	for _, u := range e.ends {
		if c.slot[u] < 0 && lacking >= 0 && u != lacking {
			return false
		} else if c.slot[u] < 0 {
			lacking = u
		}
	}
	if lacking < 0 {
		return true
	}
	d := digest{}.with(uint64(e.label))
	for _, u := range e.ends {
		d = d.with(uint64(c.slot[u]))
	}
	c.trail = append(c.trail, change{lacking, c.adds[lacking]})
	c.adds[lacking] = c.adds[lacking].plus(d)
	return false
}

// takeSmallComponents takes each component that is a piece as it is, and returns the vertices of those that must be cut.
func (c *cutter) takeSmallComponents() (inLarge []bool) {
	inLarge, visited := make([]bool, len(c.vertices)), slices.Clone(c.near)
	for root := c.heads; int(root) < len(c.vertices); root++ {
		if visited[root] {
			continue
		}
		component, fresh := []int32{root}, false
		visited[root] = true
		for i := 0; i < len(component); i++ {
			fresh = fresh || c.fresh[component[i]]
			component = c.appendNeighbours(component, component[i], visited)
		}
		switch {
		case !fresh:
		case len(component) <= c.size:
			c.take(c.piece(component))
		default:
			for _, v := range component {
				inLarge[v] = true
			}
		}
	}
	return inLarge
}

// appendNeighbours appends the neighbours of v that are not visited, and marks them so.
func (c *cutter) appendNeighbours(list []int32, v int32, visited []bool) []int32 {
	c.meter.Add(2 * len(c.incidence[v]))
	for _, n := range c.incidence[v] {
		for _, u := range c.edges[n].ends {
			if !visited[u] {
				visited[u], list = true, append(list, u)
			}
		}
	}
	return list
}

// extend adds each candidate in turn to the chosen vertices, and goes on with those after it and its new neighbours.
func (c *cutter) extend(candidates []int32, sofar digest, fresh bool) {
	depth := len(c.chosen)
	for i := 0; i < len(candidates) && c.meter.Step(5); i++ {
		v := candidates[i]
		c.chosen = append(c.chosen[:depth], v)
		d := sofar.with(c.adds[v][0]).with(c.adds[v][1])
		if depth+1 == c.size {
			if _, known := c.seen[d]; !known && (fresh || c.fresh[v]) {
				c.seen[d] = struct{}{}
				c.take(c.piece(c.chosen))
			}
			continue
		}
		changes, before := len(c.trail), len(candidates)
		c.slot[v] = c.heads + int32(depth)
		c.meter.Add(5 * len(c.incidence[v]))
		for _, n := range c.incidence[v] {
			c.offer(c.edges[n])
		}
		candidates = c.appendNeighbours(candidates, v, c.near)
		c.extend(candidates[i+1:], d, fresh || c.fresh[v])
		for _, u := range candidates[before:] {
			c.near[u] = false
		}
		for _, undo := range slices.Backward(c.trail[changes:]) {
			c.adds[undo.vertex] = undo.before
		}
		candidates, c.trail, c.slot[v] = candidates[:before], c.trail[:changes], -1
	}
	c.chosen = c.chosen[:depth]
}

// piece returns the graph on the head's variables and these vertices.
func (c *cutter) piece(members []int32) *graph {
	g := &graph{vertices: slices.Clone(c.vertices[:c.heads])}
	var room []int32
	for i, v := range members {
		g.vertices = append(g.vertices, c.vertices[v])
		c.meter.Add(60 + 2*len(c.incidence[v]))
		for _, n := range c.incidence[v] {
			start := len(room)
			for _, u := range c.edges[n].ends {
				if u < c.heads {
					room = append(room, u)
				} else if j := slices.Index(members[:i+1], u); j >= 0 {
					room = append(room, c.heads+int32(j))
				} else {
					room = room[:start]
					break
				}
			}
			if len(room) > start {
				g.edges = append(g.edges, edge{c.edges[n].label, room[start:len(room):len(room)]})
			}
		}
	}
	return g
}
