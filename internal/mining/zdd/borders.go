package zdd

// shortChain is the length up to which rebuilding a chain for each of its nodes is the faster way.
const shortChain = 64

// memoized returns the function that step defines by recursion, computing each
// value once. It is the identity on terminals, and takes only existing families.
func (s *Store) memoized(step func(self func(Family) Family, f Family) Family) func(Family) Family {
	successors := make([]Family, len(s.nodes)) // of the results, so that zero means unknown
	var self func(Family) Family
	self = func(f Family) Family {
		if f <= Unit {
			return f
		}
		if !s.Step(1) {
			return Empty
		}
		if successors[f] == 0 {
			successors[f] = step(self, f) + 1
		}
		return successors[f] - 1
	}
	return self
}

// Minimal returns the sets of a convex family that contain no other one.
// By convexity, such a set is one that loses membership with any single item.
func (s *Store) Minimal(convex Family) Family {
	return s.memoized(func(minimal func(Family) Family, f Family) Family {
		n := s.nodes[f]
		return s.Node(n.item, minimal(n.low), s.Difference(minimal(n.high), n.low))
	})(convex)
}

// Maximal returns the sets of a convex family that no other one contains.
// By convexity, such a set is one that loses membership with any further item.
func (s *Store) Maximal(convex Family) Family { return s.maximal(convex, shortChain) }

func (s *Store) maximal(convex Family, short int32) Family {
	var highs []Family
	return s.memoized(func(maximal func(Family) Family, f Family) Family {
		n := s.nodes[f]
		if n.length <= short || n.low == n.high {
			return s.Node(n.item, s.Difference(maximal(n.low), n.high), maximal(n.high))
		}
		// If every set can take the item, as under a lower bound on length, none without it is maximal.
		if s.nodes[n.low].length <= s.nodes[n.high].length && s.Intersect(n.low, n.high) == n.low {
			return s.Node(n.item, Empty, maximal(n.high))
		}
		candidates := s.mapStretch(f, maximal)
		highs = highs[:0]
		for end := s.nodes[f].skip; f != end; f = s.nodes[f].low {
			// Few sets of a high branch are candidates, and the union of whole branches would be far larger.
			highs = append(highs, s.Intersect(candidates, s.nodes[f].high))
		}
		return s.Difference(candidates, s.UnionAll(highs))
	})(convex)
}

// Subsets returns the subsets of the sets of f.
func (s *Store) Subsets(f Family) Family {
	if s.IsPowerSet(f) {
		return f // without a recursion as deep as there are items
	}
	ifClosed := s.memoized(func(ifClosed func(Family) Family, f Family) Family {
		if n := s.nodes[f]; ifClosed(n.low) == n.low && ifClosed(n.high) == n.high && s.Intersect(n.high, n.low) == n.high {
			return f
		}
		return Empty
	})
	var parts []Family
	return s.memoized(func(subsets func(Family) Family, f Family) Family {
		if ifClosed(f) == f {
			return f
		}
		whole := s.mapStretch(f, subsets)
		parts = parts[:0]
		for end := s.nodes[f].skip; f != end; f = s.nodes[f].low {
			parts = append(parts, subsets(s.nodes[f].high)) // known by now, so parts is not reentered
		}
		return s.Union(whole, s.UnionAll(parts))
	})(f)
}

// mapStretch rebuilds the chain of f as far as its skip link, applying apply
// to each high branch and to the rest of the chain. An operation in which high
// branches act on the rest of the chain can then do so once for the stretch, in
// place of once for each node, which is quadratic in the length of the chain.
func (s *Store) mapStretch(f Family, apply func(Family) Family) Family {
	end := s.nodes[f].skip
	var rebuild func(Family) Family
	rebuild = func(f Family) Family {
		if f == end {
			return apply(f)
		}
		n := s.nodes[f]
		return s.Node(n.item, rebuild(n.low), apply(n.high))
	}
	return rebuild(f)
}

// Core returns the items that all sets of f have, in order.
func (s *Store) Core(f Family) []int32 {
	// The core of each node is held as a family of one set.
	core := s.memoized(func(core func(Family) Family, f Family) Family {
		n := s.nodes[f]
		switch {
		case s.HasEmptySet(f):
			return Unit
		case n.low == Empty:
			return s.Node(n.item, Empty, core(n.high))
		}
		return s.commonItems(core(n.low), core(n.high))
	})(f)
	var items []int32
	for ; core > Unit; core = s.nodes[core].high {
		items = append(items, s.nodes[core].item)
	}
	return items
}

// commonItems intersects two sets, each given as a family of one set.
func (s *Store) commonItems(f, g Family) Family {
	for f != g && f > Unit && g > Unit && s.Step(1) {
		switch a, b := s.nodes[f], s.nodes[g]; {
		case a.item < b.item:
			f = a.high
		case a.item > b.item:
			g = b.high
		default:
			return s.Node(a.item, Empty, s.commonItems(a.high, b.high))
		}
	}
	return min(f, g)
}
