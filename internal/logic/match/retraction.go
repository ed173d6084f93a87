package match

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// retraction steers a Solver to the retractions of one part of a core. One set of arc consistent
// domains serves every question about the part, because it only ever narrows.
//
// The search is local: a slot that may stay where it is needs no decision.
type retraction struct {
	*Solver
	core    *core
	live    bitset
	self    []int32 // by slot, the value of its own term
	slotOf  map[int32]int32
	retired []bool // by constraint, whether it has a dead variable
}

// newRetraction returns nil if the meter stops. Nothing else can fail, since the identity is a solution.
func newRetraction(c *core, s *Solver, part []flat.Atom, target *Target, live bitset) *retraction {
	pattern := NewPattern(part)
	if !s.load(pattern, target) {
		return nil
	}
	r := &retraction{Solver: s, core: c, live: live, slotOf: map[int32]int32{}, retired: make([]bool, len(part))}
	for slot, t := range pattern.terms {
		slot, own := int32(slot), target.values[t]
		r.self = append(r.self, own)
		r.slotOf[own] = slot
		if c.isMovable(t) {
			s.domain(slot).intersect(live)
		} else {
			clear(s.domain(slot))
			s.domain(slot).add(own)
		}
		s.sizes[slot] = s.domain(slot).count()
	}
	s.retraction = r
	if !s.settle() {
		return nil
	}
	return r
}

// run asks of each slot whether a retraction moves it, and reports whether each got its answer.
func (r *retraction) run(failures int) (done bool) {
	asked := make([]bool, len(r.self))
	done = true
	for r.meter.Err() == nil && !r.worthRebuilding() {
		slot := r.nextQuestion(asked)
		if slot < 0 {
			return done
		}
		asked[slot] = true
		done = r.ask(slot, failures) && done
	}
	return false
}

func (r *retraction) worthRebuilding() bool {
	return r.words > 1 && 2*int(r.live.count()) < len(r.target.terms)
}

// nextQuestion pins the slots that propagation has decided, and returns the open one with the fewest values.
func (r *retraction) nextQuestion(asked []bool) int32 {
	best := int32(-1)
	for slot, t := range r.pattern.terms {
		switch slot := int32(slot); {
		case !r.core.isMovable(t):
		case r.sizes[slot] == 1:
			r.core.pinned[t.Number()] = true
		case !asked[slot] && r.moreUrgent(slot, best):
			best = slot
		}
	}
	r.meter.Add(len(asked))
	return best
}

func (r *retraction) ask(slot int32, failures int) (answered bool) {
	r.trail, r.saved = r.trail[:0], r.saved[:0]
	result := refuted
	r.mark()
	if r.exclude(slot, r.self[slot]) && r.propagate() {
		result = r.attempt(nil, failures)
	}
	var moved []int32
	if result == solved {
		moved = r.recordMoves()
	}
	r.undo(0)
	if r.meter.Err() != nil {
		return false
	}
	if result == refuted {
		r.assign(slot, r.self[slot])
	}
	r.retire(moved)
	return r.propagate() && result != gaveUp
}

func (r *retraction) isDisplaced(slot int32) bool {
	return !r.domain(slot).has(r.self[slot])
}

func (r *retraction) recordMoves() (moved []int32) {
	for _, c := range r.trail {
		if t := r.pattern.terms[c.slot]; r.isDisplaced(c.slot) && !r.core.isDead(t) {
			r.core.image[t.Number()] = r.image(c.slot)
			moved = append(moved, c.slot)
		}
	}
	return moved
}

// retire takes the moved variables out of the problem, as slots and as values.
func (r *retraction) retire(moved []int32) {
	if len(moved) == 0 {
		return
	}
	for _, slot := range moved {
		r.live.remove(r.self[slot])
		for _, u := range r.pattern.uses[slot] {
			r.retired[u.constraint] = true
		}
	}
	for slot, t := range r.pattern.terms {
		if r.core.isMovable(t) {
			r.narrow(int32(slot), r.live)
		}
	}
	r.meter.Add(len(r.self) * r.words)
}

// keepImageFixed is what makes a solution a retraction: a variable that is mapped to stays where it is.
func (r *retraction) keepImageFixed(slot int32) bool {
	if r.sizes[slot] > 1 {
		return true
	}
	value := r.domain(slot).next(0)
	owner, ok := r.slotOf[value]
	return !ok || r.assign(owner, value)
}

// choose decides the displaced slots, all of which are on the trail. Leaving the others in place is then a solution,
// since arc consistency vouches for any value of the last open slot of a constraint. Where a constraint with a
// displaced slot has several open ones, those need a decision too.
func (r *retraction) choose() (slot, value int32) {
	r.meter.Add(len(r.trail) / 4)
	best := int32(-1)
	for _, c := range r.trail {
		if r.sizes[c.slot] > 1 && r.isDisplaced(c.slot) && r.moreUrgent(c.slot, best) {
			best = c.slot
		}
	}
	if best >= 0 {
		return best, r.domain(best).next(0)
	}
	isOpen := func(slot int32) bool { return r.sizes[slot] > 1 }
	for _, c := range r.trail {
		if !r.isDisplaced(c.slot) {
			continue
		}
		for _, u := range r.pattern.uses[c.slot] {
			slots := r.pattern.constraints[u.constraint].slots
			if i := slices.IndexFunc(slots, isOpen); i >= 0 && !r.retired[u.constraint] && slices.ContainsFunc(slots[i+1:], isOpen) {
				return slots[i], r.self[slots[i]]
			}
		}
	}
	return -1, -1
}
