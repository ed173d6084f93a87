package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// contest is the search for the dimension of one circuit. Engines post chains and upper bounds to
// it from several goroutines. It checks every chain, so no engine is trusted with a lower bound.
type contest struct {
	Settings
	// circuit has the query and the written rules as its roots.
	circuit *circuit.Circuit
	// query and model are set if there are rules. The circuit is then the query's lattice. Engines
	// work with the rules that were derived so far, and go on when a chain of theirs is refused.
	query *prop.Query
	model Model
	// enough is called with the lock held, whenever a bound has moved.
	enough Goal

	// built is set once the query has a decision diagram.
	built atomic.Bool
	// takeOver ends the engines that build the diagram directly, and runs other work in their place.
	takeOver func(work func() error) error

	mu        sync.Mutex
	best      Chain
	upper     int
	step      proofs.Step
	forbidden [][]prop.Literal // the derived rules that step uses
	finish    context.CancelFunc
	finished  bool
}

func newContest(circuit *circuit.Circuit, s Settings) *contest {
	return &contest{
		Settings: s, circuit: circuit, upper: circuit.CountingBound(), step: proofs.Step{Rule: proofs.ByCounting},
		enough: func(lower, upper int) bool { return lower == upper }, finish: func() {},
		takeOver: func(work func() error) error { return work() },
	}
}

func (c *contest) bounds() Bounds {
	return Bounds{c.best, c.upper, &proofs.Bound{Whole: &c.step, Forbidden: c.forbidden}}
}

// longest returns the best chain so far.
func (c *contest) longest() Chain {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.best
}

// derived returns the combinations that the model has forbidden so far.
func (c *contest) derived() [][]prop.Literal {
	if c.model == nil {
		return nil
	}
	return c.model.Forbidden()
}

// circuitWith returns the circuit with derived rules as further roots.
func (c *contest) circuitWith(forbidden [][]prop.Literal) *circuit.Circuit {
	if len(forbidden) == 0 {
		return c.circuit
	}
	return circuit.Lattice(c.query, forbidden)
}

// offer posts an alternating chain of the query. If some patterns are inadmissible, the rest is
// kept, the model has a rule against each of them, and the result is false.
func (c *contest) offer(ctx context.Context, offered Chain) (accepted bool, err error) {
	if offered.Length <= c.longest().Length {
		return true, nil
	}
	solution, admissible := c.circuit.EvaluateChain(offered.Len(), offered.Flips)
	for i := range solution {
		if solution[i] != (i%2 == 0) {
			return false, errors.New("internal error: an engine gave a chain that does not alternate")
		}
		if admissible[i] && c.model != nil && c.query.HasCalls() {
			admissible[i], err = c.model.Admits(ctx, offered.Pattern(c.query, i))
			if err != nil {
				return false, err
			}
		}
	}
	kept := offered.where(func(pattern int) bool { return admissible[pattern] })
	return !slices.Contains(admissible, false), c.update(func() {
		if kept.Length > c.best.Length {
			c.best = kept
		}
	})
}

// limit posts an upper bound. The step matters only if a proof is wanted.
func (c *contest) limit(upper int, step proofs.Step, forbidden [][]prop.Literal) error {
	return c.update(func() {
		if upper < c.upper {
			c.upper, c.step, c.forbidden = upper, step, forbidden
		}
	})
}

func (c *contest) update(change func()) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if change(); c.best.Length > c.upper {
		return errInconsistent
	}
	if c.finished = c.enough(c.best.Length, c.upper); c.finished {
		c.finish()
	}
	return nil
}

var errInconsistent = errors.New("an engine or a solver denied a chain that exists, so there is no answer")

// run searches until the goal is reached. Its error is nil iff it was.
func (c *contest) run(ctx context.Context) error {
	if c.Engine == Auto {
		if err := c.prepare(ctx); err != nil {
			return err
		}
	}
	racing, finish := context.WithCancel(ctx)
	defer finish()
	if err := c.update(func() { c.finish = finish }); err != nil || c.finished {
		return err
	}
	var err error
	switch {
	case c.Steps > 0:
		err = c.byWalkWithin(racing, c.Steps)
	case c.Engine == SAT:
		err = c.bySAT(racing)
	case c.Engine == BDD:
		err = c.byDiagrams(racing)
	default:
		group, racing := errgroup.WithContext(racing)
		building, stop := context.WithCancel(racing)
		defer stop()
		c.takeOver = func(work func() error) error {
			stop()
			group.Go(func() error { return unlessGivenUp(racing, work()) })
			return nil
		}
		group.Go(func() error { return unlessGivenUp(racing, c.byDiagrams(building)) })
		group.Go(func() error { return unlessGivenUp(racing, c.byWrittenOrder(building)) })
		group.Go(func() error { return c.byTurns(racing) })
		err = group.Wait()
	}
	switch {
	case err != nil && !limits.Stopped(err):
		return err
	case c.finished:
		return nil
	}
	return cmp.Or(limits.Err(ctx), err, limits.ErrMemory)
}

// unlessGivenUp lets a race go on when one engine alone has stopped, such as at its share of the memory.
func unlessGivenUp(ctx context.Context, err error) error {
	if ctx.Err() == nil && limits.Stopped(err) {
		return nil
	}
	return err
}
