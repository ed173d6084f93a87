package proofs

import (
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// throughAlternatives returns clauses that are satisfiable if a chain has so many runs of patterns on which f holds.
// The formula f is a union of version spaces, and a chain cannot come back to one that it has left. So
// each run begins in a version space of its own. Version space i has pattern 2i for that, and pattern 2i+1 for the one after the run.
// If the runs are enclosed, each has such a pattern after it, and the last pattern is before them all.
func (c *circuit) throughAlternatives(ctx context.Context, f prop.Formula, runs int, enclosed bool) (*layout, error) {
	e := expansion{circuit: c, signs: c.signsBelow(), visits: 100_000}
	alternatives := e.of(f)
	m := len(alternatives)
	if alternatives == nil {
		return nil, errors.New("the formula does not multiply out into few version spaces")
	} else if runs > m {
		return nil, nil
	}
	patterns := 2 * m
	if enclosed {
		patterns++
	}
	l, err := c.copies(ctx, patterns, m*(m+1))
	if err != nil {
		return nil, err
	}
	used, left := l.newVars(m), l.newVars(m)
	for i, factors := range alternatives {
		for _, factor := range factors {
			l.add(-used[i], c.literal(2*i, factor))
		}
		l.add(-left[i], -c.literal(2*i+1, f))
		l.links = append(l.links, link{left[i], 2 * i, 2*i + 1})
		if enclosed {
			l.add(-used[i], left[i])
			l.add(-c.literal(2*m, f))
			l.links = append(l.links, link{used[i], 2 * m, 2 * i})
		}
	}
	before := func(i, j int) int32 {
		guard := l.newVar()
		for _, needed := range []int32{left[i], used[i], used[j]} {
			l.add(-guard, needed)
		}
		l.links = append(l.links, link{guard, 2*i + 1, 2 * j})
		return guard
	}
	for i := range m {
		for j := range i {
			l.add(-used[i], -used[j], before(i, j), before(j, i))
		}
	}
	l.orderInputs()
	l.add(append([]int32{l.truth}, l.count(used, m)...)[runs])
	return l, nil
}

// signsBelow tells for each node whether some input occurs in it positively, and whether negatively.
func (c *circuit) signsBelow() [][2]bool {
	signs := make([][2]bool, c.graph.Len())
	for node := range signs {
		op := c.graph.Op(prop.NodeFormula(node))
		signs[node] = [2]bool{op == prop.OpVar || op == prop.OpXor, op == prop.OpXor}
		for _, operand := range c.graph.Operands(prop.NodeFormula(node)) {
			positive, negative := signs[operand.Node()][0], signs[operand.Node()][1]
			if operand.Negated() {
				positive, negative = negative, positive
			}
			signs[node] = [2]bool{signs[node][0] || positive, signs[node][1] || negative}
		}
	}
	return signs
}

// expansion multiplies a formula out, down to factors that are monotone or anti-monotone.
type expansion struct {
	*circuit
	signs  [][2]bool
	visits int
}

// of returns conjunctions whose disjunction is f, or nil if that is past the limits of the format.
func (e *expansion) of(f prop.Formula) [][]prop.Formula {
	const most = 128
	e.visits--
	if e.visits < 0 || e.graph.Op(f) == prop.OpXor {
		return nil
	} else if e.signs[f.Node()] != [2]bool{true, true} {
		return [][]prop.Formula{{f}}
	}
	all := [][]prop.Formula{nil}
	if f.Negated() {
		all = nil
	}
	for _, operand := range e.graph.Operands(f) {
		switch some := e.of(operand.NotIf(f.Negated())); {
		case some == nil:
			return nil
		case f.Negated():
			all = append(all, some...)
		case len(some) == 1:
			for i := range all {
				all[i] = append(all[i], some[0]...)
			}
		default:
			var products [][]prop.Formula
			for _, a := range all {
				for _, b := range some {
					products = append(products, slices.Concat(a, b))
				}
			}
			all = products
		}
		if len(all) > most {
			return nil
		}
	}
	return all
}
