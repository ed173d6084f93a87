package parts

import (
	"slices"

	"github.com/thetakit/thetakit/internal/partition"
)

// body is a conjunction of parts, none of which is needless once it has been reduced.
type body struct {
	*Search
	// places has the vertex in each variable place of the head, and heads those vertices.
	places []int32
	heads  []vertex
	parts  []*graph
	// reduced is how many of the parts are known to be needed whole.
	reduced int
	// settled is how many parts there were when they were last set.
	settled int

	whole    *target
	starts   []int32 // where each part is in whole
	identity []int32
}

// setParts replaces the parts, and indexes them.
func (b *body) setParts(parts []*graph) {
	b.parts, b.starts, b.identity, b.whole = nil, nil, nil, newTarget()
	b.settled = len(parts)
	for _, v := range b.heads {
		b.identity = append(b.identity, b.whole.addVertex(v))
	}
	for _, p := range parts {
		b.push(p)
	}
}

func (b *body) push(p *graph) {
	b.meter.Add(60 * len(p.edges))
	b.parts, b.starts = append(b.parts, p), append(b.starts, b.whole.addPart(p, len(b.heads)))
}

// add adds what the modes allow of a piece, unless the body says that already.
func (b *body) add(piece *graph) {
	for _, p := range b.split(b.linked(piece)) {
		b.addPart(p)
	}
}

func (b *body) addPart(p *graph) {
	const fewParts = 64 // are not worth reducing on the way
	if !b.maps(p, b.whole, b.identity) {
		b.push(p)
	}
	if len(b.parts) > 2*b.settled+fewParts {
		b.reduce()
	}
}

// linked removes the literals that the modes cannot link to the head within the depth.
func (b *body) linked(p *graph) *graph {
	const unlinked = 1 << 30
	layers := slices.Repeat([]int{unlinked}, len(p.vertices))
	clear(layers[:len(b.heads)])
	placed := 0
	for layer, before := 1, -1; before < placed && b.allowsLayer(layer); layer++ {
		before = placed
		isWaiting := func(e edge, inputs []int) bool {
			return slices.ContainsFunc(inputs, func(end int) bool { return layers[e.ends[end]] >= layer })
		}
		for i := placed; i < len(p.edges); i++ {
			e := p.edges[i]
			if !slices.ContainsFunc(b.labels[e.label].inputs, func(inputs []int) bool { return !isWaiting(e, inputs) }) {
				continue
			}
			p.edges[i], p.edges[placed] = p.edges[placed], e
			placed++
			for _, v := range e.ends {
				layers[v] = min(layers[v], layer)
			}
		}
	}
	for v := len(b.heads); v < len(layers); v++ {
		if !b.allowsLayer(layers[v] + 1) {
			p.vertices[v].marks = 0
		}
	}
	p.edges = p.edges[:placed]
	return p
}

// split returns the parts that the edges of a graph form, ready for matching.
func (b *body) split(g *graph) (parts []*graph) {
	b.meter.Add(100 + 30*len(g.edges))
	heads := int32(len(b.heads))
	isFree := func(v int32) bool { return v >= heads }
	groups := partition.New(len(g.vertices))
	for _, e := range g.edges {
		for _, v := range e.ends {
			if isFree(v) {
				groups.Join(int(v), int(e.ends[slices.IndexFunc(e.ends, isFree)]))
			}
		}
	}
	partOf, number := make([]*graph, len(g.vertices)), make([]int32, len(g.vertices))
	for _, e := range g.edges {
		first := slices.IndexFunc(e.ends, isFree)
		if first < 0 {
			parts = append(parts, &graph{vertices: b.heads, edges: []edge{e}})
			continue
		}
		group := groups.Find(int(e.ends[first]))
		if partOf[group] == nil {
			partOf[group] = &graph{vertices: slices.Clip(b.heads)}
			parts = append(parts, partOf[group])
		}
		p, ends := partOf[group], slices.Clone(e.ends)
		for i, v := range ends {
			if isFree(v) && number[v] == 0 {
				p.vertices = append(p.vertices, g.vertices[v])
				number[v] = int32(len(p.vertices))
			}
			if isFree(v) {
				ends[i] = number[v] - 1
			}
		}
		p.edges = append(p.edges, edge{e.label, ends})
	}
	for _, p := range parts {
		orderEdges(p, len(b.heads))
	}
	return parts
}

// reduce drops each variable without which the body still implies its part.
func (b *body) reduce() {
	kept := slices.Clone(b.parts[:b.reduced])
	for i := b.reduced; i < len(b.parts) && b.meter.Err() == nil; i++ {
		p := b.parts[i]
		hidden := b.whole.hidden[b.starts[i]:][:len(p.vertices)-len(b.heads)]
		for v := range hidden {
			hidden[v] = true
		}
		if len(hidden) > 0 && b.maps(p, b.whole, b.identity) {
			continue
		}
		clear(hidden)
		for v := range hidden {
			hidden[v] = true
			hidden[v] = len(hidden) > 1 && b.maps(p, b.whole, b.identity)
		}
		isHidden := func(v int32) bool { return int(v) >= len(b.heads) && hidden[int(v)-len(b.heads)] }
		rest := slices.DeleteFunc(slices.Clone(p.edges), func(e edge) bool { return slices.ContainsFunc(e.ends, isHidden) })
		kept = append(kept, b.split(&graph{vertices: p.vertices, edges: rest})...)
	}
	b.setParts(kept)
}
