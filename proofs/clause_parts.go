package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// Without recursion, a generalization maps into the saturation of each example, and so into their product. The image
// of a part has no more variables than the part. So it also maps into the conjunction of the product's small pieces.
// The checker builds that conjunction one example at a time, and shows that it implies the claimed clause.

// outline numbers the variables of a clause as vertices, and returns those of the head. The edges are the body's literals without their constants.
func (v *vocabulary) outline(c syntax.Clause) (p part, head []term) {
	numbers := map[term]term{}
	for i, l := range v.signed(c) {
		edge := literal{relation: l.relation}
		for _, t := range l.args {
			if t.isVariable() && numbers[t] == 0 {
				numbers[t] = term(len(numbers) + 1)
				if i < len(c.Head) {
					head = append(head, t)
				}
			}
			if t.isVariable() {
				edge.args = append(edge.args, numbers[t])
			}
		}
		if i >= len(c.Head) {
			p.edges = append(p.edges, edge)
		}
	}
	p.sorts, p.labels = make([]term, len(numbers)+1), make([]bits, len(numbers)+1)
	return p, head
}

func (v *vocabulary) largestPart(c syntax.Clause) (variables int) {
	whole, head := v.outline(c)
	for _, p := range whole.split(len(head)) {
		variables = max(variables, len(p.sorts)-1-len(head))
	}
	return variables
}

var errRecursive = errors.New("proofs of the examples and a tree can be left out only if the task is definite and has no recursion")

// coversByParts checks that a clause of the language maps into the saturation of each example.
func (k *task) coversByParts(ctx context.Context, c syntax.Clause) error {
	if !k.oneStep || k.anyHead || !c.IsDefinite() {
		return errRecursive
	}
	x, err := k.encoded(ctx)
	if err != nil {
		return err
	}
	parts, variables := x.partsOf(c)
	for _, e := range x.saturations {
		theta := syntax.Substitution{}
		covers := theta.Match(c.Head[0], k.examples[e.number].Head[0])
		head := make([]term, len(variables))
		for i, v := range variables {
			head[i] = k.term(theta.Apply(k.written(v)))
		}
		if !covers || !allMapInto(ctx, parts, e.graph, head) {
			return failure(ctx, fmt.Errorf("example %d does not follow", e.number+1))
		}
	}
	return nil
}

// partsOf returns the parts of a clause, and the variables of its head.
func (x *encoding) partsOf(c syntax.Clause) (parts []part, head []term) {
	whole, head := x.outline(c)
	var edges []literal
	for i, atom := range x.literals(c.Body) {
		isConstant := make([]bool, len(atom.args))
		for j, t := range atom.args {
			isConstant[j] = !t.isVariable()
		}
		l, _ := x.edge(atom, isConstant)
		if label, args := x.symbols[l.relation].label, whole.edges[i].args; label > 0 {
			whole.labels[args[0]] = whole.labels[args[0]].with(label)
		} else {
			edges = append(edges, literal{l.relation, args})
		}
	}
	whole.edges = edges
	parts = whole.split(len(head))
	hasEdge := make([]bool, len(whole.sorts))
	for _, e := range edges {
		for _, v := range e.args {
			hasEdge[v] = true
		}
	}
	for v := len(head) + 1; v < len(hasEdge); v++ {
		if !hasEdge[v] {
			parts = append(parts, part{sorts: make([]term, len(head)+2), labels: append(make([]bits, len(head)+1), whole.labels[v])})
		}
	}
	return parts, head
}

func allMapInto(ctx context.Context, parts []part, g *graph, head []term) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !p.mapsInto(ctx, g, head) })
}

// failure is err, unless the check was stopped, which makes every match fail.
func failure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return limits.Err(ctx)
	}
	return err
}

// leastOfBoundedParts checks that every generalization with small parts implies c.
func (k *task) leastOfBoundedParts(ctx context.Context, c syntax.Clause, order []int) error {
	if !k.oneStep || k.anyHead || !c.IsDefinite() {
		return errRecursive
	}
	x, err := k.encoded(ctx)
	if err != nil {
		return err
	}
	goal, model := saturation{head: k.literal(c.Head[0]), graph: newGraph(x.ground)}, newWorld(k.base)
	if err := k.saturate(ctx, model, c, &program{}); err != nil || model.has(goal.head) {
		return err
	}
	if err := x.encode(ctx, goal.graph, model); err != nil {
		return err
	}
	// The order changes only how soon the answer is known.
	rank := map[int]int{}
	for i, number := range order {
		rank[number] = min(rank[number], i-len(order))
	}
	examples := slices.Clone(x.saturations)
	slices.SortStableFunc(examples, func(a, b saturation) int { return rank[a.number] - rank[b.number] })
	for _, head := range k.headModes() {
		if len(examples) == 0 || !x.newConjunction(ctx, head).comesToImply(goal, examples) {
			return failure(ctx, fmt.Errorf("the clause is not least: a generalization with a part size of at most %d does not imply it", k.partSize))
		}
	}
	return limits.Err(ctx)
}

// conjunction is a clause into which every generalization of the merged examples maps, if it follows one head mode
// and has small parts. The map keeps types, and takes variables to variables. Once ctx has ended it means nothing.
type conjunction struct {
	*encoding
	ctx context.Context
	// head has a vertex for each place, or zero for a constant of the mode. Places that no example tells apart have the same.
	head   []term
	heads  int    // how many vertices that makes
	sorts  []term // of those vertices, as in a part
	inputs []term // those that are linked from the start
	// constants has, for each place, the constant that a generalization may have there, or zero.
	constants []term
	// parts starts with the literals that have only vertices of the head. It is nil before the first example.
	parts []part
}

func (x *encoding) newConjunction(ctx context.Context, m mode) *conjunction {
	s, first := &conjunction{encoding: x, ctx: ctx, sorts: []term{0}}, x.saturations[0].head.args
	always := func(test func(args []term) bool) bool {
		return !slices.ContainsFunc(x.saturations, func(e saturation) bool { return !test(e.head.args) })
	}
	s.head, s.constants = make([]term, len(first)), make([]term, len(first))
	for i, t := range first {
		p := place{role: syntax.Input}
		if x.bias != nil {
			p = m.places[i]
		}
		if !p.isVariable() || x.bias == nil && !t.isVariable() && always(func(args []term) bool { return args[i] == t }) {
			s.constants[i] = t
		}
		if !p.isVariable() {
			continue
		}
		for j, v := range s.head[:i] {
			if v != 0 && s.sorts[v] == p.sort && always(func(args []term) bool { return args[i] == args[j] }) {
				s.head[i] = v
			}
		}
		if s.head[i] == 0 {
			s.heads++
			s.head[i], s.sorts = term(s.heads), append(s.sorts, p.sort)
		}
		if p.isInput() {
			s.inputs = append(s.inputs, s.head[i])
		}
	}
	return s
}

// values returns what the head's vertices must be for it to be this atom, and whether it can be.
func (s *conjunction) values(atom literal) (values []term, ok bool) {
	values = make([]term, s.heads)
	for i, v := range s.head {
		t := atom.args[i]
		if s.constants[i] != 0 && s.constants[i] != t || v != 0 && values[v-1] != 0 && values[v-1] != t {
			return nil, false
		}
		if v != 0 {
			values[v-1] = t
		}
	}
	return values, true
}

func (s *conjunction) comesToImply(goal saturation, examples []saturation) bool {
	head, ok := s.values(goal.head)
	for i := 0; i < len(examples) && ok && s.ctx.Err() == nil; i++ {
		if s.merge(examples[i]) && allMapInto(s.ctx, s.cut(s.joined(), s.inputs).split(s.heads), goal.graph, head) {
			return true
		}
	}
	return false
}

func (s *conjunction) graphOf(parts []part) *graph {
	g := newGraph(nil)
	for _, p := range parts {
		g.attach(p, s.heads)
	}
	return g
}

// joined has all the parts as one, since one may link an output of the head that another needs.
func (s *conjunction) joined() part {
	g := s.graphOf(s.parts)
	whole := part{sorts: []term{0}, labels: []bits{nil}, edges: g.own}
	for v := range term(len(g.vertices)) {
		whole.sorts, whole.labels = append(whole.sorts, g.vertices[v+1].sort), append(whole.labels, g.vertices[v+1].labels)
	}
	return whole
}

func (s *conjunction) allowsLayer(layer int) bool {
	return s.bias == nil || s.bias.depth == 0 || layer <= s.bias.depth
}

// cut keeps the literals that the modes allow, if these vertices are linked from the start.
func (s *conjunction) cut(p part, reached []term) part {
	kept := part{sorts: p.sorts, labels: make([]bits, len(p.sorts))}
	linked, open := make([]bool, len(p.sorts)), slices.Clone(p.edges)
	for layer := 1; (layer == 1 || len(reached) > 0) && s.allowsLayer(layer); layer++ {
		for _, v := range reached {
			linked[v], kept.labels[v] = true, p.labels[v]
		}
		reached = nil
		open = slices.DeleteFunc(open, func(e literal) bool {
			ready := slices.ContainsFunc(s.symbols[e.relation].modes, func(m []place) bool {
				return slices.EqualFunc(m, e.args, func(at place, v term) bool { return at.sort == p.sorts[v] && (linked[v] || !at.isInput()) })
			})
			if ready {
				kept.edges, reached = append(kept.edges, e), append(reached, e.args...)
			}
			return ready
		})
	}
	return kept
}

// merge takes one more example into account, and reports whether that changed anything.
func (s *conjunction) merge(e saturation) bool {
	head, _ := s.values(e.head)
	var held, failed []part
	for _, p := range s.parts[min(1, len(s.parts)):] {
		if p.mapsInto(s.ctx, e.graph, head) {
			held = append(held, p)
		} else {
			failed = append(failed, p)
		}
	}
	headHolds := s.parts != nil && s.parts[0].mapsInto(s.ctx, e.graph, head)
	if headHolds && failed == nil {
		return false
	}
	p := s.newProduct(e.graph, head, failed, held, headHolds)
	p.grow()
	p.fold()
	s.parts = s.reduced(append([]part{p.induced(nil)}, held...), p.pieces())
	return true
}

// reduced adds the pieces to the parts, other than those that map into the rest.
func (s *conjunction) reduced(parts, pieces []part) []part {
	g, head := s.graphOf(parts), s.headVertices()
	var added []part
	var vertices [][]*vertex
	for i := 0; i < len(pieces) && s.ctx.Err() == nil; i++ {
		if !pieces[i].mapsInto(s.ctx, g, head) {
			added, vertices = append(added, pieces[i]), append(vertices, g.attach(pieces[i], s.heads))
		}
	}
	for i, p := range added {
		setGone(vertices[i], true)
		if !p.mapsInto(s.ctx, g, head) {
			setGone(vertices[i], false)
			parts = append(parts, p)
		}
	}
	return parts
}

func setGone(vertices []*vertex, gone bool) {
	for _, v := range vertices {
		v.gone = gone
	}
}

func (s *conjunction) headVertices() []term {
	head := make([]term, s.heads)
	for i := range head {
		head[i] = term(i + 1)
	}
	return head
}
