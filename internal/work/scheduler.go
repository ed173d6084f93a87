package work

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/thetakit/thetakit/limits"
)

// Job is work that counts its steps on the meter it is given, and returns soon after that has stopped.
// An error for which [limits.Stopped] is true means that this job gives up, while others may go on.
type Job func(*Meter) error

// Scheduler shares the steps of a meter among jobs. Each job is a coroutine that its own meter pauses
// when its turn is over, so a job needs no code to be paused, and may have a scheduler of its own.
// Only Cancel may be called from a job that runs in parallel.
type Scheduler struct {
	meter  *Meter
	ctx    context.Context
	cancel context.CancelFunc
	tasks  []*Task
	// wake ends a rest when a parallel job returns.
	wake          chan struct{}
	fault, gaveUp error
}

// Task is a job in a scheduler.
type Task struct {
	meter *Meter
	// resume is nil if the job runs in parallel.
	resume func() (struct{}, bool)
	stop   func()
	done   chan struct{}
	err    error
}

// turn says when the meter of a task pauses it.
type turn struct {
	// pause waits for the next turn, and returns false if there will be none.
	pause  func(struct{}) bool
	length int64
	// end is the reading at which the turn is over, and latest the one at which a budget around it is.
	end, latest int64
}

// NewScheduler returns a scheduler without jobs. It must be closed.
func NewScheduler(meter *Meter) *Scheduler {
	ctx, cancel := context.WithCancel(meter.ctx)
	return &Scheduler{meter: meter, ctx: ctx, cancel: cancel, wake: make(chan struct{}, 1)}
}

func (s *Scheduler) newTask(ctx context.Context) *Task {
	t := &Task{meter: NewMeter(ctx), done: make(chan struct{})}
	t.meter.repeatable = s.meter.repeatable
	s.tasks = append(s.tasks, t)
	return t
}

// Add adds a job that takes turns, from the next round on.
func (s *Scheduler) Add(job Job) *Task {
	t := s.newTask(s.ctx)
	var stop func()
	t.resume, stop = iter.Pull(func(pause func(struct{}) bool) {
		t.meter.turn.pause = pause
		t.err = job(t.meter)
	})
	t.stop = func() {
		stop()
		close(t.done)
	}
	return t
}

// AddParallel starts a job on a goroutine of its own. On a repeatable meter it is the same as Add.
func (s *Scheduler) AddParallel(job Job) *Task {
	if s.meter.repeatable {
		return s.Add(job)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	t := s.newTask(ctx)
	t.stop = cancel
	go func() {
		defer cancel()
		t.err = job(t.meter)
		close(t.done)
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}()
	return t
}

// Round gives each task a turn of as many steps as share says. The error is that of a job that
// failed, or the reason why the scheduler has stopped. If no task has a turn, it waits for a while.
func (s *Scheduler) Round(share func(*Task) int64) error {
	idle := true
	for _, t := range slices.Clone(s.tasks) {
		if t.resume == nil || t.Ended() || s.err() != nil {
			continue
		}
		if steps := share(t); steps > 0 {
			idle = false
			s.run(t, steps)
		}
	}
	if idle && len(s.tasks) > 0 && s.err() == nil {
		s.Rest(idleRest)
	}
	s.removeEnded()
	return s.err()
}

// idleRest is short enough for a caller to act on news between rounds, and long enough to cost no time.
const idleRest = 10 * Millisecond

// run gives a task one turn. Steps that it takes past the end come off its next turn.
func (s *Scheduler) run(t *Task, steps int64) {
	outer, inner := s.meter, t.meter
	before := inner.spent
	inner.turn.length, inner.turn.end = steps, inner.turn.end+steps
	inner.turn.latest = before + min(outer.left(), unlimited)
	if before >= inner.turn.end {
		return
	}
	_, paused := t.resume()
	if !paused {
		t.Stop()
	}
	outer.spent += inner.spent - before
	outer.look()
}

// Rest leaves the core to the parallel jobs for as long as so many steps would take, and counts them.
// It ends early if one of those jobs does. On a repeatable meter it does nothing.
func (s *Scheduler) Rest(steps int64) {
	if s.meter.repeatable {
		return
	}
	select {
	case <-s.ctx.Done():
	case <-s.wake:
	case <-time.After(Duration(steps)):
		s.meter.spent += steps
	}
	s.meter.look()
}

func (s *Scheduler) removeEnded() {
	s.tasks = slices.DeleteFunc(s.tasks, func(t *Task) bool {
		if !t.Ended() {
			return false
		}
		if limits.Stopped(t.err) {
			s.gaveUp = cmp.Or(s.gaveUp, t.err)
		} else {
			s.fault = cmp.Or(s.fault, t.err)
		}
		return true
	})
}

func (s *Scheduler) err() error { return cmp.Or(s.fault, s.meter.err, limits.Err(s.ctx)) }

// Len returns the number of tasks that had not ended after the last round, or were added since.
func (s *Scheduler) Len() int { return len(s.tasks) }

// GaveUp returns the reason of the first job that gave up, or nil.
func (s *Scheduler) GaveUp() error { return s.gaveUp }

// Cancel stops the meters of all jobs, and does not wait for them.
func (s *Scheduler) Cancel() { s.cancel() }

// Close stops all jobs and waits for them. It returns the error of the first that failed.
func (s *Scheduler) Close() error {
	s.cancel()
	for _, t := range s.tasks {
		t.Stop()
		<-t.done
	}
	s.removeEnded()
	return s.fault
}

// Stop ends a task. It does not wait for one that runs in parallel. A job must not stop its own task.
func (t *Task) Stop() {
	if !t.Ended() {
		t.stop()
	}
}

// Ended reports whether the job has returned, or will never start.
func (t *Task) Ended() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// RenewTurn starts the turn of the meter's job afresh, as a reward for progress.
func (m *Meter) RenewTurn() { m.turn.end = max(m.turn.end, m.spent+m.turn.length) }

// pauseIfDue hands control back to the scheduler, if the meter has one and its turn is over.
func (m *Meter) pauseIfDue() {
	due := m.turn.pause != nil && m.err == nil && m.spent >= min(m.turn.end, m.turn.latest)
	if due && !m.turn.pause(struct{}{}) {
		m.Stop(context.Canceled)
	}
}

// left returns the steps until a budget ends: the meter's own, or that of a scheduler around it.
func (m *Meter) left() int64 {
	if m.turn.pause == nil {
		return m.limit - m.spent
	}
	return min(m.limit, m.turn.latest) - m.spent
}

// unlimited is more steps than any run takes, and can be added to a reading without overflow.
const unlimited = 1 << 60
