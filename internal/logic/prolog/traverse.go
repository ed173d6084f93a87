package prolog

// replaceLeaves copies t with each leaf replaced, from left to right. Parts that are known to be ground are shared.
// It gives up, with a result of no use, when spend says so.
func replaceLeaves(t term, spend func(steps int) bool, replace func(leaf term) term) term {
	var room [8]rowPair
	var result term
	rows, to := room[:0], &result
	for {
		t = deref(t)
		c, ok := t.(*compound)
		switch {
		case !ok:
			*to = replace(t)
		case c.digest != 0:
			*to = c
		case !spend(stepsPerCell * len(c.args)):
			return emptyList{}
		default:
			fresh := newCompound(c.functor, len(c.args))
			*to, rows = fresh, append(rows, rowPair{c.args, fresh.args})
		}
		if len(rows) == 0 {
			return result
		}
		var from *term
		from, to, rows = takePair(rows)
		t = *from
	}
}

// copyOf returns t with new variables. Backtracking does not change the copy.
func (m *Machine) copyOf(t term) term {
	t = deref(t)
	if digestOf(t) != 0 {
		return t
	}
	renamed := map[*variable]term{}
	return replaceLeaves(t, m.spend, func(leaf term) term {
		v, ok := leaf.(*variable)
		if !ok {
			return leaf
		}
		if renamed[v] == nil {
			renamed[v] = m.newVariable()
		}
		return renamed[v]
	})
}

// everyVariable visits each occurrence of an unbound variable from left to right, and reports whether it came to the end.
func everyVariable(t term, spend func(steps int) bool, visit func(*variable) bool) bool {
	var room [8]rowPair
	for rows := room[:0]; ; {
		switch t := deref(t).(type) {
		case *variable:
			if !visit(t) {
				return false
			}
		case *compound:
			if !spend(stepsPerVisit * len(t.args)) {
				return false
			}
			if t.digest == 0 {
				rows = append(rows, rowPair{t.args, t.args})
			}
		}
		if len(rows) == 0 {
			return true
		}
		var next *term
		next, _, rows = takePair(rows)
		t = *next
	}
}

// skipList returns the number of list cells that t starts with, and what follows them.
func (m *Machine) skipList(t term) (length int, tail term) {
	for {
		cell := operands(t, listCell)
		if cell == nil || !m.spend(1) {
			return length, deref(t)
		}
		length, t = length+1, cell[1]
	}
}

// members returns the members of a proper list, and raises an error for any other term.
func (m *Machine) members(list term) (members []term, ok bool) {
	length, tail := m.skipList(list)
	switch {
	case isA[*variable](tail):
		return nil, m.instantiationError()
	case !isA[emptyList](tail):
		return nil, m.typeError("list", list)
	case !m.spend(stepsPerCell * length):
		return nil, false
	}
	members = make([]term, length)
	for i := range members {
		cell := operands(list, listCell)
		members[i], list = deref(cell[0]), cell[1]
	}
	return members, true
}
