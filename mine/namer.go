package mine

import (
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// pattern returns the pattern that a set of ranks stands for. It shares no memory with another.
func (s *itemsetSpace) pattern(set []int32) prop.Pattern { return (&namer{space: s}).pattern(set) }

// namer turns sets of ranks into patterns, each of which overwrites the one before.
type namer struct {
	space          *itemsetSpace
	keys           []int32
	marks          [4]uint64 // all zero between calls
	items, negated []string
}

func (n *namer) pattern(set []int32) prop.Pattern {
	s := n.space
	concept := s.literals != nil
	if concept && len(set) > 0 && set[0] == contradiction {
		return prop.Pattern{Nothing: true}
	}
	n.keys, n.items, n.negated = n.keys[:0], n.items[:0], n.negated[:0]
	if n.items == nil {
		n.items = make([]string, 0, len(set))
	}
	// A key is the index of an item, or for a negation that plus the number of items.
	negation := int32(len(s.names))
	for _, rank := range set {
		key := s.indexes[rank]
		if concept && isNegation(rank) {
			key += negation
		}
		n.keys = append(n.keys, key)
	}
	n.sortKeys()
	for _, key := range n.keys {
		if key < negation {
			n.items = append(n.items, s.names[key])
		} else {
			n.negated = append(n.negated, s.names[key-negation])
		}
	}
	return prop.Pattern{Items: n.items, Negated: n.negated}
}

// sortKeys sorts by marking bits if there are few keys to choose from, as in dense data, whose sets are long.
func (n *namer) sortKeys() {
	if len(n.space.indexes) > 64*len(n.marks) {
		slices.Sort(n.keys)
		return
	}
	for _, key := range n.keys {
		n.marks[key/64] |= 1 << (uint32(key) % 64)
	}
	keys := n.keys[:0]
	for i, word := range n.marks {
		for ; word != 0; word &= word - 1 {
			keys = append(keys, int32(i*64+bits.TrailingZeros64(word)))
		}
	}
	clear(n.marks[:])
}
