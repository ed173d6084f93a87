package bdd

import "slices"

// Cofactors returns a function where a variable is false, and where it is true. No variable of the function may be above that one.
func (m *Manager) Cofactors(f Node, v int) (low, high Node) { return m.split(f, int32(m.levels[v])) }

// Holds returns the value of a function at a point.
func (m *Manager) Holds(f Node, point []bool) bool {
	for f > True {
		spend(m.meter, 1)
		v, low, high := m.Branches(f)
		f = low
		if point[v] {
			f = high
		}
	}
	return f == True
}

// First returns the point of a set that gives each variable, from the top level down, this value if it can.
// For false that is a minimal point, and for true a maximal one. It is nil if the set is empty.
func (m *Manager) First(set Node, value bool) []bool {
	if set == False {
		return nil
	}
	point := slices.Repeat([]bool{value}, len(m.order))
	for set != True {
		v, preferred, other := m.Branches(set)
		if value {
			preferred, other = other, preferred
		}
		set = preferred
		if set == False {
			set, point[v] = other, !value
		}
	}
	return point
}

// Mixed lists the variables that can turn a function both true and false as they turn true, from the top level down.
func (m *Manager) Mixed(f Node) []int {
	rises, falls := make([]bool, len(m.order)), make([]bool, len(m.order))
	seen := map[Node]bool{False: true, True: true}
	for pending := []Node{f}; len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !seen[f] {
			m.tick()
			v, low, high := m.Branches(f)
			rises[v], falls[v] = rises[v] || m.And(low.Not(), high) != False, falls[v] || m.And(low, high.Not()) != False
			seen[f], pending = true, append(pending, low, high)
		}
	}
	return slices.DeleteFunc(slices.Clone(m.order), func(v int) bool { return !rises[v] || !falls[v] })
}
