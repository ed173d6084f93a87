package prolog

// The terms of a compiled clause are patterns: terms in which these types stand for all that has a variable in it.
// A pattern is always walked from left to right, so it is known which occurrence of a variable comes first.
// That one sets the slot. It does so again after backtracking, and so slots need no trail.
type (
	// slot is a variable whose place in the frame is set.
	slot int
	// newSlot is the first occurrence of a variable.
	newSlot int
	// void is a variable that occurs only once.
	void struct{}
	// pattern is a compound term with patterns for arguments.
	pattern compound
	// deepPattern is a compound term with slots for leaves, too far down for recursion.
	deepPattern struct{ term }
	// expression is a pattern that is about to be evaluated, so that its value will do in its place.
	expression struct{ *pattern }
)

func (slot) key() uint64       { return 0 }
func (newSlot) key() uint64    { return 0 }
func (void) key() uint64       { return 0 }
func (p *pattern) key() uint64 { return (*compound)(p).key() }

// build returns the term that a pattern stands for, which is no bound variable.
func (m *Machine) build(p term, slots []term) term {
	switch p := p.(type) {
	case slot:
		return deref(slots[p])
	case newSlot:
		slots[p] = m.newVariable()
		return slots[p]
	case void:
		return m.newVariable()
	case *variable:
		return deref(p)
	case *pattern:
		m.fuel -= int64(stepsPerCell * len(p.args))
		c := m.arena.compound(p.functor, len(p.args))
		for i, arg := range p.args {
			c.args[i] = m.build(arg, slots)
		}
		return c
	case expression:
		value, ok := smallValue(p.pattern, slots)
		if ok {
			return integer(value)
		}
		return m.build(p.pattern, slots)
	case deepPattern:
		return m.buildDeep(p, slots)
	}
	return p
}

func (m *Machine) buildDeep(p deepPattern, slots []term) term {
	// It must set all its slots, so it cannot stop half way.
	charge := func(steps int) bool {
		m.fuel -= int64(steps)
		return true
	}
	return replaceLeaves(p.term, charge, func(leaf term) term { return m.build(leaf, slots) })
}

// match unifies patterns with terms. It builds a pattern only to bind a variable to it.
func (m *Machine) match(patterns, terms, slots []term) bool {
	for i, p := range patterns {
		t := terms[i]
		switch p := p.(type) {
		case void:
		case newSlot:
			slots[p] = t
		case slot:
			if !m.unify(slots[p], t) {
				return false
			}
		case *atom:
			switch t := deref(t).(type) {
			case *variable:
				m.bind(t, p)
			case *atom:
				if !t.equals(p) {
					return false
				}
			default:
				return false
			}
		case *pattern:
			switch t := deref(t).(type) {
			case *variable:
				m.bindCompound(t, m.build(p, slots))
			case *compound:
				if !t.sameFunctor((*compound)(p)) || !m.match(p.args, t.args, slots) {
					return false
				}
			default:
				return false
			}
		case deepPattern:
			if !m.unify(m.buildDeep(p, slots), t) {
				return false
			}
		default:
			if !m.unify(p, t) {
				return false
			}
		}
	}
	return true
}
