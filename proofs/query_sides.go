package proofs

import (
	"cmp"
	"context"
	"errors"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Sides shows that an exclusive or has no solution, where its first operand is built from a cover. A cover of the
// exclusive or itself would need a refutation about the second operand too.
type Sides struct {
	// Order lists the inputs of the circuit from the top level down.
	Order []int `json:"order"`
	// Negate says that the cover is of the negation of the first operand.
	Negate    bool           `json:"negate,omitempty"`
	Solutions *SolutionCubes `json:"cover,omitempty"`
}

func (s *Sides) check(ctx context.Context, c *circuit) error {
	if c.graph.Op(c.formula) != prop.OpXor || !isPermutation(s.Order, len(c.variables)) {
		return errors.New("the sides need an exclusive or, and an order that lists each input once")
	}
	b, operands := newDiagrams(ctx), c.graph.Operands(c.formula)
	first, _, err := (&Height{Order: s.Order, Solutions: s.Solutions}).build(b, c.only(operands[0].NotIf(s.Negate)))
	if err != nil {
		return err
	}
	second, _, err := (&Height{Order: s.Order}).build(b, c.only(operands[1].NotIf(s.Negate != c.formula.Negated())))
	if err == nil && first != second {
		err = errors.New("the two sides differ")
	}
	return cmp.Or(limits.Err(ctx), err)
}

// only returns a circuit with the same inputs, which come first, for one formula without rules.
func (c *circuit) only(f prop.Formula) *circuit {
	side := &circuit{graph: prop.NewGraph(), variables: c.variables}
	for v := range c.variables {
		side.graph.Var(v)
	}
	side.formula = (&copier{from: c.graph}).copy(side.graph, side.graph.Var, f)[0]
	return side
}
