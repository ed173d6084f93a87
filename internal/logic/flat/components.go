package flat

import (
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/partition"
)

// Components groups the atoms that share variables for which links holds, in order of their first atoms.
// An atom without such a variable is a group of its own.
func Components(atoms []Atom, links func(Term) bool) [][]Atom {
	classes := partition.New(VariableCount(atoms))
	for _, a := range atoms {
		first := slices.IndexFunc(a.Args, links)
		for _, t := range a.Args {
			if links(t) {
				classes.Join(t.Number(), a.Args[first].Number())
			}
		}
	}
	var groups [][]Atom
	groupOf := map[int]int{}
	for _, a := range atoms {
		group := len(groups)
		if first := slices.IndexFunc(a.Args, links); first >= 0 {
			class := classes.Find(a.Args[first].Number())
			if known, ok := groupOf[class]; ok {
				group = known
			}
			groupOf[class] = group
		}
		if group == len(groups) {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], a)
	}
	return groups
}

// Link says how an atom is connected to some anchors by shared variables.
type Link struct {
	// Distance is 1 for an atom that has an anchor, 2 for one that shares a variable with such an atom, and so on.
	Distance int
	// Through is the argument by which the atom is first reached.
	Through int
}

// Unlinked is the distance of an atom that is not connected.
const Unlinked = math.MaxInt

// Links returns the link of each atom to the variables among the anchors.
func Links(atoms []Atom, anchors []Term) []Link {
	links := slices.Repeat([]Link{{Distance: Unlinked}}, len(atoms))
	users := map[Term][]int{}
	for i, a := range atoms {
		for _, t := range a.Args {
			if t.IsVariable() {
				users[t] = append(users[t], i)
			}
		}
	}
	for distance, layer := 1, anchors; len(layer) > 0; distance++ {
		var next []Term
		for _, t := range layer {
			for _, i := range users[t] {
				if links[i].Distance == Unlinked {
					links[i] = Link{distance, slices.Index(atoms[i].Args, t)}
					next = append(next, atoms[i].Args...)
				}
			}
			delete(users, t)
		}
		layer = next
	}
	return links
}
