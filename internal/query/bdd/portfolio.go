package bdd

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// BestHeight computes the height for a query and its admissible points, which are the two roots.
// It may collect garbage and change the order. The result does not depend on the manager.
//
// The cost of a height varies by orders of magnitude with the direction of the lattice and with the
// variable order, and the size of the query's own diagram says little about it. So several attempts
// take turns, and those that have come furthest get the longest. If that takes a while, a job in
// parallel computes the closures one by one. They can be sifted as they grow, which finds better
// orders for further attempts, and they may also finish first.
func (m *Manager) BestHeight(roots []Node) *Height {
	m.Collect(roots)
	p := &portfolio{source: m, roots: roots, orders: make(chan foundOrder, mostWaitingOrders)}
	// Each try gets a part of the steps that the next, better order would cost.
	const stepsPerNodeAndLevel, mostLevels = 3, 200
	h := p.try(int64(m.Len()) * int64(min(len(m.order), mostLevels)) * stepsPerNodeAndLevel)
	if h == nil {
		before := m.meter.Spent()
		m.Sift(roots)
		h = p.try(2 * (m.meter.Spent() - before))
	}
	if h == nil {
		m.refineBlocks(roots)
		h = p.allAttempts()
	}
	return m.adopt(h)
}

// PlainHeight is BestHeight for just the two directions, in the order that plain sifting gives.
func (m *Manager) PlainHeight(roots []Node) *Height {
	m.Sift(roots)
	m.Sift(roots)
	p := &portfolio{source: m, roots: roots}
	heights := newTeam(m.meter, m.limit)
	heights.even = true
	heights.join(p.bothWays(m.order)...)
	return m.adopt(heights.finish(0))
}

// adopt moves a height to the meter of m, since that of its attempt has ended. Without a height it
// abandons the operation: either the meter has stopped, or all attempts ran out of nodes.
func (m *Manager) adopt(h *Height) *Height {
	if h == nil {
		panic(abort{cmp.Or(limits.Err(m.meter.Context()), m.meter.Err(), ErrNodeLimit)})
	}
	h.m.meter = m.meter
	return h
}

// portfolio holds what the attempts share. They only read the source manager.
type portfolio struct {
	source *Manager
	roots  []Node
	// orders has those that were found while sifting closures, and have no attempt yet.
	orders chan foundOrder
}

type foundOrder struct {
	order []int
	dual  bool
}

const (
	// mostWaitingOrders is never reached in practice, since the diagrams double from one order to the next.
	mostWaitingOrders = 64
	// firstSharedNodes is about the size from which closures say more about a good order than the query does.
	firstSharedNodes = 1000
	// closuresFromRound spares the many heights that take a few milliseconds a second goroutine.
	closuresFromRound = 2
	// reversedFromRound holds back the reversed order, which seldom wins.
	reversedFromRound = 5
)

// try gives both directions so many steps in the order as it stands, and returns nil if those are too few.
func (p *portfolio) try(steps int64) *Height {
	const shortest, longest = work.Millisecond / 4, 200 * work.Millisecond
	m := p.source
	heights := newTeam(m.meter, m.limit*2/3)
	defer heights.close()
	heights.join(p.bothWays(m.order)...)
	heights.round(min(shortest+steps, longest))
	return heights.result
}

// allAttempts returns the first height that any attempt finds, or nil. Attempts in one pass have two
// thirds of the nodes, and those by closures the rest.
func (p *portfolio) allAttempts() *Height {
	m := p.source
	reversed := slices.Clone(m.order)
	slices.Reverse(reversed)
	heights := newTeam(m.meter, m.limit*2/3)
	heights.join(p.bothWays(m.order)...)
	var fromClosures *Height
	for round := 0; heights.round(turnLength(round)); round++ {
		if round == closuresFromRound {
			heights.scheduler.AddParallel(func(meter *work.Meter) error {
				closures := newTeam(meter, m.limit/3)
				closures.join(p.byClosures(false), p.byClosures(true))
				fromClosures = closures.finish(closuresFromRound)
				if fromClosures != nil {
					heights.scheduler.Cancel()
				}
				return nil
			})
		}
		if round == reversedFromRound {
			heights.join(p.bothWays(reversed)...)
		}
		for len(p.orders) > 0 {
			found := <-p.orders
			heights.join(p.inOnePass(found.order, found.dual))
		}
		if round >= reversedFromRound && heights.scheduler.Len() == 0 {
			break
		}
	}
	heights.close()
	return cmp.Or(heights.result, fromClosures)
}

func (p *portfolio) bothWays(order []int) []*attempt {
	return []*attempt{p.inOnePass(order, false), p.inOnePass(order, true)}
}

// inOnePass is an attempt at the height in one pass.
func (p *portfolio) inOnePass(order []int, dual bool) *attempt {
	return newAttempt(order, func(a *attempt) *Height {
		roots := a.m.Import(p.source, p.roots)
		a.m.Collect(roots)
		// If this order suits the query clearly worse than the source's, it is sifted for as long as that pays.
		for a.m.Len() > p.source.Len()*5/4 {
			before := a.m.Len()
			a.m.Sift(roots)
			if a.m.Len() > before*7/8 {
				break
			}
		}
		a.height = a.m.newHeight(dual)
		return a.height.compute(roots[0], roots[1])
	})
}

// byClosures is an attempt by way of the closures. It keeps only the last, so that sifting is cheap,
// and at the end computes them all again in the order that suited the largest.
func (p *portfolio) byClosures(dual bool) *attempt {
	return newAttempt(p.source.order, func(a *attempt) *Height {
		m, order := a.m, a.m.order
		next := func(m *Manager, roots []Node, last Node, step int) Node {
			side := m.And(last, m.And(roots[0].NotIf(step%2 == 1), roots[1]))
			if dual {
				return m.Up(side)
			}
			return m.Down(side)
		}
		roots := append(m.Import(p.source, p.roots), True)
		for siftAt, shareAt := 2*p.source.Len(), 4*p.source.Len()+firstSharedNodes; roots[2] != False; a.closures++ {
			roots[2] = next(m, roots, roots[2], a.closures)
			m.Collect(roots)
			if m.Len() < siftAt {
				continue
			}
			m.SiftBlocks(roots)
			order, siftAt = m.order, 2*m.Len()
			if m.Len() > shareAt && len(p.orders) < cap(p.orders) {
				p.orders <- foundOrder{order, dual}
				shareAt = 2 * m.Len()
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
