package bdd

import (
	"cmp"
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/prop"
)

// Order proposes a variable order for a circuit.
func Order(c *circuit.Circuit) []int { return force(c, interleaved(c)) }

// KeepOrder stops Tidy from looking for a better order.
func (m *Manager) KeepOrder() { m.siftAt = math.MaxInt }

// interleaved walks the circuit depth first, the deepest operand first, and puts each new input
// right after the input that was met last. Bits of two words that meet in a gate so end up side by side.
func interleaved(c *circuit.Circuit) []int {
	depth := make([]int, c.Len())
	for i := range depth {
		for _, operand := range c.Operands(prop.NodeFormula(i)) {
			depth[i] = max(depth[i], depth[operand.Node()]+1)
		}
	}
	// next links the inputs, from the head at index n.
	n := len(c.Inputs)
	next, seen, last := slices.Repeat([]int{n}, n+1), make([]bool, c.Len()), n
	visit := func(root prop.Formula) {
		for pending := []prop.Formula{root}; len(pending) > 0; {
			f := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if c.Op(f) == prop.OpVar {
				v := c.Variable(f)
				if !seen[f.Node()] {
					next[v], next[last] = next[last], v
				}
				last = v
			} else if !seen[f.Node()] {
				pending = append(pending, c.Operands(f)...)
				operands := pending[len(pending)-len(c.Operands(f)):]
				slices.SortStableFunc(operands, func(a, b prop.Formula) int { return cmp.Compare(depth[b.Node()], depth[a.Node()]) })
				slices.Reverse(operands)
			}
			seen[f.Node()] = true
		}
	}
	for _, root := range c.Roots {
		visit(root)
	}
	for i := range depth {
		if f := prop.NodeFormula(i); c.Op(f) == prop.OpVar && !seen[i] {
			visit(f)
		}
	}
	var order []int
	for v := next[n]; v != n; v = next[v] {
		order = append(order, v)
	}
	return order
}

// force is the FORCE heuristic of Aloul, Markov and Sakallah. All nodes stand in a row, and each
// moves again and again to the centre of the gates that it takes part in.
func force(c *circuit.Circuit, order []int) []int {
	const widest = 30 // a wider gate pulls everything to the middle, and says nothing
	place, row := make([]float64, c.Len()), make([]int, c.Len()-1)
	for level, v := range order {
		place[c.Var(v).Node()] = float64(level)
	}
	for i := range row {
		row[i] = i + 1
		operands := c.Operands(prop.NodeFormula(i + 1))
		for _, operand := range operands {
			place[i+1] += place[operand.Node()] / float64(len(operands))
		}
	}
	pull, gates := make([]float64, c.Len()), make([]float64, c.Len())
	// The row has mostly settled after so many passes. A large circuit gets fewer, to bound the time.
	const passes, mostVisits = 20, 1 << 18
	for range min(passes, 1+mostVisits/c.Size()) {
		clear(pull)
		clear(gates)
		for i := range place {
			operands := c.Operands(prop.NodeFormula(i))
			if len(operands) == 0 || len(operands) > widest {
				continue
			}
			centre := place[i]
			for _, operand := range operands {
				centre += place[operand.Node()]
			}
			centre /= float64(len(operands) + 1)
			pull[i], gates[i] = pull[i]+centre, gates[i]+1
			for _, operand := range operands {
				pull[operand.Node()], gates[operand.Node()] = pull[operand.Node()]+centre, gates[operand.Node()]+1
			}
		}
		for i := range place {
			if gates[i] > 0 {
				place[i] = pull[i] / gates[i]
			}
		}
		slices.SortFunc(row, func(a, b int) int { return cmp.Or(cmp.Compare(place[a], place[b]), a-b) })
		order = order[:0]
		for rank, i := range row {
			place[i] = float64(rank)
			if c.Op(prop.NodeFormula(i)) == prop.OpVar {
				order = append(order, c.Variable(prop.NodeFormula(i)))
			}
		}
	}
	return order
}
