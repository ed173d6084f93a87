package zdd

import "slices"

// PowerSet returns every subset of the items, which must be in ascending order.
func (s *Store) PowerSet(items []int32) Family {
	f := Unit
	for _, item := range slices.Backward(items) {
		f = s.Node(item, f, f)
	}
	return f
}

// IsPowerSet reports whether f has every subset of some set, and no other.
func (s *Store) IsPowerSet(f Family) bool {
	for f > Unit && s.nodes[f].low == s.nodes[f].high {
		f = s.nodes[f].low
	}
	return f == Unit
}

// Single returns the family of one set, whose items must be in ascending order.
func (s *Store) Single(items []int32) Family {
	f := Unit
	for _, item := range slices.Backward(items) {
		f = s.Node(item, Empty, f)
	}
	return f
}

// AtMost returns the sets of f that have at most size items.
func (s *Store) AtMost(f Family, size int) Family {
	if size < 0 {
		return Empty
	}
	// A node is younger than its branches, so one pass upwards sees them first.
	longest := make([]int32, max(f, Unit)+1)
	for g := Unit + 1; g <= f; g++ {
		longest[g] = max(longest[s.nodes[g].low], longest[s.nodes[g].high]+1)
	}
	var cut func(f Family, size int32) Family
	cut = func(f Family, size int32) Family {
		if longest[f] <= size {
			return f
		}
		if size == 0 {
			return s.from(f, NoItem)
		}
		if result, found := s.recall(opAtMost, f, Family(size)); found {
			return result
		}
		n := s.nodes[f]
		return s.remember(opAtMost, f, Family(size), s.Node(n.item, cut(n.low, size), cut(n.high, size-1)))
	}
	return cut(f, int32(min(size, NoItem)))
}
