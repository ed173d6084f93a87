// Package table finds the dimension of a query with few predicates on truth tables.
// Point x of the lattice is bit x%64 of word x/64, so a downward closure is a few passes of shifts and ORs.
package table

import (
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

// columns holds the six variables that vary within a word.
var columns = [6]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

func words(c *circuit.Circuit) int { return 1 << max(len(c.Inputs)-6, 0) }

// wordsPerStep is the number of operations on words that count as one step of a meter.
const wordsPerStep = 10

// blockWords is the size of the pieces in which a closure counts its steps. One fits the fastest cache.
const blockWords = 1 << 12

// stepsPerClosedWord is what a closure costs for each word, which it passes over about ten times.
const stepsPerClosedWord = 10 / wordsPerStep

// Cost estimates the steps and the bytes that Longest needs. The circuit must have fewer than 40 inputs.
func Cost(c *circuit.Circuit) (steps, bytes int64) {
	n := len(c.Inputs)
	const tables = 8 // the two sides, the closure, and five bits of the height
	return int64(words(c)) * int64(c.Size()/2+n*n/2) / wordsPerStep, int64(words(c)) * 8 * tables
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
	closure, closures := slices.Repeat([]uint64{^uint64(0)}, words(c)), 0
	for down(meter, closure, sides[closures%2]) {
		closures++
		if bit := bits.TrailingZeros(uint(closures)); bit == len(gray) {
			gray = append(gray, slices.Clone(closure))
		} else {
			for i, word := range closure {
				gray[bit][i] ^= word
			}
		}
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

// down replaces set by the downward closure of its meet with side, and reports whether that has any point.
func down(meter *work.Meter, set, side []uint64) bool {
	if len(set) == 1 {
		w := set[0] & side[0]
		w |= w & columns[0] >> 1
		w |= w & columns[1] >> 2
		w |= w & columns[2] >> 4
		w |= w & columns[3] >> 8
		w |= w & columns[4] >> 16
		set[0] = w | w>>32
		return w != 0
	}
	// The set is down-closed already, so it is empty if its first word is.
	if set[0] == 0 || len(set) == blockWords && !meter.Step(blockWords*stepsPerClosedWord) {
		return false
	}
	half := len(set) / 2
	low, high := set[:half], set[half:][:half]
	anyLow := down(meter, low, side[:half])
	if !down(meter, high, side[half:]) {
		return anyLow
	}
	for i := range low {
		low[i] |= high[i]
	}
	return true
}

// evaluate returns the admissible solutions, and the other admissible points. It works on blocks of
// words, and skips a node whose inputs have not changed since the block before.
func evaluate(meter *work.Meter, c *circuit.Circuit) (sides [2][]uint64, err error) {
	size := min(words(c), 64) // enough to pay for the visit to a node, and few enough to stay in the cache
	sides = [2][]uint64{make([]uint64, words(c)), make([]uint64, words(c))}
	values, support := make([]uint64, c.Len()*size), make([]int, c.Len())
	of := func(f prop.Formula) (row []uint64, sign uint64) { return values[f.Node()*size:][:size], -uint64(f & 1) }
	for first := 0; first < words(c); first += size {
		if !meter.Step(size * c.Size() / 2 / wordsPerStep) {
			return sides, meter.Err()
		}
		changed := (first ^ (first - size)) << 6
		for i := 1; i < c.Len(); i++ {
			if first > 0 && support[i]&changed == 0 {
				continue
			}
			f := prop.NodeFormula(i)
			out, _ := of(f)
			operands := c.Operands(f)
			if c.Op(f) == prop.OpVar {
				support[i] = 1 << c.Variable(f)
				fill(out, c.Variable(f), first)
				continue
			}
			a, signA := of(operands[0])
			for _, operand := range operands[1:] {
				b, signB := of(operand)
				combine(out, a, b, signA, signB, c.Op(f) == prop.OpXor)
				a, signA = out, 0
				support[i] |= support[operands[0].Node()] | support[operand.Node()]
			}
		}
		query, sign := of(c.Roots[0])
		for side, table := range sides {
			out := table[first:][:size]
			combine(out, query, query, sign^-uint64(side), sign^-uint64(side), false)
			for _, root := range c.Roots[1:] {
				rule, signRule := of(root)
				combine(out, out, rule, 0, signRule, false)
			}
		}
	}
	return sides, nil
}

func fill(out []uint64, v, first int) {
	for i := range out {
		if v < len(columns) {
			out[i] = columns[v]
		} else {
			out[i] = -uint64((first + i) >> (v - len(columns)) & 1)
		}
	}
}

func combine(out, a, b []uint64, signA, signB uint64, xor bool) {
	a, b = a[:len(out)], b[:len(out)]
	if xor {
		for i := range out {
			out[i] = a[i] ^ b[i]
		}
		return
	}
	for i := range out {
		out[i] = (a[i] ^ signA) & (b[i] ^ signB)
	}
}
