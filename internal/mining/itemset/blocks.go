package itemset

import (
	"math/bits"
	"slices"
)

// block holds up to 64 common extensions of a table, as a word for each row. Transposing the words
// of any 64 rows gives a word of the bit vector of each extension, at a few cycles a row.
type block struct {
	first, end int // in the tail
	rows       []uint64
}

func newBlock(t *rowTable, first, end, size int) block {
	b := block{first, end, make([]uint64, size)}
	for i := first; i < end; i++ {
		if t.tail[i].perfect() {
			continue
		}
		bit := uint64(1) << (i - first)
		for _, row := range t.rows(i) {
			b.rows[row] |= bit
		}
	}
	return b
}

// column is the bit vector of an extension.
type column struct {
	extension int
	vector    []uint64
}

func (c column) appendRows(rows []int32) []int32 {
	for place, word := range c.vector {
		for ; word != 0; word &= word - 1 {
			rows = append(rows, int32(place*64+bits.TrailingZeros64(word)))
		}
	}
	return rows
}

// transposed returns the vector that transpose has made for extension j, over so many rows.
func (s *search) transposed(t *rowTable, j, size int) []uint64 {
	width := wordsFor(size)
	return s.vectors[(len(t.tail)-1-j)*width:][:width]
}

// transpose makes the vector of each common extension after i, over the rows of i.
// It appends the frequent ones as cells, and leaves in s.counts how many rows have them.
func (s *search) transpose(t *rowTable, i int, frequent []int32) []int32 {
	rows := t.rows(i)
	width, last := wordsFor(len(rows)), len(t.tail)-1
	words := (len(t.tail) - len(t.after)) * width
	s.vectors = slices.Grow(s.vectors[:0], words)[:words]
	vectors := s.vectors
	for _, b := range t.blocks {
		first := max(b.first, i+1)
		if first >= b.end || !s.found.Step(len(rows)) {
			break
		}
		var counts [64]int32
		for place := range width {
			var square [64]uint64
			for k, row := range rows[place*64 : min(place*64+64, len(rows))] {
				square[k%64] = b.rows[row]
			}
			transposeSquare(&square)
			for j := first; j < b.end; j++ {
				bit := uint(j-b.first) % 64
				vectors[(last-j)*width+place] = square[bit]
				counts[bit] += int32(bits.OnesCount64(square[bit]))
			}
		}
		for j := first; j < b.end; j++ {
			if count := counts[j-b.first]; count >= s.threshold {
				frequent, s.counts[j+1] = append(frequent, int32(j+1)), count
			}
		}
	}
	return frequent
}

// transposeSquare moves bit j of word k to bit k of word j. It exchanges the two off-diagonal quarters
// of the square, then those of each quarter, and so on. Two such rounds involve four words,
// which stay in registers.
func transposeSquare(w *[64]uint64) {
	for k := range 16 {
		a, c := exchange(w[k], w[k+32], 32, 0x00000000ffffffff)
		b, d := exchange(w[k+16], w[k+48], 32, 0x00000000ffffffff)
		w[k], w[k+16] = exchange(a, b, 16, 0x0000ffff0000ffff)
		w[k+32], w[k+48] = exchange(c, d, 16, 0x0000ffff0000ffff)
	}
	for quarter := range 4 {
		w := (*[16]uint64)(w[quarter*16:])
		for k := range 4 {
			a, c := exchange(w[k], w[k+8], 8, 0x00ff00ff00ff00ff)
			b, d := exchange(w[k+4], w[k+12], 8, 0x00ff00ff00ff00ff)
			w[k], w[k+4] = exchange(a, b, 4, 0x0f0f0f0f0f0f0f0f)
			w[k+8], w[k+12] = exchange(c, d, 4, 0x0f0f0f0f0f0f0f0f)
		}
		for k := 0; k <= 12; k += 4 {
			a, c := exchange(w[k], w[k+2], 2, 0x3333333333333333)
			b, d := exchange(w[k+1], w[k+3], 2, 0x3333333333333333)
			w[k], w[k+1] = exchange(a, b, 1, 0x5555555555555555)
			w[k+2], w[k+3] = exchange(c, d, 1, 0x5555555555555555)
		}
	}
}

// exchange swaps the bits of b under the mask with those of a that are so many places higher.
func exchange(a, b uint64, places uint, mask uint64) (uint64, uint64) {
	differing := (a>>places ^ b) & mask
	return a ^ differing<<places, b ^ differing
}
