package work_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

const turn = work.Millisecond

func oneTurn(*work.Task) int64 { return turn }

// writer is a job without end that adds its letter to a log, and then takes so many steps.
func writer(log *string, letter string, steps int) work.Job {
	return func(m *work.Meter) error {
		for m.Err() == nil {
			*log += letter
			m.Step(steps)
		}
		return m.Err()
	}
}

func TestStepsPastATurnComeOffTheNext(t *testing.T) {
	var log string
	meter := work.NewRepeatableMeter(t.Context())
	s := work.NewScheduler(meter)
	s.Add(writer(&log, "a", turn/2))
	s.AddParallel(writer(&log, "B", 2*turn))
	for range 4 {
		require.NoError(t, s.Round(oneTurn))
	}
	require.NoError(t, s.Close())
	require.Equal(t, "aaBaaaaBaa", log)
	require.EqualValues(t, 8*turn, meter.Spent())
}

func TestABudgetEndsTheTurnsOfNestedJobs(t *testing.T) {
	var log string
	meter := work.NewRepeatableMeter(t.Context())
	forever := func(m *work.Meter, job work.Job) (err error) {
		s := work.NewScheduler(m)
		s.Add(job)
		for err == nil {
			err = s.Round(func(*work.Task) int64 { return 1000 * turn })
		}
		return errors.Join(err, s.Close())
	}
	meter.Within(turn*5/2, func() {
		err := forever(meter, func(m *work.Meter) error { return forever(m, writer(&log, "a", turn)) })
		require.ErrorIs(t, err, work.ErrSteps)
	})
	require.Equal(t, "aaa", log)
	require.NoError(t, meter.Err())
}

func TestOneJobMayGiveUpButNoneMayFail(t *testing.T) {
	var log string
	fault := errors.New("a fault")
	s := work.NewScheduler(work.NewMeter(t.Context()))
	s.Add(func(*work.Meter) error { return limits.ErrMemory })
	parallel := s.AddParallel(writer(&log, "a", 1))
	require.NoError(t, s.Round(oneTurn))
	require.ErrorIs(t, s.GaveUp(), limits.ErrMemory)
	require.Equal(t, 1, s.Len())

	s.Add(func(*work.Meter) error { return fault })
	require.ErrorIs(t, s.Round(oneTurn), fault)
	require.ErrorIs(t, s.Close(), fault)
	require.True(t, parallel.Ended())
}

func TestAParallelJobCanEndTheRounds(t *testing.T) {
	s := work.NewScheduler(work.NewMeter(t.Context()))
	s.AddParallel(func(*work.Meter) error {
		s.Cancel()
		return nil
	})
	var err error
	for err == nil {
		err = s.Round(oneTurn)
	}
	require.ErrorIs(t, err, context.Canceled)
	require.NoError(t, s.Close())
}
