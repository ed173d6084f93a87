package match

import "math/bits"

// bitset is a view of a few words in a larger array.
type bitset []uint64

func wordsFor(n int) int { return max(1, (n+63)/64) }

func (b bitset) has(i int32) bool { return b[i>>6]&(1<<(i&63)) != 0 }
func (b bitset) add(i int32)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int32)   { b[i>>6] &^= 1 << (i & 63) }

func (b bitset) intersect(other bitset) {
	for i := range b {
		b[i] &= other[i]
	}
}

func (b bitset) count() int32 {
	n := 0
	for _, word := range b {
		n += bits.OnesCount64(word)
	}
	return int32(n)
}

// next returns the least member that is at least i, or -1.
func (b bitset) next(i int32) int32 {
	for w := int(i >> 6); w < len(b); w, i = w+1, 0 {
		if word := b[w] >> (i & 63) << (i & 63); word != 0 {
			return int32(w<<6 + bits.TrailingZeros64(word))
		}
	}
	return -1
}
