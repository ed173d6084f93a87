package bdd

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"
)

// attempt is a computation on a manager of its own, as a coroutine that pauses when its turn is over.
type attempt struct {
	m      *Manager
	height *Height // while it is computed directly
	steps  int     // closures so far
	spent  time.Duration

	until  time.Time
	resume func() (struct{}, bool)
	stop   func()
	result *Height
}

func newAttempt(ctx context.Context, order []int, work func(*attempt) *Height) *attempt {
	a := &attempt{m: New(ctx, order, 0)}
	a.resume, a.stop = iter.Pull(func(yield func(struct{}) bool) {
		a.m.pause = func() bool { return time.Now().Before(a.until) || yield(struct{}{}) }
		// An attempt that is stopped, or that reaches its limit, just has no result.
		_ = a.m.Do(func() { a.result = work(a) })
	})
	return a
}

func (a *attempt) progress() int {
	if a.height != nil {
		return int(a.height.reached)
	}
	return a.steps
}

func (a *attempt) size() int {
	if a.height != nil {
		return a.m.Len() + a.height.size()
	}
	return a.m.Len()
}

// team is attempts that share a goroutine and a node limit. The most promising comes first.
type team struct {
	attempts []*attempt
	limit    int
	// even gives all the same time, whatever their progress.
	even bool
}

// join puts new attempts first, so that they get one long turn to show their worth.
func (t *team) join(attempts ...*attempt) { t.attempts = append(attempts, t.attempts...) }

func (t *team) drop(i int) {
	t.attempts[i].stop()
	t.attempts = slices.Delete(t.attempts, i, i+1)
}

func (t *team) dismiss() {
	for len(t.attempts) > 0 {
		t.drop(0)
	}
}

// round gives each attempt a turn, and returns the first result.
func (t *team) round(length time.Duration) *Height {
	for i := 0; i < len(t.attempts); i++ {
		a, turn := t.attempts[i], length
		// Progress comes in bursts, so no attempt starves, and a young one is not judged yet.
		if !t.even && a.spent > 16*length {
			turn = max(4*length>>i, length/2)
		}
		a.m.limit, a.until, a.spent = t.room(i), time.Now().Add(turn), a.spent+turn
		if _, paused := a.resume(); a.result != nil {
			return a.result
		} else if !paused {
			t.drop(i)
			i--
		}
	}
	slices.SortStableFunc(t.attempts, func(a, b *attempt) int { return cmp.Compare(b.progress(), a.progress()) })
	return nil
}

// room drops the last attempts until attempt i can grow by half, and returns its node limit.
func (t *team) room(i int) int {
	for {
		free := t.limit
		for _, a := range t.attempts {
			free -= a.size()
		}
		if size := t.attempts[i].size(); free > size/2 || i == len(t.attempts)-1 {
			return size + free
		}
		t.drop(len(t.attempts) - 1)
	}
}
