// Package parts finds the least generalization among clauses whose parts have a bounded number of variables.
// A part is a set of body literals that variables outside the head connect.
//
// It keeps a body into which every part maps that the examples so far satisfy. Such a part maps into the product
// of that body with the next example too, and there it lies on a few connected variables. So the pieces of
// that size of the product are the next body. The language must have no recursion.
package parts

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// Search generalizes examples relative to one model. Its results mean nothing once the meter has stopped.
type Search struct {
	*vocabulary
	meter *work.Meter
	modes *bias.Modes
	model []flat.Atom
	world *world
	size  int

	// image is the substitution of the current match, and bound the variables that it has bound, in order.
	image, bound []int32
}

// Example is an atom to cover, with the atoms that hold for it besides the model.
type Example struct {
	Head flat.Atom
	Own  []flat.Atom
}

// Result is the least generalization, but for the literals that depend on an output of the head that nothing links.
type Result struct {
	flat.Clause
	// Sorts has the sort of each variable.
	Sorts []int32
	// Merged has the indexes of the examples that changed the clause.
	Merged []int
}

// NewSearch prepares a model.
func NewSearch(meter *work.Meter, modes *bias.Modes, model []flat.Atom) *Search {
	s := &Search{vocabulary: newVocabulary(modes), meter: meter, modes: modes, model: model}
	for _, m := range modes.Body {
		if len(m.Places) > mostEnds {
			meter.Stop(limits.Exceeded("a mode has more arguments than the limit of %d for a part size", mostEnds))
			return s
		}
	}
	s.world = s.newWorld(model)
	return s
}

// Least returns the least generalization of at least one example, for a head mode and a part size.
func (s *Search) Least(head *bias.Mode, examples []Example, size int) (r Result) {
	s.size = size
	var b *body
	dense := s.newTuples(head, examples)
	for i := 0; i < len(examples) && s.meter.Err() == nil; i++ {
		w := s.world
		if len(examples[i].Own) > 0 {
			w = s.newWorld(slices.Concat(s.model, examples[i].Own))
		}
		places := w.placesOf(head, examples[i].Head)
		kept, failed, fits := b.satisfied(w, places)
		if fits {
			continue
		}
		if dense != nil {
			around, at := s.product(nil, nil, w, places)
			if s.suitsTuples(&around.graph, len(places)) && (b != nil || isDense(&around.graph)) {
				dense.merge(&around.graph, at)
			} else {
				dense = nil
				if b != nil {
					b.settle()
					kept, failed, _ = b.satisfied(w, places)
				}
			}
		}
		if s.meter.Err() != nil {
			break
		}
		if dense != nil {
			b = dense.body()
		} else {
			b = s.merge(b, kept, failed, w, places)
		}
		r.Merged = append(r.Merged, i)
		limits.Report(s.meter.Context(), "part size %d: merged %d of %d examples into %d parts", size, i+1, len(examples), len(b.parts))
	}
	if dense != nil && s.meter.Err() == nil {
		b.settle()
	}
	if s.meter.Err() == nil {
		r.Clause, r.Sorts = b.clause(head, examples[0].Head)
	}
	return r
}

// newTuples returns a search through tuples that has merged no example yet.
func (s *Search) newTuples(head *bias.Mode, examples []Example) *tuples {
	t := &tuples{Search: s, named: map[string]*graph{}}
	var columns []int // where each variable first is
	for column, p := range head.Places {
		if !p.IsVariable() {
			continue
		}
		v := slices.IndexFunc(columns, func(first int) bool {
			return head.Places[first].Sort == p.Sort && !slices.ContainsFunc(examples, func(e Example) bool { return e.Head.Args[first] != e.Head.Args[column] })
		})
		if v < 0 {
			v, columns = len(columns), append(columns, column)
		}
		t.places, t.heads = append(t.places, int32(v)), len(columns)
	}
	return t
}

// product returns the product of a body with an example, or for nil the example alone, and the vertex in each place of its head.
func (s *Search) product(b *body, failed []bool, w *world, places []int32) (p *product, at []int32) {
	p = &product{Search: s, left: &w.graph, right: w, alone: b == nil, failed: failed, number: map[[2]int32]int32{}}
	lefts := places
	if b != nil {
		p.left, lefts = &b.whole.graph, b.places
	}
	for i := range places {
		at = append(at, p.vertexOf([2]int32{lefts[i], places[i]}, 0))
	}
	p.heads = int32(len(p.vertices))
	p.grow()
	return p, at
}

// merge returns the least body that b, which is nil at first, and the example with these vertices in its head both satisfy.
func (s *Search) merge(b *body, kept []*graph, failed []bool, w *world, places []int32) *body {
	p, at := s.product(b, failed, w, places)
	next := &body{Search: s, reduced: len(kept), places: at, heads: slices.Clone(p.vertices[:p.heads])}
	next.setParts(kept)
	for v, pair := range p.pairs {
		// A copy of a head variable may have marks that the head itself has just lost.
		p.fresh[v] = p.fresh[v] || len(next.heads) > int(pair[0]) && !s.isSubset(p.vertices[v].marks, next.heads[pair[0]].marks)
	}
	p.cut(next.add)
	next.reduce()
	return next
}

// satisfied returns the parts that hold of an example, which edges of the whole body are in the others, and whether all of b holds.
func (b *body) satisfied(w *world, places []int32) (kept []*graph, failed []bool, fits bool) {
	if b == nil {
		return nil, nil, false
	}
	anchors := make([]int32, len(b.heads))
	for i, v := range b.places {
		anchors[v] = places[i]
	}
	fits = true
	for i, v := range b.places {
		fits = fits && b.isSubset(b.heads[v].marks, w.vertices[places[i]].marks)
		if anchors[v] != places[i] {
			// A variable of the head becomes two, so nothing can be kept as it is.
			for _, p := range b.parts {
				failed = append(failed, slices.Repeat([]bool{true}, len(p.edges))...)
			}
			return nil, failed, false
		}
	}
	for _, p := range b.parts {
		holds := b.holds(p, w, anchors)
		if !holds && b.whole == nil {
			return nil, nil, false // only a product, which needs the index, has use for the details
		}
		if holds {
			kept = append(kept, p)
		}
	}
	if fits && len(kept) == len(b.parts) {
		return kept, nil, true
	}
	rest := kept
	for _, p := range b.parts {
		holds := len(rest) > 0 && rest[0] == p
		if holds {
			rest = rest[1:]
		}
		failed = append(failed, slices.Repeat([]bool{!holds}, len(p.edges))...)
	}
	return kept, failed, false
}

// holds is maps with a memory: a part may have only some of the head's variables, whose values many examples share.
func (b *body) holds(p *graph, w *world, anchors []int32) bool {
	if w != b.world || len(anchors) > len(headValues{}) {
		return b.maps(p, w.target, anchors)
	}
	if p.verdicts == nil {
		p.verdicts = map[headValues]bool{}
		for _, e := range p.edges {
			for _, v := range e.ends {
				if int(v) < len(anchors) {
					p.usesHead[v] = true
				}
			}
		}
	}
	var values headValues
	for v, value := range anchors {
		if p.usesHead[v] {
			values[v] = value
		}
	}
	b.meter.Add(6)
	holds, known := p.verdicts[values]
	if !known {
		holds = b.maps(p, w.target, anchors)
		p.verdicts[values] = holds
	}
	return holds
}

func (b *body) clause(mode *bias.Mode, example flat.Atom) (c flat.Clause, sorts []int32) {
	head, places := flat.Atom{Relation: example.Relation, Args: slices.Clone(example.Args)}, b.places
	for column, p := range mode.Places {
		if p.IsVariable() {
			head.Args[column], places = flat.Variable(int(places[0])), places[1:]
		}
	}
	c.Head = []flat.Atom{head}
	for _, e := range b.whole.edges {
		c.Body = append(c.Body, b.labels[e.label].literal(func(end int) flat.Term { return flat.Variable(int(e.ends[end])) }))
	}
	for n, v := range b.whole.vertices {
		c.Body, sorts = b.tests(c.Body, v.marks, flat.Variable(n)), append(sorts, v.sort)
	}
	return c, sorts
}
