package substring

import (
	"cmp"
	"slices"
)

// threadMoves advances several states of a set by each of several letters. Trying each letter on each state is quadratic
// in a vocabulary, where most states have few edges. There it merges the states' edges once.
type threadMoves struct {
	space   *Space
	set     *Set
	threads []int32
	merged  bool
	edges   []edge // of all threads, in the order of their letters
}

// from sets the states, which are going to be asked about so many letters.
func (m *threadMoves) from(threads []int32, letters int) {
	const sortingCost = 8 // for an edge, in look-ups
	m.threads, m.merged = threads, false
	if letters <= sortingCost {
		return
	}
	edges := 0
	for _, t := range threads {
		edges += len(m.set.out(t))
	}
	m.merged = sortingCost*edges < len(threads)*letters
	if !m.merged {
		return
	}
	m.edges = m.edges[:0]
	for _, t := range threads {
		m.edges = append(m.edges, m.set.out(t)...)
	}
	slices.SortFunc(m.edges, func(a, b edge) int { return cmp.Compare(a.letter, b.letter) })
	m.space.Step(8 * (edges + letters))
}

// on appends the states that the threads reach by a letter. Letters must come in ascending order.
func (m *threadMoves) on(after []int32, letter Letter) []int32 {
	if !m.merged {
		for _, t := range m.threads {
			if next := follow(m.set.out(t), letter); next != dead {
				after = append(after, next)
			}
		}
		m.space.Step(8 * len(m.threads))
		return after
	}
	for ; len(m.edges) > 0 && m.edges[0].letter <= letter; m.edges = m.edges[1:] {
		if m.edges[0].letter == letter {
			after = append(after, m.edges[0].to)
		}
	}
	return after
}
