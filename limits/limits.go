package limits

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

// DefaultMemory is the budget, in bytes, of a context that sets none.
const DefaultMemory = 4 << 30

// ErrMemory says that a computation would pass its memory budget.
var ErrMemory = Exceeded("the memory limit was reached")

type exceeded struct{ cause string }

func (e *exceeded) Error() string { return e.cause }

// Exceeded returns an error that leaves a question undecided, because of the limit that it names.
func Exceeded(format string, args ...any) error {
	return &exceeded{fmt.Sprintf(format, args...)}
}

// Stopped reports whether err leaves a question undecided: a limit or a cancellation, not bad input.
func Stopped(err error) bool {
	limit := new(exceeded)
	return errors.As(err, &limit) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Err is nil while ctx is live, and then an error that names the reason and for which Stopped is true.
func Err(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	cause := context.Cause(ctx)
	if Stopped(cause) {
		return cause
	}
	return fmt.Errorf("%w: %w", ctx.Err(), cause)
}

type memoryKey struct{}

// Memory returns the budget of ctx in bytes. Engines size their large tables by it.
func Memory(ctx context.Context) int64 {
	if budget, ok := ctx.Value(memoryKey{}).(int64); ok {
		return budget
	}
	return DefaultMemory
}

// WithMemory sets the budget, and cancels the context with ErrMemory once the live heap and the
// stacks of the whole process pass it. Call cancel when the work is done.
func WithMemory(parent context.Context, budget int64) (ctx context.Context, cancel context.CancelFunc) {
	ctx, stop := context.WithCancelCause(context.WithValue(parent, memoryKey{}, budget))
	go func() {
		// The heap grows by some tens of megabytes at most between two looks.
		ticker := time.NewTicker(10 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if inUse() <= budget {
				continue
			}
			runtime.GC() // garbage does not count
			// With less room than this, the process would do little but collect garbage.
			if inUse() > budget-budget/16 {
				stop(ErrMemory)
			}
		}
	}()
	return ctx, func() { stop(nil) }
}

func inUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
