package proofs

import (
	"context"
	"errors"
	"fmt"

	"github.com/thetakit/thetakit/prop"
)

// Bound is an upper bound on the dimension. It has either Whole, or Steps.
type Bound struct {
	// Whole bounds the query over the patterns that obey the written rules and avoid the
	// Forbidden combinations, each of which the checker confirms to be impossible.
	Whole     *Step            `json:"whole,omitempty"`
	Forbidden [][]prop.Literal `json:"forbidden,omitempty"`
	// Nesting, in the concrete scope, adds to the clauses that Whole refutes.
	Nesting *Nesting `json:"nesting,omitempty"`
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
	// ByHeight gives a function that falls at each step of an alternating chain.
	ByHeight Rule = "diagram"
	// BySides has the checker build the same decision diagram for both sides of an exclusive or.
	BySides Rule = "sides"
	// ByRefutation refutes the clauses for a longer chain.
	ByRefutation Rule = "refutation"
	// ByAlternatives refutes the clauses for a chain through more of the version spaces that make up the formula.
	ByAlternatives Rule = "alternatives"
	// ByGaps is ByAlternatives for the version spaces that make up its negation.
	ByGaps Rule = "gaps"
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
	// SolverProof takes the place of Refutation.
	SolverProof *SolverProof `json:"solver_proof,omitempty"`
	Sides       *Sides       `json:"sides,omitempty"`
}

func (b *Bound) provesAtMost(ctx context.Context, q *prop.Query, scope Scope, k int) error {
	if b == nil {
		return errors.New("the evidence has no upper bound")
	}
	if b.Nesting != nil && scope != Concrete {
		return errors.New("the upper bound is for nested patterns, and the claim is not")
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
		if b.Nesting != nil {
			return b.Nesting.bound(ctx, q, b.Whole, b.Forbidden)
		}
		return b.Whole.bound(ctx, wholeCircuit(q, b.Forbidden))
	}
	c := wholeCircuit(q, nil)
	parts := partChecker{graph: c.graph, copier: copier{from: c.graph}, steps: b.Steps}
	whole, err := parts.bound(ctx, c.formula)
	if err != nil {
		return 0, fmt.Errorf("step %d of the upper bound: %w", parts.used, err)
	}
	return whole.dimension(), nil
}

// bound applies a bounding rule to the formula of a circuit, over the points that obey its rules.
func (s *Step) bound(ctx context.Context, c *circuit) (int, error) {
	switch {
	case s.Rule == ByCounting:
		return countedDimension(c), nil
	case s.Rule == ByTable:
		return tableDimension(ctx, c)
	case s.Rule == ByHeight && s.Height != nil:
		return s.Height.bound(ctx, c)
	case s.Rule == BySides && s.Sides != nil:
		return 0, s.Sides.check(ctx, c)
	}
	l, err := s.longerChain(ctx, c)
	if l != nil {
		err = s.refutes(ctx, l.propagator)
	}
	return s.Dimension, err
}

// longerChain returns the clauses that a step has to refute. They are nil if there are too few alternatives for such a chain.
func (s *Step) longerChain(ctx context.Context, c *circuit) (*layout, error) {
	switch {
	case s.Dimension < 0 || s.Dimension > prop.MaxPredicates:
	case s.Rule == ByRefutation && s.Dimension <= len(c.variables):
		return c.row(ctx, s.Dimension)
	case s.Rule == ByAlternatives:
		return c.throughAlternatives(ctx, c.formula, s.Dimension+1, false)
	case s.Rule == ByGaps:
		return c.throughAlternatives(ctx, c.formula.Not(), s.Dimension, true)
	}
	return nil, fmt.Errorf("the rule %.40q is unknown, incomplete or out of place", s.Rule)
}
