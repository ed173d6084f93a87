package match

import (
	"math/bits"
	"slices"
)

// change records a domain as it was, with its words on Solver.saved.
type change struct {
	slot, size int32
}

func (s *Solver) domain(slot int32) bitset {
	return s.domains[int(slot)*s.words:][:s.words]
}

// narrow intersects a domain with allowed, and reports whether anything is left.
func (s *Solver) narrow(slot int32, allowed bitset) bool {
	domain, size := s.domain(slot), 0
	for i, word := range domain {
		size += bits.OnesCount64(word & allowed[i])
	}
	if size > 0 && int32(size) < s.sizes[slot] {
		s.willChange(slot, int32(size))
		domain.intersect(allowed)
	}
	return size > 0
}

func (s *Solver) willChange(slot, size int32) {
	if s.savedAt[slot] != s.epoch {
		s.savedAt[slot] = s.epoch
		s.trail = append(s.trail, change{slot, s.sizes[slot]})
		s.saved = append(s.saved, s.domain(slot)...)
	}
	s.sizes[slot] = size
	s.enqueue(slot)
}

func (s *Solver) enqueue(slot int32) {
	s.clock++
	s.changedAt[slot] = s.clock
	if !s.queued[slot] {
		s.queued[slot] = true
		s.queue = append(s.queue, slot)
	}
}

func (s *Solver) assign(slot, value int32) bool {
	domain := s.domain(slot)
	if !domain.has(value) {
		return false
	}
	if s.sizes[slot] > 1 {
		s.willChange(slot, 1)
		clear(domain)
		domain.add(value)
	}
	return true
}

func (s *Solver) exclude(slot, value int32) bool {
	if domain := s.domain(slot); domain.has(value) {
		if s.sizes[slot] == 1 {
			return false
		}
		s.willChange(slot, s.sizes[slot]-1)
		domain.remove(value)
	}
	return true
}

// mark returns a point to undo to. A domain is saved once between marks.
func (s *Solver) mark() int {
	s.epoch++
	return len(s.trail)
}

func (s *Solver) undo(mark int) {
	s.epoch++
	for i := len(s.trail) - 1; i >= mark; i-- {
		c := s.trail[i]
		copy(s.domain(c.slot), s.saved[i*s.words:])
		s.sizes[c.slot] = c.size
	}
	s.trail, s.saved = s.trail[:mark], s.saved[:mark*s.words]
}

// propagate restores arc consistency. It reports false if a domain runs empty or the context ends.
func (s *Solver) propagate() bool {
	consistent := true
	for next := 0; next != len(s.queue); next++ { // the queue grows on the way
		slot := s.queue[next]
		s.queued[slot] = false
		consistent = consistent && s.propagateFrom(slot) && s.meter.Check() == nil
	}
	s.queue = s.queue[:0]
	return consistent
}

func (s *Solver) propagateFrom(slot int32) bool {
	if s.retraction != nil && !s.retraction.keepImageFixed(slot) {
		return false
	}
	for _, u := range s.pattern.uses[slot] {
		if s.retraction != nil && s.retraction.retired[u.constraint] {
			continue
		}
		var consistent bool
		switch {
		case u.partner >= 0 && s.words == 1:
			consistent = s.reviseWord(slot, u)
		case u.partner >= 0 && s.words <= matrixWords:
			consistent = s.reviseMatrix(slot, u)
		default:
			consistent = s.revisedAt[u.constraint] >= s.changedAt[slot] || s.reviseTable(u.constraint)
		}
		if !consistent {
			for _, culprit := range s.pattern.constraints[u.constraint].slots {
				s.weights[culprit]++
			}
			return false
		}
	}
	s.meter.Add(len(s.pattern.uses[slot]))
	return true
}

// reviseWord is reviseMatrix for targets of at most 64 terms, where most subsumption tests spend their time.
func (s *Solver) reviseWord(slot int32, u use) bool {
	matrix := s.tables[u.relation].columns[u.column].matrix
	old := s.domains[u.partner]
	unsupported := old
	for rest := s.domains[slot]; rest != 0 && unsupported != 0; rest &= rest - 1 {
		unsupported &^= matrix[bits.TrailingZeros64(rest)]
	}
	if unsupported != 0 && unsupported != old {
		s.willChange(u.partner, int32(bits.OnesCount64(old&^unsupported)))
		s.domains[u.partner] = old &^ unsupported
	}
	return unsupported != old
}

func (s *Solver) reviseMatrix(slot int32, u use) bool {
	matrix := s.tables[u.relation].columns[u.column].matrix
	var supported [matrixWords]uint64
	for w, rest := range s.domain(slot) {
		for ; rest != 0; rest &= rest - 1 {
			for i, word := range matrix[(w<<6+bits.TrailingZeros64(rest))*s.words:][:s.words] {
				supported[i] |= word
			}
		}
	}
	return s.narrow(u.partner, supported[:s.words])
}

// reviseTable keeps the values that occur in a row whose values are all still possible.
func (s *Solver) reviseTable(index int32) bool {
	c := &s.pattern.constraints[index]
	tab := s.tables[c.relation]
	entry := s.narrowestColumn(c, tab)
	col := s.target.indexed(tab, entry)
	s.supported = zeroed(s.supported, tab.arity*s.words)
	visited := 0
	for w, rest := range s.domain(c.slots[entry]) {
		for ; rest != 0; rest &= rest - 1 {
			rows := col.rowsWith(int32(w<<6 + bits.TrailingZeros64(rest)))
			visited += len(rows)
			for _, i := range rows {
				if row := tab.row(i); s.allows(c, row) {
					for j, v := range row {
						s.supported[j*s.words+int(v>>6)] |= 1 << (v & 63)
					}
				}
			}
		}
	}
	s.meter.Add(visited + s.words)
	for j, slot := range c.slots {
		if !s.narrow(slot, s.supported[j*s.words:]) {
			return false
		}
	}
	s.revisedAt[index] = s.clock
	return true
}

// narrowestColumn returns the column through which the fewest rows are likely to be reached.
func (s *Solver) narrowestColumn(c *constraint, tab *table) int {
	best := 0
	for j := 1; j < len(c.slots); j++ {
		if int(s.sizes[c.slots[j]])*tab.columns[best].distinct < int(s.sizes[c.slots[best]])*tab.columns[j].distinct {
			best = j
		}
	}
	return best
}

func (s *Solver) allows(c *constraint, row []int32) bool {
	for j, v := range row {
		if s.domains[int(c.slots[j])*s.words+int(v>>6)]&(1<<(v&63)) == 0 {
			return false
		}
	}
	if c.repeats {
		for j, v := range row {
			if row[slices.Index(c.slots, c.slots[j])] != v {
				return false
			}
		}
	}
	return true
}

// zeroed returns n zeros, in the memory of old if it is large enough.
func zeroed[S ~[]E, E any](old S, n int) S {
	if cap(old) < n {
		return make(S, n)
	}
	clear(old[:n])
	return old[:n]
}
