package proofs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// edge is a binary decision diagram: twice the index of a node, plus 1 for its negation.
// Equal functions have equal edges.
type edge uint32

const (
	never, always edge = 0, 1
	bottomLevel        = math.MaxInt32
)

// decision never has a negated low edge.
type decision struct {
	level     int32
	low, high edge
}

// diagrams is the smallest BDD package that can build a circuit. Once its context has ended it returns
// nonsense quickly, so callers look at the context before they believe a result.
type diagrams struct {
	ctx        context.Context
	nodes      []decision
	unique     map[decision]edge
	ands, xors map[[2]edge]edge
}

func newDiagrams(ctx context.Context) *diagrams {
	return &diagrams{ctx, []decision{{level: bottomLevel}}, map[decision]edge{}, map[[2]edge]edge{}, map[[2]edge]edge{}}
}

func (b *diagrams) make(level int32, low, high edge) edge {
	if low == high {
		return low
	}
	n := decision{level, low &^ 1, high ^ low&1}
	if b.unique[n] == never {
		b.unique[n], b.nodes = edge(2*len(b.nodes)), append(b.nodes, n)
	}
	return b.unique[n] | low&1
}

func (b *diagrams) level(f edge) int32 { return b.nodes[f/2].level }

func (b *diagrams) split(f edge, level int32) (low, high edge) {
	if n := b.nodes[f/2]; n.level == level {
		return n.low ^ f&1, n.high ^ f&1
	}
	return f, f
}

// apply is Shannon's expansion of a commutative operation.
func (b *diagrams) apply(operation func(f, g edge) edge, memo map[[2]edge]edge, f, g edge) edge {
	key := [2]edge{min(f, g), max(f, g)}
	result, known := memo[key]
	if !known && b.ctx.Err() == nil {
		level := min(b.level(f), b.level(g))
		f0, f1 := b.split(f, level)
		g0, g1 := b.split(g, level)
		result = b.make(level, operation(f0, g0), operation(f1, g1))
		memo[key] = result
	}
	return result
}

func (b *diagrams) and(f, g edge) edge {
	switch {
	case f == never || g == never || f == g^1:
		return never
	case f == always || g == always || f == g:
		return max(f, g)
	}
	return b.apply(b.and, b.ands, f, g)
}

func (b *diagrams) xor(f, g edge) edge {
	if f <= always || g <= always || f/2 == g/2 {
		return f ^ g
	}
	return b.apply(b.xor, b.xors, f&^1, g&^1) ^ (f^g)&1
}

// all returns the conjunction of a row, which it reorders so that the work stays near the top.
func (b *diagrams) all(row []edge) edge {
	if slices.Contains(row, never) {
		return never
	}
	slices.SortStableFunc(row, func(f, g edge) int { return cmp.Compare(b.level(g), b.level(f)) })
	result := always
	for _, f := range row {
		result = b.and(result, f)
	}
	return result
}

// circuit returns the formula of a circuit and then its rules, given its inputs.
func (b *diagrams) circuit(c *circuit, inputs []edge) []edge {
	values := make([]edge, c.graph.Len())
	of := func(formulas []prop.Formula) []edge {
		row := make([]edge, len(formulas))
		for i, f := range formulas {
			row[i] = values[f.Node()]
			if f.Negated() {
				row[i] ^= 1
			}
		}
		return row
	}
	for i := range values {
		f := prop.NodeFormula(i)
		switch row := of(c.graph.Operands(f)); c.graph.Op(f) {
		case prop.OpVar:
			values[i] = inputs[c.graph.Variable(f)]
		case prop.OpAnd:
			values[i] = b.all(row)
		case prop.OpXor:
			values[i] = b.xor(row[0], row[1])
		}
	}
	return of(append([]prop.Formula{c.formula}, c.rules...))
}
