package induce

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/limits"
)

// beam is one search for clauses, level by level, on a sample whose positive examples come first.
type beam struct {
	*learner
	root  *node
	width int
	// guides is how many examples suggest literals. If it is 1, every clause covers the first example.
	guides int
	seen   map[uint64]bool
	// best is the highest value so far, and found has the good clauses, the best last.
	best  int
	found []*refinement
}

// mostShortened is how many of the clauses of one search are tried without each literal.
const mostShortened = 3

// search returns good clauses, the best first, as nodes without rows.
func (l *learner) search(sample []int, width, guides int) (good []*node) {
	b := &beam{learner: l, root: l.root(sample), width: width, guides: guides, seen: map[uint64]bool{}}
	l.thorough = width > narrowest
	if b.root.negatives == 0 && l.isComplete(nil) {
		return []*node{b.root}
	}
	for level := []*node{b.root}; len(level) > 0 && len(level[0].body) < l.MaxBody && l.meter.Err() == nil; {
		level = b.next(b.expand(level))
	}
	const mostKept = 12 // each is measured on all examples
	slices.SortStableFunc(b.found, func(x, y *refinement) int { return b.value(y) - b.value(x) })
	for _, r := range b.found[:min(len(b.found), mostKept)] {
		good = append(good, &node{body: r.body(), sorts: slices.Concat(r.parent.sorts, r.sorts)})
	}
	return good
}

// value is what a clause gains. Without noise one that covers a negative example gains nothing.
func (b *beam) value(r *refinement) int {
	switch {
	case b.Noisy:
		return r.positives - b.penalty*r.negatives - len(r.parent.body) - 2
	case r.negatives > 0:
		return 0
	}
	return r.positives
}

// expand counts the refinements of a level on all cores, unless Prolog is called, which numbers new terms as it goes.
func (b *beam) expand(level []*node) []*refinement {
	children := make([][]*refinement, len(level))
	var taken, spent atomic.Int64
	ctx := b.meter.Context()
	work := func() {
		for i := taken.Add(1) - 1; int(i) < len(level) && ctx.Err() == nil; i = taken.Add(1) - 1 {
			found, steps := b.refinements(level[i], b.guides)
			for j := 0; j < len(found) && ctx.Err() == nil; j++ {
				steps += b.count(found[j])
			}
			children[i] = found
			spent.Add(int64(steps))
		}
	}
	var workers sync.WaitGroup
	for w := 1; w < min(runtime.GOMAXPROCS(0), len(level)) && b.Caller == nil; w++ {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if !b.meter.Step(int(spent.Load())) || ctx.Err() != nil {
		b.meter.Stop(limits.Err(ctx))
		return nil
	}
	return slices.Concat(children...)
}

// next notes the good clauses, and returns the most promising others. A literal with a new variable seldom
// gains anything by itself, so those compete only with each other, for half of the beam.
func (b *beam) next(children []*refinement) (level []*node) {
	for _, r := range children {
		r.score = b.score(r)
		if value := b.value(r); value > 0 && 2*value >= b.best && b.isComplete(r.body()) {
			b.best, b.found = max(b.best, value), append(b.found, r)
		}
	}
	children = slices.DeleteFunc(children, func(r *refinement) bool {
		if b.Noisy {
			return r.positives-len(r.parent.body)-3 <= b.best
		}
		return r.positives <= b.best
	})
	slices.SortStableFunc(children, func(x, y *refinement) int { return cmp.Or(cmp.Compare(y.score, x.score), len(x.sorts)-len(y.sorts)) })
	var taken [2]int
	for _, r := range children {
		kind := min(len(r.sorts), 1)
		if len(r.parent.body)+1 == b.MaxBody || taken[kind] >= b.width/2 || b.meter.Err() != nil {
			continue
		}
		if n := b.child(r); n != nil && b.isNew(n) {
			level = append(level, n)
			taken[kind]++
		}
	}
	return level
}

// score says how promising a clause is. No one measure suits all concepts, so searches take turns with two.
func (b *beam) score(r *refinement) float64 {
	p, n := float64(r.positives), float64(r.negatives)
	prior := float64(b.root.positives) / float64(b.root.positives+b.root.negatives+1)
	if b.byPrecision {
		const m = 20 // examples at the prior rate, which keep a clause that covers few from looking perfect
		return (p + m*prior) / (p + n + m)
	}
	return p * math.Log2(p/(p+n+1)/prior) // FOIL's gain
}

func (b *beam) isNew(n *node) bool {
	signature := n.signature()
	for v := range b.headSorts {
		// A literal that changes nothing may be there to give the body a variable of the head.
		if b.Generative && slices.ContainsFunc(n.body, func(a flat.Atom) bool { return slices.Contains(a.Args, flat.Variable(v)) }) {
			signature += 1 << v
		}
	}
	known := b.seen[signature]
	b.seen[signature] = true
	return !known
}
