package parts

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// Covering returns a test of whether a clause derives a ground atom from the model in one step. The clause
// must follow the modes, with the variables of its head numbered first.
func (s *Search) Covering(head *bias.Mode, c flat.Clause, sorts []int32) func(flat.Atom) bool {
	g, words := &graph{}, make([][]uint64, len(sorts))
	for _, a := range c.Body {
		n := slices.IndexFunc(s.shapes[a.Relation], func(sh *shape) bool { return sh.fits(a, sorts) })
		e := edge{label: s.labelOf(a, n)}
		for _, column := range s.labels[e.label].columns {
			e.ends = append(e.ends, int32(a.Args[column].Number()))
		}
		s.addLiteral(g, words, e)
	}
	s.addVertices(g, words, sorts)
	b := &body{Search: s, heads: g.vertices[:flat.VariableCount(c.Head)]}
	for _, t := range c.Head[0].Args {
		if t.IsVariable() {
			b.places = append(b.places, int32(t.Number()))
		}
	}
	b.parts = b.split(g)
	return func(a flat.Atom) bool {
		if !head.Agrees(c.Head[0], a) {
			return false
		}
		_, _, fits := b.satisfied(s.world, s.world.placesOf(head, a))
		return fits
	}
}

// fits reports whether a literal has variables of the shape's sorts in its places for them, and constants elsewhere.
func (sh *shape) fits(a flat.Atom, sorts []int32) bool {
	return slices.EqualFunc(sh.modes[0].Places, a.Args, func(p bias.Place, t flat.Term) bool {
		return p.IsVariable() == t.IsVariable() && (!p.IsVariable() || sorts[t.Number()] == p.Sort)
	})
}

// addLiteral adds an edge to a graph, or a mark to the words of its vertex.
func (v *vocabulary) addLiteral(g *graph, words [][]uint64, e edge) {
	if mark := v.labels[e.label].mark; mark >= 0 {
		words[e.ends[0]] = withBit(words[e.ends[0]], mark)
	} else {
		g.edges = append(g.edges, e)
	}
}

func (v *vocabulary) addVertices(g *graph, words [][]uint64, sorts []int32) {
	for n, sort := range sorts {
		g.vertices = append(g.vertices, vertex{sort, v.set(words[n])})
	}
}
