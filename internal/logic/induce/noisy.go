package induce

import "slices"

const (
	// noisyWidth is the width of a beam, and noisyGuides the number of examples that suggest its literals.
	noisyWidth, noisyGuides = 32, 16
	// noisySample is the most examples in one search. With more, gains are plain on a sample too.
	noisySample = 5000
)

// learnNoisy searches for a clause on the examples that the program does not cover, for as long as that lowers the cost.
// It then searches for a replacement of each clause.
func (l *learner) learnNoisy() (chosen []*candidate) {
	improve := func(rest []*candidate) bool {
		before := l.cost(chosen)
		l.searchBeside(rest)
		chosen = l.cheapest(chosen)
		l.Progress(l.program(chosen))
		return l.cost(chosen) < before
	}
	for improved := true; improved && l.meter.Err() == nil; {
		improved = improve(chosen)
	}
	for i := 1; i < len(chosen) && l.meter.Err() == nil; i++ {
		improve(slices.Concat(chosen[:i-1], chosen[i:]))
	}
	return chosen
}

func (l *learner) searchBeside(chosen []*candidate) {
	positives, negatives := l.union(chosen)
	open := slices.DeleteFunc(numbers(0, len(l.heads)), func(e int) bool {
		return l.isPositive(e) && positives.has(e) || !l.isPositive(e) && negatives.has(e-len(l.Positives))
	})
	if len(open) == 0 || !l.isPositive(open[0]) {
		return
	}
	for _, body := range l.search(spread(open, noisySample), noisyWidth, noisyGuides) {
		if c, isNew := l.measure(body); isNew {
			l.pool = append(l.pool, c)
		}
	}
}
