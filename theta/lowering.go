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
	Structural Result
	// Written and Derived are rules that are enough to lower the one to the other.
	Written []prop.Rule
	Derived []admissibility.Rule
}

// Explain finds the rules that bring the dimension of a query down to k, which is its dimension
// over the admissible patterns. It starts without rules, and adds one against each chain that is too long.
// If it is stopped, it names no rules.
func Explain(ctx context.Context, q *prop.Query, k int) (Lowering, error) {
	structural, err := Dimension(ctx, q, Structural())
	if err != nil || structural.Lower == k {
		return Lowering{Structural: structural}, err
	}
	model, err := admissibility.Derive(ctx, q)
	lowering, bare := Lowering{Structural: structural}, q.Structural().Clone()
	for tooLong := structural.Chain; err == nil && tooLong.chain.Length > k; {
		before := len(bare.Rules)
		for i := 0; i < tooLong.Len() && len(bare.Rules) == before && err == nil; i++ {
			err = lowering.exclude(ctx, model, q, bare, tooLong.Pattern(i))
		}
		if len(bare.Rules) == before {
			return Lowering{Structural: structural}, cmp.Or(err, fmt.Errorf("the dimension is above %d", k))
		}
		var v Verdict
		v, err = InTheta(ctx, bare, k)
		tooLong = v.Chain
	}
	if err != nil {
		return Lowering{Structural: structural}, err
	}
	return lowering, nil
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
