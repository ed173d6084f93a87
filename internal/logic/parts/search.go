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
	for i := 0; i < len(examples) && s.meter.Err() == nil; i++ {
		w := s.world
		if len(examples[i].Own) > 0 {
			w = s.newWorld(slices.Concat(s.model, examples[i].Own))
		}
		var places []int32
		for column, p := range head.Places {
			if p.IsVariable() {
				places = append(places, w.vertexOf(p.Sort, examples[i].Head.Args[column]))
			}
		}
		if next := s.merge(b, w, places); next != b {
			b, r.Merged = next, append(r.Merged, i)
			limits.Report(s.meter.Context(), "part size %d: merged %d of %d examples into %d parts", size, i+1, len(examples), len(b.parts))
		}
	}
	if s.meter.Err() == nil {
		r.Clause, r.Sorts = b.clause(head, examples[0].Head)
	}
	return r
}

// merge returns the least body that b, which is nil at first, and the example with these vertices in its head both satisfy.
func (s *Search) merge(b *body, w *world, places []int32) *body {
	p := &product{Search: s, left: &w.graph, right: w, alone: b == nil, number: map[[2]int32]int32{}}
	lefts := places
	var kept []*graph
	if b != nil {
		var fits bool
		kept, p.failed, fits = b.satisfied(w, places)
		if fits {
			return b
		}
		p.left, lefts = &b.whole.graph, b.places
	}
	next := &body{Search: s, reduced: len(kept)}
	for i := range places {
		next.places = append(next.places, p.vertexOf([2]int32{lefts[i], places[i]}, 0))
	}
	next.heads, p.heads = slices.Clone(p.vertices), int32(len(p.vertices))
	next.setParts(kept)
	p.grow()
	for v, pair := range p.pairs {
		// A copy of a head variable may have marks that the head itself has just lost.
		p.fresh[v] = p.fresh[v] || len(next.heads) > int(pair[0]) && !s.isSubset(p.vertices[v].marks, next.heads[pair[0]].marks)
	}
	const fewParts = 64 // are not worth reducing on the way
	due := 2*len(kept) + fewParts
	p.cut(func(piece *graph) {
		next.add(piece)
		if len(next.parts) > due {
			next.reduce()
			due = 2*len(next.parts) + fewParts
		}
	})
	next.reduce()
	return next
}

// satisfied returns the parts that hold of an example, which edges of the whole body are in the others, and whether all of b holds.
func (b *body) satisfied(w *world, places []int32) (kept []*graph, failed []bool, fits bool) {
	anchors := make([]int32, len(b.heads))
	for i, v := range b.places {
		anchors[v] = places[i]
	}
	fits = true
	for i, v := range b.places {
		fits = fits && b.isSubset(b.heads[v].marks, w.vertices[places[i]].marks)
		if anchors[v] != places[i] {
			// A variable of the head becomes two, so nothing can be kept as it is.
			return nil, slices.Repeat([]bool{true}, len(b.whole.edges)), false
		}
	}
	for _, p := range b.parts {
		holds := b.maps(p, w.target, anchors)
		if holds {
			kept = append(kept, p)
		}
		for range p.edges {
			failed = append(failed, !holds)
		}
	}
	return kept, failed, fits && len(kept) == len(b.parts)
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
