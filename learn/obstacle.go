package learn

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/limits"
)

// Obstacle is an example that the program gets wrong.
type Obstacle struct {
	// Positive is not covered. It is nil if the background covers Negative by itself.
	Positive *syntax.Clause `json:"positive,omitempty"`
	// Negative is covered by every clause without recursion that covers Positive. It is nil if no such example is known.
	Negative *syntax.Clause `json:"negative,omitempty"`
}

// explain finds out what is in the way of an exact program.
func (r *Result) explain(ctx context.Context, task syntax.Task, negatives []syntax.Clause) error {
	const mostObstacles = 3 // each takes a least generalization
	a, err := assess(ctx, task, r.Clauses(), task.Examples, negatives)
	if err != nil {
		return err
	}
	alone, err := assess(ctx, task, nil, nil, a.WronglyCovered)
	if err != nil {
		return err
	}
	if len(alone.WronglyCovered) > 0 {
		r.Status, r.Obstacles = None, []Obstacle{{Negative: &alone.WronglyCovered[0]}}
	}
	for i := range a.NotCovered[:min(len(a.NotCovered), mostObstacles)] {
		o, proved, err := obstacle(ctx, task, &a.NotCovered[i], negatives)
		if err != nil {
			return err
		}
		r.Obstacles = append(r.Obstacles, o)
		if proved {
			r.Status = None
		}
	}
	return nil
}

// obstacle looks for a negative example that the least generalization of a positive one covers. Every clause that
// covers the positive one is at least as general. It also reports whether that rules out every program.
func obstacle(ctx context.Context, task syntax.Task, positive *syntax.Clause, negatives []syntax.Clause) (o Obstacle, proved bool, err error) {
	o.Positive = positive
	if i := slices.IndexFunc(negatives, func(e syntax.Clause) bool { return slices.EqualFunc(e.Atoms(), positive.Atoms(), syntax.Term.Equal) }); i >= 0 {
		o.Negative = &negatives[i]
		return o, true, nil
	}
	target, plain := positive.Head[0].Predicate(), *task.Bias
	plain.Body = slices.DeleteFunc(slices.Clone(plain.Body), func(m syntax.Mode) bool { return m.Predicate() == target })
	proved = len(plain.Body) == len(task.Bias.Body) && !slices.ContainsFunc(task.Background, func(c syntax.Clause) bool { return !c.IsGroundFact() })
	task.Bias, task.Examples = &plain, []syntax.Clause{*positive}
	if len(headsOf(task)) > 1 {
		return o, false, nil // each head mode has a least generalization of its own
	}
	const fewLiterals = 10_000 // a tenth of the usual budget, since this only informs
	least, err := lgri.Generalize(ctx, task, lgri.Options{MaxLiterals: fewLiterals, Negatives: negatives})
	if err != nil || least.Status != lgri.Least || least.Coverage == nil || least.Coverage.Negative == 0 {
		return o, false, limits.Err(ctx)
	}
	a, err := assess(ctx, task, []syntax.Clause{*least.Clause}, nil, negatives)
	if err != nil || len(a.WronglyCovered) == 0 {
		return o, false, limits.Err(ctx)
	}
	o.Negative = &a.WronglyCovered[0]
	// A mode on one of Prolog's own predicates may have constants that this example does not suggest.
	return o, proved && !slices.ContainsFunc(plain.Body, func(m syntax.Mode) bool { return m.Predicate().BelongsToProlog() }), nil
}
