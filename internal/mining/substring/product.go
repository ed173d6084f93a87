package substring

// Intersect returns the strings that are in both a and b.
func (s *Space) Intersect(a, b *Set) *Set {
	switch {
	case a == b || s.isAll(b):
		return a
	case s.isAll(a):
		return b
	}
	return s.product(a, b, func(inA, inB bool) bool { return inA && inB })
}

// Union returns the strings that are in a or in b.
func (s *Space) Union(a, b *Set) *Set {
	switch {
	case a == b || b.IsEmpty():
		return a
	case a.IsEmpty():
		return b
	}
	return s.product(a, b, func(inA, inB bool) bool { return inA || inB })
}

// Difference returns the strings of a that are not in b.
func (s *Space) Difference(a, b *Set) *Set {
	switch {
	case a == b || s.isAll(b):
		return new(Set)
	case b.IsEmpty():
		return a
	}
	return s.product(a, b, func(inA, inB bool) bool { return inA && !inB })
}

func (s *Space) isAll(a *Set) bool {
	return len(a.states) == 1 && len(a.edges) == s.letters
}

// product runs a and b side by side. Keep must be false of a string in neither,
// and if it is true of one in b alone, then also of one in a alone.
func (s *Space) product(a, b *Set, keep func(inA, inB bool) bool) *Set {
	aAlone, bAlone := keep(true, false), keep(false, true)
	pairs := newNumbering(s, len(a.states))
	pairs.number(key{a.start(), b.start(), 0})
	g := likeSet(a)
	add := func(letter Letter, p, q int32) {
		if (q != dead || aAlone) && p != dead || q != dead && bAlone {
			g.edges = push(g.edges, edge{letter, pairs.number(key{p, q, 0})})
		}
	}
	for i := 0; i < len(pairs.keys) && s.Err() == nil; i++ {
		p, q := pairs.keys[i].first, pairs.keys[i].second
		first, left, right := len(g.edges), a.out(p), b.out(q)
		switch {
		case bAlone:
			merge(left, right, add)
		case aAlone || len(left) <= len(right):
			for _, e := range left {
				add(e.letter, e.to, follow(right, e.letter))
			}
		default:
			for _, e := range right {
				add(e.letter, follow(left, e.letter), e.to)
			}
		}
		s.addState(g, first, keep(a.accepts(p), b.accepts(q)))
	}
	return s.finish(g, len(a.states)+len(b.states))
}

// merge visits in order each letter that has an edge on either side.
func merge(left, right []edge, visit func(letter Letter, p, q int32)) {
	for len(left)+len(right) > 0 {
		switch {
		case len(right) == 0 || len(left) > 0 && left[0].letter < right[0].letter:
			visit(left[0].letter, left[0].to, dead)
			left = left[1:]
		case len(left) == 0 || right[0].letter < left[0].letter:
			visit(right[0].letter, dead, right[0].to)
			right = right[1:]
		default:
			visit(left[0].letter, left[0].to, right[0].to)
			left, right = left[1:], right[1:]
		}
	}
}
