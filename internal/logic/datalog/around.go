package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// Reach bounds where in a model some atoms can map to, given the values of some of their terms.
// It keeps the cost of a match proportional to one example's part of a large background.
type Reach struct {
	// Entries are the columns through which to step from a term to its atoms.
	Entries []Column
	// Radius is the most steps to take.
	Radius int
	// Whole has the relations of which every atom is needed, in order.
	Whole []flat.Relation
}

// Column is one argument of a relation.
type Column struct {
	Relation flat.Relation
	Index    int
}

// ReachOf walks the atoms breadth first from the variables among the anchors.
func ReachOf(atoms []flat.Atom, anchors []flat.Term) *Reach {
	reach := &Reach{}
	var unlinked []flat.Atom
	entered := map[Column]bool{}
	for i, link := range flat.Links(atoms, anchors) {
		entry := Column{atoms[i].Relation, link.Through}
		if link.Distance == flat.Unlinked {
			unlinked = append(unlinked, atoms[i])
			continue
		}
		reach.Radius = max(reach.Radius, link.Distance)
		if !entered[entry] {
			reach.Entries, entered[entry] = append(reach.Entries, entry), true
		}
	}
	reach.Whole = relationsOf(unlinked)
	return reach
}

// Around returns the true atoms within reach of the terms. They are valid until the next Undo.
func (m *Model) Around(terms []flat.Term, reach *Reach) []flat.Atom {
	var atoms []flat.Atom
	for _, r := range reach.Whole {
		atoms = m.atomsOf(atoms, r)
	}
	var frontier []flat.Term
	seenTerms, seenAtoms := map[flat.Term]bool{}, map[entry]bool{}
	discover := func(terms []flat.Term) {
		for _, t := range terms {
			if !seenTerms[t] {
				seenTerms[t] = true
				frontier = append(frontier, t)
			}
		}
	}
	discover(terms)
	for step := 0; step < reach.Radius && len(frontier) > 0 && m.Meter.Check() == nil; step++ {
		layer := frontier
		frontier = nil
		for _, column := range reach.Entries {
			_, taken := slices.BinarySearch(reach.Whole, column.Relation)
			m.eachRowWith(column, layer, func(i int32, row []flat.Term) {
				if at := (entry{column.Relation, i}); !seenAtoms[at] {
					seenAtoms[at] = true
					discover(row)
					if !taken {
						atoms = append(atoms, flat.Atom{Relation: column.Relation, Args: row})
					}
				}
			})
		}
	}
	return atoms
}

func (m *Model) eachRowWith(column Column, terms []flat.Term, visit func(i int32, row []flat.Term)) {
	t := m.table(column.Relation)
	x := t.indexOn([]int{column.Index})
	t.update(x)
	key := make([]flat.Term, t.arity)
	for _, term := range terms {
		key[column.Index] = term
		for i := *x.bucket(key); i != none && m.Meter.Check() == nil; i = x.next[i] {
			m.Meter.Add(16)
			if t.row(i)[column.Index] == term {
				visit(i, t.row(i))
			}
		}
	}
}
