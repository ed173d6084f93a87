package learn

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// headsOf returns the head modes that some example follows. It returns nil if an example follows none,
// or if they are for two predicates, so that the task as a whole gets the error for that.
func headsOf(task syntax.Task) []syntax.Mode {
	for _, e := range task.Examples {
		if e.Head[0].Predicate() != task.Examples[0].Head[0].Predicate() || !slices.ContainsFunc(task.Bias.Head, func(m syntax.Mode) bool { return follows(e, m) }) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(task.Bias.Head), func(m syntax.Mode) bool {
		return !slices.ContainsFunc(task.Examples, func(e syntax.Clause) bool { return follows(e, m) })
	})
}

// follows reports whether a ground example has the structure and the constants that a head mode spells out.
func follows(example syntax.Clause, m syntax.Mode) bool {
	atom, values := example.Head[0], syntax.Substitution{}
	flat, literal, structured := m.Flat()
	if atom.Predicate() != m.Predicate() || structured && !values.Match(literal, atom) {
		return false
	}
	for i, place := range flat.Places {
		arg := values[syntax.NthVariable(i).Name]
		if !structured {
			arg = atom.Args[i]
		}
		if place.Role == syntax.Exact && !arg.Equal(place.Type) {
			return false
		}
	}
	return true
}

// allowsCallLike reports whether a body mode allows every call that has the types and the inputs of the head mode.
// The search makes no other recursive calls.
func allowsCallLike(body, head syntax.Mode) bool {
	return body.Predicate() == head.Predicate() && slices.EqualFunc(body.Places, head.Places, func(b, h syntax.Place) bool {
		return b.Type.Equal(h.Type) && (b.Role == h.Role || b.Role == syntax.Output && h.Role == syntax.Input)
	})
}
