package proofs

import "slices"

// The functions of this file only define new variables, so they keep clauses satisfiable.

func (l *layout) newVars(n int) []int32 {
	vars := make([]int32, n)
	for i := range vars {
		vars[i] = l.newVar()
	}
	return vars
}

// unary returns a number from 0 to n, whose variable i holds if it is above i.
func (l *layout) unary(n int) []int32 {
	above := l.newVars(n)
	for i := 1; i < n; i++ {
		l.add(-above[i], above[i-1])
	}
	return above
}

func negated(literals []int32) (opposite []int32) {
	for _, literal := range literals {
		opposite = append(opposite, -literal)
	}
	return opposite
}

func (l *layout) and(operands ...int32) int32 {
	gate := l.newVar()
	for _, operand := range operands {
		l.add(-gate, operand)
	}
	l.add(append(negated(operands), gate)...)
	return gate
}

func (l *layout) or(operands ...int32) int32 { return -l.and(negated(operands)...) }

// count returns the number of true literals, in unary and up to most.
func (l *layout) count(literals []int32, most int) []int32 {
	if len(literals) <= 1 {
		return literals
	}
	return l.sum(l.count(literals[:len(literals)/2], most), l.count(literals[len(literals)/2:], most), most)
}

// sum adds two numbers in unary, up to most. One that was cut at most is only asked about below that.
func (l *layout) sum(a, b []int32, most int) []int32 {
	sum := l.newVars(min(len(a)+len(b), most))
	a, b = slices.Concat([]int32{l.truth}, a, []int32{-l.truth}), slices.Concat([]int32{l.truth}, b, []int32{-l.truth})
	for i := range len(a) - 1 {
		for j := range len(b) - 1 {
			if 0 < i+j && i+j <= len(sum) {
				l.add(-a[i], -b[j], sum[i+j-1])
			}
			if i+j < len(sum) {
				l.add(a[i+1], b[j+1], -sum[i+j])
			}
		}
	}
	return sum
}
