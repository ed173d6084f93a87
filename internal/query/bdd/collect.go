package bdd

// Collect frees every node that the roots do not reach, and renumbers the roots in place.
// Any other Node of the manager is invalid afterwards.
func (m *Manager) Collect(roots ...[]Node) {
	// moved marks the live nodes first, and then holds their new places.
	moved := make([]Node, len(m.nodes))
	for _, list := range roots {
		for _, f := range list {
			moved[f>>1] = True
		}
	}
	for i := len(m.nodes) - 1; i > 0; i-- {
		if n := m.nodes[i]; moved[i] == True {
			moved[n.low>>1], moved[n.high>>1] = True, True
		}
	}
	moved[0] = False
	live := 1
	for i, n := range m.nodes {
		if moved[i] == True {
			m.nodes[live] = node{level: n.level, low: moved[n.low>>1], high: moved[n.high>>1] | n.high&1}
			moved[i] = Node(live << 1)
			live++
		}
	}
	for _, list := range roots {
		for i, f := range list {
			list[i] = moved[f>>1] | f&1
		}
	}
	m.nodes = m.nodes[:live]
	m.resize(len(m.buckets))
}

// Tidy is Collect, but only when enough garbage may have built up. When the live nodes have
// doubled, it also looks for a better variable order.
func (m *Manager) Tidy(roots ...[]Node) {
	if len(m.nodes) < m.collectAt {
		return
	}
	m.Collect(roots...)
	if len(m.nodes) >= m.siftAt {
		// Sifting is cut short at first, and done in full once the diagrams are large in spite of that.
		const large = 1 << 15
		if len(m.nodes) < large {
			m.sift(1, quickGrowthDivisor, roots)
		} else {
			m.Sift(roots...)
		}
		m.siftAt = max(m.siftAt, 2*len(m.nodes))
	}
	// A collection reads the tables and the roots, and at least as many new nodes must pay for that.
	spent := len(m.cache.entries) / 4
	for _, list := range roots {
		spent += len(list)
	}
	m.collectAt = len(m.nodes) + min(max(len(m.nodes), spent), (m.limit-len(m.nodes))/2)
}
