package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Bound is an upper bound on the dimension. It has either Whole, or Steps.
type Bound struct {
	// Whole bounds the query over the patterns that obey the written rules and avoid the
	// Forbidden combinations, each of which the checker confirms to be impossible.
	Whole     *Step            `json:"whole,omitempty"`
	Forbidden [][]prop.Literal `json:"forbidden,omitempty"`
	// Steps bound the query over all patterns, by taking it apart. They are listed in preorder.
	Steps []Step `json:"steps,omitempty"`
}

// Rule names the argument of a Step.
type Rule string

// The first three rules take a formula apart, and the others bound it.
const (
	// ByAnd applies Theorem 1.3.8 to groups of conjuncts.
	ByAnd Rule = "and"
	// ByXor adds up the changes of value of groups of summands.
	ByXor Rule = "xor"
	// ByUnits substitutes literals that unit propagation derives from the formula.
	ByUnits Rule = "units"
	// ByCounting counts the predicates that can change the value.
	ByCounting Rule = "count"
	// ByTable has the checker visit every pattern.
	ByTable Rule = "table"
	// ByDiagram gives a function that falls at each step of an alternating chain.
	ByHeight Rule = "diagram"
	// ByRefutation refutes the clauses for a longer chain.
	ByRefutation Rule = "refutation"
)

// Step is one argument about one formula. Only the fields of its rule are set.
type Step struct {
	Rule Rule `json:"rule"`
	// Groups partitions the operands, by index. Without it, each operand is a group.
	Groups [][]int `json:"groups,omitempty"`
	// Units are literals over the predicates, which are numbered from 1, in their monotone form.
	Units []int32 `json:"units,omitempty"`
	// Negate applies a bounding rule to the negation of the node.
	Negate bool `json:"negate,omitempty"`
	// Dimension is the bound that Refutation proves.
	Dimension  int     `json:"dimension,omitempty"`
	Refutation CNF     `json:"refutation,omitempty"`
	Height     *Height `json:"diagram,omitempty"`
}

func (b *Bound) provesAtMost(ctx context.Context, q *prop.Query, k int) error {
	if b == nil {
		return errors.New("the evidence has no upper bound")
	}
	dimension, err := b.dimension(ctx, q)
	if err == nil && dimension > k {
		return fmt.Errorf("the evidence only shows that the dimension is at most %d, not at most %d", dimension, k)
	}
	return err
}

func (b *Bound) dimension(ctx context.Context, q *prop.Query) (int, error) {
	if b.Whole != nil {
		for i, literals := range b.Forbidden {
			if err := confirmImpossible(ctx, q, literals); err != nil {
				return 0, fmt.Errorf("derived rule %d: %w", i+1, err)
			}
		}
		return b.Whole.bound(ctx, circuit.Lattice(q, b.Forbidden))
	}
	lattice := circuit.Lattice(q, nil)
	parts := partChecker{graph: lattice.Graph, steps: b.Steps}
	wave, err := parts.wave(ctx, lattice.Roots[0])
	if err != nil {
		return 0, fmt.Errorf("step %d of the upper bound: %w", parts.used, err)
	}
	return wave.Dimension(), nil
}

// bound applies a bounding rule to the first root of a circuit, over the points where the others hold.
func (s *Step) bound(ctx context.Context, c *circuit.Circuit) (int, error) {
	switch {
	case s.Rule == ByCounting:
		return c.CountingBound(), nil
	case s.Rule == ByTable:
		return tableDimension(ctx, c)
	case s.Rule == ByHeight && s.Height != nil:
		return s.Height.bound(ctx, c)
	case s.Rule == ByRefutation && s.Dimension >= 0 && s.Dimension <= len(c.Inputs):
		if int64(2*s.Dimension+1)*int64(c.Size())*64 > limits.Memory(ctx) {
			return 0, limits.ErrMemory
		}
		cnf, _ := c.ChainCNF(s.Dimension)
		return s.Dimension, refutes(ctx, cnf, s.Refutation.clauses())
	}
	return 0, fmt.Errorf("the rule %.40q is unknown, incomplete or out of place", s.Rule)
}

// Wave describes a formula along the chains from the bottom of the lattice to its top.
type Wave struct {
	Bottom, Top bool
	// Changes is the most changes of value along any of them, or a bound on that.
	Changes int
}

func (w Wave) trueEnds() (n int) {
	for _, end := range [...]bool{w.Bottom, w.Top} {
		if end {
			n++
		}
	}
	return n
}

// Dimension is the number of stretches in which the formula holds.
func (w Wave) Dimension() int { return (w.Changes + w.trueEnds()) / 2 }

// WithDimension returns the wave with the same ends and so many stretches.
func (w Wave) WithDimension(k int) Wave {
	w.Changes = 2*k - w.trueEnds()
	return w
}

// NotIf returns the wave of the negation if negate is set, and otherwise w.
func (w Wave) NotIf(negate bool) Wave { return Wave{w.Bottom != negate, w.Top != negate, w.Changes} }

// partChecker bounds formulas by their parts. The bounds hold whether or not the parts share predicates.
type partChecker struct {
	graph *prop.Graph
	steps []Step
	used  int
}

// openStep is a step that has taken a formula apart, with the waves of the first few parts.
type openStep struct {
	rule    Rule
	negated bool
	parts   []prop.Formula
	waves   []Wave
}

// wave consumes the steps for a formula. A literal or a constant takes none. The open steps are
// kept in a list, since a certificate can nest more of them than the call stack holds.
func (p *partChecker) wave(ctx context.Context, whole prop.Formula) (Wave, error) {
	open := []*openStep{{rule: ByUnits, parts: []prop.Formula{whole}}} // passes on the wave of its one part
	for {
		top := open[len(open)-1]
		if len(top.waves) == len(top.parts) {
			open = open[:len(open)-1]
			if len(open) == 0 {
				return top.wave(), nil
			}
			open[len(open)-1].add(top.wave())
			continue
		}
		f := top.parts[len(top.waves)]
		switch p.graph.Op(f) {
		case prop.OpFalse:
			top.add(Wave{}.NotIf(f.Negated()))
		case prop.OpVar:
			top.add(Wave{Top: true, Changes: 1}.NotIf(f.Negated()))
		default:
			next, err := p.apply(ctx, f)
			if err != nil {
				return Wave{}, err
			}
			open = append(open, next)
		}
	}
}

func (s *openStep) add(w Wave) { s.waves = append(s.waves, w) }

// wave combines the waves of all the parts.
func (s *openStep) wave() Wave {
	var result Wave
	switch s.rule {
	case ByAnd:
		all, dimension, empty := Wave{Bottom: true, Top: true}, 1, false
		for _, w := range s.waves {
			all.Bottom, all.Top = all.Bottom && w.Bottom, all.Top && w.Top
			dimension, empty = dimension+w.Dimension()-1, empty || w.Dimension() == 0
		}
		if empty {
			dimension = 0
		}
		result = all.WithDimension(dimension)
	case ByXor:
		for _, w := range s.waves {
			result = Wave{result.Bottom != w.Bottom, result.Top != w.Top, result.Changes + w.Changes}
		}
	default:
		result = s.waves[0]
	}
	return result.NotIf(s.negated)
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
		s.parts, err = grouped(step.Groups, formula.Conjuncts(g, f), g.And)
	case ByXor:
		s.parts, err = grouped(step.Groups, formula.Summands(g, f), g.Xor)
	case ByUnits:
		if !forces(circuit.Extract(g, f), literalsOf(step.Units)) {
			return nil, errors.New("unit propagation does not derive the units")
		}
		s.parts = []prop.Formula{WithUnits(g, f, literalsOf(step.Units))}
	default:
		c := circuit.Extract(g, f.NotIf(step.Negate))
		var dimension int
		dimension, err = step.bound(ctx, c)
		bottom, top := c.Ends()
		s.parts, s.waves = []prop.Formula{f}, []Wave{Wave{Bottom: bottom, Top: top}.WithDimension(dimension).NotIf(step.Negate)}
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

// WithUnits returns the conjunction of some literals that f implies, and of f with their values put in.
func WithUnits(g *prop.Graph, f prop.Formula, units []sat.Lit) prop.Formula {
	literals := make([]prop.Formula, len(units))
	for i, l := range units {
		literals[i] = g.Var(l.Var() - 1).NotIf(l < 0)
	}
	return g.And(append(literals, formula.Restrict(g, f, literals))...)
}

// forces reports whether unit propagation from the root derives the units, and no conflict.
func forces(c *circuit.Circuit, units []sat.Lit) bool {
	cnf, chain := c.ChainCNF(0)
	p := newPropagator(cnf)
	forced := map[sat.Lit]bool{}
	for i, input := range chain[0].Inputs {
		l := sat.Lit(c.Inputs[i] + 1)
		forced[l], forced[-l] = p.isTrue(input), p.isTrue(-input)
	}
	return !p.refuted && !slices.ContainsFunc(units, func(l sat.Lit) bool { return !forced[l] })
}
