package parts

import "slices"

// orderEdges sorts a part for matching: each test as soon as its ends are known, and otherwise the best known edge.
func orderEdges(p *graph, heads int) {
	known := make([]bool, len(p.vertices))
	for v := range heads {
		known[v] = true
	}
	for i := range p.edges {
		best, bestScore := i, -mostEnds
		for j := i; j < len(p.edges); j++ {
			score, isTest := 0, true
			for _, v := range p.edges[j].ends {
				switch {
				case !known[v] && p.vertices[v].marks != 0:
					score, isTest = score+1, false
				case !known[v]:
					isTest = false
				case int(v) < heads:
					score += 2
				default:
					score += 3
				}
			}
			if isTest {
				best = j
				break
			} else if score > bestScore {
				best, bestScore = j, score
			}
		}
		p.edges[i], p.edges[best] = p.edges[best], p.edges[i]
		for _, v := range p.edges[i].ends {
			known[v] = true
		}
	}
}

// maps reports whether the part maps into the target, with the head's variables on the anchors. It does not look at their marks.
func (s *Search) maps(p *graph, t *target, anchors []int32) bool {
	s.image = append(s.image[:0], anchors...)
	for range len(p.vertices) - len(anchors) {
		s.image = append(s.image, -1)
	}
	s.bound = s.bound[:0]
	return s.mapsFrom(p, p.edges, t)
}

func (s *Search) mapsFrom(p *graph, rest []edge, t *target) bool {
	if len(rest) == 0 {
		return true
	}
	e, before := rest[0], len(s.bound)
	if !s.meter.Step(8) {
		return false
	}
	if test, isTest := s.asTest(e); isTest {
		return t.has(test) && s.mapsFrom(p, rest[1:], t)
	}
	candidates := s.candidates(e, t)
	// The newest edges come from the same product as the part, so they are the likeliest to take it.
	for _, n := range slices.Backward(candidates) {
		s.meter.Add(2)
		fits := s.bind(p, e.ends, t, t.edges[n].ends)
		if fits && s.mapsFrom(p, rest[1:], t) {
			return true
		}
		if fits && len(s.bound) == before {
			return false
		}
		for _, v := range s.bound[before:] {
			s.image[v] = -1
		}
		s.bound = s.bound[:before]
	}
	return false
}

// asTest returns the image of an edge whose ends all have one.
func (s *Search) asTest(e edge) (test exactEdge, ok bool) {
	test.label = e.label
	for end, v := range e.ends {
		if end == len(test.ends) || s.image[v] < 0 {
			return test, false
		}
		test.ends[end] = s.image[v]
	}
	return test, true
}

func (s *Search) candidates(e edge, t *target) (fewest []int32) {
	const shortEnough = 4 // to go through these costs less than one more lookup
	found := false
	for end, v := range slices.Backward(e.ends) {
		if s.image[v] < 0 || found && len(fewest) <= shortEnough {
			continue
		}
		if list := t.at[socketOf(s.image[v], e.label, end)]; !found || len(list) < len(fewest) {
			fewest, found = list, true
		}
	}
	if !found {
		return t.at[socketOf(-1, e.label, 0)]
	}
	return fewest
}

func (s *Search) bind(p *graph, ends []int32, t *target, values []int32) bool {
	for end, v := range ends {
		switch value := values[end]; {
		case s.image[v] == value:
		case s.image[v] >= 0, t.hidden[value], !s.isSubset(p.vertices[v].marks, t.vertices[value].marks):
			return false
		default:
			s.image[v], s.bound = value, append(s.bound, v)
		}
	}
	return true
}
