package prop

import "slices"

// Copy builds formulas of the graph from in g, with substitute(v) in place of each variable v.
// It works depth first, operands in order, and asks for each variable once. The graphs may be the same.
func (g *Graph) Copy(from *Graph, substitute func(v int) Formula, roots ...Formula) []Formula {
	copies := images{sparse: map[int]Formula{0: False}, nodes: from.Len()}
	// A formula may be deeper than the call stack. Each entry of path is a node whose operands are
	// being copied; the images of those that are done are in results, from base on.
	type entry struct {
		f    Formula
		base int
	}
	var path []entry
	results := make([]Formula, 0, len(roots))
	visit := func(f Formula) {
		image, done := copies.get(f.Node())
		if done {
			results = append(results, image.NotIf(f.Negated()))
		} else {
			path = append(path, entry{f, len(results)})
		}
	}
	for _, root := range roots {
		for visit(root); len(path) > 0; {
			top := path[len(path)-1]
			f, operands, copied := top.f, from.Operands(top.f), results[top.base:]
			if len(copied) < len(operands) {
				visit(operands[len(copied)])
				continue
			}
			var image Formula
			switch from.Op(f) {
			case OpVar:
				image = substitute(from.Variable(f))
			case OpAnd:
				image = g.And(copied...)
			default:
				image = g.Xor(copied...)
			}
			copies.set(f.Node(), image)
			path, results = path[:len(path)-1], append(results[:top.base], image.NotIf(f.Negated()))
		}
	}
	return slices.Clone(results) // without the room that the widest node needed
}

// images maps nodes to formulas. It becomes a table once it has 1 in 128 of the nodes, when clearing a table
// costs no more than the map has cost already. So copying a small part stays cheap, and copying all is fast.
type images struct {
	sparse map[int]Formula
	dense  []Formula // each formula plus 1
	nodes  int
}

func (m *images) get(node int) (f Formula, known bool) {
	if m.dense != nil {
		return m.dense[node] - 1, m.dense[node] != 0
	}
	f, known = m.sparse[node]
	return f, known
}

func (m *images) set(node int, f Formula) {
	if m.dense != nil {
		m.dense[node] = f + 1
		return
	}
	m.sparse[node] = f
	if len(m.sparse) > m.nodes/128 {
		m.dense = make([]Formula, m.nodes)
		for node, f := range m.sparse {
			m.set(node, f)
		}
	}
}
