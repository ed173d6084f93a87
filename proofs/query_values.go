package proofs

import (
	"bytes"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// pointsPerWord is how many points are evaluated at once, one to each bit of a word.
const pointsPerWord = 64

// nodeValues has a word of values for each node of a circuit.
type nodeValues []uint64

func (v nodeValues) of(f prop.Formula) uint64 {
	if f.Negated() {
		return ^v[f.Node()]
	}
	return v[f.Node()]
}

func (v nodeValues) ofAll(formulas []prop.Formula) uint64 {
	all := ^uint64(0)
	for _, f := range formulas {
		all &= v.of(f)
	}
	return all
}

// evaluate computes the nodes from first up to end, given the inputs and the nodes before them.
func (c *circuit) evaluate(first, end int, inputs []uint64, values nodeValues) {
	g := c.graph
	for node := first; node < end; node++ {
		switch f := prop.NodeFormula(node); g.Op(f) {
		case prop.OpVar:
			values[node] = inputs[g.Variable(f)]
		case prop.OpAnd:
			values[node] = values.ofAll(g.Operands(f))
		case prop.OpXor:
			values[node] = values.of(g.Operands(f)[0]) ^ values.of(g.Operands(f)[1])
		}
	}
}

// ends returns the value of the formula where all inputs are false, and where all are true.
func (c *circuit) ends() (bottom, top bool) {
	const atBottom, atTop = 1, 2
	values := make(nodeValues, c.graph.Len())
	c.evaluate(0, len(values), slices.Repeat([]uint64{atTop}, len(c.variables)), values)
	return values.of(c.formula)&atBottom != 0, values.of(c.formula)&atTop != 0
}

// alongChain returns, for each pattern of a chain, whether the formula holds and whether the rules do.
// Input v is true from pattern firstTrue[v] on. A chain can have a million patterns, so from one
// word of them to the next only the nodes with a changed operand are computed again.
func (c *circuit) alongChain(patterns int, firstTrue []int32) (solution, admissible []bool) {
	users := make([][]int32, c.graph.Len())
	for node := range users {
		for _, operand := range c.graph.Operands(prop.NodeFormula(node)) {
			users[operand.Node()] = append(users[operand.Node()], int32(node))
		}
	}
	// An input's word changes where the input turns true, and once more, to all ones.
	changing := make([][]int, patterns/pointsPerWord+2)
	for v, first := range firstTrue {
		word := first / pointsPerWord
		changing[word], changing[word+1] = append(changing[word], v), append(changing[word+1], v)
	}
	inputs, values := make([]uint64, len(firstTrue)), make(nodeValues, len(users))
	stale := bytes.Repeat([]byte{1}, len(users))
	for start := 0; start < patterns; start += pointsPerWord {
		for _, v := range changing[start/pointsPerWord] {
			inputs[v] = ^uint64(0) << max(int(firstTrue[v])-start, 0)
			stale[c.graph.Var(v).Node()] = 1
		}
		for node := nextStale(stale, 0); node < len(stale); node = nextStale(stale, node) {
			before := values[node]
			c.evaluate(node, node+1, inputs, values)
			stale[node] = 0
			if values[node] != before {
				for _, user := range users[node] {
					stale[user] = 1
				}
			}
		}
		holds, obeys := values.of(c.formula), values.ofAll(c.rules)
		for bit := range min(pointsPerWord, patterns-start) {
			solution, admissible = append(solution, holds>>bit&1 == 1), append(admissible, obeys>>bit&1 == 1)
		}
	}
	return solution, admissible
}

func nextStale(stale []byte, from int) int {
	if skipped := bytes.IndexByte(stale[from:], 1); skipped >= 0 {
		return from + skipped
	}
	return len(stale)
}
