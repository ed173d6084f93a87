package search

import (
	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// byAlternatives asks SAT how many alternatives of the query fit into one chain.
func (c *contest) byAlternatives(meter *work.Meter) error {
	alternatives := layout.Split(c.circuit)
	if alternatives == nil {
		return nil
	}
	if err := c.postUpper(alternatives.Bound(), proofs.Step{Rule: alternatives.Rule, Dimension: alternatives.Bound()}, nil); err != nil {
		return err
	}
	patterns, links := alternatives.Size()
	size := patterns*(c.circuit.Size()+3*len(c.derived())) + links*len(c.circuit.Inputs)
	if int64(size)*bytesPerOperand > limits.Memory(meter.Context())/4 || !meter.Step(stepsPerOperand*size) {
		return meter.Err()
	}
	series := incremental.Start(nil)
	l := alternatives.LayOut(series)
	for rules := 0; ; {
		k, forbidden := c.longest().Length, c.derived()
		l.Forbid(c.query, forbidden[rules:])
		l.Add(l.Above(k))
		rules = len(forbidden)
		result, err := series.SolveOn(meter)
		if err != nil {
			return err
		}
		if !result.Satisfiable {
			return c.refuted(meter, proofs.Step{Rule: l.Rule, Dimension: k}, forbidden, func(cnf *sat.CNF) {
				cnf.Add(layout.Split(c.circuitWith(forbidden)).LayOut(cnf).Above(k))
			})
		}
		if _, err := c.offer(meter, ChainOf(result.Model, l.Chain(result.Model))); err != nil {
			return err
		}
	}
}
