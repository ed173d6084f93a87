package substring

import "slices"

// Shortest returns the first member by length and then in dictionary order. The set may be infinite, but not empty.
func (a *Set) Shortest() []Letter {
	// Breadth first, with the edges in the order of their letters, each state is reached by its first string.
	type visit struct {
		state, from int32 // from is an index into the queue
		letter      Letter
	}
	queue, seen := []visit{{}}, make([]bool, len(a.states))
	seen[0] = true
	at := int32(0)
	for ; !a.accepts(queue[at].state); at++ {
		for _, e := range a.out(queue[at].state) {
			if !seen[e.to] {
				seen[e.to], queue = true, append(queue, visit{e.to, at, e.letter})
			}
		}
	}
	var word []Letter
	for ; at != 0; at = queue[at].from {
		word = append(word, queue[at].letter)
	}
	slices.Reverse(word)
	return word
}
