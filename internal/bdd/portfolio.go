package bdd

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"time"
)

// BestHeight computes the height for a query and its admissible points, which are the two roots.
// It may collect garbage and change the order. The result does not depend on the manager.
//
// The cost of a height varies by orders of magnitude with the direction of the lattice and with the
// variable order, and the size of the query's own diagram says little about it. So several attempts
// take turns, and those that have come furthest get the longest. If that takes a while, a second
// goroutine computes the closures one by one. They can be sifted as they grow, which finds better
// orders for further attempts, and they may also finish first.
func (m *Manager) BestHeight(roots []Node) *Height {
	ctx, cancel := context.WithCancel(m.ctx)
	p := &portfolio{ctx: ctx, source: m, roots: roots, trained: make(chan trainedOrder, 64), closed: make(chan *Height, 1)}
	var trainer sync.WaitGroup
	defer trainer.Wait()
	defer cancel()
	heights := team{limit: m.limit * 2 / 3}
	defer heights.dismiss()

	// A first try as things stand is enough for most queries.
	m.Collect(roots)
	heights.join(p.bothWays(m.order)...)
	if h := heights.round(time.Millisecond + time.Duration(m.Len())*2*time.Microsecond); h != nil {
		return h.detached(m)
	}
	heights.dismiss()
	m.Polish(roots)
	reversed := slices.Clone(m.order)
	slices.Reverse(reversed)
	heights.join(slices.Concat(p.bothWays(m.order), p.bothWays(reversed))...)
	for round := 0; ; round++ {
		if h := heights.round(turnLength(round)); h != nil {
			return h.detached(m)
		}
		if round == 2 {
			trainer.Go(p.train)
			// The order in which the query was written follows its structure, which sifting may have torn apart.
			heights.join(p.bothWays(slices.Sorted(slices.Values(m.order)))...)
		}
		m.poll()
		if h := p.collect(&heights, round >= 2); h != nil {
			return h.detached(m)
		}
	}
}

func turnLength(round int) time.Duration { return 500 * time.Microsecond << min(round, 5) }

// detached makes a height answer to the context of m, since that of its attempt is about to end.
func (h *Height) detached(m *Manager) *Height {
	h.m.ctx, h.m.pause = m.ctx, nil
	return h
}

// portfolio holds what the attempts share. They only read the source manager.
type portfolio struct {
	ctx     context.Context
	source  *Manager
	roots   []Node
	trained chan trainedOrder
	// closed receives the trainer's height, or nil if it gives up.
	closed       chan *Height
	trainerEnded bool
}

type trainedOrder struct {
	order []int
	dual  bool
}

// collect takes in what the trainer has found. With no attempt left, it waits for that.
func (p *portfolio) collect(heights *team, started bool) *Height {
	for len(p.trained) > 0 || len(p.closed) > 0 || started && len(heights.attempts) == 0 {
		if p.trainerEnded && len(p.trained) == 0 {
			p.source.poll()
			panic(abort{ErrNodeLimit})
		}
		select {
		case t := <-p.trained:
			heights.join(p.direct(t.order, t.dual))
		case h := <-p.closed:
			if p.trainerEnded = true; h != nil {
				return h
			}
		}
	}
	return nil
}

func (p *portfolio) bothWays(order []int) []*attempt {
	return []*attempt{p.direct(order, false), p.direct(order, true)}
}

// direct is an attempt at the height in one pass.
func (p *portfolio) direct(order []int, dual bool) *attempt {
	return newAttempt(p.ctx, order, func(a *attempt) *Height {
		roots := a.m.Import(p.source, p.roots)
		for a.m.Collect(roots); a.m.Len() > p.source.Len()*5/4; {
			before := a.m.Len()
			if a.m.Sift(roots); a.m.Len() > before*7/8 {
				break
			}
		}
		a.height = a.m.newHeight(dual)
		return a.height.compute(roots[0], roots[1])
	})
}

func (p *portfolio) train() {
	closures := team{limit: p.source.limit / 3}
	defer closures.dismiss()
	closures.join(p.stepwise(false), p.stepwise(true))
	var h *Height
	for round := 2; h == nil && len(closures.attempts) > 0; round++ {
		h = closures.round(turnLength(round))
	}
	p.closed <- h
}

// stepwise is an attempt by way of the closures. It keeps only the last, so that sifting is cheap,
// and at the end computes them all again in the order that suited the largest.
func (p *portfolio) stepwise(dual bool) *attempt {
	return newAttempt(p.ctx, p.source.order, func(a *attempt) *Height {
		m, order := a.m, a.m.order
		next := func(m *Manager, roots []Node, last Node, step int) Node {
			side := m.And(last, m.And(roots[0].NotIf(step%2 == 1), roots[1]))
			if dual {
				return m.Up(side)
			}
			return m.Down(side)
		}
		roots := append(m.Import(p.source, p.roots), True)
		for siftAt, shareAt := 2*p.source.Len(), 4*p.source.Len()+polished; roots[2] != False; a.steps++ {
			roots[2] = next(m, roots, roots[2], a.steps)
			if m.Collect(roots); m.Len() < siftAt {
				continue
			}
			m.Polish(roots)
			if order, siftAt = m.order, m.Len()*3/2; m.Len() > shareAt && len(p.trained) < cap(p.trained) {
				p.trained <- trainedOrder{order, dual}
				shareAt = 4 * m.Len()
			}
		}
		m.Collect()
		m.setOrder(order)
		roots = m.Import(p.source, p.roots)
		sets := []Node{True}
		for step := 0; sets[step] != False; step++ {
			sets = append(sets, next(m, roots, sets[step], step))
			if m.Len() > m.limit/2 {
				m.Collect(roots, sets)
			}
		}
		return m.newHeight(dual).sum(sets[1:])
	})
}

// attempt is a computation on a manager of its own, as a coroutine that pauses when its turn is over.
type attempt struct {
	m      *Manager
	height *Height // while it is computed directly
	steps  int     // closures so far
	spent  time.Duration

	until  time.Time
	resume func() (struct{}, bool)
	stop   func()
	result *Height
}

func newAttempt(ctx context.Context, order []int, work func(*attempt) *Height) *attempt {
	a := &attempt{m: New(ctx, order, 0)}
	a.resume, a.stop = iter.Pull(func(yield func(struct{}) bool) {
		a.m.pause = func() bool { return time.Now().Before(a.until) || yield(struct{}{}) }
		// An attempt that is stopped, or that reaches its limit, just has no result.
		_ = a.m.Do(func() { a.result = work(a) })
	})
	return a
}

func (a *attempt) progress() int {
	if a.height != nil {
		return int(a.height.reached)
	}
	return a.steps
}

func (a *attempt) size() int {
	if a.height != nil {
		return a.m.Len() + a.height.size()
	}
	return a.m.Len()
}

// team is attempts that share a goroutine and a node limit. The most promising comes first.
type team struct {
	attempts []*attempt
	limit    int
}

// join puts new attempts first, so that they get one long turn to show their worth.
func (t *team) join(attempts ...*attempt) { t.attempts = append(attempts, t.attempts...) }

func (t *team) drop(i int) {
	t.attempts[i].stop()
	t.attempts = slices.Delete(t.attempts, i, i+1)
}

func (t *team) dismiss() {
	for len(t.attempts) > 0 {
		t.drop(0)
	}
}

// round gives each attempt a turn, and returns the first result.
func (t *team) round(length time.Duration) *Height {
	for i := 0; i < len(t.attempts); i++ {
		a, turn := t.attempts[i], length
		// Progress comes in bursts, so no attempt starves, and a young one is not judged yet.
		if a.spent > 16*length {
			turn = max(4*length>>i, length/2)
		}
		a.m.limit, a.until, a.spent = t.room(i), time.Now().Add(turn), a.spent+turn
		if _, paused := a.resume(); a.result != nil {
			return a.result
		} else if !paused {
			t.drop(i)
			i--
		}
	}
	slices.SortStableFunc(t.attempts, func(a, b *attempt) int { return cmp.Compare(b.progress(), a.progress()) })
	return nil
}

// room drops the last attempts until attempt i can grow by half, and returns its node limit.
func (t *team) room(i int) int {
	for {
		free := t.limit
		for _, a := range t.attempts {
			free -= a.size()
		}
		if size := t.attempts[i].size(); free > size/2 || i == len(t.attempts)-1 {
			return size + free
		}
		t.drop(len(t.attempts) - 1)
	}
}
