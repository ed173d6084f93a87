package search

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

// mostSplits is the most predicates that a query is split on. The cells are exponential in it.
const mostSplits = 14

// byCells splits a query without rules on predicates in which it is neither monotone nor anti-monotone,
// until what is left in each case, a cell, is a version space. It returns no components if that takes too many.
//
// The cases are then stacked into a height that never rises along the order and is odd exactly on the
// solutions, so the solutions of each height are a version space. The heights are the fewest if the cells
// are equal or independent, as in a multiplexer.
// Their diagram keeps the size of the query's, where the canonical components mix the cells.
func (c *closures) byCells(meter *work.Meter, into *prop.Query) Decomposition {
	order, written := bdd.Order(c.contest.circuit), c.contest.circuit.MixedInputs()
	if len(written) <= mostSplits {
		order = withFirst(order, written)
	} else if suitsEnumeration(c.contest.circuit) {
		return Decomposition{} // many constraints on many predicates, whose diagram is slow to build gate by gate
	}
	source, roots, err := buildDiagrams(meter, c.contest.circuit, order, nodeLimit(meter)/4)
	var mixed []int
	if err != nil || source.Do(func() { mixed = source.Mixed(roots[0]) }) != nil {
		return Decomposition{}
	}
	mixed = mixed[:min(len(mixed), mostSplits)]
	d := Decomposition{Kind: Disjoint, Order: withFirst(source.Order(), mixed)}
	m := bdd.New(meter, d.Order, nodeLimit(meter)/4)
	err = m.Do(func() {
		cells, splits := convexCells(m, m.Import(source, roots[:1])[0], mixed)
		heights := cellHeights(m, cells)
		for height := 1; len(cells) > 0 && height <= slices.Max(heights); height += 2 {
			members := joinCells(m, cells, splits, func(i int) bool { return heights[i] == height })
			if members != bdd.False {
				d.Components = append(d.Components, Component{
					Monotone: closureFormula(m, into, members, true), Antimonotone: closureFormula(m, into, members, false),
					G: c.border(m.Maximal(members, c.Borders)), S: c.border(m.Minimal(members, c.Borders)),
				})
			}
		}
	})
	if err != nil {
		return Decomposition{}
	}
	return d
}

// withFirst moves some variables to the top of an order.
func withFirst(order, first []int) []int {
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(order), func(v int) bool { return slices.Contains(first, v) }))
}

// convexCells splits a set on as few of the top variables as make each cell convex, or returns nil.
// The index of a cell has a bit for each split, the first one highest.
func convexCells(m *bdd.Manager, set bdd.Node, top []int) (cells []bdd.Node, splits []int) {
	cells = []bdd.Node{set}
	for slices.ContainsFunc(cells, func(cell bdd.Node) bool { return m.And(m.Up(cell), m.Down(cell)) != cell }) {
		if len(splits) == len(top) {
			return nil, nil
		}
		var halves []bdd.Node
		for _, cell := range cells {
			low, high := m.Cofactors(cell, top[len(splits)])
			halves = append(halves, low, high)
		}
		cells, splits = halves, top[:len(splits)+1]
	}
	return cells, splits
}

// cellHeights returns the height of the solutions in each case. The non-solutions below them are one
// higher, and the others one lower. A case lies wholly past each more general one, unless both have the same cell.
func cellHeights(m *bdd.Manager, cells []bdd.Node) []int {
	tops, heights, bottoms := make([]int, len(cells)), make([]int, len(cells)), make([]int, len(cells))
	for i, cell := range slices.Backward(cells) {
		for bit := 1; bit < len(cells); bit *= 2 {
			tops[i] = max(tops[i], tops[i|bit])
			if cells[i|bit] != cell {
				tops[i] = max(tops[i], bottoms[i|bit])
			}
		}
		below := m.Down(cell)
		if (tops[i]%2 == 1) != (below == bdd.True) {
			tops[i]++
		}
		heights[i] = tops[i]
		if cell != bdd.False {
			heights[i] |= 1
		}
		bottoms[i] = heights[i]
		if below != cell {
			bottoms[i]++
		}
	}
	return heights
}

// joinCells returns the union of the chosen cells, each within its case.
func joinCells(m *bdd.Manager, cells []bdd.Node, splits []int, chosen func(i int) bool) bdd.Node {
	row := make([]bdd.Node, len(cells))
	for i, cell := range cells {
		if chosen(i) {
			row[i] = cell
		}
	}
	for _, v := range slices.Backward(splits) {
		for i := range len(row) / 2 {
			row[i] = m.Branch(v, row[2*i], row[2*i+1])
		}
		row = row[:len(row)/2]
	}
	return row[0]
}
