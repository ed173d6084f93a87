package match

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// Pattern is a set of atoms to be mapped. It is immutable, so goroutines may share it.
// Each distinct term has a slot; a constant is a slot with only one possible value.
type Pattern struct {
	terms       []flat.Term // by slot
	relations   []flat.Relation
	constraints []constraint
	uses        [][]use // by slot, for the constraints with several places
	columns     [][]columnUse
}

type constraint struct {
	relation int32 // an index of Pattern.relations
	slots    []int32
	repeats  bool // whether a slot occurs twice
}

// use is one place of a slot in a constraint.
type use struct {
	constraint, relation int32
	column               int32
	partner              int32 // the other slot of a binary constraint without repeats, or -1
}

type columnUse struct {
	relation, column int32
}

// NewPattern compiles the atoms.
func NewPattern(atoms []flat.Atom) *Pattern {
	p := &Pattern{constraints: make([]constraint, len(atoms))}
	slots, relations := map[flat.Term]int32{}, map[flat.Relation]int32{}
	for i, a := range atoms {
		c := constraint{relation: number(relations, &p.relations, a.Relation), slots: make([]int32, len(a.Args))}
		for j, t := range a.Args {
			c.slots[j] = number(slots, &p.terms, t)
			c.repeats = c.repeats || slices.Contains(c.slots[:j], c.slots[j])
		}
		p.constraints[i] = c
	}
	p.uses, p.columns = make([][]use, len(p.terms)), make([][]columnUse, len(p.terms))
	for i, c := range p.constraints {
		for j, slot := range c.slots {
			if column := (columnUse{c.relation, int32(j)}); !slices.Contains(p.columns[slot], column) {
				p.columns[slot] = append(p.columns[slot], column)
			}
			u := use{constraint: int32(i), relation: c.relation, column: int32(j), partner: -1}
			if len(c.slots) == 2 && !c.repeats {
				u.partner = c.slots[1-j]
			}
			if len(c.slots) > 1 {
				p.uses[slot] = append(p.uses[slot], u)
			}
		}
	}
	return p
}

// number returns the index of key in list, which it extends if need be.
func number[K comparable](index map[K]int32, list *[]K, key K) int32 {
	n, ok := index[key]
	if !ok {
		n = int32(len(*list))
		index[key] = n
		*list = append(*list, key)
	}
	return n
}
