package theta

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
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

// mostRules ends the search for the rules that lower a dimension. Each takes a search of its own, and a longer list explains nothing.
const mostRules = 200

// stepsToPrepareANode is about what it costs to turn a node of a formula into a circuit, which a search does before it counts steps.
const stepsToPrepareANode = 100

// explain adds Admissible and the Lowering to an exact result. If a limit of the caller's cuts that short, the dimension still
// stands. How far the search got then depends on the clock, so none of it is kept, and a notice says so.
func (r *Result) explain(ctx context.Context, q *prop.Query, admissible *int) (err error) {
	left, bounds := "the structural dimension is", Bounds{r.Lower, r.Upper}
	if r.Scope == proofs.Concrete {
		bounds, err = admissibleBounds(ctx, q, r.Lower, admissible)
		if err == nil {
			r.Admissible = &bounds
		} else {
			left = "the admissible and the structural dimension are"
		}
	}
	if err == nil && bounds.Lower == bounds.Upper {
		r.Lowering, err = lowering(ctx, q, bounds.Lower)
	}
	if limits.Stopped(err) {
		r.Notices, err = append(r.Notices, fmt.Sprintf("%s left out: %v", left, cmp.Or(limits.Err(ctx), err))), nil
	}
	return err
}

// admissibleBounds bounds the dimension over the admissible patterns, unless it is known.
func admissibleBounds(ctx context.Context, q *prop.Query, concrete int, known *int) (Bounds, error) {
	if known != nil {
		return Bounds{*known, *known}, nil
	}
	found, err := searchWithin(ctx, q, search.Moment, func(lower, upper int) bool { return max(lower, concrete) == upper })
	return Bounds{max(found.Chain.Length, concrete), found.Upper}, unlessOutOfSteps(ctx, err)
}

// lowering compares the structural dimension with k, which is the one over the admissible patterns.
func lowering(ctx context.Context, q *prop.Query, k int) (*Lowering, error) {
	found, err := searchWithin(ctx, q.Structural(), search.Moment, boundsMeet)
	l := &Lowering{Lower: max(found.Chain.Length, k), Upper: found.Upper}
	if err == nil && l.Upper > k {
		err = l.findRules(ctx, q, found.Chain, k)
	}
	if err != nil {
		l.Written, l.Derived, err = nil, nil, unlessOutOfSteps(ctx, err)
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

func unlessOutOfSteps(ctx context.Context, err error) error {
	if errors.Is(err, search.ErrSteps) && ctx.Err() == nil {
		return nil
	}
	return err
}

// searchWithin bounds the dimension over the admissible patterns, in the same way on every run.
func searchWithin(ctx context.Context, q *prop.Query, steps int64, enough search.Goal) (search.Bounds, error) {
	n, err := newQuestion(ctx, q, nil, nil)
	if err != nil {
		return search.Unsearched(q), err
	}
	n.steps = steps
	found, err := n.search(ctx, n.query, enough)
	return found.Bounds, err
}

// findRules finds rules that bring the dimension of q down to k, which is its dimension over the admissible
// patterns. It starts without rules, and adds one against each chain that is too long.
func (l *Lowering) findRules(ctx context.Context, q *prop.Query, tooLong search.Chain, k int) error {
	// The model of the first search will not do: which rules it has learnt depends on which engine was quickest.
	model, err := admissibility.Derive(ctx, q)
	if err != nil {
		return err
	}
	bare := q.Structural().Clone()
	for tooLong.Length > k {
		before := len(bare.Rules)
		for i := 0; i < tooLong.Len() && len(bare.Rules) == before; i++ {
			if err := l.exclude(ctx, model, q, bare, tooLong.Pattern(q, i)); err != nil {
				return err
			}
		}
		if len(bare.Rules) == before {
			return fmt.Errorf("internal error: an admissible chain is longer than the dimension %d", k)
		}
		// The budgets shrink, so that all of them together are worth a few of the first.
		steps := search.Moment / int64(1+len(bare.Rules))
		if len(bare.Rules) > mostRules || steps < stepsToPrepareANode*int64(bare.Graph.Size()) {
			return search.ErrSteps
		}
		found, err := searchWithin(ctx, bare, steps, func(lower, upper int) bool { return lower > k || upper <= k })
		if err != nil {
			return err
		}
		tooLong = found.Chain.Cut(k + 1)
	}
	return nil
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
