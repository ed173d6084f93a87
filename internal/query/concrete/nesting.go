package concrete

import (
	"context"
	"slices"
	"time"

	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

const (
	// longestRow is the most solutions that are asked for in a row, if there are alternatives. So short a row is the smaller formula.
	longestRow = 3
	// bytesPerClause is roughly what the solver, and the copy that checks its models, need for a clause.
	bytesPerClause = 150
)

// nesting asks SAT for ever longer chains of nested patterns.
type nesting struct {
	*question
	*space
	// query is that of both.
	query *prop.Query
	meter *work.Meter
	// split is nil if the query has too many alternatives.
	split      *layout.Alternatives
	longestRow int
	// forbidden are rules about one pattern, and impossible those about several.
	forbidden  [][]prop.Literal
	impossible []proofs.Growth
	series     incremental.Series
	encoding   *encoding
}

func (n *question) newNesting(ctx context.Context, split *layout.Alternatives) *nesting {
	_, upper := n.bounds()
	return &nesting{
		question: n, query: n.query, space: newSpace(n.query, horizon(n.query, upper)), meter: work.NewMeter(ctx),
		split: split, longestRow: longestRow, forbidden: n.model.Forbidden(),
	}
}

// lengthen asks for ever longer chains, until there is none.
func (s *nesting) lengthen() error {
	s.impossible = s.emptyPatternRules(s.meter)
	// k is the length of the longest chain that nothing is known against, even if it has no witness.
	for k, upper := s.bounds(); k < upper; _, upper = s.bounds() {
		length, err := s.ask(k, true)
		if err != nil {
			return err
		}
		k = max(k, length, s.lower())
	}
	return nil
}

// patience is how long a search runs before it looks like one that may be stopped.
const patience = 2 * time.Second

// narrow lowers the upper bound of a search that drags on. Far above the dimension, refutations are easy.
func (s *nesting) narrow() error {
	select {
	case <-s.meter.Context().Done():
		return nil
	case <-time.After(patience):
	}
	s.impossible = s.emptyPatternRules(s.meter)
	for lower, upper := s.bounds(); upper-lower > 1; lower, upper = s.bounds() {
		// A chain without a witness leaves nothing to do here.
		if length, err := s.ask(upper-1-(upper-lower)/4, false); err != nil || length > s.lower() {
			return err
		}
	}
	return nil
}

// ask looks for a chain with more than k solutions, and returns its length unless it has learned something
// against it. If k is for good, the solver is never asked about a smaller one.
func (s *nesting) ask(k int, forGood bool) (length int, err error) {
	lower, upper := s.bounds()
	limits.Report(s.meter.Context(), "the dimension is between %d and %d", lower, upper)
	solver, proves := search.Prover(s.Solver, s.Proof)
	if e := s.encoding; proves || e == nil || e.Rule == proofs.ByRefutation && len(e.Patterns) != 2*k+1 || e.Rule != proofs.ByRefutation && s.inRow(k) {
		if int64(s.clauses(k))*bytesPerClause > limits.Memory(s.meter.Context())/4 {
			return 0, limits.ErrMemory
		}
		s.series = incremental.Start(solver)
		s.encoding = s.encode(s.series, k)
	}
	above := s.encoding.Above(k)
	if forGood && !proves {
		s.series.Add(above)
	}
	result, err := s.series.SolveOn(s.meter, above)
	switch {
	case err != nil:
		return 0, err
	case !result.Satisfiable:
		return 0, s.refuted(s.encoding.Rule, k, result)
	}
	return s.learnFrom(s.encoding, result.Model)
}

func (s *nesting) inRow(k int) bool { return s.split == nil || k < s.longestRow }

// clauses estimates the size of the question whether the dimension is above k.
func (s *nesting) clauses(k int) int {
	patterns, links := 2*k+1, 2*k
	if !s.inRow(k) {
		patterns, links = s.split.Size()
	}
	return patterns*(s.lattice.Size()+len(s.forbidden)+s.clausesPerPattern()) + links*(len(s.calls)+2*s.horizon)
}

// encode writes the clauses for a chain, which has k+1 solutions if it is a row.
func (s *nesting) encode(sink sat.Sink, k int) *encoding {
	var l *layout.Layout
	if s.inRow(k) {
		l = layout.Row(sink, s.lattice, k)
	} else {
		l = s.split.LayOut(sink)
	}
	l.Forbid(s.query, s.forbidden)
	e := s.spellOut(l)
	for _, growth := range s.impossible {
		e.exclude(growth)
	}
	return e
}

// learnFrom makes the chain of a model real, or else excludes a part of it that is impossible. It
// returns the length of the chain, or 0 if it is now excluded.
func (s *nesting) learnFrom(e *encoding, model sat.Model) (int, error) {
	found := search.ChainOf(model, e.Chain(model))
	chain, order := s.stages(s.judge, found), e.Order(model)
	slices.Reverse(order)
	for i, pattern := range order {
		chain[i].literals = append(chain[i].literals, e.spelled(model, pattern)...)
	}
	reached := s.nest(s.meter, chain, e.shortStrings(model, order))
	witness := s.witness(s.judge, chain)
	if err := s.post(witness); err != nil || witness.Chain.Length == found.Length {
		return found.Length, err
	}
	growth := s.obstacle(s.meter, chain, reached)
	if growth == nil {
		return found.Length, s.meter.Err()
	}
	s.impossible = append(s.impossible, growth)
	e.exclude(growth)
	return 0, s.meter.Err()
}

// refuted posts the upper bound k. Unless the answer has a proof, that takes one more run, on the very clauses that the checker builds.
func (s *nesting) refuted(rule proofs.Rule, k int, answer sat.Result) error {
	step := proofs.Step{Rule: rule, Dimension: k}
	if s.Proof {
		var cnf sat.CNF
		cnf.Add(s.encode(&cnf, k).Above(k))
		if err := search.Prove(s.meter.Context(), &step, &cnf, answer); err != nil {
			return err
		}
	}
	evidence := &proofs.Bound{Whole: &step, Forbidden: s.forbidden, Nesting: &proofs.Nesting{Horizon: s.horizon, Impossible: s.impossible}}
	return s.post(Bounds{Bounds: search.Bounds{Upper: k, Evidence: evidence}})
}
