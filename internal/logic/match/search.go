package match

type outcome uint8

const (
	refuted outcome = iota
	solved
	gaveUp
)

// firstAttempt is how many failures a search gets before it is worth splitting the problem and restarting.
const firstAttempt = 20

// solve extends arc consistent domains to a solution, and leaves it in place.
func (s *Solver) solve() bool {
	for len(s.all) < len(s.sizes) {
		s.all = append(s.all, int32(len(s.all)))
	}
	if result := s.attempt(s.all[:len(s.sizes)], firstAttempt); result != gaveUp {
		return result == solved
	}
	// Each part is solved on its own, so that a failure in one never undoes another.
	// The weights survive a restart, and bring the hard slots to the top of the next tree.
	parts := s.independentParts()
	for failures := 2 * firstAttempt; len(parts) > 0; failures *= 4 {
		open := parts[:0]
		for _, part := range parts {
			switch s.attempt(part, failures) {
			case refuted:
				return false
			case gaveUp:
				open = append(open, part)
			case solved:
			}
		}
		parts = open
	}
	return true
}

// attempt searches with a budget of failures. What it refutes at the top level stays excluded.
func (s *Solver) attempt(slots []int32, failures int) outcome {
	s.failures = failures
	return s.search(slots)
}

func (s *Solver) search(slots []int32) outcome {
	for {
		slot, value := s.choose(slots)
		if slot < 0 {
			return solved
		}
		mark, result := s.mark(), refuted
		if s.assign(slot, value) && s.propagate() {
			result = s.search(slots)
		}
		if result == solved {
			return solved
		}
		s.undo(mark)
		if result == gaveUp {
			return gaveUp
		}
		if !s.exclude(slot, value) || !s.propagate() {
			return refuted
		}
		s.failures--
		if s.failures < 0 {
			return gaveUp
		}
	}
}

// choose picks the undecided slot with the fewest values for its weight, or -1 if there is none.
func (s *Solver) choose(slots []int32) (slot, value int32) {
	if s.retraction != nil {
		return s.retraction.choose()
	}
	s.meter.Add(len(slots) / 8)
	best := int32(-1)
	for _, slot := range slots {
		if s.sizes[slot] > 1 && s.moreUrgent(slot, best) {
			best = slot
		}
	}
	if best < 0 {
		return -1, -1
	}
	return best, s.domain(best).next(0)
}

func (s *Solver) moreUrgent(slot, best int32) bool {
	return best < 0 || int(s.sizes[slot])*s.weight(best) < int(s.sizes[best])*s.weight(slot)
}

func (s *Solver) weight(slot int32) int {
	return int(s.weights[slot]) + len(s.pattern.uses[slot])
}

// independentParts groups the undecided slots that constraints connect.
func (s *Solver) independentParts() [][]int32 {
	var parts [][]int32
	seen := make([]bool, len(s.sizes))
	for first := range int32(len(s.sizes)) {
		if seen[first] || s.sizes[first] == 1 {
			continue
		}
		seen[first] = true
		part := []int32{first}
		for i := 0; i < len(part); i++ {
			for _, u := range s.pattern.uses[part[i]] {
				for _, slot := range s.pattern.constraints[u.constraint].slots {
					if !seen[slot] && s.sizes[slot] > 1 {
						seen[slot] = true
						part = append(part, slot)
					}
				}
			}
		}
		parts = append(parts, part)
	}
	return parts
}
