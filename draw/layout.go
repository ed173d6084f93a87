package draw

import (
	"cmp"
	"math/big"
	"slices"
)

type place struct{ x, y int }

// slot is the room in a row for a pattern, or for an edge that passes the row and must not go behind a box.
type slot struct {
	place         // of the middle of its top
	width, height int
	bits          *big.Int
	above, below  []*slot
}

// layOut returns the middle of the top of each pattern, and the corners of each edge.
func (p *Picture) layOut() (places []place, routes [][]place) {
	top := slices.MaxFunc(p.patterns, func(a, b node) int { return a.rank - b.rank }).rank
	rows, slots := make([][]*slot, top+1), make([]*slot, len(p.patterns))
	for i, n := range p.patterns {
		slots[i] = &slot{width: n.width(), height: n.height(), bits: n.bits}
		rows[top-n.rank] = append(rows[top-n.rank], slots[i])
	}
	paths := make([][]*slot, len(p.edges))
	for i, e := range p.edges {
		path := []*slot{slots[e.general]}
		for rank := p.patterns[e.general].rank - 1; rank > p.patterns[e.specific].rank; rank-- {
			passage := &slot{bits: slots[e.specific].bits}
			path, rows[top-rank] = append(path, passage), append(rows[top-rank], passage)
		}
		paths[i] = append(path, slots[e.specific])
		for j, lower := range paths[i][1:] {
			upper := paths[i][j]
			upper.below, lower.above = append(upper.below, lower), append(lower.above, upper)
		}
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b *slot) int { return dictionaryOrder(a.bits, b.bits) })
	}
	spread(rows)
	if p.leftOut {
		untangle(rows)
	}

	for _, s := range slots {
		places = append(places, s.place)
	}
	for i, path := range paths {
		var route []place
		for j, s := range path {
			// An edge leaves a box at the foot of its row, so that it clears any taller neighbour.
			foot := place{s.x, s.y + rowHeight(rows[top-p.patterns[p.edges[i].general].rank+j])}
			switch j {
			case 0:
				route = append(route, place{s.x, s.y + s.height}, foot)
			case len(path) - 1:
				route = append(route, s.place)
			default:
				route = append(route, s.place, foot)
			}
		}
		routes = append(routes, slices.Compact(route))
	}
	return places, routes
}

// dictionaryOrder puts first the set that has the first predicate in which two differ.
func dictionaryOrder(a, b *big.Int) int {
	first := int(new(big.Int).Xor(a, b).TrailingZeroBits())
	return cmp.Compare(b.Bit(first), a.Bit(first))
}

func rowHeight(row []*slot) int {
	return slices.MaxFunc(row, func(a, b *slot) int { return a.height - b.height }).height
}

// spread gives each row a share of the width that grows with the number of its slots, and spaces them evenly.
func spread(rows [][]*slot) {
	widths, longest := make([]int, len(rows)), 0
	for i, row := range rows {
		widths[i], longest = -nodeGap, max(longest, len(row))
		for _, s := range row {
			widths[i] += s.width + nodeGap
		}
	}
	widest, y := slices.Max(widths), 0
	for i, row := range rows {
		span := max(widths[i], widest*(len(row)+1)/(longest+1))
		gap := (span - widths[i]) / len(row)
		x := (widest - span + gap) / 2
		for _, s := range row {
			s.place = place{x + s.width/2, y}
			x += s.width + nodeGap + gap
		}
		y += rowHeight(row) + levelGap
	}
}

// untangle lessens the crossings of edges. It sweeps down and up, and sorts each row by the mean place of its neighbours.
func untangle(rows [][]*slot) {
	const sweeps = 4 // more rarely change the order
	sortRow := func(row []*slot, neighbours func(*slot) []*slot) {
		mean := func(s *slot) int {
			sum := 0
			for _, n := range neighbours(s) {
				sum += n.x
			}
			if len(neighbours(s)) == 0 {
				return s.x
			}
			return sum / len(neighbours(s))
		}
		slices.SortStableFunc(row, func(a, b *slot) int { return mean(a) - mean(b) })
		spread(rows)
	}
	for range sweeps {
		for _, row := range rows {
			sortRow(row, func(s *slot) []*slot { return s.above })
		}
		for _, row := range slices.Backward(rows) {
			sortRow(row, func(s *slot) []*slot { return s.below })
		}
	}
}
