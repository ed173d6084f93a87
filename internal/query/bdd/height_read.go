package bdd

// Chain returns a longest alternating chain of a complete height: its number of solutions, and for
// each variable the index of the first pattern that has it.
//
// A maximal point among those of height t or more has height t, so it is admissible with the
// parity of t. The chain is such points for t = …, 3, 2, 1, each above the one before.
func (h *Height) Chain() (length int, flips []int32) {
	length = (h.Bottom() + 1) / 2
	patterns := int32(max(2*length-1, 0))
	flips = make([]int32, len(h.m.order))
	for v := range flips {
		flips[v] = patterns
	}
	// below remembers the value of a node at the current point. Levels are raised from the top
	// down, so nothing that it has read changes during one pattern.
	stamps, known := make([]int32, len(h.nodes)), make([]int32, len(h.nodes))
	var pattern int32
	var below func(node uint32) int32
	below = func(node uint32) int32 {
		if n := &h.nodes[node]; node != 0 && stamps[node] != pattern+1 {
			stamps[node] = pattern + 1
			if flips[h.m.order[n.level]] < patterns {
				known[node] = below(n.high)
			} else {
				known[node] = below(n.low) + n.label[gain]
			}
		}
		return known[node]
	}
	for ; pattern < patterns; pattern++ {
		at := h.root
		for level, v := range h.m.order {
			h.m.tick()
			low, high := h.split(at, int32(level))
			at = low
			if high.offset+below(high.node) >= patterns-pattern {
				at, flips[v] = high, min(flips[v], pattern)
			}
		}
	}
	if h.dual {
		for v := range flips {
			flips[v] = patterns - flips[v]
		}
	}
	return length, flips
}

// Diagram is a complete height as plain data.
type Diagram struct {
	Order []int
	Dual  bool
	// Nodes are numbered from 1, and the last is the root. Each is a level, a low child, a gain and a high child.
	Nodes [][4]int32
	// Top is the height of the most general point.
	Top int
}

// Diagram returns the nodes that the height consists of.
func (h *Height) Diagram() Diagram {
	d := Diagram{Order: h.m.order, Dual: h.dual, Top: int(h.root.offset)}
	numbers := make([]int32, len(h.nodes))
	var visit func(node uint32) int32
	visit = func(node uint32) int32 {
		if n := h.nodes[node]; node != 0 && numbers[node] == 0 {
			written := [4]int32{n.level, visit(n.low), n.label[gain], visit(n.high)}
			d.Nodes = append(d.Nodes, written)
			numbers[node] = int32(len(d.Nodes))
		}
		return numbers[node]
	}
	visit(h.root.node)
	return d
}
