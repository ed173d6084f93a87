package bdd

import (
	"context"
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
	polishing := time.Duration(m.Len()*min(len(m.order), 200)) * 400 * time.Nanosecond // roughly
	if h := heights.round(min(time.Millisecond+polishing/8, 200*time.Millisecond)); h != nil {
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
		}
		m.poll()
		if h := p.collect(&heights, round >= 2); h != nil {
			return h.detached(m)
		}
	}
}

// PlainHeight is BestHeight for just the two directions, in the order that plain sifting gives.
func (m *Manager) PlainHeight(roots []Node) *Height {
	m.Sift(roots)
	m.Sift(roots)
	p := &portfolio{ctx: m.ctx, source: m, roots: roots}
	heights := team{attempts: p.bothWays(m.order), limit: m.limit, even: true}
	defer heights.dismiss()
	for round := 0; len(heights.attempts) > 0; round++ {
		if h := heights.round(turnLength(round)); h != nil {
			return h.detached(m)
		}
	}
	m.poll()
	panic(abort{ErrNodeLimit})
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
			if order, siftAt = m.order, 2*m.Len(); m.Len() > shareAt && len(p.trained) < cap(p.trained) {
				p.trained <- trainedOrder{order, dual}
				shareAt = 3 * m.Len()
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
