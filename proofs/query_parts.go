package proofs

import (
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// wave describes how the value of a formula goes up and down along the chains from the bottom of the lattice to its top.
type wave struct {
	bottom, top bool
	// changes is the most changes of value along any of them, or a bound on that.
	changes int
}

func (w wave) trueEnds() int { return oneIf(w.bottom) + oneIf(w.top) }

// dimension is the number of stretches in which the formula holds.
func (w wave) dimension() int { return (w.changes + w.trueEnds()) / 2 }

// withDimension returns the wave with the same ends and so many stretches.
func (w wave) withDimension(k int) wave {
	w.changes = 2*k - w.trueEnds()
	return w
}

// notIf returns the wave of the negation if negate is set, and otherwise w.
func (w wave) notIf(negate bool) wave { return wave{w.bottom != negate, w.top != negate, w.changes} }

// partChecker bounds formulas by their parts. The bounds hold whether or not the parts share predicates.
type partChecker struct {
	graph  *prop.Graph
	copier copier
	steps  []Step
	used   int
}

// openStep is a step that has taken a formula apart, with the waves of the first few parts.
type openStep struct {
	rule    Rule
	negated bool
	parts   []prop.Formula
	waves   []wave
}

// bound consumes the steps for a formula. A literal or a constant takes none. The open steps are
// kept in a list, since a certificate can nest more of them than the call stack holds.
func (p *partChecker) bound(ctx context.Context, whole prop.Formula) (wave, error) {
	open := []*openStep{{rule: ByUnits, parts: []prop.Formula{whole}}} // passes on the wave of its one part
	for {
		top := open[len(open)-1]
		if len(top.waves) == len(top.parts) {
			open = open[:len(open)-1]
			if len(open) == 0 {
				return top.combined(), nil
			}
			open[len(open)-1].add(top.combined())
			continue
		}
		f := top.parts[len(top.waves)]
		switch p.graph.Op(f) {
		case prop.OpFalse:
			top.add(wave{}.notIf(f.Negated()))
		case prop.OpVar:
			top.add(wave{top: true, changes: 1}.notIf(f.Negated()))
		default:
			next, err := p.apply(ctx, f)
			if err != nil {
				return wave{}, err
			}
			open = append(open, next)
		}
	}
}

func (s *openStep) add(w wave) { s.waves = append(s.waves, w) }

// combined returns the wave of the formula, given those of all its parts.
func (s *openStep) combined() wave {
	var result wave
	switch s.rule {
	case ByAnd:
		all, dimension, empty := wave{bottom: true, top: true}, 1, false
		for _, w := range s.waves {
			all.bottom, all.top = all.bottom && w.bottom, all.top && w.top
			dimension, empty = dimension+w.dimension()-1, empty || w.dimension() == 0
		}
		if empty {
			dimension = 0
		}
		result = all.withDimension(dimension)
	case ByXor:
		for _, w := range s.waves {
			result = wave{result.bottom != w.bottom, result.top != w.top, result.changes + w.changes}
		}
	default:
		result = s.waves[0]
	}
	return result.notIf(s.negated)
}

// apply uses the next step on a gate. A bounding rule makes the gate its own one part, whose wave is known.
func (p *partChecker) apply(ctx context.Context, gate prop.Formula) (*openStep, error) {
	err := limits.Err(ctx)
	if err != nil {
		return nil, err
	}
	if p.used == len(p.steps) {
		return nil, errors.New("the steps do not cover the formula")
	}
	g, step, f := p.graph, &p.steps[p.used], prop.NodeFormula(gate.Node())
	p.used++
	s := &openStep{rule: step.Rule, negated: gate.Negated()}
	switch step.Rule {
	case ByAnd:
		s.parts, err = grouped(step.Groups, conjuncts(g, f), g.And)
	case ByXor:
		s.parts, err = grouped(step.Groups, summands(g, f), g.Xor)
	case ByUnits:
		if !forces(ctx, p.copier.partCircuit(f), step.Units) {
			return nil, errors.New("unit propagation does not derive the units")
		}
		s.parts = []prop.Formula{p.withUnits(f, step.Units)}
	default:
		c := p.copier.partCircuit(f.NotIf(step.Negate))
		var dimension int
		dimension, err = step.bound(ctx, c)
		bottom, top := c.ends()
		s.parts, s.waves = []prop.Formula{f}, []wave{wave{bottom: bottom, top: top}.withDimension(dimension).notIf(step.Negate)}
	}
	return s, err
}

// grouped joins the operands of each group. Without groups, each operand is a part.
func grouped(groups [][]int, operands []prop.Formula, join func(...prop.Formula) prop.Formula) ([]prop.Formula, error) {
	if groups == nil {
		return operands, nil
	}
	if !isPermutation(slices.Concat(groups...), len(operands)) {
		return nil, errors.New("the groups do not partition the operands")
	}
	var parts []prop.Formula
	for _, group := range groups {
		var row []prop.Formula
		for _, i := range group {
			row = append(row, operands[i])
		}
		parts = append(parts, join(row...))
	}
	return parts, nil
}

// isPermutation reports whether the indices are those from 0 to n-1, each once.
func isPermutation(indices []int, n int) bool {
	for i, index := range slices.Sorted(slices.Values(indices)) {
		if index != i {
			return false
		}
	}
	return len(indices) == n
}

// withUnits returns the conjunction of some literals that f implies, and of f with their values put in.
func (p *partChecker) withUnits(f prop.Formula, units []int32) prop.Formula {
	var literals []prop.Formula
	values := map[int]prop.Formula{}
	for _, l := range units {
		literals = append(literals, signedInput(p.graph, l))
		values[variableOf(l)-1] = prop.True.NotIf(l < 0)
	}
	rest := p.copier.copy(p.graph, func(v int) prop.Formula {
		if value, fixed := values[v]; fixed {
			return value
		}
		return p.graph.Var(v)
	}, f)
	return p.graph.And(append(literals, rest...)...)
}

// forces reports whether unit propagation from the formula derives the units, and no conflict.
func forces(ctx context.Context, c *circuit, units []int32) bool {
	p, err := c.row(ctx, 0)
	if err != nil {
		return false
	}
	forced := map[int32]bool{}
	for i, v := range c.variables {
		input := c.literal(0, c.graph.Var(i))
		forced[int32(v+1)], forced[-int32(v+1)] = p.isTrue(input), p.isTrue(-input)
	}
	return !p.refuted && !slices.ContainsFunc(units, func(l int32) bool { return !forced[l] })
}
