package induce

import (
	"slices"

	"github.com/thetakit/thetakit/internal/work"
)

const (
	// noisyGuides is the number of examples that suggest the literals of a beam.
	noisyGuides = 16
	// noisySample is the most examples in one search. With more, gains are plain on a sample too.
	noisySample = 5000
	// noisySteps is the budget after the first pass, for as many passes with wider beams as fit.
	noisySteps = 1500 * work.Millisecond
)

// learnNoisy builds a program several times, with ever wider beams. The clause that gains most by itself is usually too
// general to be in the best program. So each pass starts with a high price on false positives, and lowers it to 1.
func (l *learner) learnNoisy() (best []*candidate) {
	pass := func(width int) {
		var chosen []*candidate
		for _, l.penalty = range []int{6, 3, 2, 1} {
			l.byPrecision = l.penalty > 1
			chosen = l.extend(l.cheapest(chosen), width)
		}
		best = l.cheapest(best)
		if l.cost(chosen) < l.cost(best) {
			best = chosen
		}
		l.Progress(l.program(best))
	}
	pass(narrowest)
	l.meter.Within(noisySteps, func() {
		for width, stale := widening*narrowest, 0; width <= widest && stale < 2 && l.meter.Err() == nil; width *= 2 {
			before := l.cost(best)
			pass(width)
			stale++
			if l.cost(best) < before {
				stale = 0
			}
		}
	})
	return best
}

// extend searches for a clause on the examples that the program does not cover, for as long as that lowers the cost.
func (l *learner) extend(chosen []*candidate, width int) []*candidate {
	for before := l.cost(chosen) + 1; l.cost(chosen) < before && l.meter.Err() == nil; {
		before = l.cost(chosen)
		l.searchBeside(chosen, width)
		chosen = l.cheapest(chosen)
	}
	return chosen
}

func (l *learner) searchBeside(chosen []*candidate, width int) {
	positives, negatives := l.union(chosen)
	open := slices.DeleteFunc(numbers(0, len(l.heads)), func(e int) bool {
		return l.isPositive(e) && positives.has(e) || !l.isPositive(e) && negatives.has(e-len(l.Positives))
	})
	if len(open) == 0 || !l.isPositive(open[0]) {
		return
	}
	for i, found := range l.search(spread(open, noisySample), width, noisyGuides) {
		c, isNew := l.measure(found.body, found.sorts)
		if isNew {
			l.pool = append(l.pool, c)
		}
		if isNew && i < mostShortened {
			l.shorten(c)
		}
	}
}
