package limits_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/thetakit/thetakit/limits"
)

func TestPassingTheBudgetCancels(t *testing.T) {
	ballast := make([]byte, 32<<20)
	ctx, cancel := limits.WithMemory(t.Context(), 16<<20)
	defer cancel()
	<-ctx.Done()
	runtime.KeepAlive(ballast)
	assert.ErrorIs(t, limits.Err(ctx), limits.ErrMemory)
}

func TestAnyCauseOfCancellationIsAStop(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	assert.NoError(t, limits.Err(ctx))
	cause := errors.New("the caller left")
	cancel(cause)
	assert.True(t, limits.Stopped(limits.Err(ctx)))
	assert.False(t, limits.Stopped(cause))
}

func ExampleWithMemory() {
	ctx, cancel := limits.WithMemory(context.Background(), 1<<30)
	defer cancel()
	ctx = limits.WithProgress(ctx, func(line string) { fmt.Println(line) })
	limits.Report(ctx, "the budget is %d MiB", limits.Memory(ctx)>>20)
	// Output: the budget is 1024 MiB
}
