package search

import (
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// satSearch asks for a chain that is one longer than the best so far, on ordered copies of the
// circuit. It finds chains fast, and can stall on the last refutation.
type satSearch struct {
	*contest
	meter  *work.Meter
	series incremental.Series
	// compact is the circuit that is copied. Evidence is about the contest's own.
	compact *circuit.Circuit
	copies  []circuit.Encoding
	// rules counts, for each copy, the derived rules that it has.
	rules []int
}

func (c *contest) bySAT(meter *work.Meter, solver sat.Solver) error {
	prover, proves := Prover(solver, c.Proof)
	if proves {
		return c.byProver(meter, prover)
	}
	s := satSearch{contest: c, meter: meter, series: incremental.Start(solver), compact: c.circuit.Compact()}
	return s.lengthen()
}

// stepsPerOperand is roughly what it takes to give a solver the clauses for an operand.
const stepsPerOperand = 40

// bytesPerOperand is roughly what a solver needs for each operand of each copy.
const bytesPerOperand = 200

// lengthen asks for ever longer chains, until there is none.
func (s *satSearch) lengthen() error {
	for {
		k, forbidden := s.longest().Length, s.derived()
		if err := s.encode(k, forbidden); err != nil {
			return err
		}
		result, err := s.series.SolveOn(s.meter)
		if err != nil {
			return err
		}
		if !result.Satisfiable {
			return s.refuted(s.meter, proofs.Step{Rule: proofs.ByRefutation, Dimension: k}, forbidden, func(cnf *sat.CNF) {
				layout.Row(cnf, s.circuitWith(forbidden), k)
			})
		}
		if _, err := s.offer(s.meter, ChainOf(result.Model, s.copies)); err != nil {
			return err
		}
	}
}

// byProver is lengthen for a solver that writes proofs. It starts afresh with each question in any case.
func (c *contest) byProver(meter *work.Meter, prover sat.Solver) error {
	for {
		k, forbidden := c.longest().Length, c.derived()
		if !c.rowFits(meter, k, forbidden) {
			return limits.ErrMemory
		}
		cnf, copies := c.circuitWith(forbidden).ChainCNF(k)
		result, err := prover.Solve(meter.Context(), cnf)
		if err != nil {
			return err
		}
		if !result.Satisfiable {
			step := proofs.Step{Rule: proofs.ByRefutation, Dimension: k}
			if err := Prove(meter.Context(), &step, cnf, result); err != nil {
				return err
			}
			return c.postUpper(k, step, forbidden)
		}
		if _, err := c.offer(meter, ChainOf(result.Model, copies)); err != nil || c.goalReached() {
			return err
		}
	}
}

// rowFits reports whether there is memory for the clauses of a chain with k+1 solutions.
func (c *contest) rowFits(meter *work.Meter, k int, forbidden [][]prop.Literal) bool {
	return int64(2*k+1)*int64(c.circuit.Size()+3*len(forbidden))*bytesPerOperand <= limits.Memory(meter.Context())/3
}

// encode extends the clauses to a chain with k+1 solutions.
func (s *satSearch) encode(k int, forbidden [][]prop.Literal) error {
	if !s.rowFits(s.meter, k, forbidden) {
		return limits.ErrMemory
	}
	for i := range 2*k + 1 {
		if err := s.meter.Check(); err != nil {
			return err
		}
		if i == len(s.copies) {
			s.meter.Add(stepsPerOperand * s.circuit.Size())
			extend := s.compact.ExtendChain
			if s.model == nil && len(s.compact.Roots) == 1 {
				extend = s.compact.ExtendLeanChain
			}
			s.copies, s.rules = extend(s.series, s.copies), append(s.rules, 0)
		}
		for _, literals := range forbidden[s.rules[i]:] {
			s.series.Add(circuit.Excluding(s.query, s.copies[i], literals)...)
		}
		s.rules[i] = len(forbidden)
	}
	return nil
}

// refuted posts the upper bound of a step. A proof takes one more run, on the very clauses that the checker builds.
func (c *contest) refuted(meter *work.Meter, step proofs.Step, forbidden [][]prop.Literal, write func(*sat.CNF)) (err error) {
	if c.Proof {
		var cnf sat.CNF
		write(&cnf)
		step.Refutation, err = Refutation(meter.Context(), &cnf)
		if err != nil {
			return err
		}
	}
	return c.postUpper(step.Dimension, step, forbidden)
}
