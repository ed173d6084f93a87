// Package table finds the dimension of a query with few predicates on truth tables.
// Point x of the lattice is bit x%64 of word x/64, so a downward closure is a few passes of shifts and ORs.
package table

import (
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
)

func words(c *circuit.Circuit) int { return max(1<<len(c.Inputs)/64, group) }

func newTable(c *circuit.Circuit) []uint64 { return work.Table[uint64](words(c), words(c)) }

// wordsPerStep is the number of operations on words that count as one step of a meter.
const wordsPerStep = 10

// blockWords is the size of the pieces in which a closure counts its steps. One fits the fastest cache.
const blockWords = 1 << 12

// stepsPerClosedWord is what a closure costs for each word, with all passes over it.
const stepsPerClosedWord = 1

// Cost estimates the steps and the bytes that Longest needs. The circuit must have fewer than 40 inputs.
func Cost(c *circuit.Circuit) (steps, bytes int64) {
	n := len(c.Inputs)
	const tables = 8 // the two sides, the closure, and five bits of the height
	return int64(words(c)) * int64(c.Size()/4+n*n/5) / wordsPerStep, int64(words(c)) * 8 * tables
}

// Longest returns a longest alternating chain: its number of solutions, and for each input the index
// of the first pattern that has it. The first root of the circuit is the query, and any others are rules.
func Longest(meter *work.Meter, c *circuit.Circuit) (length int, flips []int32, err error) {
	sides, err := evaluate(meter, c)
	if err != nil {
		return 0, nil, err
	}
	// The height of a point is the number of closures that hold it. It is kept in Gray code, one
	// table for each bit, so that a closure changes a single table.
	var gray [][]uint64
	closure, closures := newTable(c), 0
	store(closure, row{sign: ^uint64(0)})
	for down(meter, closure, sides[closures%2]) {
		closures++
		bit := bits.TrailingZeros(uint(closures))
		if bit == len(gray) {
			gray = append(gray, newTable(c))
		}
		toggle(gray[bit], closure)
	}
	height := func(point int) (h int) {
		for _, plane := range slices.Backward(gray) {
			h = h<<1 | (h^int(plane[point/64]>>(point%64)))&1
		}
		return h
	}
	// A maximal point among those of height t or more is admissible, with the parity of t.
	length = (closures + 1) / 2
	patterns, point := max(2*length-1, 0), 0
	flips = slices.Repeat([]int32{int32(patterns)}, len(c.Inputs))
	for pattern := range patterns {
		for v := range flips {
			if above := point | 1<<v; above != point && height(above) >= patterns-pattern {
				point, flips[v] = above, int32(pattern)
			}
		}
	}
	return length, flips, meter.Err()
}

// group is the number of words that a closure takes in one go. No table is shorter.
const group = 8

// down replaces a down-closed set by the downward closure of its meet with side, and reports whether that has any point.
// Only the band where the set ends takes work: a part is empty if its bottom is out, and stays full if its top stays in.
func down(meter *work.Meter, set, side []uint64) bool {
	switch last := len(set) - 1; {
	case set[0] == 0:
		return false
	case (set[last]&side[last])>>63 == 1:
		return true
	case len(set) == group:
		return downGroup((*[group]uint64)(set), (*[group]uint64)(side))
	case len(set) == blockWords && !meter.Step(blockWords*stepsPerClosedWord):
		return false
	}
	half := len(set) / 2
	low, high := set[:half], set[half:]
	anyLow := down(meter, low, side[:half])
	if !down(meter, high, side[half:]) {
		return anyLow
	}
	for first := 0; first < half; first += group {
		if l, h := (*[group]uint64)(low[first:]), (*[group]uint64)(high[first:]); h[0] != 0 {
			l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7] = l[0]|h[0], l[1]|h[1], l[2]|h[2], l[3]|h[3], l[4]|h[4], l[5]|h[5], l[6]|h[6], l[7]|h[7]
		}
	}
	return true
}

func downGroup(set, side *[group]uint64) bool {
	set[7] = downWord(set[7] & side[7])
	set[6] = downWord(set[6]&side[6]) | set[7]
	set[5] = downWord(set[5]&side[5]) | set[7]
	set[3] = downWord(set[3]&side[3]) | set[7]
	set[4] = downWord(set[4]&side[4]) | set[5] | set[6]
	set[2] = downWord(set[2]&side[2]) | set[3] | set[6]
	set[1] = downWord(set[1]&side[1]) | set[3] | set[5]
	set[0] = downWord(set[0]&side[0]) | set[1] | set[2] | set[4]
	return set[0] != 0
}

func downWord(w uint64) uint64 {
	w |= w & 0xaaaaaaaaaaaaaaaa >> 1
	w |= w & 0xcccccccccccccccc >> 2
	w |= w & 0xf0f0f0f0f0f0f0f0 >> 4
	w |= w & 0xff00ff00ff00ff00 >> 8
	w |= w & 0xffff0000ffff0000 >> 16
	return w | w>>32
}

// toggle adds a down-closed set to a plane, modulo 2.
func toggle(plane, set []uint64) {
	for first := 0; first < len(set); first += group {
		if p, s := (*[group]uint64)(plane[first:]), (*[group]uint64)(set[first:]); s[0] != 0 {
			p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7] = p[0]^s[0], p[1]^s[1], p[2]^s[2], p[3]^s[3], p[4]^s[4], p[5]^s[5], p[6]^s[6], p[7]^s[7]
		}
	}
}
