package parts

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// vertex is a variable of a clause, or a term of a model in the places of one sort.
type vertex struct {
	sort  int32
	marks marks
}

// edge is a literal that is not a mark.
type edge struct {
	label int32
	ends  []int32
}

// graph is a body or a model. In a body the head's variables are the first vertices.
type graph struct {
	vertices []vertex
	edges    []edge

	// verdicts has, for a part, whether it holds in the model for some values of the head's variables that it uses.
	verdicts map[headValues]bool
	usesHead [len(headValues{})]bool
}

// headValues has room for the heads that occur in practice.
type headValues [6]int32

// target is a graph that can be searched. Vertices can be hidden from a search.
type target struct {
	graph
	hidden []bool
	// at has the edges of a label that have a vertex at one end, and under the vertex -1 all edges of the label.
	at map[socket][]int32
	// exact has the first so many edges, for tests that no short list settles.
	exact   map[exactEdge]struct{}
	indexed int
}

type exactEdge struct {
	label int32
	ends  [5]int32
}

func (t *target) has(e exactEdge) bool {
	for ; t.indexed < len(t.edges); t.indexed++ {
		key := exactEdge{label: t.edges[t.indexed].label}
		copy(key.ends[:], t.edges[t.indexed].ends)
		t.exact[key] = struct{}{}
	}
	_, found := t.exact[e]
	return found
}

type socket struct {
	vertex int32
	// labelAndEnd is one word, which makes the map faster.
	labelAndEnd uint32
}

// mostEnds is the most variables that a literal may have.
const mostEnds = 1 << 6

func socketOf(v, label int32, end int) socket {
	return socket{v, uint32(label)*mostEnds + uint32(end)}
}

func newTarget() *target { return &target{at: map[socket][]int32{}, exact: map[exactEdge]struct{}{}} }

func (t *target) addVertex(v vertex) int32 {
	t.vertices, t.hidden = append(t.vertices, v), append(t.hidden, false)
	return int32(len(t.vertices) - 1)
}

func (t *target) addEdge(e edge) {
	number := int32(len(t.edges))
	t.edges = append(t.edges, e)
	all := socketOf(-1, e.label, 0)
	t.at[all] = append(t.at[all], number)
	for end, v := range e.ends {
		s := socketOf(v, e.label, end)
		t.at[s] = append(t.at[s], number)
	}
}

// addPart copies a part whose first vertices are the target's own, and returns where its other vertices start.
func (t *target) addPart(p *graph, shared int) (start int32) {
	start = int32(len(t.vertices))
	for _, v := range p.vertices[shared:] {
		t.addVertex(v)
	}
	for _, e := range p.edges {
		t.addEdge(e.shifted(int32(shared), start))
	}
	return start
}

// shifted renumbers the ends from the first on, so that they begin at start.
func (e edge) shifted(first, start int32) edge {
	ends := slices.Clone(e.ends)
	for i, v := range ends {
		if v >= first {
			ends[i] = v - first + start
		}
	}
	return edge{e.label, ends}
}

// incidence lists, for each vertex, the edges that have it.
func (g *graph) incidence() [][]int32 {
	degrees, total := make([]int32, len(g.vertices)), 0
	for _, e := range g.edges {
		for _, v := range e.ends {
			degrees[v]++
		}
		total += len(e.ends)
	}
	lists, room := make([][]int32, len(g.vertices)), make([]int32, total)
	for v, degree := range degrees {
		lists[v], room = room[:0:degree], room[degree:]
	}
	for n, e := range g.edges {
		for end, v := range e.ends {
			if slices.Index(e.ends, v) == end {
				lists[v] = append(lists[v], int32(n))
			}
		}
	}
	return lists
}

// world is a model as a graph.
type world struct {
	*target
	number map[typedTerm]int32
}

type typedTerm struct {
	sort int32
	term flat.Term
}

func (w *world) vertexOf(sort int32, term flat.Term) int32 {
	v, known := w.number[typedTerm{sort, term}]
	if !known {
		v = w.addVertex(vertex{sort: sort})
		w.number[typedTerm{sort, term}] = v
	}
	return v
}

func (s *Search) newWorld(atoms []flat.Atom) *world {
	w := &world{newTarget(), map[typedTerm]int32{}}
	var words [][]uint64 // the marks, by vertex
	for _, a := range atoms {
		s.meter.Step(30)
		for n, sh := range s.shapes[a.Relation] {
			number := s.labelOf(a, n)
			if number < 0 {
				continue
			}
			if mark := s.labels[number].mark; mark >= 0 {
				v := w.vertexOf(sh.sorts[0], a.Args[sh.columns[0]])
				words = padded(words, int(v))
				words[v] = withBit(words[v], mark)
				continue
			}
			ends := make([]int32, len(sh.columns))
			for end, column := range sh.columns {
				ends[end] = w.vertexOf(sh.sorts[end], a.Args[column])
			}
			w.addEdge(edge{number, ends})
		}
	}
	for v := range words {
		w.vertices[v].marks = s.set(words[v])
	}
	return w
}

// padded appends zero values until the list has this index.
func padded[L ~[]T, T uint64 | []uint64](list L, index int) L {
	return append(list, make([]T, max(index+1-len(list), 0))...)
}

func withBit(words []uint64, n int) []uint64 {
	words = padded(words, n/64)
	words[n/64] |= 1 << (n % 64)
	return words
}

// placesOf returns the vertex in each place of an atom for which the head mode has a variable.
func (w *world) placesOf(head *bias.Mode, a flat.Atom) (places []int32) {
	for column, p := range head.Places {
		if p.IsVariable() {
			places = append(places, w.vertexOf(p.Sort, a.Args[column]))
		}
	}
	return places
}
