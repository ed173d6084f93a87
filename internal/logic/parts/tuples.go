package parts

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// Where an example has few terms and many literals, as with arithmetic on a small board, nearly all vertices of
// a product are neighbours, and it has far too many pieces. It is then better to go through the tuples of terms.
// The facts of a tuple are the literals over it and the head. Every common part maps into the facts of some tuple
// of each example, and so into their intersection, which is one operation on bits.

// facts is a set of numbered literals over the head's variables and as many others as the part size.
type facts []uint64

// tuples has the maximal intersections so far, up to the order of their variables.
type tuples struct {
	*Search
	// places has the head variable in each place. Unlike a body's, they are those of all examples from the start.
	places []int32
	heads  int
	groups []*group
	// known has the parts of each maximal intersection, and named each part once.
	known map[string][]*graph
	named map[string]*graph
}

// group is for the tuples whose terms have certain sorts.
type group struct {
	sorts    []int32 // of the head's variables and then the others
	literals []edge  // marks too
	number   map[uint64]int
	// orders has, for each reordering of variables of one sort, the new number of each literal.
	orders  [][]int
	maximal []facts
}

// suitsTuples reports whether an example's surroundings are small and dense enough.
func (s *Search) suitsTuples(g *graph, places int) bool {
	const mostTuples = 200_000
	const mostVariables, longestLiteral = 16, 8 // what the key of a literal has room for
	return s.size > 1 && len(g.vertices) > 0 && places+s.size <= mostVariables && math.Pow(float64(len(g.vertices)), float64(s.size)) <= mostTuples &&
		!slices.ContainsFunc(g.edges, func(e edge) bool { return len(e.ends) > longestLiteral })
}

func isDense(g *graph) bool {
	const edgesForEachVertex = 8 // molecules and trains have up to 3, and boards 20 or more
	return len(g.edges) >= edgesForEachVertex*len(g.vertices)
}

// merge intersects with an example, whose head has these vertices in its places.
func (t *tuples) merge(g *graph, places []int32) {
	values := make([]int32, t.heads)
	for i, v := range t.places {
		values[v] = places[i]
	}
	isFirst := t.groups == nil
	if isFirst {
		t.addGroups(g, values)
	}
	incidence := g.incidence()
	for _, gr := range t.groups {
		r := &reader{tuples: t, group: gr, graph: g, incidence: incidence, isFirst: isFirst, seen: map[string]bool{}}
		r.read(values)
		if isFirst {
			gr.addOrders(t.heads)
			gr.maximal = t.keepMaximal(gr, nil, r.found)
		} else {
			t.narrow(gr, r.found)
		}
	}
}

func (t *tuples) addGroups(g *graph, values []int32) {
	var sorts, chosen []int32
	for _, v := range g.vertices {
		sorts = append(sorts, v.sort)
	}
	slices.Sort(sorts)
	for _, v := range values {
		chosen = append(chosen, g.vertices[v].sort)
	}
	var choose func(chosen, rest []int32)
	choose = func(chosen, rest []int32) {
		if len(chosen) == t.heads+t.size {
			t.groups = append(t.groups, &group{sorts: slices.Clone(chosen), number: map[uint64]int{}})
			return
		}
		for i, sort := range rest {
			choose(append(chosen, sort), rest[i:])
		}
	}
	choose(chosen, slices.Compact(sorts))
}

// key packs a literal. Its ends are below 16, and it has at most 8.
func (e edge) key() uint64 {
	key := uint64(e.label)
	for _, v := range e.ends {
		key = key<<4 | uint64(v)
	}
	return key << (4 * (8 - len(e.ends)))
}

func (gr *group) addOrders(heads int) {
	order := make([]int32, len(gr.sorts))
	for v := range order {
		order[v] = int32(v)
	}
	var permute func(from int)
	permute = func(from int) {
		for i := from; i < len(order); i++ {
			if gr.sorts[i] == gr.sorts[from] {
				order[from], order[i] = order[i], order[from]
				permute(from + 1)
				order[from], order[i] = order[i], order[from]
			}
		}
		if from < len(order) {
			return
		}
		numbers := make([]int, len(gr.literals))
		for n, e := range gr.literals {
			e.ends = slices.Clone(e.ends)
			for end, v := range e.ends {
				e.ends[end] = order[v]
			}
			numbers[n] = gr.number[e.key()] // the first example has its tuples in every order
		}
		gr.orders = append(gr.orders, numbers)
	}
	permute(heads)
}

func (f facts) each(visit func(n int)) {
	for i, word := range f {
		for ; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

func (f facts) count() (n int) {
	for _, word := range f {
		n += bits.OnesCount64(word)
	}
	return n
}

// meetsWithin reports whether the intersection of f and g is a subset of h. All have the same length.
func (f facts) meetsWithin(g, h facts) bool {
	for i, word := range f {
		if word&g[i]&^h[i] != 0 {
			return false
		}
	}
	return true
}

func (t *tuples) narrow(gr *group, rights []facts) {
	var kept, candidates []facts
	for _, left := range gr.maximal {
		t.meter.Step(len(rights) / 2)
		if slices.ContainsFunc(rights, func(right facts) bool { return left.meetsWithin(left, right) }) {
			kept = append(kept, left)
			continue
		}
		var best []facts
		for i := 0; i < len(rights) && t.meter.Step(3); i++ {
			if j := slices.IndexFunc(best, func(b facts) bool { return left.meetsWithin(rights[i], b) }); j >= 0 {
				best[0], best[j] = best[j], best[0] // the next tuple is much like this one
				continue
			}
			both := slices.Clone(left)
			for w := range both {
				both[w] &= rights[i][w]
			}
			best = append(slices.DeleteFunc(best, func(b facts) bool { return b.meetsWithin(b, both) }), both)
		}
		candidates = append(candidates, best...)
	}
	gr.maximal = t.keepMaximal(gr, kept, candidates)
}

// keepMaximal adds the candidates that are in no other in any order. None is above one that is kept already.
func (t *tuples) keepMaximal(gr *group, kept, candidates []facts) []facts {
	slices.SortStableFunc(candidates, func(a, b facts) int { return b.count() - a.count() })
	words := len(gr.literals)/64 + 1
	// having has, for each literal, the kept sets that have it, so that a subset test is a few operations on bits.
	having, indexed := make([]facts, len(gr.literals)), 0
	var common facts
	for _, c := range candidates {
		for ; indexed < len(kept); indexed++ {
			kept[indexed].each(func(n int) { having[n] = withBit(having[n], indexed) })
		}
		isBelow := func(order []int) bool {
			common = common[:0]
			for range (len(kept) + 63) / 64 {
				common = append(common, math.MaxUint64)
			}
			c.each(func(n int) {
				row := having[order[n]]
				common = common[:min(len(common), len(row))]
				for i := range common {
					common[i] &= row[i]
				}
				t.meter.Add(1 + len(common)/6)
			})
			return common.count() > 0
		}
		if t.meter.Step(20) && !slices.ContainsFunc(gr.orders, isBelow) {
			kept = append(kept, padded(c, words-1))
		}
	}
	return kept
}

// body returns the conjunction of the maximal intersections, unreduced. It shares the parts that the one before had.
func (t *tuples) body() *body {
	b := &body{Search: t.Search, places: t.places}
	before, listed := t.known, map[*graph]bool{}
	t.known = map[string][]*graph{}
	for i, gr := range t.groups {
		for _, f := range gr.maximal {
			if b.heads == nil {
				b.heads = t.piece(gr, f).vertices[:t.heads]
			}
			name := string(f.appendTo([]byte{byte(i), byte(i >> 8), byte(i >> 16)}))
			parts, known := before[name]
			if !known {
				parts = b.split(b.linked(t.piece(gr, f)))
				for j, p := range parts {
					parts[j] = cmp.Or(t.named[p.name(t.heads)], p)
					t.named[p.name(t.heads)] = parts[j]
				}
			}
			t.known[name] = parts
			for _, p := range parts {
				if !listed[p] {
					listed[p], b.parts = true, append(b.parts, p)
				}
			}
		}
	}
	return b
}

// settle indexes and reduces a body that came from tuples. Large parts go first, since they make small ones needless.
func (b *body) settle() {
	parts := b.parts
	slices.SortStableFunc(parts, func(p, q *graph) int { return len(q.edges) - len(p.edges) })
	b.setParts(nil)
	for i := 0; i < len(parts) && b.meter.Err() == nil; i++ {
		if !b.maps(parts[i], b.whole, b.identity) {
			b.push(parts[i])
		}
	}
	b.reduce()
}

func (f facts) appendTo(name []byte) []byte {
	for _, word := range f {
		name = binary.LittleEndian.AppendUint64(name, word)
	}
	return name
}

func (t *tuples) piece(gr *group, f facts) *graph {
	g, words := &graph{}, make([][]uint64, len(gr.sorts))
	f.each(func(n int) { t.addLiteral(g, words, gr.literals[n]) })
	t.addVertices(g, words, gr.sorts)
	return g
}

func (g *graph) name(heads int) string {
	var name []byte
	for _, v := range g.vertices[heads:] {
		name = binary.LittleEndian.AppendUint32(name, uint32(v.marks))
	}
	name = binary.LittleEndian.AppendUint32(name, math.MaxUint32)
	for _, e := range g.edges {
		name = binary.LittleEndian.AppendUint64(name, e.key())
	}
	return string(name)
}
