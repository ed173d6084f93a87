package zdd

// Union returns the sets that are in f or in g.
func (s *Store) Union(f, g Family) Family {
	if f > g {
		f, g = g, f
	}
	if f == Empty || f == g {
		return g
	}
	if result, found := s.recall(opUnion, f, g); found {
		return result
	}
	a, b := s.nodes[f], s.nodes[g]
	var result Family
	switch {
	case a.item < b.item:
		result = s.Node(a.item, s.Union(a.low, g), a.high)
	case a.item > b.item:
		result = s.Node(b.item, s.Union(f, b.low), b.high)
	default:
		result = s.Node(a.item, s.Union(a.low, b.low), s.Union(a.high, b.high))
	}
	return s.remember(opUnion, f, g, result)
}

// UnionAll unites in rounds of pairs, since adding small families one at a time
// would rebuild the growing chain for each of them. It overwrites families.
func (s *Store) UnionAll(families []Family) Family {
	for n := len(families); n > 1; n = (n + 1) / 2 {
		for i := range n / 2 {
			families[i] = s.Union(families[2*i], families[2*i+1])
		}
		if n%2 == 1 {
			families[n/2] = families[n-1]
		}
	}
	return families[0]
}

// withBranches is Node for the item of f. Operations that filter a family often leave it as it is.
func (s *Store) withBranches(f, low, high Family) Family {
	if n := &s.nodes[f]; n.low != low || n.high != high {
		return s.Node(n.item, low, high)
	}
	return f
}

// Intersect returns the sets that are in both f and g.
func (s *Store) Intersect(f, g Family) Family {
	for s.nodes[f].item != s.nodes[g].item {
		f = s.from(f, s.nodes[g].item)
		g = s.from(g, s.nodes[f].item)
	}
	if f < g {
		f, g = g, f // the younger is the likelier to be a part of the other
	}
	if g == Empty || f == g {
		return g
	}
	if result, found := s.recall(opIntersect, f, g); found {
		return result
	}
	a, b := s.nodes[f], s.nodes[g]
	return s.remember(opIntersect, f, g, s.withBranches(f, s.Intersect(a.low, b.low), s.Intersect(a.high, b.high)))
}

// Difference returns the sets of f that are not in g.
func (s *Store) Difference(f, g Family) Family {
	if f == Empty {
		return Empty
	}
	a := s.nodes[f]
	g = s.from(g, a.item)
	if f == g {
		return Empty
	}
	if g == Empty {
		return f
	}
	if result, found := s.recall(opDifference, f, g); found {
		return result
	}
	low, high := s.Split(g, a.item)
	return s.remember(opDifference, f, g, s.withBranches(f, s.Difference(a.low, low), s.Difference(a.high, high)))
}

// Supersets returns the sets of f that contain a set of g.
func (s *Store) Supersets(f, g Family) Family {
	if f == Empty {
		return Empty
	}
	a := s.nodes[f]
	g = s.from(g, a.item)
	if g == Empty {
		return Empty
	}
	if f == g || s.HasEmptySet(g) {
		return f
	}
	if result, found := s.recall(opSupersets, f, g); found {
		return result
	}
	low, high := s.Split(g, a.item)
	with := s.Supersets(a.high, high)
	if with != a.high {
		with = s.Union(with, s.Supersets(a.high, low))
	}
	return s.remember(opSupersets, f, g, s.Node(a.item, s.Supersets(a.low, low), with))
}
