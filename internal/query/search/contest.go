package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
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

	mu        sync.Mutex
	best      Chain
	upper     int
	step      proofs.Step
	forbidden [][]prop.Literal // the derived rules that step uses
	finish    context.CancelFunc
	finished  bool
}

func newContest(circuit *circuit.Circuit, s Settings) *contest {
	s.thresholds = cmp.Or(s.thresholds, &usualThresholds)
	return &contest{
		Settings: s, circuit: circuit, upper: circuit.CountingBound(), step: proofs.Step{Rule: proofs.ByCounting},
		enough: func(lower, upper int) bool { return lower == upper }, finish: func() {},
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

func (c *contest) goalReached() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.finished
}

func (c *contest) boundsMeet() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.best.Length == c.upper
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
func (c *contest) offer(meter *work.Meter, offered Chain) (accepted bool, err error) {
	if offered.Length <= c.longest().Length {
		return true, nil
	}
	solution, admissible := c.circuit.EvaluateChain(offered.Len(), offered.Flips)
	for i := range solution {
		if solution[i] != (i%2 == 0) {
			return false, errors.New("internal error: an engine gave a chain that does not alternate")
		}
		if admissible[i] && c.model != nil && c.query.HasCalls() {
			admissible[i], err = c.model.Admits(meter, offered.Pattern(c.query, i))
			if err := cmp.Or(err, meter.Check()); err != nil {
				return false, err
			}
		}
	}
	meter.Add(c.circuit.Size())
	kept := offered.where(func(pattern int) bool { return admissible[pattern] })
	return !slices.Contains(admissible, false), c.update(func() {
		if kept.Length > c.best.Length {
			c.best = kept
			meter.RenewTurn() // an engine that finds one longer chain often finds the next
		}
	})
}

// postUpper posts an upper bound. The step matters only if a proof is wanted.
func (c *contest) postUpper(upper int, step proofs.Step, forbidden [][]prop.Literal) error {
	return c.update(func() {
		if upper < c.upper {
			c.upper, c.step, c.forbidden = upper, step, forbidden
		}
	})
}

func (c *contest) update(change func()) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	if c.best.Length > c.upper {
		return ErrInconsistent
	}
	c.finished = c.enough(c.best.Length, c.upper)
	if c.finished {
		c.finish()
	}
	return nil
}

// ErrInconsistent says that a lower bound has passed an upper one.
var ErrInconsistent = errors.New("an engine or a solver denied a chain that exists, so there is no answer")
