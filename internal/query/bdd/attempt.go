package bdd

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/work"
)

// attempt is one way to compute a height, on a manager of its own.
type attempt struct {
	m        *Manager
	compute  func(*attempt) *Height
	task     *work.Task
	height   *Height // while it is computed in one pass
	closures int     // so far, if it is computed from them
}

func newAttempt(order []int, compute func(*attempt) *Height) *attempt {
	return &attempt{m: New(nil, order, 0), compute: compute}
}

func (a *attempt) progress() int {
	if a.height != nil {
		return int(a.height.reached)
	}
	return a.closures
}

func (a *attempt) size() int {
	if a.height != nil {
		return a.m.Len() + a.height.size()
	}
	return a.m.Len()
}

// team is attempts that take turns and share a node limit. The most promising comes first.
type team struct {
	scheduler *work.Scheduler
	attempts  []*attempt
	limit     int
	// even gives all the same turns, whatever their progress.
	even bool
	// result is the height of the first attempt that has finished.
	result *Height
}

func newTeam(meter *work.Meter, limit int) *team {
	return &team{scheduler: work.NewScheduler(meter), limit: limit}
}

// join ranks new attempts first, so that they get one long turn to show their worth.
func (t *team) join(attempts ...*attempt) {
	for _, a := range attempts {
		a.task = t.scheduler.Add(func(meter *work.Meter) error {
			a.m.meter = meter
			return a.m.Do(func() {
				t.result = a.compute(a)
				t.scheduler.Cancel()
			})
		})
	}
	t.attempts = slices.Concat(attempts, t.attempts)
}

// close stops all that still runs.
func (t *team) close() {
	_ = t.scheduler.Close() // an attempt can give up, but it cannot fail
	t.attempts = nil
}

// round gives each attempt a turn, and reports whether the team may go on: it has no result yet, and was not stopped.
func (t *team) round(length int64) bool {
	err := t.scheduler.Round(func(task *work.Task) int64 {
		t.forgetEnded()
		rank := slices.IndexFunc(t.attempts, func(a *attempt) bool { return a.task == task })
		if rank < 0 {
			return 2 * length // a job in parallel, which takes turns under a budget
		}
		a := t.attempts[rank]
		a.m.limit = t.room(rank)
		// Progress comes in bursts, so no attempt starves, and a young one is not judged yet.
		const youngTurns = 16
		if t.even || a.m.meter == nil || a.m.meter.Spent() <= youngTurns*length {
			return length
		}
		return max(4*length>>rank, length/8)
	})
	t.forgetEnded()
	slices.SortStableFunc(t.attempts, func(a, b *attempt) int { return cmp.Compare(b.progress(), a.progress()) })
	return err == nil
}

// finish runs rounds, from the one with this number on, and closes the team. It returns the result, if there is one.
func (t *team) finish(round int) *Height {
	defer t.close()
	for len(t.attempts) > 0 && t.round(turnLength(round)) {
		round++
	}
	return t.result
}

// turnLength starts short, for the many easy heights, and doubles until a change of turn costs nothing to speak of.
func turnLength(round int) int64 { return work.Millisecond / 2 << min(round, 5) }

func (t *team) forgetEnded() {
	t.attempts = slices.DeleteFunc(t.attempts, func(a *attempt) bool { return a.task.Ended() })
}

// room stops the last attempts until the one of this rank can grow by half, and returns its node limit.
func (t *team) room(rank int) int {
	for {
		free, last := t.limit, len(t.attempts)-1
		for _, a := range t.attempts {
			free -= a.size()
		}
		if size := t.attempts[rank].size(); free > size/2 || rank == last {
			return size + free
		}
		t.attempts[last].task.Stop()
		t.forgetEnded()
	}
}
