// Package search has the engines that find the dimension of a query and its canonical decomposition.
package search

import (
	"context"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Engine is a way to find the dimension.
type Engine uint8

// Auto splits the query and races all engines on each part. SAT and BDD run alone on the whole.
const (
	Auto Engine = iota
	SAT
	BDD
)

// Settings say how to search.
type Settings struct {
	Engine Engine
	// Solver, if not nil, is the one that the engine SAT asks.
	Solver sat.Solver
	// Proof asks for evidence with each upper bound.
	Proof bool
	// Steps, if positive, is a budget. A search that uses it up ends with [ErrSteps] and the bounds so
	// far. The clock then has no say, so the bounds and the chain are the same on every run.
	// Nothing runs in parallel, and Solver is not used. Proofs count no steps.
	Steps int64

	// thresholds is nil for the usual ones.
	thresholds *thresholds
}

// Moment is a budget of steps that is worth about half a second.
const Moment int64 = 500 * work.Millisecond

// ErrSteps says that a search has used up its budget. [limits.Stopped] is true for it.
var ErrSteps = work.ErrSteps

// Model knows which patterns the meaning of the predicates admits. It must be safe for concurrent use.
type Model interface {
	// Forbidden lists combinations that no pattern has. Later lists begin with the earlier ones.
	Forbidden() [][]prop.Literal
	// Admits judges a pattern. If it says no, Forbidden has a combination that the pattern contains.
	Admits(meter *work.Meter, pattern []bool) (bool, error)
}

// Bounds is a lower and an upper bound, each with its evidence.
type Bounds struct {
	Chain    Chain
	Upper    int
	Evidence *proofs.Bound
}

// Goal reports whether bounds are good enough to end a search. It must hold once they meet.
type Goal func(lower, upper int) bool

// Unsearched returns the bounds that are known before any search.
func Unsearched(q *prop.Query) Bounds {
	return newContest(circuit.Lattice(q, nil), Settings{}).bounds()
}

// Dimension bounds the dimension of q. The model is nil iff q has neither rules nor calls.
// The error is nil iff the goal was reached.
func Dimension(ctx context.Context, q *prop.Query, model Model, s Settings, enough Goal) (found Bounds, err error) {
	if s.Steps <= 0 {
		return dimension(work.NewMeter(ctx), q, model, s, enough)
	}
	meter := work.NewRepeatableMeter(ctx)
	meter.Within(s.Steps, func() { found, err = dimension(meter, q, model, s, enough) })
	return found, err
}

func dimension(meter *work.Meter, q *prop.Query, model Model, s Settings, enough Goal) (Bounds, error) {
	reporting := func(lower, upper int) bool {
		limits.Report(meter.Context(), "the dimension is between %d and %d", lower, upper)
		return enough(lower, upper)
	}
	lattice := circuit.Lattice(q, nil)
	if s.Engine == Auto && model == nil {
		whole := split(meter, lattice, s)
		err := whole.solve(meter, reporting)
		return whole.bounds(), err
	}
	c := newContest(lattice, s)
	c.query, c.model, c.enough = q, model, reporting
	if s.Engine != Auto {
		err := c.run(meter)
		return c.bounds(), err
	}
	// Rules only lower the dimension, so whatever is cheap to learn without them still bounds it.
	whole := split(meter, circuit.Lattice(q, nil), s)
	if err := whole.prepare(meter); err != nil {
		return c.bounds(), err
	}
	known := whole.bounds()
	c.upper = min(c.upper, known.Upper)
	_, err := c.offer(meter, known.Chain)
	if err == nil {
		err = c.run(meter)
	}
	found := c.bounds()
	if known.Upper <= found.Upper {
		found.Evidence = known.Evidence
	}
	return found, err
}
