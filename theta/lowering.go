package theta

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

// Lowering compares the structural dimension of a query with its dimension over the admissible patterns.
type Lowering struct {
	// Lower and Upper bound the structural dimension. That question can be far harder than the one that was asked,
	// so its search has a fixed number of steps, and they may not meet.
	Lower, Upper int
	// Written and Derived are rules that are enough to lower the one to the other. There are none if the steps ran out.
	Written []prop.Rule
	Derived []admissibility.Rule
}

// explain finds the rules that bring the dimension of a query down to k, which is its dimension over the
// admissible patterns. It starts without rules, and adds one against each chain that is too long.
func explain(ctx context.Context, q *prop.Query, k int) (*Lowering, error) {
	structural, err := Dimension(ctx, q, Structural())
	if structural == nil {
		return nil, err
	}
	lowering := &Lowering{Lower: max(structural.Lower, k), Upper: structural.Upper}
	if err != nil || structural.Lower == k {
		return lowering, nil
	}
	model, err := admissibility.Derive(ctx, q)
	bare := q.Structural().Clone()
	for tooLong := structural.Chain; err == nil && tooLong.chain.Length > k; {
		before := len(bare.Rules)
		for i := 0; i < tooLong.Len() && len(bare.Rules) == before && err == nil; i++ {
			err = lowering.exclude(ctx, model, q, bare, tooLong.Pattern(i))
		}
		if len(bare.Rules) == before {
			return nil, cmp.Or(err, fmt.Errorf("the dimension is above %d", k))
		}
		var v *Verdict
		v, err = InTheta(ctx, bare, k)
		tooLong = v.Chain
	}
	return lowering, err
}

// exclude gives bare a rule that the pattern breaks, if there is one.
func (l *Lowering) exclude(ctx context.Context, model *admissibility.Model, q, bare *prop.Query, pattern []bool) error {
	if i := slices.IndexFunc(q.Rules, func(r prop.Rule) bool { return !formula.Holds(q.Graph, r.Formula, pattern) }); i >= 0 {
		l.Written, bare.Rules = append(l.Written, q.Rules[i]), append(bare.Rules, q.Rules[i])
		return nil
	}
	realization, err := model.Realize(ctx, pattern)
	if rule := realization.Broken; rule != nil {
		var literals []prop.Formula
		for _, literal := range rule.Forbids {
			literals = append(literals, bare.Graph.Var(literal.Predicate).NotIf(!literal.Holds))
		}
		l.Derived, bare.Rules = append(l.Derived, *rule), append(bare.Rules, prop.Rule{Formula: bare.Graph.And(literals...).Not()})
	}
	return err
}
