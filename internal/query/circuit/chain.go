package circuit

import (
	"math/bits"

	"github.com/thetakit/thetakit/prop"
)

// EvaluateChain returns, for each of the patterns of a chain, whether the first root holds and
// whether all others do. Input v is true from pattern flips[v] on.
//
// It takes 64 patterns at a time, and after the first 64 only computes the nodes that change.
func (c *Circuit) EvaluateChain(patterns int, flips []int32) (solution, admissible []bool) {
	inputs, flipping := make([]uint64, len(c.Inputs)), make([][]int32, patterns/64+1)
	for v, flip := range flips {
		inputs[v] = ^uint64(0) << flip
		// The word of an input differs from the one before in the block of its flip, and in the next.
		for block := int(flip) / 64; block <= int(flip)/64+1 && block < len(flipping); block++ {
			flipping[block] = append(flipping[block], int32(v))
		}
	}
	values := c.Evaluate(inputs, nil)
	var users [][]int32
	if patterns > 64 {
		users = c.users()
	}
	stale := make([]uint64, c.Len()/64+1)
	for first := 0; first < patterns; first += 64 {
		if first > 0 {
			for _, v := range flipping[first/64] {
				node := c.Var(int(v)).Node()
				inputs[v] = ^uint64(0) << max(int(flips[v])-first, 0)
				stale[node/64] |= 1 << (node % 64)
			}
			c.refresh(stale, users, inputs, values)
		}
		query, rules := c.Verdicts(values)
		for bit := range min(64, patterns-first) {
			solution, admissible = append(solution, query>>bit&1 == 1), append(admissible, rules>>bit&1 == 1)
		}
	}
	return solution, admissible
}

// users returns, for each node, the gates that have it as an operand.
func (c *Circuit) users() [][]int32 {
	users := make([][]int32, c.Len())
	for i := range users {
		for _, operand := range c.Operands(prop.NodeFormula(i)) {
			users[operand.Node()] = append(users[operand.Node()], int32(i))
		}
	}
	return users
}

// refresh empties a set of stale nodes in order. A node that changes makes its users stale.
func (c *Circuit) refresh(stale []uint64, users [][]int32, variables []uint64, values Values) {
	for word := range stale {
		for stale[word] != 0 {
			node := 64*word + bits.TrailingZeros64(stale[word])
			stale[word] &= stale[word] - 1
			before := values[node]
			c.evaluate(node, node+1, variables, values)
			if values[node] == before {
				continue
			}
			for _, user := range users[node] {
				stale[user/64] |= 1 << (user % 64)
			}
		}
	}
}
