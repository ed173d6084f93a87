package work

import (
	"math"

	"github.com/thetakit/thetakit/limits"
)

// Step counts steps, each of a few nanoseconds, and reports whether work may go on.
// It is Add and Check in a form that fits the condition of a loop.
func (m *Meter) Step(steps int) bool {
	m.spent += int64(steps)
	if m.spent >= m.nextCheck {
		m.look()
	}
	return m.err == nil
}

// Fits is Reserve for a table with 32-bit indexes, and reports whether work may go on.
func (m *Meter) Fits(entries int, size uintptr) bool {
	if entries > math.MaxInt32 {
		m.Stop(limits.ErrMemory)
	}
	return m.Reserve(int64(entries)*int64(size)) == nil
}
