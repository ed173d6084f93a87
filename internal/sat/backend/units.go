package backend

import "iter"

// PropagateUnits returns the literals that unit propagation forces, and the clauses that are left,
// without repeated literals or tautologies. A conflict leaves just the empty clause. Gophersat does
// the same, but in one pass over all clauses for each unit.
func PropagateUnits[L Literal](vars int, all iter.Seq[[]L]) (left [][]int, units []L) {
	index := func(l L) int { return vars + int(l) }
	holds := make([]bool, 2*vars+1)
	occurs := make([][]int32, 2*vars+1)
	var clauses [][]L
	var open []int // for each clause, its literals that are not yet known to be false
	conflict := false
	force := func(clause []L) {
		for _, l := range clause {
			if !holds[index(-l)] {
				if !holds[index(l)] {
					holds[index(l)] = true
					units = append(units, l)
				}
				return
			}
		}
		conflict = true
	}
	for raw := range all {
		clause, tautology := normalize(nil, raw)
		if tautology {
			continue
		}
		for _, l := range clause {
			occurs[index(l)] = append(occurs[index(l)], int32(len(clauses)))
		}
		clauses, open = append(clauses, clause), append(open, len(clause))
		if len(clause) <= 1 {
			force(clause)
		}
	}
	for i := 0; i < len(units) && !conflict; i++ {
		for _, c := range occurs[index(-units[i])] {
			open[c]--
			if open[c] <= 1 {
				force(clauses[c])
			}
		}
	}
	if conflict {
		return [][]int{{}}, nil
	}
next:
	for c, clause := range clauses {
		rest := make([]int, 0, open[c])
		for _, l := range clause {
			if holds[index(l)] {
				continue next
			}
			if !holds[index(-l)] {
				rest = append(rest, int(l))
			}
		}
		left = append(left, rest)
	}
	return left, units
}
