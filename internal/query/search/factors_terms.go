package search

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/prop"
)

// atom is a formula that is written as one word, with its set of points.
type atom struct {
	formula prop.Formula
	set     bdd.Node
}

// term is a conjunction of atoms, by index.
type term []int

// mostAtoms is the length past which a union of terms is given up. It is too long to read even when it is factored.
const mostAtoms = 200

// unionOfTerms returns a union of conjunctions of atoms that contains least and is contained in most.
// It has no term and no atom to spare, and atoms are spared in the order in which they are listed.
// The atoms and both sets are up-closed, or with down all down-closed. The atoms include each predicate.
func unionOfTerms(m *bdd.Manager, g *prop.Graph, atoms []atom, least, most bdd.Node, down bool) (union atom, found bool) {
	var terms []term
	var sets []bdd.Node
	for rest, length := least, 0; rest != bdd.False; {
		point := m.First(rest, down)
		if len(atoms) == len(point) {
			spare(m, point, most, down)
		}
		t, set := primeTerm(m, atoms, point, most)
		terms, sets, rest, length = append(terms, t), append(sets, set), m.And(rest, set.Not()), length+len(t)
		if length > mostAtoms {
			return atom{}, false
		}
	}
	before := []bdd.Node{bdd.False}
	for i, set := range sets {
		before = append(before, m.Or(before[i], set))
	}
	for i, set := range slices.Backward(sets) {
		if m.And(least, m.Or(before[i], union.set).Not()) == bdd.False {
			terms = slices.Delete(terms, i, i+1)
		} else {
			union.set = m.Or(union.set, set)
		}
	}
	union.formula = factored(g, atoms, terms)
	return union, true
}

// spare gives each variable this value if the point then stays in the set. Where all atoms are predicates,
// that does the work of primeTerm without building a diagram.
func spare(m *bdd.Manager, point []bool, set bdd.Node, value bool) {
	for v := range point {
		if point[v] != value {
			point[v] = value
			point[v] = value == m.Holds(set, point)
		}
	}
}

// primeTerm returns a term that holds at a point of most, and stays within most with no atom to spare.
func primeTerm(m *bdd.Manager, atoms []atom, point []bool, most bdd.Node) (prime term, set bdd.Node) {
	var all term
	for i, a := range atoms {
		if m.Holds(a.set, point) {
			all = append(all, i)
		}
	}
	from := slices.Repeat([]bdd.Node{bdd.True}, len(all)+1) // the conjunction of the atoms from each on
	for i, a := range slices.Backward(all) {
		from[i] = m.And(atoms[a].set, from[i+1])
	}
	set = bdd.True
	for i, a := range all {
		if m.And(m.And(set, from[i+1]), most.Not()) != bdd.False {
			prime, set = append(prime, a), m.And(set, atoms[a].set)
		}
	}
	return prime, set
}

// factored writes a union of terms, with the commonest atom pulled out again and again.
func factored(g *prop.Graph, atoms []atom, terms []term) prop.Formula {
	if len(terms) == 0 {
		return prop.False
	}
	counts := make([]int, len(atoms))
	for _, t := range terms {
		if len(t) == 0 {
			return prop.True
		}
		for _, a := range t {
			counts[a]++
		}
	}
	common := slices.Index(counts, slices.Max(counts))
	var with, without []term
	for _, t := range terms {
		if i := slices.Index(t, common); i >= 0 {
			with = append(with, slices.Delete(slices.Clone(t), i, i+1))
		} else {
			without = append(without, t)
		}
	}
	return g.Or(g.And(atoms[common].formula, factored(g, atoms, with)), factored(g, atoms, without))
}
