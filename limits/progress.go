package limits

import (
	"context"
	"fmt"
)

type progressKey struct{}

// WithProgress has computations describe their state to listen, in one short line at a time.
// It may be called from several goroutines, and should return at once.
func WithProgress(ctx context.Context, listen func(line string)) context.Context {
	return context.WithValue(ctx, progressKey{}, listen)
}

// Report sends a line to the listener of ctx, if there is one.
func Report(ctx context.Context, format string, args ...any) {
	if listen, ok := ctx.Value(progressKey{}).(func(string)); ok {
		listen(fmt.Sprintf(format, args...))
	}
}
