package search

import (
	"github.com/thetakit/thetakit/internal/query/walk"
	"github.com/thetakit/thetakit/internal/work"
)

const (
	// walkStretch is how long local search goes on before it looks for news from the other engines.
	// That takes a lock, so it is not done at each move.
	walkStretch = work.Millisecond / 8
	// slowestMove rules out circuits on which local search makes too few moves to get anywhere.
	slowestMove = 25 * work.Millisecond
)

// byWalk runs local search. It follows any longer chain that another engine finds.
func (c *contest) byWalk(meter *work.Meter) error {
	var w *walk.Walker
	var rules, followed, moves int
	for meter.Err() == nil {
		if forbidden := c.derived(); w == nil || len(forbidden) > rules {
			circuit := c.circuitWith(forbidden).Compact()
			if len(circuit.Inputs) == 0 || walk.Cost(circuit) > slowestMove {
				return nil
			}
			w, rules, followed = walk.New(meter, circuit, uint64(len(forbidden))), len(forbidden), 0
			moves = 1 + walkStretch/walk.Cost(circuit)
		}
		best := c.longest()
		if best.Length > followed {
			w.Follow(best.Flips)
			followed = best.Length
		}
		length, flips := w.Search(moves, best.Length)
		if flips == nil {
			continue
		}
		if _, err := c.offer(meter, Chain{length, flips}); err != nil {
			return err
		}
		followed = length
	}
	return meter.Err()
}
