package induce

import (
	"slices"

	"github.com/thetakit/thetakit/internal/work"
)

const (
	// A search is on a sample of the examples. The negative ones that a clause gets wrong are added to it.
	sampledPositives, sampledNegatives, addedNegatives = 120, 120, 24
	// A beam that finds no clause is made wider, by the factor widening.
	narrowest, widening, widest = 16, 4, 4096
	// wideningSteps is what all wider beams together may take: some seconds, after which a narrow one has to do.
	wideningSteps = 12_000 * work.Millisecond
	// hopelessSteps replaces it if recursion is allowed, since a recursive concept has no exact program without.
	hopelessSteps = 60 * work.Millisecond
	// polishingSteps is the least that the search for a smaller program may take, after one fits.
	polishingSteps = 80 * work.Millisecond
	// mostFailures in a row end the search.
	mostFailures = 20
)

// exactSearch looks for clauses that cover no negative example.
type exactSearch struct {
	*learner
	negatives []int
}

// learnExact covers the positive examples one seed after another, and then tries wider beams for a smaller program.
func (l *learner) learnExact() []*candidate {
	s := &exactSearch{learner: l, negatives: spread(numbers(len(l.Positives), len(l.heads)), sampledNegatives)}
	start, allowance := l.meter.Spent(), int64(wideningSteps)
	if l.Recursive {
		allowance = hopelessSteps
	}
	done, failures := s.contradicted(), 0
	for seed := 0; seed < len(l.Positives) && l.meter.Err() == nil && failures < mostFailures; seed++ {
		if done.has(seed) {
			continue
		}
		l.byPrecision = false
		best := s.find(seed, done, narrowest)
		for width := widening * narrowest; best == nil && width <= widest && l.meter.Spent() < start+allowance; width *= widening {
			l.byPrecision = !l.byPrecision
			l.meter.Within(start+allowance-l.meter.Spent(), func() { best = s.find(seed, done, width) })
		}
		done.add(seed)
		failures++
		if best != nil {
			done.addAll(best.positives)
			failures = 0
			l.Progress(l.program(l.greedyCover()))
		}
	}
	chosen := l.smallestCover()
	l.meter.Within(max(polishingSteps, (l.meter.Spent()-start)/2), func() {
		for width, stale := 2*narrowest, 0; width <= widest && stale < 2 && len(chosen) > 0 && l.meter.Err() == nil; width *= 2 {
			before := size(chosen)
			l.byPrecision = !l.byPrecision
			chosen = s.polish(chosen, width)
			stale++
			if size(chosen) < before {
				stale = 0
			}
		}
	})
	return chosen
}

// contradicted returns the positive examples that are negative ones too.
func (s *exactSearch) contradicted() set {
	numbers, found := map[string][]int{}, newSet(len(s.Positives))
	for e, a := range s.Positives {
		numbers[a.Key()] = append(numbers[a.Key()], e)
	}
	for _, a := range s.Negatives {
		for _, e := range numbers[a.Key()] {
			found.add(e)
		}
	}
	return found
}

// polish searches again from an example that only one clause covers, for each clause: once
// for a clause that covers the most, and once for a short one that covers what the others do not.
func (s *exactSearch) polish(chosen []*candidate, width int) []*candidate {
	for i, c := range chosen {
		others, _ := s.union(slices.Concat(chosen[:i], chosen[i+1:]))
		own := slices.DeleteFunc(c.positives.members(), others.has)
		if len(own) > 0 && s.meter.Err() == nil {
			s.find(own[len(own)/2], newSet(len(s.Positives)), width)
		}
		if len(own) > 0 && len(chosen) > 1 && s.meter.Err() == nil {
			s.find(own[len(own)-1], others, width)
		}
	}
	return s.smallestCover()
}

// find adds clauses that cover the seed to the pool, and returns the one that covers most of what is not done, or nil.
func (s *exactSearch) find(seed int, done set, width int) (best *candidate) {
	open := slices.DeleteFunc(numbers(0, len(s.Positives)), func(e int) bool { return e == seed || done.has(e) })
	for s.meter.Err() == nil {
		var wrong []int
		for i, found := range s.search(slices.Concat([]int{seed}, spread(open, sampledPositives), s.negatives), width, 1) {
			c, isNew := s.measure(found.body, found.sorts)
			switch {
			case s.meter.Err() != nil:
			case c.negatives.count() > 0:
				wrong = append(wrong, spread(c.negatives.members(), addedNegatives/(1+len(wrong))+1)...)
			default:
				if isNew {
					s.pool = append(s.pool, c)
				}
				if isNew && i < mostShortened {
					c = s.shorten(c)
				}
				if best == nil && wrong == nil && c.positives.has(seed) {
					best = c
				}
			}
		}
		if best != nil || wrong == nil {
			break
		}
		slices.Sort(wrong)
		for _, e := range slices.Compact(wrong) {
			s.negatives = append(s.negatives, len(s.Positives)+e)
		}
	}
	return best
}

func numbers(from, to int) []int {
	list := make([]int, to-from)
	for i := range list {
		list[i] = from + i
	}
	return list
}
