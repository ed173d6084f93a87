package search

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/table"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// prepare does what takes no time to speak of: the ends of the lattice, and small truth tables.
func (c *contest) prepare(meter *work.Meter) error {
	if bottom, top := c.circuit.Ends(); bottom || top {
		flip := int32(0)
		if bottom {
			flip = 1
		}
		if _, err := c.offer(meter, Chain{1, slices.Repeat([]int32{flip}, len(c.circuit.Inputs))}); err != nil {
			return err
		}
	}
	if steps, fits := c.tableCost(meter); fits && steps <= c.thresholds.quickTable {
		return c.byTable(meter)
	}
	return nil
}

// tableCost returns the steps that a truth table takes, and whether it fits in a quarter of the memory.
func (c *contest) tableCost(meter *work.Meter) (steps int64, fits bool) {
	if len(c.circuit.Inputs) > maxTableInputs {
		return 0, false
	}
	steps, bytes := table.Cost(c.circuit)
	return steps, bytes <= limits.Memory(meter.Context())/4
}

// byTable computes truth tables until the model accepts the chain of one.
func (c *contest) byTable(meter *work.Meter) error {
	for settled := false; !settled && !c.goalReached() && !c.boundsMeet(); {
		forbidden := c.derived()
		length, flips, err := table.Longest(meter, c.circuitWith(forbidden).Compact())
		if err == nil {
			err = c.postUpper(length, proofs.Step{Rule: proofs.ByTable}, forbidden)
		}
		if err == nil {
			settled, err = c.offer(meter, Chain{length, flips})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
