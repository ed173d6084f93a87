package search

import (
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// shortener makes a form out of the query's own subformulas. It multiplies the query out into
// alternatives, drops those that the others cover, and joins those that fit into one version space.
// Each change keeps the admissible solutions, so it may stop anywhere. It need not reach the dimension.
type shortener struct {
	meter *work.Meter
	query *prop.Query
	model Model
	// lattice is the query over its lattice, whose graph holds the alternatives.
	lattice *prop.Query
	// seen has admissible points that the solver found. Most questions are answered by one of them.
	seen [][]bool
}

// alternative is a conjunction of factors.
type alternative []factor

type factor struct {
	prop.Formula
	monotone bool
}

// mostAlternatives is more than anybody writes or reads, and joining them takes quadratic time.
const mostAlternatives = 128

// shorten returns the disjuncts of a form in the graph of into, or nil. It joins no more of them once they are few enough.
func shorten(meter *work.Meter, q *prop.Query, model Model, into *prop.Query, enough int) (disjuncts []prop.Formula) {
	s := &shortener{meter: meter, query: q, model: model, lattice: q.Lattice()}
	all := s.alternatives()
	for i := len(all) - 1; i >= 0; i-- {
		if s.implies(s.formula(all[i]), s.union(slices.Delete(slices.Clone(all), i, i+1))) {
			all = slices.Delete(all, i, i+1)
		}
	}
	for i := range all {
		all[i] = s.prune(all[i], s.formula(all[i]))
	}
	for i := 0; i < len(all); i++ {
		for j := i + 1; j < len(all) && len(all) > enough && meter.Err() == nil; j++ {
			joined := s.join(all[i], all[j])
			if s.implies(s.formula(joined), s.lattice.Formula) {
				all[i], all, j = joined, slices.Delete(all, j, j+1), j-1
			}
		}
	}
	for _, a := range all {
		disjuncts = append(disjuncts, s.formula(s.prune(a, s.lattice.Formula)))
	}
	input := func(v int) prop.Formula { return into.Graph.Var(v).NotIf(q.Predicates[v].Antimonotone) }
	return into.Graph.Copy(s.lattice.Graph, input, disjuncts...)
}

func (s *shortener) alternatives() (all []alternative) {
	g, polarities := s.lattice.Graph, formula.Polarities(s.lattice)
	c := &circuit.Circuit{Graph: g, Inputs: make([]int, len(s.lattice.Predicates))}
	for _, row := range c.Alternatives(s.lattice.Formula, mostAlternatives) {
		var a alternative
		for _, f := range row {
			next := factor{f, polarities[f.Node()].NotIf(f.Negated()) != formula.Negative}
			if !slices.Contains(a, next) {
				a = append(a, next)
			}
		}
		all = append(all, a)
	}
	return all
}

func (s *shortener) formula(a alternative) prop.Formula {
	row := make([]prop.Formula, len(a))
	for i, f := range a {
		row[i] = f.Formula
	}
	return s.lattice.Graph.And(row...)
}

func (s *shortener) union(all []alternative) prop.Formula {
	row := make([]prop.Formula, len(all))
	for i, a := range all {
		row[i] = s.formula(a)
	}
	return s.lattice.Graph.Or(row...)
}

// join returns (M1 ∨ M2) ∧ (A1 ∨ A2), with the common factors pulled out.
func (s *shortener) join(a, b alternative) alternative {
	joined := slices.DeleteFunc(slices.Clone(a), func(f factor) bool { return !slices.Contains(b, f) })
	for _, monotone := range []bool{true, false} {
		own := func(a alternative) alternative {
			return slices.DeleteFunc(slices.Clone(a), func(f factor) bool { return f.monotone != monotone || slices.Contains(joined, f) })
		}
		either := s.union([]alternative{own(a), own(b)})
		if either != prop.True {
			joined = append(joined, factor{either, monotone})
		}
	}
	return joined
}

// prune drops each factor without which the alternative stays within a formula.
func (s *shortener) prune(a alternative, within prop.Formula) alternative {
	for i := len(a) - 1; i >= 0 && s.meter.Err() == nil; i-- {
		rest := slices.Delete(slices.Clone(a), i, i+1)
		if s.implies(s.formula(rest), within) {
			a = rest
		}
	}
	return a
}

// implies reports whether g is known to hold in each admissible pattern in which f does.
func (s *shortener) implies(f, g prop.Formula) bool {
	if s.meter.Check() != nil {
		return false
	}
	c := circuit.Lattice(s.lattice.With(s.lattice.Graph.And(f, g.Not())), nil)
	s.meter.Add(c.Size() * (stepsPerVisit + len(s.seen)))
	if slices.ContainsFunc(s.seen, func(point []bool) bool { return formula.Holds(c.Graph, c.Roots[0], point) }) {
		return false
	}
	series := incremental.Start(sat.Gini{})
	encoding := c.ExtendChain(series, nil)
	s.meter.Add(stepsPerOperand * c.Size())
	for rules := 0; ; {
		if s.model != nil {
			for _, literals := range s.model.Forbidden()[rules:] {
				series.Add(circuit.Excluding(s.query, encoding[0], literals)...)
				s.meter.Add(stepsPerOperand)
				rules++
			}
		}
		result, err := series.SolveOn(s.meter)
		if err != nil || !result.Satisfiable {
			return err == nil
		}
		found, admissible := ChainOf(result.Model, encoding), true
		if s.model != nil && s.query.HasCalls() {
			admissible, err = s.model.Admits(s.meter, found.Pattern(s.query, 0))
		}
		if err != nil {
			return false
		}
		if admissible {
			s.seen = append(s.seen, found.Pattern(s.lattice, 0))
			return false
		}
	}
}
