package zdd

import "iter"

// Sets yields each set of f, with its items in ascending order. Sets of late
// items come first. The slice is reused from one set to the next.
func (s *Store) Sets(f Family) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var set []int32
		var walk func(Family) bool
		walk = func(f Family) bool {
			if f <= Unit {
				return f == Empty || yield(set)
			}
			n := &s.nodes[f]
			if !walk(n.low) {
				return false
			}
			set = append(set, n.item)
			more := walk(n.high)
			set = set[:len(set)-1]
			return more
		}
		walk(f)
	}
}

// Contains reports whether the set, in ascending order, is a member of f.
func (s *Store) Contains(f Family, set []int32) bool {
	for _, item := range set {
		_, f = s.Split(f, item)
	}
	return s.HasEmptySet(f)
}

// Singletons returns, in order, the items that are a member of f on their own.
func (s *Store) Singletons(f Family) (items []int32) {
	for ; f > Unit; f = s.nodes[f].low {
		if n := s.nodes[f]; s.HasEmptySet(n.high) {
			items = append(items, n.item)
		}
	}
	return items
}
