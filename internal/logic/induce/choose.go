package induce

import (
	"math"
	"slices"
)

func size(chosen []*candidate) (total int) {
	for _, c := range chosen {
		total += c.size()
	}
	return total
}

func (l *learner) union(chosen []*candidate) (positives, negatives set) {
	positives, negatives = newSet(len(l.Positives)), newSet(len(l.Negatives))
	for _, c := range chosen {
		positives.addAll(c.positives)
		negatives.addAll(c.negatives)
	}
	return positives, negatives
}

// cost is the size of a program and its errors. Without noise, any error outweighs all sizes.
func (l *learner) cost(chosen []*candidate) int {
	positives, negatives := l.union(chosen)
	errors := len(l.Positives) - positives.count() + l.penalty*negatives.count()
	if errors > 0 && !l.Noisy {
		return math.MaxInt32
	}
	return size(chosen) + errors
}

// greedyCover covers all that the pool does, with the clause that gains most for its size first.
func (l *learner) greedyCover() (chosen []*candidate) {
	covered := newSet(len(l.Positives))
	for {
		var best *candidate
		bestGain := 0
		for _, c := range l.pool {
			if gain := c.positives.countWithout(covered); gain > 0 && (best == nil || gain*best.size() > bestGain*c.size()) {
				best, bestGain = c, gain
			}
		}
		if best == nil {
			break
		}
		chosen = append(chosen, best)
		covered.addAll(best.positives)
	}
	for i := len(chosen) - 1; i >= 0; i-- {
		rest := slices.Concat(chosen[:i], chosen[i+1:])
		if others, _ := l.union(rest); chosen[i].positives.countWithout(others) == 0 {
			chosen = rest
		}
	}
	return chosen
}

// smallestCover improves on the greedy cover by branch and bound, for a few milliseconds.
func (l *learner) smallestCover() []*candidate {
	best := l.greedyCover()
	all, _ := l.union(best)
	covering := make([][]*candidate, len(l.Positives))
	for _, c := range l.pool {
		for _, e := range c.positives.members() {
			covering[e] = append(covering[e], c)
		}
	}
	order, branches := all.members(), 20_000
	slices.SortStableFunc(order, func(a, b int) int { return len(covering[a]) - len(covering[b]) })
	var branch func(chosen []*candidate, covered set, rest []int)
	branch = func(chosen []*candidate, covered set, rest []int) {
		next := slices.IndexFunc(rest, func(e int) bool { return !covered.has(e) })
		if next < 0 {
			best = slices.Clone(chosen)
			return
		}
		for _, c := range covering[rest[next]] {
			if branches > 0 && size(chosen)+c.size() < size(best) {
				branches--
				more := slices.Clone(covered)
				more.addAll(c.positives)
				branch(append(chosen, c), more, rest[next+1:])
			}
		}
	}
	branch(nil, newSet(len(l.Positives)), order)
	return mostCoveringFirst(best)
}

func mostCoveringFirst(chosen []*candidate) []*candidate {
	slices.SortStableFunc(chosen, func(a, b *candidate) int { return b.positives.count() - a.positives.count() })
	return chosen
}

// cheapest adds, drops and replaces clauses for as long as that lowers the cost.
func (l *learner) cheapest(chosen []*candidate) []*candidate {
	for lowest, improved := l.cost(chosen), true; improved; {
		improved = false
		current := chosen
		for i := 0; i <= len(current); i++ {
			rest := slices.Concat(current[:i], current[min(i+1, len(current)):])
			positives, negatives := l.union(rest)
			base := l.cost(rest)
			if base < lowest {
				chosen, lowest, improved = rest, base, true
			}
			for _, c := range l.pool {
				if cost := base + c.size() - c.positives.countWithout(positives) + l.penalty*c.negatives.countWithout(negatives); cost < lowest {
					chosen, lowest, improved = append(slices.Clip(rest), c), cost, true
				}
			}
		}
	}
	return mostCoveringFirst(chosen)
}
