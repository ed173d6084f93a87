package bdd

// operation tells the cache entries of a manager apart.
type operation uint32

const (
	opAnd operation = iota
	opXor
	opDown
	opUp
)

func (op operation) on(f, g Node) key { return key{uint32(f), uint32(g), uint32(op)} }

// miss counts an operation that has to be computed.
func (m *Manager) miss() {
	const overwrites = 8 // many, because each collection must clear the whole cache
	m.tick()
	m.cache.miss(overwrites, m.limit)
}

// And returns the conjunction.
func (m *Manager) And(f, g Node) Node {
	if f > g {
		f, g = g, f
	}
	switch {
	case f == False || f == g.Not():
		return False
	case f == True || f == g:
		return g
	}
	k := opAnd.on(f, g)
	if e := m.cache.slot(k); e.key == k {
		return e.result
	}
	m.miss()
	level := min(m.level(f), m.level(g))
	f0, f1 := m.split(f, level)
	g0, g1 := m.split(g, level)
	result := m.make(level, m.And(f0, g0), m.And(f1, g1))
	*m.cache.slot(k) = entry[Node]{k, result}
	return result
}

// Or returns the disjunction.
func (m *Manager) Or(f, g Node) Node { return m.And(f.Not(), g.Not()).Not() }

// Xor returns the exclusive or.
func (m *Manager) Xor(f, g Node) Node {
	sign := (f ^ g) & 1
	f, g = min(f, g)&^1, max(f, g)&^1
	if f == False || f == g {
		return f ^ g ^ sign
	}
	k := opXor.on(f, g)
	if e := m.cache.slot(k); e.key == k {
		return e.result ^ sign
	}
	m.miss()
	level := min(m.level(f), m.level(g))
	f0, f1 := m.split(f, level)
	g0, g1 := m.split(g, level)
	result := m.make(level, m.Xor(f0, g0), m.Xor(f1, g1))
	*m.cache.slot(k) = entry[Node]{k, result}
	return result ^ sign
}

// Down returns the points at or below a point of f.
func (m *Manager) Down(f Node) Node { return m.closure(f, opDown) }

// Up returns the points at or above a point of f.
func (m *Manager) Up(f Node) Node { return m.closure(f, opUp) }

func (m *Manager) closure(f Node, op operation) Node {
	if f <= True {
		return f
	}
	k := op.on(f, False)
	if e := m.cache.slot(k); e.key == k {
		return e.result
	}
	m.miss()
	low, high := m.split(f, m.level(f))
	low, high = m.closure(low, op), m.closure(high, op)
	if op == opDown {
		low = m.Or(low, high)
	} else {
		high = m.Or(low, high)
	}
	result := m.make(m.level(f), low, high)
	*m.cache.slot(k) = entry[Node]{k, result}
	return result
}

// Size returns the number of nodes of a diagram.
func (m *Manager) Size(f Node) int {
	seen := map[Node]bool{False: true}
	var visit func(f Node)
	visit = func(f Node) {
		if !seen[f] {
			m.tick()
			seen[f] = true
			visit(m.nodes[f>>1].low)
			visit(m.nodes[f>>1].high &^ 1)
		}
	}
	visit(f &^ 1)
	return len(seen) - 1
}

// Branch returns the function that is low where a variable is false, and high where it is true.
func (m *Manager) Branch(v int, low, high Node) Node {
	if level := int32(m.levels[v]); level < min(m.level(low), m.level(high)) {
		return m.make(level, low, high)
	}
	return m.Or(m.And(m.Var(v).Not(), low), m.And(m.Var(v), high))
}

// Import copies diagrams from a manager that may have another order.
func (m *Manager) Import(from *Manager, roots []Node) []Node {
	copies := make([]Node, len(from.nodes))
	var visit func(f Node) Node
	visit = func(f Node) Node {
		if n := from.nodes[f>>1]; f > True && copies[f>>1] == False {
			m.tick()
			copies[f>>1] = m.Branch(from.order[n.level], visit(n.low), visit(n.high))
		}
		return copies[f>>1] ^ f&1
	}
	images := make([]Node, len(roots))
	for i, f := range roots {
		images[i] = visit(f)
	}
	return images
}
