package itemset

import (
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// bitmap holds the rows that cover a prefix, as one bit vector for each
// extension. It suits dense data, where a word settles 64 rows at a time.
type bitmap struct {
	tail  []extension
	width int      // words in a vector
	words []uint64 // the vector of extension i is the i-th; undefined if that is perfect
	// The words of the vector being branched on that are not zero, and their places.
	mask   []uint64
	places []int32
}

const wordBytes = 8

func wordsFor(rows int) int { return (rows + 63) / 64 }

func (m *bitmap) vector(i int) []uint64 { return m.words[i*m.width:][:m.width] }

// level returns the bitmap of the given depth, with room for so many vectors.
func (s *search) level(depth, vectors, width int) *bitmap {
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(bitmap))
	}
	m := s.levels[depth]
	m.width = width
	if len(m.words) < vectors*width {
		m.words = make([]uint64, vectors*width)
	}
	if len(m.mask) < width {
		m.mask, m.places = make([]uint64, width), make([]int32, width)
	}
	return m
}

// fillBitmap turns s.collected and the common extensions, of so many rows, into the bitmap of depth 0.
func (s *search) fillBitmap(tail []extension, size int, common []column) *bitmap {
	width := wordsFor(size)
	m := s.level(0, len(tail), width)
	m.tail = tail
	words, places := m.words[:len(tail)*width], s.places
	clear(words)
	for _, c := range common {
		copy(m.vector(c.extension), c.vector)
	}
	// Whether a cell has a place cannot be predicted, so those that do are picked without a branch.
	const batch = 256
	var picked [batch]int
	stride := width * 64
	bit := -stride // of the current row, in the vector before the first
	for cells := range slices.Chunk(s.collected, batch) {
		n := uint(0)
		for _, cell := range cells {
			place := places[cell]
			picked[n%batch] = int(place)*stride + bit
			n += uint(uint32(-place) >> 31)  // 1 if it has a place
			bit += int(uint32(cell-1) >> 31) // 1 at the end of a row
		}
		for _, bit := range picked[:n] {
			words[uint(bit)/64] |= 1 << (uint(bit) % 64)
		}
	}
	return m
}

// bitmap returns what may follow the prefix of m.
//
// Two rules spare it most of the frequent sets. A perfect extension is free to
// be in or out. And where the last extensions are frequent all together, so is
// every subset of them (Bayardo's look-ahead).
func (s *search) bitmap(m *bitmap, depth int) zdd.Family {
	return s.join(s.found, m.tail, s.frequentSuffix(m), func(i int) zdd.Family {
		s.found.Step(len(m.tail) - i + m.width)
		return s.bitmap(s.branch(m, i, depth+1), depth+1)
	})
}

// frequentSuffix returns the least i such that m.tail[i:] is frequent as a whole.
func (s *search) frequentSuffix(m *bitmap) int {
	var common []uint64
	for i, e := range slices.Backward(m.tail) {
		switch {
		case e.perfect():
		case common == nil:
			common = m.vector(i)
		default:
			if intersect(m.mask, common, m.vector(i)) < s.threshold {
				return i + 1
			}
			common = m.mask[:m.width]
		}
	}
	return 0
}

// branch returns the bitmap of the prefix of m extended by extension i. Words in
// which no row has that extension are left out, so vectors shrink with depth.
func (s *search) branch(m *bitmap, i, depth int) *bitmap {
	width, mask, places := 0, m.mask, m.places
	for place, word := range m.vector(i) {
		mask[width], places[width] = word, int32(place)
		if word != 0 {
			width++
		}
	}
	child := s.level(depth, len(m.tail)-i-1, width)
	child.tail = child.tail[:0]
	rows, wanted := m.tail[i].support, m.tail[i].wanted
	for j := i + 1; j < len(m.tail); j++ {
		support := rows
		switch {
		case m.tail[j].perfect():
		case width == m.width:
			support = intersect(child.vector(len(child.tail)), m.mask[:width], m.vector(j))
		default:
			support = gather(child.vector(len(child.tail)), m.mask[:width], m.places, m.vector(j))
		}
		if e, ok := s.extension(m.tail[j].item, support, rows, &wanted); ok {
			if support == m.tail[j].support {
				e.following = m.tail[j].following // it has the same rows with or without extension i
			}
			child.tail = append(child.tail, e)
		}
	}
	return child
}

// intersect stores a and b's common bits in out, and returns their number. Inlined, its loop would run out of registers.
//
//go:noinline
func intersect(out, a, b []uint64) int32 {
	out, b = out[:len(a)], b[:len(a)]
	count := 0
	for k, word := range a {
		word &= b[k]
		out[k] = word
		count += bits.OnesCount64(word)
	}
	return int32(count)
}

// gather is intersect for a mask that has only the given words of the vector.
//
//go:noinline
func gather(out, mask []uint64, places []int32, vector []uint64) int32 {
	out, places = out[:len(mask)], places[:len(mask)]
	count := 0
	for k, word := range mask {
		word &= vector[places[k]]
		out[k] = word
		count += bits.OnesCount64(word)
	}
	return int32(count)
}
