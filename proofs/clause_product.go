package proofs

import (
	"cmp"
	"encoding/binary"
	mathbits "math/bits"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// product is what small parts can reach of the lgg of a conjunction and a saturation. Here the outputs of the head
// count as linked, since another part may link them.
type product struct {
	*conjunction
	// left is nil for the first example. The left vertex of a pair is then one of the head, or zero.
	left, right, graph *graph
	values             []term // of the head, on the right
	pairs              []pair // by vertex, after an unused entry
	vertexOf           map[pair]term
	// lastFailed is the last vertex on the left of a part that failed on the example. They follow those of the head.
	lastFailed term
	headHolds  bool
	labelSets  map[string]uint32 // numbers the sets of labels
	labelSet   []uint32          // by vertex
}

func (s *conjunction) newProduct(right *graph, values []term, failed, held []part, headHolds bool) *product {
	p := &product{
		conjunction: s, right: right, graph: newGraph(nil), values: values, headHolds: headHolds,
		pairs: []pair{{}}, vertexOf: map[pair]term{}, labelSets: map[string]uint32{}, labelSet: []uint32{0},
	}
	if s.parts != nil {
		p.left = s.graphOf(slices.Concat(s.parts[:1], failed))
		p.lastFailed = term(len(p.left.vertices))
	}
	// A piece can span two parts only through a variable outside the head whose left vertex is in the head.
	spans := s.bias == nil || slices.ContainsFunc(s.bias.body, func(m mode) bool {
		return slices.ContainsFunc(m.sorts(syntax.Output), func(sort term) bool { return slices.Contains(s.sorts, sort) })
	})
	for i := 0; spans && i < len(held); i++ {
		p.left.attach(held[i], s.heads)
	}
	for i, t := range values {
		p.vertex(pair{s.sorts[i+1], term(i + 1), t})
	}
	return p
}

func (p *product) vertex(at pair) term {
	if p.vertexOf[at] != 0 {
		return p.vertexOf[at]
	}
	labels := p.allowed[at.sort]
	if p.left != nil {
		labels = p.left.vertex(at.left).labels
	}
	labels = labels.and(p.right.vertex(at.right).labels)
	var key []byte
	for _, word := range labels {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	if p.labelSets[string(key)] == 0 {
		p.labelSets[string(key)] = uint32(len(p.labelSets) + 1)
	}
	v := term(len(p.pairs))
	p.pairs, p.labelSet = append(p.pairs, at), append(p.labelSet, p.labelSets[string(key)])
	p.vertexOf[at], p.graph.vertices[v] = v, &vertex{sort: at.sort, labels: labels}
	return v
}

func (p *product) inHead(v term) bool { return int(v) <= p.heads }

// grow adds the edges layer by layer. Vertices are numbered as they come, so those up to some number are linked.
// Each layer of a part has a new variable, but for the last.
func (p *product) grow() {
	done, linked := term(0), term(p.heads)
	for layer := 1; (layer == 1 || done < linked) && layer-1 <= p.partSize && p.allowsLayer(layer); layer++ {
		for r := 0; layer == 1 && r < len(p.symbols); r++ {
			for _, m := range p.symbols[r].modes {
				if !slices.ContainsFunc(m, place.isInput) {
					for e := range p.right.at(position{relation: relation(r)}) {
						p.pairUp(e, m, position{relation: e.relation}, linked, layer)
					}
				}
			}
		}
		for v := done + 1; v <= linked && p.ctx.Err() == nil; v++ {
			at := p.pairs[v]
			for _, e := range p.right.vertex(at.right).edges {
				for _, m := range p.symbols[e.relation].modes {
					for column, t := range e.args {
						if t == at.right && m[column] == (place{syntax.Input, at.sort}) {
							p.pairUp(e, m, position{e.relation, column, at.left}, linked, layer)
						}
					}
				}
			}
		}
		done, linked = linked, term(len(p.pairs)-1)
	}
}

// pairUp adds the products of an edge on the right with those at a position on the left, where the mode allows it.
func (p *product) pairUp(right literal, m []place, at position, linked term, layer int) {
	add := func(left []term) {
		var room [8]pair
		outside := room[:0]
		for i, place := range m {
			next := pair{place.sort, left[i], right.args[i]}
			v := p.vertexOf[next]
			switch {
			case p.left != nil && p.left.vertex(next.left).sort != place.sort,
				place.isInput() && (v == 0 || v > linked),
				v == 0 && layer > p.partSize:
				return
			case (v == 0 || !p.inHead(v)) && !slices.Contains(outside, next):
				outside = append(outside, next)
			}
		}
		if len(outside) <= p.partSize {
			edge := literal{right.relation, make([]term, len(m))}
			for i, place := range m {
				edge.args[i] = p.vertex(pair{place.sort, left[i], right.args[i]})
			}
			p.graph.connect(edge)
		}
	}
	if p.ctx.Err() != nil {
		return
	}
	if p.left != nil {
		for left := range p.left.at(at) {
			add(left.args)
		}
		return
	}
	// In the first example, a term stands for each vertex of the head that has it as its value, or else for a new one.
	var choose func(left []term)
	choose = func(left []term) {
		i, found := len(left), false
		if i == len(m) {
			add(left)
			return
		}
		for v, t := range p.values {
			if t == right.args[i] && p.sorts[v+1] == m[i].sort && p.ctx.Err() == nil {
				found = true
				choose(append(left, term(v+1)))
			}
		}
		if !found {
			choose(append(left, 0))
		}
	}
	choose(make([]term, 0, len(m)))
}

// isNew is false of the vertices that the conjunction has a place for: a piece with no others maps into what held.
func (p *product) isNew(v term) bool {
	left := p.pairs[v].left
	return !p.inHead(v) && !p.graph.vertices[v].gone && (p.left == nil || left <= p.lastFailed && (!p.inHead(left) || !p.headHolds))
}

// fold removes each vertex for which another has all its labels and edges. What mapped into the product still does.
func (p *product) fold() {
	for changed := true; changed; {
		changed = false
		for v := term(len(p.pairs) - 1); v > 0 && p.ctx.Err() == nil; v-- {
			if p.isNew(v) && p.folds(v) {
				p.graph.vertices[v].gone, changed = true, true
			}
		}
		for _, v := range p.graph.vertices {
			v.edges = slices.DeleteFunc(v.edges, p.graph.isGone)
		}
	}
}

func (p *product) folds(v term) bool {
	g, mine := p.graph, p.graph.vertices[v]
	mine.edges = slices.DeleteFunc(mine.edges, g.isGone)
	if len(mine.edges) == 0 {
		return true // nothing links it any more
	}
	var narrowest position
	column, fewest := -1, 0
	for _, e := range mine.edges {
		for i, t := range e.args {
			at := position{e.relation, i, t}
			if t == v {
				at.value = 0
			}
			if n := g.count(at); column < 0 || n < fewest {
				narrowest, column, fewest = at, slices.Index(e.args, v), n
			}
		}
	}
	for candidate := range g.at(narrowest) {
		u := candidate.args[column]
		lacks := func(e literal) bool {
			var room [8]term
			image := literal{e.relation, append(room[:0], e.args...)}
			for i, t := range e.args {
				if t == v {
					image.args[i] = u
				}
			}
			return !g.has(image)
		}
		if other := g.vertices[u]; u != v && !other.gone && other.sort == mine.sort && other.labels.includes(mine.labels) && !slices.ContainsFunc(mine.edges, lacks) {
			return true
		}
	}
	return false
}

// pieces returns what the modes allow of each connected set of vertices that has a new one and cannot grow, the largest first.
func (p *product) pieces() (pieces []part) {
	visited, listed := map[string]bool{}, map[string]bool{}
	var visit func(set []term)
	visit = func(set []term) {
		var room [64]byte
		key := literal{args: set}.appendKey(room[:0])
		if visited[string(key)] || p.ctx.Err() != nil {
			return
		}
		visited[string(key)] = true
		grows := false
		for i := 0; i < len(set) && len(set) < p.partSize; i++ {
			for _, e := range p.graph.vertices[set[i]].edges {
				if larger := p.with(set, e); len(larger) > len(set) && len(larger) <= p.partSize {
					grows = true
					visit(larger)
				}
			}
		}
		if grows {
			return
		}
		// Many sets give the same piece. Putting the vertices in order of their labels shows that of most.
		set = slices.Clone(set)
		slices.SortStableFunc(set, func(u, v term) int { return cmp.Compare(p.labelSet[u], p.labelSet[v]) })
		piece := p.induced(set)
		if key := p.key(set, piece); !listed[key] {
			listed[key] = true
			pieces = append(pieces, p.cut(piece, p.headVertices()).split(p.heads)[1:]...)
		}
	}
	for v := range term(len(p.pairs)) {
		if p.isNew(v) {
			visit([]term{v})
		}
	}
	return largestFirst(pieces)
}

// with returns a sorted set with the edge's vertices outside the head added.
func (p *product) with(set []term, e literal) []term {
	for _, v := range e.args {
		if i, found := slices.BinarySearch(set, v); !found && !p.inHead(v) {
			set = slices.Insert(slices.Clip(set), i, v)
		}
	}
	return set
}

// induced returns the literals that have a vertex of the set, and otherwise only those of the head.
// For the empty set it returns the literals of the head alone.
func (p *product) induced(set []term) part {
	q := part{sorts: slices.Clone(p.sorts), labels: make([]bits, p.heads+1, p.heads+1+len(set))}
	isOutside := func(v term) bool { return !p.inHead(v) && !slices.Contains(set, v) }
	take := func(edges []literal, earlier []term) {
		for _, e := range edges {
			if slices.ContainsFunc(e.args, func(v term) bool { return isOutside(v) || slices.Contains(earlier, v) }) {
				continue
			}
			args := slices.Clone(e.args)
			for i, v := range args {
				if !p.inHead(v) {
					args[i] = term(p.heads + 1 + slices.Index(set, v))
				}
			}
			q.edges = append(q.edges, literal{e.relation, args})
		}
	}
	for i, v := range set {
		mine := p.graph.vertices[v]
		q.sorts, q.labels = append(q.sorts, mine.sort), append(q.labels, mine.labels)
		take(mine.edges, set[:i])
	}
	if set == nil {
		take(p.graph.own, nil)
		for _, v := range p.headVertices() {
			q.labels[v] = p.graph.vertices[v].labels
		}
	}
	slices.SortFunc(q.edges, func(a, b literal) int {
		return cmp.Or(cmp.Compare(a.relation, b.relation), slices.Compare(a.args, b.args))
	})
	return q
}

// key is the same for two pieces only if they are equal.
func (p *product) key(set []term, piece part) string {
	key := binary.AppendUvarint(make([]byte, 0, 128), uint64(len(set)))
	for _, v := range set {
		key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(key, uint32(p.pairs[v].sort)), p.labelSet[v])
	}
	for _, e := range piece.edges {
		key = e.appendKey(key)
	}
	return string(key)
}

// largestFirst puts those first that others are likely to map into.
func largestFirst(pieces []part) []part {
	type sized struct {
		part
		literals int
	}
	all := make([]sized, len(pieces))
	for i, p := range pieces {
		all[i] = sized{p, len(p.edges)}
		for _, labels := range p.labels {
			for _, word := range labels {
				all[i].literals += mathbits.OnesCount64(word)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b sized) int { return b.literals - a.literals })
	for i, p := range all {
		pieces[i] = p.part
	}
	return pieces
}
