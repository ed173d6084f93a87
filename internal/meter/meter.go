// Package meter lets the inner loops of mining obey a context and its memory
// budget for the price of an addition.
package meter

import (
	"context"
	"math"

	"github.com/thetakit/thetakit/limits"
)

// pollInterval is the number of steps between two looks at the context.
const pollInterval = 1 << 14

// Meter counts the work of one goroutine. Once it has stopped, it stays stopped.
type Meter struct {
	ctx    context.Context
	budget int64
	steps  int
	err    error
}

// New returns a meter that runs until ctx ends.
func New(ctx context.Context) Meter {
	return Meter{ctx: ctx, budget: limits.Memory(ctx), err: limits.Err(ctx)}
}

// Err returns the reason why the meter stopped, or nil.
func (m *Meter) Err() error { return m.err }

// Step accounts for units of work, each of a few nanoseconds, and reports
// whether work may go on.
func (m *Meter) Step(units int) bool {
	m.steps += units
	if m.steps >= pollInterval {
		m.poll()
	}
	return m.err == nil
}

func (m *Meter) poll() {
	m.steps = 0
	if m.err == nil {
		m.err = limits.Err(m.ctx)
	}
}

// Fits reports whether a table of so many entries of the given size is within
// the budget and has 32-bit indexes. If not, the meter stops.
func (m *Meter) Fits(entries int, size uintptr) bool {
	if m.err == nil && (entries > math.MaxInt32 || int64(entries)*int64(size) > m.budget) {
		m.err = limits.ErrMemory
	}
	return m.err == nil
}
