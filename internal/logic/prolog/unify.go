package prolog

// rowPair has the arguments of two terms that are still to be visited side by side.
type rowPair struct{ left, right []term }

// takePair removes the first terms of the last pair of rows, and that pair too if it is then empty.
// So a list, which is deep in its last argument, takes no room.
func takePair(rows []rowPair) (left, right *term, rest []rowPair) {
	top := &rows[len(rows)-1]
	left, right = &top.left[0], &top.right[0]
	if len(top.left) == 1 {
		return left, right, rows[:len(rows)-1]
	}
	top.left, top.right = top.left[1:], top.right[1:]
	return left, right, rows
}

func (m *Machine) newVariable() *variable {
	m.age++
	v := m.arena.variables.take()
	v.value, v.age = nil, m.age
	return v
}

// bind records the binding on the trail only if backtracking can return to a time when v was there.
func (m *Machine) bind(v *variable, value term) {
	v.value = value
	if v.age <= m.choiceAge {
		m.trail = append(m.trail, v)
	}
}

// bindCompound is bind for the one kind of value that can make a cycle.
func (m *Machine) bindCompound(v *variable, value term) {
	if m.finite && !everyVariable(value, m.spend, func(w *variable) bool { return w != v }) {
		m.unsupported("a cyclic term")
		return
	}
	m.bind(v, value)
}

func (m *Machine) undo(mark int) {
	for _, v := range m.trail[mark:] {
		v.value = nil
	}
	m.trail = m.trail[:mark]
}

// unify has no occurs check. After a failure, some bindings may be left for backtracking to undo.
func (m *Machine) unify(a, b term) bool {
	a, b = deref(a), deref(b)
	x, isCompound := a.(*compound)
	y, isOtherCompound := b.(*compound)
	if isCompound && isOtherCompound {
		return m.unifyCompounds(x, y)
	}
	return m.unifyLeaf(a, b)
}

// unifyLeaf is for terms that are not both compound.
func (m *Machine) unifyLeaf(a, b term) bool {
	w, isUnbound := b.(*variable)
	switch x := a.(type) {
	case *variable:
		if isA[*compound](b) {
			m.bindCompound(x, b)
			return true
		}
		if !isUnbound || w.age < x.age {
			m.bind(x, b)
			return true
		}
		if w == x {
			return true
		}
	case *atom:
		y, ok := b.(*atom)
		if ok {
			return x.equals(y)
		}
	case *compound:
		if isUnbound {
			m.bindCompound(w, a)
		}
		return isUnbound
	}
	if isUnbound {
		m.bind(w, a)
		return true
	}
	return a == b
}

func (m *Machine) unifyCompounds(x, y *compound) bool {
	var room [8]rowPair
	rows := room[:0]
	for {
		if x != y {
			differ := x.digest != y.digest && x.digest != 0 && y.digest != 0
			if differ || !x.sameFunctor(y) || !m.spend(stepsPerVisit*len(x.args)) {
				return false
			}
			rows = append(rows, rowPair{x.args, y.args})
		}
		for x, y = nil, nil; x == nil || y == nil; {
			if len(rows) == 0 {
				return true
			}
			var left, right *term
			left, right, rows = takePair(rows)
			a, b := deref(*left), deref(*right)
			x, _ = a.(*compound)
			y, _ = b.(*compound)
			if (x == nil || y == nil) && !m.unifyLeaf(a, b) {
				return false
			}
		}
	}
}

// unifiable reports whether the terms unify, and binds nothing.
func (m *Machine) unifiable(a, b term) bool {
	choiceAge, mark := m.choiceAge, len(m.trail)
	m.choiceAge = m.age
	unifies := m.unify(a, b)
	m.undo(mark)
	m.choiceAge = choiceAge
	return unifies
}
