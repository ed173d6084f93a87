package proofs

import "slices"

// lratStore checks LRAT, whose hints name the clauses that become unit, in their order. The first clauses are
// numbered from 1, and a step may give its own any number. Nothing is assigned between steps.
type lratStore struct {
	live map[int64][]int32
	// occurs counts the live clauses of each literal.
	occurs  []int
	holds   []bool
	trail   []int32
	refuted bool
}

func newLRATStore() *lratStore { return &lratStore{live: map[int64][]int32{}} }

func (s *lratStore) hasConflict() bool { return s.refuted }

func (s *lratStore) grow(last int) {
	for len(s.holds) < 2*last+2 {
		s.holds, s.occurs = append(s.holds, false), append(s.occurs, 0)
	}
}

func (s *lratStore) assume(id int64, clause []int32) {
	s.remove(id)
	clause = slices.Clone(clause)
	slices.Sort(clause)
	clause = slices.Compact(clause)
	for _, l := range clause {
		s.occurs[slot(l)]++
	}
	s.live[id], s.refuted = clause, s.refuted || len(clause) == 0
}

func (s *lratStore) remove(id int64) {
	for _, l := range s.live[id] {
		s.occurs[slot(l)]--
	}
	delete(s.live, id)
}

func (s *lratStore) forget(step *proofStep) {
	for _, id := range step.hints {
		s.remove(id)
	}
}

// follows accepts what [dratStore.follows] does, by the hints alone. Those after a negative one are for the resolvent with that clause.
func (s *lratStore) follows(step *proofStep) bool {
	defer s.undo(0)
	common, rest := cutHints(step.hints)
	if s.conflict(step.clause, 0, common) {
		return true
	}
	if len(step.clause) == 0 {
		return false
	}
	opposite, resolved, shared := -step.clause[0], map[int64]bool{}, len(s.trail)
	resolves := func(other []int32, hints []int64) bool {
		defer s.undo(shared)
		return s.conflict(other, opposite, hints)
	}
	for len(rest) > 0 {
		id := -rest[0]
		var hints []int64
		hints, rest = cutHints(rest[1:])
		if slices.Contains(s.live[id], opposite) && resolves(s.live[id], hints) {
			resolved[id] = true
		}
	}
	if len(resolved) == s.occurs[slot(opposite)] {
		return true
	}
	// A proof may leave out the resolvents that need no hints.
	for id, other := range s.live {
		if !resolved[id] && slices.Contains(other, opposite) && !resolves(other, nil) {
			return false
		}
	}
	return true
}

// cutHints splits hints before the first negative one.
func cutHints(hints []int64) (positive, rest []int64) {
	i := slices.IndexFunc(hints, func(id int64) bool { return id < 0 })
	if i < 0 {
		return hints, nil
	}
	return hints[:i], hints[i:]
}

// conflict falsifies a clause except for one literal, and reports whether the hints then lead to a conflict.
// A hint that names no live clause, or one that is not unit, does nothing.
func (s *lratStore) conflict(clause []int32, except int32, hints []int64) bool {
	for _, l := range clause {
		if l == except {
			continue
		}
		if s.holds[slot(l)] {
			return true
		}
		s.assign(-l)
	}
	for _, id := range hints {
		hinted, isLive := s.live[id]
		open, unit := 0, int32(0)
		for _, l := range hinted {
			if !s.holds[slot(-l)] {
				open, unit = open+1, l
			}
		}
		if open == 0 && isLive {
			return true
		} else if open == 1 {
			s.assign(unit)
		}
	}
	return false
}

func (s *lratStore) assign(l int32) {
	if !s.holds[slot(l)] {
		s.holds[slot(l)], s.trail = true, append(s.trail, l)
	}
}

func (s *lratStore) undo(length int) {
	for _, l := range s.trail[length:] {
		s.holds[slot(l)] = false
	}
	s.trail = s.trail[:length]
}
