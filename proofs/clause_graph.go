package proofs

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// Bodies and models as graphs. A literal's predicate and constants make up its symbol, so that its arguments are
// only vertices. A literal with one argument is a label, since a variable may have hundreds. Any other is an edge.

// bits is a set of small numbers. Its last word is not zero.
type bits []uint64

// with may change b.
func (b bits) with(n int) bits {
	for len(b) <= n/64 {
		b = append(b, 0)
	}
	b[n/64] |= 1 << (n % 64)
	return b
}

func (b bits) and(c bits) bits {
	n := min(len(b), len(c))
	for n > 0 && b[n-1]&c[n-1] == 0 {
		n--
	}
	both := make(bits, n)
	for i := range both {
		both[i] = b[i] & c[i]
	}
	return both
}

func (b bits) includes(c bits) bool {
	if len(c) > len(b) {
		return false
	}
	for i, word := range c {
		if word&^b[i] != 0 {
			return false
		}
	}
	return true
}

// symbol is a predicate with constants in some of its places.
type symbol struct {
	// modes has the other places of each mode that fits.
	modes [][]place
	label int // counts from 1, and is 0 for an edge
}

// encoding numbers the symbols of a task. The relation of an edge is the number of its symbol.
type encoding struct {
	*task
	symbols []symbol
	numbers map[string]relation
	labels  int
	// allowed has the labels that a variable of each type may have.
	allowed map[term]bits
	modes   map[relation][]mode
	// layouts has, for each relation, the ways to choose the places of the constants.
	layouts map[relation][][]bool
	// unlinked is set if there are no modes, and a part without a variable of the head can matter.
	unlinked bool
	// saturations has the examples that the background does not imply. Ground facts share one graph.
	saturations []saturation
	ground      *graph
}

// saturation is a head, and what follows from its body.
type saturation struct {
	number int // of the example
	head   literal
	*graph
}

// encoded returns the examples as graphs. A generalization is then a clause that maps into each.
func (k *task) encoded(ctx context.Context) (*encoding, error) {
	if k.matching != nil {
		return k.matching, nil
	}
	x := &encoding{
		task: k, numbers: map[string]relation{}, allowed: map[term]bits{}, modes: map[relation][]mode{},
		layouts: map[relation][][]bool{}, unlinked: k.bias == nil, ground: newGraph(nil),
	}
	if k.bias != nil {
		for _, m := range k.bias.body {
			x.modes[m.relation] = append(x.modes[m.relation], m)
		}
	}
	var models []*world
	for i, e := range k.examples {
		w, head := newWorld(k.base), k.literal(e.Head[0])
		if err := k.saturate(ctx, w, e, &program{}); err != nil {
			return nil, err
		}
		if !w.has(head) {
			x.saturations, models = append(x.saturations, saturation{number: i, head: head}), append(models, w)
			// What is true of this example without a variable of the head is true in the background alone.
			x.unlinked = x.unlinked && len(w.own) > 0
		}
	}
	err := x.encode(ctx, x.ground, k.base)
	for i := 0; i < len(models) && err == nil; i++ {
		x.saturations[i].graph = x.ground
		if len(models[i].own) > 0 {
			x.saturations[i].graph = newGraph(x.ground)
			err = x.encode(ctx, x.saturations[i].graph, models[i])
		}
	}
	k.matching = x
	return x, err
}

// encode adds each of the model's own atoms to g, in every way in which a literal of the language can be true of it.
func (x *encoding) encode(ctx context.Context, g *graph, model *world) error {
	const widest = 16
	for _, atom := range model.own {
		switch {
		case ctx.Err() != nil:
			return limits.Err(ctx)
		case x.predicates[atom.relation].use != inBody:
			continue
		case x.bias == nil && len(atom.args) > widest:
			return limits.Exceeded("without modes, a part size is checked only for predicates of at most %d arguments", widest)
		}
		for _, isConstant := range x.layoutsOf(atom) {
			l, ok := x.edge(atom, isConstant)
			switch s := x.symbols; {
			case !ok || len(s[l.relation].modes) == 0:
			case s[l.relation].label > 0:
				v := g.changeable(l.args[0])
				v.labels = v.labels.with(s[l.relation].label)
			default:
				g.connect(l)
			}
		}
	}
	return nil
}

func (x *encoding) layoutsOf(atom literal) [][]bool {
	layouts, known := x.layouts[atom.relation]
	if known {
		return layouts
	}
	for _, m := range x.modes[atom.relation] {
		if !slices.ContainsFunc(layouts, m.hasLayout) {
			layout := make([]bool, len(m.places))
			for i, p := range m.places {
				layout[i] = !p.isVariable()
			}
			layouts = append(layouts, layout)
		}
	}
	for choice := 0; x.bias == nil && choice < 1<<len(atom.args); choice++ {
		layout := make([]bool, len(atom.args))
		for i := range layout {
			layout[i] = choice>>i&1 == 1
		}
		layouts = append(layouts, layout)
	}
	x.layouts[atom.relation] = layouts
	return layouts
}

func (m mode) hasLayout(isConstant []bool) bool {
	return slices.EqualFunc(m.places, isConstant, func(p place, constant bool) bool { return p.isVariable() != constant })
}

// edge moves some arguments of an atom into its symbol. It fails if one of those is a variable.
func (x *encoding) edge(atom literal, isConstant []bool) (l literal, ok bool) {
	pattern := literal{atom.relation, make([]term, len(atom.args))}
	for i, t := range atom.args {
		switch {
		case !isConstant[i]:
			l.args = append(l.args, t)
		case t.isVariable():
			return l, false
		default:
			pattern.args[i] = t
		}
	}
	var room [64]byte
	key := pattern.appendKey(room[:0])
	l.relation, ok = x.numbers[string(key)]
	if !ok {
		l.relation, x.numbers[string(key)] = relation(len(x.symbols)), relation(len(x.symbols))
		x.symbols = append(x.symbols, x.newSymbol(pattern, isConstant, len(l.args)))
	}
	return l, true
}

func (x *encoding) newSymbol(pattern literal, isConstant []bool, arity int) (s symbol) {
	for _, m := range x.modes[pattern.relation] {
		if m.hasLayout(isConstant) && m.agrees(pattern, pattern) {
			s.modes = append(s.modes, slices.DeleteFunc(slices.Clone(m.places), func(p place) bool { return !p.isVariable() }))
		}
	}
	// Without modes any argument links the others, unless none needs to be linked.
	outputs := slices.Repeat([]place{{role: syntax.Output}}, arity)
	if x.bias == nil && (x.unlinked || arity == 0) {
		s.modes = [][]place{outputs}
	} else if x.bias == nil {
		for i := range arity {
			s.modes = append(s.modes, slices.Clone(outputs))
			s.modes[i][i].role = syntax.Input
		}
	}
	if arity == 1 && len(s.modes) > 0 && !slices.ContainsFunc(s.modes, func(m []place) bool { return !m[0].isInput() }) {
		x.labels++
		s.label = x.labels
		for _, m := range s.modes {
			x.allowed[m[0].sort] = x.allowed[m[0].sort].with(s.label)
		}
	}
	return s
}

// graph is something to map into. It may extend another graph.
type graph struct {
	*world   // of the edges
	below    *graph
	vertices map[term]*vertex
}

type vertex struct {
	// sort is zero without modes, and in a saturation, where a term serves for every type.
	sort   term
	labels bits
	edges  []literal
	gone   bool // its edges are gone with it
}

func newGraph(below *graph) *graph {
	g := &graph{world: newWorld(nil), below: below, vertices: map[term]*vertex{}}
	if below != nil {
		g.base = below.world
	}
	return g
}

// bare stands for each term that is in no literal. Nothing changes it.
var bare vertex

func (g *graph) vertex(t term) *vertex {
	for ; g != nil; g = g.below {
		if v := g.vertices[t]; v != nil {
			return v
		}
	}
	return &bare
}

// changeable returns a vertex that can be changed without changing the graph below.
func (g *graph) changeable(t term) *vertex {
	if g.vertices[t] == nil {
		below := g.vertex(t)
		g.vertices[t] = &vertex{labels: slices.Clone(below.labels), edges: slices.Clip(below.edges)}
	}
	return g.vertices[t]
}

func (g *graph) connect(edge literal) {
	if g.has(edge) {
		return
	}
	g.add(edge)
	for i, t := range edge.args {
		if slices.Index(edge.args, t) == i {
			v := g.changeable(t)
			v.edges = append(v.edges, edge)
		}
	}
}

func (g *graph) isGone(edge literal) bool {
	return slices.ContainsFunc(edge.args, func(t term) bool { return g.vertex(t).gone })
}

// part is something to map. Its vertices count from 1, and those of the head come first.
type part struct {
	sorts  []term // by vertex, after an unused entry
	labels []bits // likewise
	edges  []literal
}

// mapsInto reports whether the other vertices have values that take the part into g, given those of the head.
// Once ctx has ended it says no.
func (p part) mapsInto(ctx context.Context, g *graph, head []term) bool {
	m := embedding{ctx, p, g, make([]term, len(p.sorts))}
	for i, t := range head {
		if !m.assign(term(i+1), t) {
			return false
		}
	}
	if len(p.edges) > 0 || len(p.sorts) == len(head)+1 {
		return m.extend(p.edges)
	}
	// A part without an edge is one vertex with its labels.
	for layer := g; layer != nil; layer = layer.below {
		for t := range layer.vertices {
			if m.assign(term(len(head)+1), t) {
				return true
			}
		}
	}
	return false
}

type embedding struct {
	ctx    context.Context
	part   part
	into   *graph
	values []term
}

func (m *embedding) assign(v, value term) bool {
	m.values[v] = value
	image := m.into.vertex(value)
	return !image.gone && (image.sort == 0 || image.sort == m.part.sorts[v]) && image.labels.includes(m.part.labels[v])
}

// extend tries each image of the open edge that has the fewest.
func (m *embedding) extend(edges []literal) bool {
	var open []literal
	var best literal
	var narrowest position
	fewest := 0
	for _, e := range edges {
		var room [8]term
		image := literal{e.relation, room[:0]}
		for _, v := range e.args {
			image.args = append(image.args, m.values[v])
		}
		if !slices.Contains(image.args, 0) {
			if !m.into.has(image) {
				return false
			}
			continue
		}
		for column, value := range image.args {
			at := position{e.relation, column, value}
			if n := m.into.count(at); best.args == nil || n < fewest {
				best, narrowest, fewest = e, at, n
			}
		}
		open = append(open, e)
	}
	if open == nil {
		return true
	}
	fresh := slices.DeleteFunc(slices.Clone(best.args), func(v term) bool { return m.values[v] != 0 })
	for image := range m.into.at(narrowest) {
		agrees := true
		for i := 0; i < len(best.args) && agrees; i++ {
			v := best.args[i]
			agrees = m.values[v] == image.args[i] || m.values[v] == 0 && m.assign(v, image.args[i])
		}
		if agrees && m.ctx.Err() == nil && m.extend(open) {
			return true
		}
		for _, v := range fresh {
			m.values[v] = 0
		}
	}
	return false
}

// split returns the literals that have only vertices of the head, and then the parts. It drops a vertex without an edge.
func (p part) split(heads int) []part {
	leader := make([]term, len(p.sorts))
	find := func(v term) term {
		for leader[v] != 0 {
			if leader[leader[v]] != 0 {
				leader[v] = leader[leader[v]]
			}
			v = leader[v]
		}
		return v
	}
	last := func(e literal) (v term) { // is outside the head, or zero
		for _, arg := range e.args {
			if int(arg) > heads {
				v = arg
			}
		}
		return v
	}
	for _, e := range p.edges {
		for _, v := range e.args {
			if mine, theirs := find(v), find(last(e)); int(v) > heads && mine != theirs {
				leader[mine] = theirs
			}
		}
	}
	parts := []part{{sorts: p.sorts[:heads+1], labels: p.labels[:heads+1]}}
	partOf, renamed := make([]int, len(p.sorts)), make([]term, len(p.sorts))
	for _, e := range p.edges {
		root := find(last(e))
		if root != 0 && partOf[root] == 0 {
			partOf[root], parts = len(parts), append(parts, part{sorts: slices.Clone(p.sorts[:heads+1]), labels: make([]bits, heads+1)})
		}
		q, args := &parts[partOf[root]], slices.Clone(e.args)
		for i, v := range e.args {
			if int(v) <= heads {
				continue
			}
			if renamed[v] == 0 {
				renamed[v], q.sorts, q.labels = term(len(q.sorts)), append(q.sorts, p.sorts[v]), append(q.labels, p.labels[v])
			}
			args[i] = renamed[v]
		}
		q.edges = append(q.edges, literal{e.relation, args})
	}
	return parts
}

// attach adds a copy of the part to a graph whose vertices count from 1, and returns the new vertices.
func (g *graph) attach(p part, heads int) (added []*vertex) {
	shift := term(max(len(g.vertices)-heads, 0))
	for v := len(g.vertices) - int(shift) + 1; v < len(p.sorts); v++ {
		added = append(added, &vertex{sort: p.sorts[v], labels: p.labels[v]})
		g.vertices[term(v)+shift] = added[len(added)-1]
	}
	for _, e := range p.edges {
		args := slices.Clone(e.args)
		for i, v := range args {
			if int(v) > heads {
				args[i] += shift
			}
		}
		g.connect(literal{e.relation, args})
	}
	return added
}
