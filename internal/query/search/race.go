package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

// racer names an engine in a race.
type racer uint8

const (
	diagramRacer racer = iota
	writtenOrderRacer
	walkRacer
	satRacer
	alternativesRacer
	enumerationRacer
	tableRacer
	racers // their number
)

// never is the delay of an engine that takes no part.
const never = math.MaxInt64

const (
	// Turns start short, so that an easy query waits for no engine, and grow until a change of
	// engine, which leaves the processor's caches cold, costs nothing to speak of.
	firstTurn, longestTurn = work.Millisecond / 2, 100 * work.Millisecond
	// shortestSATTurn is about the least that the solver runs at a time. With less it would sit out rounds.
	shortestSATTurn = 3 * work.Millisecond
	// shortestStall and longestStall bound how long the chain must fail to grow before it is taken to be a longest one.
	shortestStall, longestStall = 10 * work.Millisecond, 1000 * work.Millisecond
	// longestRefuted is about the longest chain that SAT proves to be one, before the diagrams do.
	longestRefuted = 10
)

// race is one run of the engines on a contest. Decision diagrams run in parallel with the other
// engines, which take turns.
type race struct {
	*contest
	scheduler *work.Scheduler
	// delays holds the steps after which each engine starts, and tasks the engines that have.
	delays [racers]int64
	tasks  [racers]*work.Task
	// favourite, if set, is an engine that is sure to finish. The others that take turns wait for it.
	favourite *work.Task
	// growing says whether the last round found a longer chain, and stalled whether none has for as long as it took to find.
	growing, stalled bool
}

// run searches until the goal is reached. Its error is nil iff it was.
func (c *contest) run(meter *work.Meter) error {
	if c.Engine == Auto {
		if err := c.prepare(meter); err != nil {
			return err
		}
	}
	r := &race{contest: c, scheduler: work.NewScheduler(meter), delays: c.delays(meter)}
	err := c.update(func() { c.finish = r.scheduler.Cancel })
	if err == nil {
		err = r.rounds(meter)
	}
	fault := r.scheduler.Close()
	switch {
	case fault != nil:
		return fault
	case err != nil && !limits.Stopped(err):
		return err
	case c.finished:
		return nil
	}
	return cmp.Or(limits.Err(meter.Context()), err, r.scheduler.GaveUp(), limits.ErrMemory)
}

// delays returns the steps after which each engine starts.
func (c *contest) delays(meter *work.Meter) [racers]int64 {
	switch c.Engine {
	case SAT:
		return only(satRacer)
	case BDD:
		return only(diagramRacer)
	}
	delays := c.thresholds.delays
	steps, fits := c.tableCost(meter)
	switch {
	case !fits:
		delays[tableRacer] = never
	case delays[tableRacer] != never:
		// A table takes a known time, so the others get a part of that before it.
		delays[tableRacer] += steps / 4
	}
	return delays
}

// only returns the delays with which some engines start at once, and no others ever.
func only(engines ...racer) (delays [racers]int64) {
	for engine := range racers {
		if !slices.Contains(engines, engine) {
			delays[engine] = never
		}
	}
	return delays
}

// rounds runs the engines until the scheduler stops, or all have ended.
func (r *race) rounds(meter *work.Meter) error {
	start := meter.Spent()
	best, improvedAt := 0, start
	for turn := int64(firstTurn); !r.goalReached(); turn = min(turn*3/2, longestTurn) {
		r.startDue(meter.Spent() - start)
		if r.scheduler.Len() == 0 {
			next := slices.Min(r.delays[:])
			if next == never {
				return nil
			}
			r.startDue(next)
		}
		if err := r.scheduler.Round(func(t *work.Task) int64 { return r.share(t, turn) }); err != nil {
			return err
		}
		length := r.longest().Length
		r.growing = length > best
		if r.growing {
			best, improvedAt = length, meter.Spent()
		}
		idle := meter.Spent() - improvedAt
		r.stalled = idle > min(max(improvedAt-start, shortestStall), longestStall)
		// Once the chain has stopped growing, the diagrams are likelier to need the core.
		hopeless := idle > longestStall || r.stalled && length > longestRefuted && !running(r.tasks[alternativesRacer])
		if hopeless && r.built.Load() && running(r.tasks[diagramRacer]) && !running(r.favourite) {
			r.scheduler.Rest(3 * turn)
		}
	}
	return nil
}

func running(t *work.Task) bool { return t != nil && !t.Ended() }

// share returns the length of a task's turn.
func (r *race) share(t *work.Task, turn int64) int64 {
	switch {
	case !slices.Contains(r.tasks[walkRacer:], t):
		// This task would run in parallel but for a budget, so it gets as much as two of the others.
		return 2 * turn
	case running(r.favourite) && t != r.favourite:
		return 0
	case t == r.tasks[walkRacer] && r.stalled && r.longest().Length <= longestRefuted:
		return turn / 8 // SAT finds so short a chain too
	case t == r.tasks[walkRacer] && !r.growing:
		return turn / 2 // it can only lengthen the chain, while the others can also end the race
	case t == r.tasks[satRacer] || t == r.tasks[alternativesRacer]:
		return max(turn, shortestSATTurn)
	}
	return turn
}

// startDue starts the engines whose delay is over.
func (r *race) startDue(elapsed int64) {
	for engine := range racers {
		if r.delays[engine] <= elapsed {
			r.delays[engine], r.tasks[engine] = never, r.start(engine)
		}
	}
}

func (r *race) start(engine racer) *work.Task {
	switch engine {
	case diagramRacer:
		return r.scheduler.AddParallel(r.byDiagrams)
	case writtenOrderRacer:
		return r.scheduler.AddParallel(r.byWrittenOrder)
	case walkRacer:
		return r.scheduler.Add(r.byWalk)
	case satRacer:
		return r.scheduler.Add(func(meter *work.Meter) error { return r.bySAT(meter, r.solver()) })
	case alternativesRacer:
		return r.scheduler.Add(r.byAlternatives)
	case enumerationRacer:
		return r.scheduler.Add(r.byEnumeration)
	}
	r.favourite = r.scheduler.Add(r.byTable)
	return r.favourite
}

// solver returns the SAT solver. Only Gini counts steps, and so can take turns or keep to a budget.
func (r *race) solver() sat.Solver {
	switch {
	case r.Engine != SAT || r.Steps > 0:
		return sat.Gini{}
	case r.Solver != nil:
		return r.Solver
	}
	return sat.Gophersat{}
}

// takeOver ends the engines that build the diagram gate by gate, and runs a job in their place.
func (r *race) takeOver(job work.Job) {
	for _, engine := range []racer{diagramRacer, writtenOrderRacer} {
		r.delays[engine] = never
		if r.tasks[engine] != nil {
			r.tasks[engine].Stop()
		}
	}
	r.scheduler.AddParallel(job)
}
