package bdd

import (
	"cmp"
	"errors"
	"slices"
)

// BestHeight computes the height for a query and its admissible points, which are the two roots,
// with at most so many nodes in all. It may collect garbage and change the order.
//
// The cost of a height varies by orders of magnitude with the direction of the lattice and with the
// variable order, and the size of the query's own diagram says little about it. So several
// attempts take turns, and the one that has come furthest gets the longest.
func (m *Manager) BestHeight(roots []Node, nodeLimit int) *Height {
	p := portfolio{nodeLimit: nodeLimit}
	defer p.dropAll()
	p.add(m, roots)
	if h := p.round(max(1<<10, min(m.Len(), 1<<14))); h != nil {
		return h
	}
	p.dropAll()
	m.Sift(roots)
	p.add(m, roots)
	for round := 0; len(p.attempts) > 0; round++ {
		work := max(1<<11, m.Len()) << min(round, 10)
		if h := p.round(work); h != nil {
			return h
		}
		switch round {
		case 1:
			reversed := slices.Clone(m.order)
			slices.Reverse(reversed)
			p.tryOrder(m, roots, reversed, 0)
		case 4, 7:
			if len(p.attempts) > 0 {
				p.tryOrder(m, roots, p.attempts[0].m.order, work/8)
			}
		}
	}
	panic(abort{ErrNodeLimit})
}

type portfolio struct {
	// attempts has the most promising first.
	attempts  []*Height
	nodeLimit int
}

func (p *portfolio) add(m *Manager, roots []Node) {
	odd, even := m.And(roots[0], roots[1]), m.And(roots[0].Not(), roots[1])
	p.attempts = append(p.attempts, m.NewHeight(odd, even, false), m.NewHeight(odd, even, true))
}

func (p *portfolio) drop(h *Height) {
	h.Close()
	p.attempts = slices.DeleteFunc(p.attempts, func(other *Height) bool { return other == h })
}

func (p *portfolio) dropAll() {
	for len(p.attempts) > 0 {
		p.drop(p.attempts[0])
	}
}

// round gives each attempt a turn, and returns the first that is complete.
func (p *portfolio) round(work int) *Height {
	for rank, h := range slices.Clone(p.attempts) {
		if !slices.Contains(p.attempts, h) {
			continue
		}
		share := work
		if len(p.attempts) > 2 {
			share = max(2*work>>rank, work/4)
		}
		complete, err := h.Advance(share, p.makeRoom(h, share))
		switch {
		case complete:
			return h
		case errors.Is(err, ErrNodeLimit):
			p.drop(h)
		case err != nil:
			panic(abort{err})
		}
	}
	slices.SortStableFunc(p.attempts, func(a, b *Height) int {
		return cmp.Or(cmp.Compare(b.Reached(), a.Reached()), cmp.Compare(a.Len(), b.Len()))
	})
	return nil
}

// makeRoom drops the attempts behind h until it can grow by so many nodes, and returns its limit.
func (p *portfolio) makeRoom(h *Height, growth int) int {
	for {
		free := p.nodeLimit
		for _, other := range p.attempts {
			free -= other.Len()
		}
		last := p.attempts[len(p.attempts)-1]
		if free >= growth || last == h {
			return h.Len() + free
		}
		p.drop(last)
	}
}

// tryOrder adds attempts on a copy of the diagrams in another order, unless that copy is much larger.
// The order is first sifted for the closures of the leading attempt, until they have so many nodes.
func (p *portfolio) tryOrder(m *Manager, roots []Node, order []int, closureNodes int) {
	other := New(m.ctx, order, min(1<<17+32*(m.Len()+closureNodes), p.nodeLimit/4))
	err := other.Do(func() {
		copies := append(other.Import(m, roots), True)
		other.Sift(copies)
		for step, siftAt := 0, 0; other.Len() < closureNodes && copies[2] != False; step++ {
			side := other.And(copies[2], other.And(copies[0].NotIf(step%2 == 1), copies[1]))
			if p.attempts[0].dual {
				copies[2] = other.Up(side)
			} else {
				copies[2] = other.Down(side)
			}
			if other.Collect(copies); other.Len() > siftAt {
				other.Sift(copies)
				siftAt = 2 * other.Len()
			}
		}
		p.add(other, copies)
	})
	if err != nil && !errors.Is(err, ErrNodeLimit) {
		panic(abort{err})
	}
}
