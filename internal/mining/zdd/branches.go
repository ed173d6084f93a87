package zdd

// Branch is the sets of a family that begin with one item, without that item.
type Branch struct {
	Item int32
	Rest Family
}

// Branches returns the branches of f in the order of their items, up to the last one given.
func (s *Store) Branches(f Family, last int32) (branches []Branch) {
	for ; f > Unit && s.nodes[f].item <= last; f = s.nodes[f].low {
		branches = append(branches, Branch{s.nodes[f].item, s.nodes[f].high})
	}
	return branches
}

// After returns what follows a prefix in the sets of f.
func (s *Store) After(f Family, prefix []int32) Family {
	for _, item := range prefix {
		_, f = s.Split(f, item)
	}
	return f
}

// HasBetween reports whether f has a set with all items of least and some more, but none outside most.
// Both are in ascending order, and most has all of least.
func (s *Store) HasBetween(f Family, least, most []int32) bool {
	if len(least) == len(most) {
		return false
	}
	// Of the sets that agree so far, exact follows those with no further item, and larger the others.
	exact, larger := f, map[Family]bool{}
	for _, item := range most {
		required, next := len(least) > 0 && least[0] == item, map[Family]bool{}
		for g := range larger {
			without, with := s.Split(g, item)
			next[with] = true
			if !required {
				next[without] = true
			}
		}
		without, with := s.Split(exact, item)
		if required {
			exact, least = with, least[1:]
		} else {
			exact, next[with] = without, true
		}
		delete(next, Empty)
		larger = next
		s.Step(10 * len(larger))
	}
	for g := range larger {
		if s.HasEmptySet(g) {
			return true
		}
	}
	return false
}
