// Package work measures computations in steps. A [Meter] lets inner loops notice limits without a
// context check or an error return at each step, and a [Scheduler] shares steps among jobs.
package work

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/thetakit/thetakit/limits"
)

// Millisecond is the number of steps that take roughly that long. Loops weigh their steps to fit it.
const Millisecond = 250_000

// Duration returns roughly how long so many steps take.
func Duration(steps int64) time.Duration {
	return time.Duration(steps) * (time.Millisecond / Millisecond)
}

// checkEvery is the number of steps between two looks at the context. That is often enough to stop
// within a millisecond, and seldom enough to cost nothing.
const checkEvery = 1 << 14

// Meter counts the steps of one goroutine. Once it has stopped it stays stopped: searches then unwind
// as if they had failed, and whoever made the meter must look at Err before trusting a result.
type Meter struct {
	ctx       context.Context
	spent     int64
	nextCheck int64
	limit     int64 // the reading at which Within gives up
	err       error
	// repeatable keeps the clock and other goroutines out of all that runs on the meter.
	repeatable bool
	turn       turn
}

// NewMeter returns a meter that stops when ctx ends.
func NewMeter(ctx context.Context) *Meter {
	return &Meter{ctx: ctx, limit: math.MaxInt64, err: limits.Err(ctx)}
}

// NewRepeatableMeter returns a meter on which the same work takes the same course on every run,
// as long as ctx is live. The price is that nothing runs in parallel.
func NewRepeatableMeter(ctx context.Context) *Meter {
	m := NewMeter(ctx)
	m.repeatable = true
	return m
}

// Repeatable reports whether work on this meter must not depend on the clock.
func (m *Meter) Repeatable() bool { return m.repeatable }

// Context returns the context, for calls that take one.
func (m *Meter) Context() context.Context { return m.ctx }

// Add counts steps.
func (m *Meter) Add(steps int) { m.spent += int64(steps) }

// Spent returns the steps so far. Unlike time, it is the same on every run.
func (m *Meter) Spent() int64 { return m.spent }

// Check counts one step, looks at the context if that is due, and returns Err.
func (m *Meter) Check() error {
	m.Step(1)
	return m.err
}

func (m *Meter) look() {
	m.nextCheck = m.spent + checkEvery
	m.pauseIfDue()
	m.Stop(limits.Err(m.ctx))
	if m.spent > m.limit {
		m.Stop(ErrSteps)
	}
}

// ErrSteps is why a meter stops when the steps of Within are used up.
var ErrSteps = limits.Exceeded("the budget of steps is used up")

// Within runs a task that is not worth more than so many steps, and reports whether it finished.
// Running out of steps does not leave the meter stopped.
func (m *Meter) Within(steps int64, task func()) bool {
	outer := m.limit
	m.limit, m.nextCheck = min(outer, m.spent+steps), m.spent
	task()
	m.limit = outer
	finished := m.err == nil
	if errors.Is(m.err, ErrSteps) && m.spent <= outer {
		m.err = nil
	}
	return finished
}

// Err returns why the meter stopped, or nil.
func (m *Meter) Err() error { return m.err }

// Stop stops the meter if err is not nil. The first reason is kept.
func (m *Meter) Stop(err error) {
	if m.err == nil {
		m.err = err
	}
}

// Reserve stops the meter if one allocation of this size would pass the memory budget, and returns Err.
func (m *Meter) Reserve(bytes int64) error {
	const negligible = 1 << 20 // bytes that are not worth a look at the budget
	switch {
	case bytes <= negligible || bytes <= limits.Memory(m.ctx):
	case m.limit < math.MaxInt64:
		m.Stop(ErrSteps) // only the task under Within is too large
	default:
		m.Stop(limits.ErrMemory)
	}
	return m.err
}

// Resume clears the reason for stopping and goes on under another context, to salvage a partial answer.
func (m *Meter) Resume(ctx context.Context) {
	m.ctx, m.err = ctx, nil
}
