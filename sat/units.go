package sat

import "github.com/thetakit/thetakit/prop"

// Forced returns the literals that unit propagation forces, or none if it finds a conflict.
func Forced(cnf *prop.CNF) []prop.Lit {
	_, units := propagateUnits(cnf)
	return units
}

// propagateUnits returns the literals that unit propagation forces, and the clauses that are left,
// without repeated literals or tautologies. A conflict leaves just the empty clause. Gophersat does
// the same, but in one pass over all clauses for each unit.
func propagateUnits(cnf *prop.CNF) (left [][]int, units []prop.Lit) {
	index := func(l prop.Lit) int { return cnf.Vars + int(l) }
	holds := make([]bool, 2*cnf.Vars+1)
	occurs := make([][]int32, 2*cnf.Vars+1)
	var clauses [][]prop.Lit
	var open []int // for each clause, its literals that are not yet known to be false
	conflict := false
	force := func(clause []prop.Lit) {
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
	for raw := range cnf.Clauses() {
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
			if open[c]--; open[c] <= 1 {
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
