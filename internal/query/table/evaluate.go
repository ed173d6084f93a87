package table

import (
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

// columns holds the six variables that vary within a word.
var columns = [6]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// row is the value of a node on a block of words: the words, each with sign added. They are nil if it is constant.
// Most inputs are constant on a block, and so are many gates, which then cost nothing.
type row struct {
	words []uint64
	sign  uint64
}

// block is a circuit on some neighbouring words.
type block struct {
	*circuit.Circuit
	size   int
	rows   []row
	buffer []uint64
	// operations counts the passes over a row.
	operations int
}

func (b *block) of(f prop.Formula) row {
	r := b.rows[f.Node()]
	return row{r.words, r.sign ^ -uint64(f&1)}
}

// evaluate returns the admissible solutions, and the other admissible points. It skips a node whose inputs have not changed since the block before.
func evaluate(meter *work.Meter, c *circuit.Circuit) (sides [2][]uint64, err error) {
	size := min(words(c), 128) // enough to pay for the visit to a node, and few enough to stay in the cache
	sides = [2][]uint64{newTable(c), newTable(c)}
	b := &block{Circuit: c, size: size, rows: make([]row, c.Len()), buffer: make([]uint64, c.Len()*size)}
	support, roots := make([]int, c.Len()), append([]prop.Formula(nil), c.Roots...)
	for first := 0; first < words(c); first += size {
		changed := (first ^ (first - size)) << 6
		for i := 1; i < c.Len(); i++ {
			if first > 0 && support[i]&changed == 0 {
				continue
			}
			f, out := prop.NodeFormula(i), b.buffer[i*size:][:size]
			switch c.Op(f) {
			case prop.OpVar:
				support[i], b.rows[i] = 1<<c.Variable(f), input(out, c.Variable(f), first)
			case prop.OpXor:
				b.rows[i] = b.xor(out, b.of(c.Operands(f)[0]), b.of(c.Operands(f)[1]))
			default:
				b.rows[i] = b.and(out, c.Operands(f))
			}
			for j := 0; first == 0 && j < len(c.Operands(f)); j++ {
				support[i] |= support[c.Operands(f)[j].Node()]
			}
		}
		for side, table := range sides {
			roots[0] = c.Roots[0].NotIf(side == 1)
			store(table[first:][:size], b.and(b.buffer[:size], roots))
		}
		if !meter.Step(c.Len() + (b.operations+2)*size/wordsPerStep) {
			return sides, meter.Err()
		}
		b.operations = 0
	}
	return sides, nil
}

func input(out []uint64, v, first int) row {
	if v >= len(columns) && 1<<(v-len(columns)) >= len(out) {
		return row{sign: -uint64(first >> (v - len(columns)) & 1)}
	}
	for i := range out {
		if v < len(columns) {
			out[i] = columns[v]
		} else {
			out[i] = -uint64(i >> (v - len(columns)) & 1)
		}
	}
	return row{words: out}
}

func store(out []uint64, r row) {
	for i := range out {
		out[i] = r.sign
	}
	for i, word := range r.words {
		out[i] ^= word
	}
}

// and writes to out only if it must. It may return the words of an operand, whose support is part of the gate's, so they cannot change under it.
func (b *block) and(out []uint64, operands []prop.Formula) row {
	for _, operand := range operands {
		if r := b.of(operand); r.words == nil && r.sign == 0 {
			return row{}
		}
	}
	all := row{sign: ^uint64(0)}
	for _, operand := range operands {
		switch r := b.of(operand); {
		case r.words == nil:
		case all.words == nil:
			all = r
		default:
			for i := 0; i < len(out); i += 4 {
				o, x, y := (*[4]uint64)(out[i:]), (*[4]uint64)(all.words[i:]), (*[4]uint64)(r.words[i:])
				o[0], o[1] = (x[0]^all.sign)&(y[0]^r.sign), (x[1]^all.sign)&(y[1]^r.sign)
				o[2], o[3] = (x[2]^all.sign)&(y[2]^r.sign), (x[3]^all.sign)&(y[3]^r.sign)
			}
			all = row{words: out}
			b.operations++
		}
	}
	return all
}

func (b *block) xor(out []uint64, x, y row) row {
	switch {
	case x.words == nil:
		out = y.words
	case y.words == nil:
		out = x.words
	default:
		for i := 0; i < len(out); i += 4 {
			o, v, w := (*[4]uint64)(out[i:]), (*[4]uint64)(x.words[i:]), (*[4]uint64)(y.words[i:])
			o[0], o[1], o[2], o[3] = v[0]^w[0], v[1]^w[1], v[2]^w[2], v[3]^w[3]
		}
		b.operations++
	}
	return row{out, x.sign ^ y.sign}
}
