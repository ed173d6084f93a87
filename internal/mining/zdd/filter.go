package zdd

import "slices"

// Items returns the items that some set of f has, in ascending order.
func (s *Store) Items(f Family) (items []int32) {
	// A node is younger than its branches, so one pass downwards reaches them all.
	reached := make([]bool, max(f, Unit)+1)
	reached[f] = true
	var has []bool
	for ; f > Unit; f-- {
		if n := &s.nodes[f]; reached[f] {
			reached[n.low], reached[n.high] = true, true
			has = append(has, make([]bool, max(int(n.item)+1-len(has), 0))...)
			if !has[n.item] {
				has[n.item], items = true, append(items, n.item)
			}
		}
	}
	slices.Sort(items)
	return items
}

// Filter returns the sets of f that pass a test which the subsets of a passing set pass too.
// It extends no set that has failed. The test must not keep the slice.
func (s *Store) Filter(f Family, passes func(set []int32) bool) Family {
	if f == Empty || !passes(nil) {
		return Empty
	}
	items := slices.DeleteFunc(s.Items(f), func(item int32) bool { return !s.Step(1) || !passes([]int32{item}) })
	f = s.Intersect(f, s.PowerSet(items))
	// A test that only rules out single items needs no search.
	if len(items) < 2 || passes(items) {
		return f
	}
	var extend func(f Family, set []int32) Family
	extend = func(f Family, set []int32) Family {
		if f <= Unit || !s.Step(1) {
			return f
		}
		n, with := s.nodes[f], Empty
		set = append(set, n.item)
		if len(set) == 1 || passes(set) {
			with = extend(n.high, set)
		}
		return s.Node(n.item, extend(n.low, set[:len(set)-1]), with)
	}
	return extend(f, make([]int32, 0, len(items)))
}
