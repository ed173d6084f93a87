package bdd

import "slices"

// Maximal returns the maximal points of a convex set, or false if there are more than limit.
func (m *Manager) Maximal(f Node, limit int) (points [][]bool, few bool) {
	return m.border(f, true, limit)
}

// Minimal returns the minimal points of a convex set, or false if there are more than limit.
func (m *Manager) Minimal(f Node, limit int) (points [][]bool, few bool) {
	return m.border(f, false, limit)
}

// extremes finds a border of a convex set. There a point is extreme iff none of its outward
// neighbours is in the set, so each variable takes the value outward if it can.
type extremes struct {
	m       *Manager
	outward bool
	limit   int
	counts  map[[2]Node]int
	point   []bool
	points  [][]bool
}

func (m *Manager) border(set Node, outward bool, limit int) (points [][]bool, few bool) {
	e := extremes{m: m, outward: outward, limit: limit, counts: map[[2]Node]int{}}
	if e.count(set, False) > limit {
		return nil, false
	}
	e.point, e.points = slices.Repeat([]bool{outward}, len(m.order)), [][]bool{}
	e.list(set, False)
	return e.points, true
}

func (e *extremes) split(f Node, level int32) (inner, outer Node) {
	low, high := e.m.split(f, level)
	if e.outward {
		return low, high
	}
	return high, low
}

// divide splits the question "which extreme points of set are outside excluded" by the top variable
// of set. A point of the inner half is extreme only if the outer half does not have it too.
func (e *extremes) divide(set, excluded Node) (outer, inner [2]Node) {
	level := e.m.level(set)
	for e.m.level(excluded) < level {
		_, excluded = e.split(excluded, e.m.level(excluded))
	}
	setInner, setOuter := e.split(set, level)
	excludedInner, excludedOuter := e.split(excluded, level)
	return [2]Node{setOuter, excludedOuter}, [2]Node{setInner, e.m.Or(excludedInner, setOuter)}
}

// count stops at limit+1. By convexity, any point that is not excluded leads to an extreme one that is not.
func (e *extremes) count(set, excluded Node) int {
	if e.m.And(set, excluded.Not()) == False {
		return 0
	}
	if set == True {
		return 1
	}
	n, known := e.counts[[2]Node{set, excluded}]
	if !known {
		e.m.tick()
		outer, inner := e.divide(set, excluded)
		n = e.count(outer[0], outer[1])
		if n <= e.limit {
			n = min(n+e.count(inner[0], inner[1]), e.limit+1)
		}
		e.counts[[2]Node{set, excluded}] = n
	}
	return n
}

func (e *extremes) list(set, excluded Node) {
	e.m.tick()
	switch {
	case e.count(set, excluded) == 0:
	case set == True:
		e.points = append(e.points, slices.Clone(e.point))
	default:
		v := e.m.order[e.m.level(set)]
		outer, inner := e.divide(set, excluded)
		e.list(outer[0], outer[1])
		e.point[v] = !e.outward
		e.list(inner[0], inner[1])
		e.point[v] = e.outward
	}
}

// Climb raises a point of a down-closed set until it is maximal there.
func (m *Manager) Climb(set Node, point []bool) {
	// Variables are raised from the top level down, so nothing that holds has read changes afterwards.
	known := map[Node]bool{False: false, True: true}
	var holds func(f Node) bool
	holds = func(f Node) bool {
		value, seen := known[f]
		if !seen {
			v, next, high := m.Branches(f)
			if point[v] {
				next = high
			}
			value = holds(next)
			known[f] = value
		}
		return value
	}
	for level, v := range m.order {
		m.tick()
		low, high := m.split(set, int32(level))
		set, point[v] = low, point[v] || low == high || holds(high)
		if point[v] {
			set = high
		}
	}
}

// Between returns a small up-closed set that contains least and is contained in most, both up-closed.
// It leaves out each variable that it can.
func (m *Manager) Between(least, most Node) Node {
	known := map[[2]Node]Node{}
	var between func(least, most Node) Node
	between = func(least, most Node) Node {
		switch {
		case least == False || least == most:
			return least
		case most == True:
			return most
		}
		f, seen := known[[2]Node{least, most}]
		if !seen {
			m.tick()
			level := min(m.level(least), m.level(most))
			least0, least1 := m.split(least, level)
			most0, most1 := m.split(most, level)
			if m.And(least1, most0.Not()) == False {
				f = between(least1, most0)
			} else {
				low := between(least0, most0)
				f = m.make(level, low, between(m.Or(least1, low), most1))
			}
			known[[2]Node{least, most}] = f
		}
		return f
	}
	return between(least, most)
}
