package learn

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// headsOf returns the head modes that some example follows. It returns nil if an example follows none,
// or if they are for two predicates, so that the task as a whole gets the error for that.
func headsOf(task syntax.Task) []syntax.Mode {
	for _, e := range task.Examples {
		if e.Head[0].Predicate() != task.Examples[0].Head[0].Predicate() || !slices.ContainsFunc(task.Bias.Head, func(m syntax.Mode) bool { return theory.Follows(e, m) }) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(task.Bias.Head), func(m syntax.Mode) bool {
		return !slices.ContainsFunc(task.Examples, func(e syntax.Clause) bool { return theory.Follows(e, m) })
	})
}

// allowsCallLike reports whether a body mode allows every call that has the types and the inputs of the head mode.
// The search makes no other recursive calls.
func allowsCallLike(body, head syntax.Mode) bool {
	return body.Predicate() == head.Predicate() && slices.EqualFunc(body.Places, head.Places, func(b, h syntax.Place) bool {
		return b.Type.Equal(h.Type) && (b.Role == h.Role || b.Role == syntax.Output && h.Role == syntax.Input)
	})
}
