package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/thetakit/thetakit/internal/query/table"
	"github.com/thetakit/thetakit/internal/query/walk"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// quickTable is the most operations that are spent on a truth table without first trying anything else.
const quickTable = 1 << 20

// prepare does what takes no time to speak of: the ends of the lattice, and small truth tables.
func (c *contest) prepare(ctx context.Context) error {
	if bottom, top := c.circuit.Ends(); bottom || top {
		flip := int32(0)
		if bottom {
			flip = 1
		}
		if _, err := c.offer(ctx, Chain{1, slices.Repeat([]int32{flip}, len(c.circuit.Inputs))}); err != nil {
			return err
		}
	}
	if operations, fits := c.tableCost(ctx); fits && operations <= quickTable {
		return c.byTable(ctx)
	}
	return nil
}

func (c *contest) tableCost(ctx context.Context) (operations int64, fits bool) {
	if len(c.circuit.Inputs) > maxTableInputs {
		return 0, false
	}
	operations, bytes := table.Cost(c.circuit)
	return operations, bytes <= limits.Memory(ctx)/4
}

func (c *contest) byTable(ctx context.Context) error {
	for settled := c.isFinished(); !settled; settled = settled || c.isFinished() {
		forbidden := c.derived()
		length, flips, err := table.Longest(ctx, c.circuitWith(forbidden))
		if err == nil {
			err = c.limit(length, proofs.Step{Rule: proofs.ByTable}, forbidden)
		}
		if err == nil {
			settled, err = c.offer(ctx, Chain{length, flips})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *contest) isFinished() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.finished || c.best.Length == c.upper
}

// turn is an engine that can be paused. It works until its context ends, and goes on from there in
// the next call. It returns nil only if it has no more to offer.
type turn func(ctx context.Context) error

// byTurns shares one core among local search, SAT and the enumeration of solutions, while decision
// diagrams have the other. An engine that has just found a longer chain gets a longer turn.
func (c *contest) byTurns(ctx context.Context) error {
	turns := []turn{c.walker(ctx), newSATSearch(ctx, c, sat.Gini{}).run, c.coverer(ctx)}
	// A table takes a known time, so the others get a part of that before it.
	operations, fits := c.tableCost(ctx)
	start, length := time.Now(), 500*time.Microsecond
	best, improved := 0, start
	for ; len(turns) > 0; length = min(length*3/2, 100*time.Millisecond) {
		for i, run := range turns {
			if fits && time.Since(start) > time.Duration(operations/8) {
				return c.byTable(ctx)
			}
			done, err := c.take(ctx, run, length)
			if err != nil {
				return err
			}
			if done {
				turns[i] = nil
			}
		}
		turns = slices.DeleteFunc(turns, func(t turn) bool { return t == nil })
		if longest := c.longest().Length; longest > best {
			best, improved = longest, time.Now()
		}
		// Once the chain has stopped growing, the diagrams are likelier to need the core.
		if c.built.Load() && !fits && time.Since(improved) > time.Second {
			select {
			case <-ctx.Done():
			case <-time.After(3 * length):
			}
		}
	}
	return nil
}

// take gives an engine turns for as long as each of them finds a longer chain.
func (c *contest) take(ctx context.Context, run turn, length time.Duration) (done bool, err error) {
	for before := -1; before < c.longest().Length; {
		before = c.longest().Length
		turnCtx, cancel := context.WithTimeout(ctx, length)
		err := run(turnCtx)
		cancel()
		if limits.Expired(ctx) != nil || !errors.Is(err, context.DeadlineExceeded) {
			return true, cmp.Or(unlessGivenUp(ctx, err), limits.Err(ctx))
		}
	}
	return false, nil
}

// walker returns local search as a turn. It follows any longer chain that another engine finds.
func (c *contest) walker(whole context.Context) turn {
	const operationsPerPoll, mostOperationsPerMove = 100_000, 20_000_000
	var w *walk.Walker
	var rules, followed, moves int
	return func(ctx context.Context) error {
		for limits.Expired(ctx) == nil {
			if forbidden := c.derived(); w == nil || len(forbidden) > rules {
				circuit := c.circuitWith(forbidden)
				if len(circuit.Inputs) == 0 || walk.Cost(circuit) > mostOperationsPerMove {
					return nil
				}
				w, rules, followed = walk.New(circuit, uint64(len(forbidden))), len(forbidden), 0
				moves = 1 + operationsPerPoll/walk.Cost(circuit)
			}
			best := c.longest()
			if best.Length > followed {
				w.Follow(best.Flips)
				followed = best.Length
			}
			if length, flips := w.Search(moves, best.Length); flips != nil {
				if _, err := c.offer(whole, Chain{length, flips}); err != nil {
					return err
				}
				followed = length
			}
		}
		return limits.Err(ctx)
	}
}

// byWalkWithin runs local search for so many steps.
func (c *contest) byWalkWithin(ctx context.Context, steps int64) error {
	circuit := c.circuitWith(c.derived())
	if len(circuit.Inputs) == 0 {
		return ErrSteps
	}
	w := walk.New(circuit, 0)
	for ; steps > 0 && ctx.Err() == nil; steps -= int64(walk.Cost(circuit)) {
		length, flips := w.Search(1, c.longest().Length)
		_, err := c.offer(ctx, Chain{length, flips})
		if err != nil {
			return err
		}
	}
	return ErrSteps
}
