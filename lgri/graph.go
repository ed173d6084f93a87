package lgri

import (
	"cmp"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

// graph is a set of literals that can be walked from a term to the literals that have it.
// It may extend a base, which is how one background serves every clause without being copied.
type graph struct {
	base       *graph
	atoms      []flat.Atom
	byRelation map[flat.Relation][]int32
	// The places of the term t are all[start[t-lowest]:start[t-lowest+1]], or if start is nil, sparse[t].
	lowest flat.Term
	start  []int32
	all    []place
	sparse map[flat.Term][]place
}

// place is one occurrence of a term. Lists of places are sorted by relation and column.
type place struct {
	relation     flat.Relation
	column, atom int32
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.relation, q.relation), cmp.Compare(p.column, q.column))
}

func newGraph(meter *work.Meter, base *graph, atoms []flat.Atom) *graph {
	g := &graph{base: base, atoms: atoms, byRelation: map[flat.Relation][]int32{}}
	var highest flat.Term
	count := 0
	for i, a := range atoms {
		g.byRelation[a.Relation] = append(g.byRelation[a.Relation], int32(i))
		for _, t := range a.Args {
			g.lowest, highest, count = min(g.lowest, t), max(highest, t), count+1
		}
	}
	meter.Add(8 * count)
	// A small clause may have a few constants with high numbers, which an array would pay dearly for.
	if span := int(highest-g.lowest) + 1; span > 8*count {
		g.sparse = map[flat.Term][]place{}
		g.eachPlace(func(t flat.Term, p place) { g.sparse[t] = append(g.sparse[t], p) })
		return g
	}
	g.start, g.all = make([]int32, highest-g.lowest+3), make([]place, count)
	g.eachPlace(func(t flat.Term, _ place) { g.start[t-g.lowest+2]++ })
	for i := 1; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	g.eachPlace(func(t flat.Term, p place) {
		g.all[g.start[t-g.lowest+1]] = p
		g.start[t-g.lowest+1]++
	})
	return g
}

func (g *graph) eachPlace(visit func(flat.Term, place)) {
	for _, relation := range slices.Sorted(maps.Keys(g.byRelation)) {
		members := g.byRelation[relation]
		for column := range g.atoms[members[0]].Args {
			for _, i := range members {
				visit(g.atoms[i].Args[column], place{relation, int32(column), i})
			}
		}
	}
}

// places returns where the term occurs in g's own atoms.
func (g *graph) places(t flat.Term) []place {
	if g.start == nil {
		return g.sparse[t]
	}
	if i := int(t - g.lowest); i >= 0 && i+1 < len(g.start) {
		return g.all[g.start[i]:g.start[i+1]]
	}
	return nil
}

// with appends the atoms, of g and of its base, that have the term in this column.
func (g *graph) with(atoms []flat.Atom, t flat.Term, at place) []flat.Atom {
	for ; g != nil; g = g.base {
		places := g.places(t)
		first, _ := slices.BinarySearchFunc(places, at, place.compare)
		for _, p := range places[first:] {
			if p.compare(at) != 0 {
				break
			}
			atoms = append(atoms, g.atoms[p.atom])
		}
	}
	return atoms
}

// of returns the atoms of a relation, of g and of its base.
func (g *graph) of(relation flat.Relation) []flat.Atom {
	var atoms []flat.Atom
	for ; g != nil; g = g.base {
		for _, i := range g.byRelation[relation] {
			atoms = append(atoms, g.atoms[i])
		}
	}
	return atoms
}
