package concrete

import (
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/prop"
)

// stage is one pattern of a chain that is to be made real. Stages are listed as patterns grow, from general to specific.
type stage struct {
	// literals are the facts that the pattern must have.
	literals []prop.Literal
	// values has a value for each predicate. It counts for those whose meaning is unknown.
	values []bool
	// instance is set once the pattern is real.
	instance *prop.Instance
}

// stages returns what a chain over the lattice asks of real patterns.
func (s *space) stages(lattice *circuit.Circuit, found search.Chain) []stage {
	chain := make([]stage, found.Len())
	for i := range chain {
		values := found.Pattern(s.query, len(chain)-1-i)
		matters := s.wordsThatMatter(lattice, values)
		chain[i].values = values
		for v, c := range s.calls[:len(values)] {
			if c != nil && (c.Constant.Text == "" || matters[v]) {
				chain[i].literals = append(chain[i].literals, prop.Literal{Predicate: v, Holds: values[v]})
			}
		}
	}
	return chain
}

// wordsThatMatter marks enough predicates about words to give the query and the rules their values.
// A solver also decides the others, at random, and few strings would suit it in all of them.
func (s *space) wordsThatMatter(lattice *circuit.Circuit, pattern []bool) []bool {
	if s.query.Language != prop.Strings {
		return nil
	}
	inputs, cost := make([]uint64, len(pattern)), make([]float64, lattice.Len())
	for v, holds := range pattern {
		if holds != s.query.Predicates[v].Antimonotone {
			inputs[v] = 1
		}
		// Of all demands, avoiding a short word leaves the fewest strings.
		if c := s.calls[v]; c != nil && c.Constant.Text != "" {
			cost[lattice.Var(v).Node()] = 1
			if inputs[v] == 1 {
				cost[lattice.Var(v).Node()] = 8 / float64(c.Constant.Length()*c.Constant.Length())
			}
		}
	}
	values := lattice.Evaluate(inputs, nil)
	// reasons returns the operands that decide a node: one that fails a conjunction, or else all.
	reasons := func(node int) []prop.Formula {
		f := prop.NodeFormula(node)
		operands := lattice.Operands(f)
		if lattice.Op(f) != prop.OpAnd || values.Of(f)&1 == 1 {
			return operands
		}
		best, least := 0, math.Inf(1)
		for i, operand := range operands {
			if values.Of(operand)&1 == 0 && cost[operand.Node()] < least {
				best, least = i, cost[operand.Node()]
			}
		}
		return operands[best : best+1]
	}
	for node := range cost {
		for _, operand := range reasons(node) {
			cost[node] = min(cost[node]+cost[operand.Node()], math.MaxFloat32)
		}
	}
	needed, matters := make([]bool, len(cost)), make([]bool, len(pattern))
	for _, root := range lattice.Roots {
		needed[root.Node()] = true
	}
	for node := range slices.Backward(needed) {
		if f := prop.NodeFormula(node); needed[node] && lattice.Op(f) == prop.OpVar {
			matters[lattice.Variable(f)] = true
		} else if needed[node] {
			for _, operand := range reasons(node) {
				needed[operand.Node()] = true
			}
		}
	}
	return matters
}

// interval is the whole numbers from least to most.
type interval struct{ least, most int64 }

// unbounded is above every count, and sums of a few of it do not overflow.
const unbounded = 1 << 60

// require demands that the number is at least n, or that it is not.
func (i *interval) require(n int64, reached bool) {
	if reached {
		i.least = max(i.least, n)
	} else {
		i.most = min(i.most, n-1)
	}
}

// length returns what the thresholds among some literals allow.
func (s *space) length(literals []prop.Literal) interval {
	length := interval{0, unbounded}
	for _, l := range literals {
		if n, reached, isLength := threshold(s.calls[l.Predicate]); isLength {
			length.require(n, l.Holds == reached)
		}
	}
	return length
}
