package syntax

import "iter"

// A list, or a row of operators, is a term as deep as it is long. So nothing here recurses on Go's stack.

// shallow is the depth up to which a traversal needs no allocation.
const shallow = 8

// Subterms yields t and each term inside it, outermost first and from left to right.
func (t Term) Subterms() iter.Seq[Term] {
	return func(yield func(Term) bool) {
		if !yield(t) || len(t.Args) == 0 {
			return
		}
		var room [shallow][]Term
		for pending := append(room[:0], t.Args); len(pending) > 0; {
			var next *Term
			next, pending = takeFirst(pending)
			if !yield(*next) {
				return
			}
			if len(next.Args) > 0 {
				pending = append(pending, next.Args)
			}
		}
	}
}

// takeFirst removes the first term of the last row, and that row too if it is then empty.
func takeFirst(rows [][]Term) (first *Term, rest [][]Term) {
	last := len(rows) - 1
	first, rows[last] = &rows[last][0], rows[last][1:]
	if len(rows[last]) == 0 {
		return first, rows[:last]
	}
	return first, rows
}

// Fold computes a value for each subterm from the values of its arguments, and returns that of t.
// The slice that combine gets is valid only during the call.
func Fold[T any](t Term, combine func(t Term, args []T) T) T {
	if len(t.Args) == 0 {
		return combine(t, nil)
	}
	type open struct {
		term *Term
		done int // how many of its arguments have their values
	}
	root := t
	var values []T
	for path := []open{{term: &root}}; len(path) > 0; {
		top := &path[len(path)-1]
		if top.done < len(top.term.Args) {
			top.done++
			path = append(path, open{term: &top.term.Args[top.done-1]})
			continue
		}
		first := len(values) - top.done
		values = append(values[:first], combine(*top.term, values[first:]))
		path = path[:len(path)-1]
	}
	return values[0]
}

// alike reports whether t and u have the same functors throughout. At a variable of t, it asks accepts instead.
func alike(t, u Term, accepts func(variable, other *Term) bool) bool {
	var leftRoom, rightRoom [shallow][]Term
	lefts, rights := append(leftRoom[:0], []Term{t}), append(rightRoom[:0], []Term{u})
	for len(lefts) > 0 {
		var a, b *Term
		a, lefts = takeFirst(lefts)
		b, rights = takeFirst(rights)
		switch {
		case a.Kind == Variable:
			if !accepts(a, b) {
				return false
			}
		case a.Kind != b.Kind || a.Name != b.Name || len(a.Args) != len(b.Args):
			return false
		case len(a.Args) > 0:
			lefts, rights = append(lefts, a.Args), append(rights, b.Args)
		}
	}
	return true
}
