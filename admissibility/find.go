package admissibility

import (
	"context"
	"math"
	"strings"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/conflict"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Found is an admissible pattern that satisfies a formula, or the reason why there is none.
type Found struct {
	// Pattern has a value for each predicate. It is nil if there is no such pattern.
	Pattern []bool
	// Instance is a concrete pattern for it, unless that is in doubt.
	Instance *prop.Instance
	// Written and Derived are rules that forbid the formula. None of them can be left out.
	Written []prop.Rule
	Derived []Rule
}

// Find looks for an admissible pattern that satisfies a formula of the query's graph.
func (m *Model) Find(ctx context.Context, f prop.Formula) (Found, error) {
	q, solver := m.query, incremental.Start(nil)
	lattice := circuit.Lattice(q.With(f), nil)
	encoding := lattice.Encode(solver)
	solver.Add(encoding.Of(lattice.Roots[0]))
	// Each rule is in force through an assumption: the written ones first, then those in derived.
	var inForce []sat.Lit
	var derived []Rule
	for _, root := range lattice.Roots[1:] {
		inForce = append(inForce, encoding.Of(root))
	}
	for {
		result, err := solver.Solve(ctx, inForce...)
		if err != nil {
			return Found{}, err
		}
		if !result.Satisfiable {
			return m.blame(ctx, solver, inForce, derived)
		}
		pattern := make([]bool, len(q.Predicates))
		for p := range pattern {
			pattern[p] = result.Model.Holds(circuit.Lit(q, encoding, prop.Literal{Predicate: p, Holds: true}))
		}
		realization, err := m.Realize(ctx, pattern)
		if err != nil || realization.Broken == nil {
			return Found{Pattern: pattern, Instance: realization.Instance}, err
		}
		for _, rule := range m.Rules() {
			if !rule.excludes(pattern) {
				continue
			}
			clause := append([]sat.Lit{-solver.NewVar()}, circuit.Excluding(q, encoding, rule.Forbids)...)
			solver.Add(clause...)
			inForce, derived = append(inForce, -clause[0]), append(derived, rule)
		}
	}
}

// blame keeps a minimal set of the rules in force under which the solver finds no pattern.
func (m *Model) blame(ctx context.Context, solver incremental.Series, inForce []sat.Lit, derived []Rule) (Found, error) {
	indices := make([]int, len(inForce))
	for i := range indices {
		indices[i] = i
	}
	var err error
	needed := conflict.Minimal(indices, math.MaxInt, func(indices []int) bool {
		var assumptions []sat.Lit
		for _, i := range indices {
			assumptions = append(assumptions, inForce[i])
		}
		var result sat.Result
		if err == nil {
			result, err = solver.Solve(ctx, assumptions...)
		}
		return !result.Satisfiable
	})
	var found Found
	for _, i := range needed {
		if written := m.query.Rules; i < len(written) {
			found.Written = append(found.Written, written[i])
		} else {
			found.Derived = append(found.Derived, derived[i-len(written)])
		}
	}
	return found, err
}

func (m *Model) contradiction(found Found) error {
	place, last, others := m.query.Place, "this rule", []string{}
	for i, rule := range found.Written {
		place = rule.Place
		if i < len(found.Written)-1 {
			others = append(others, "the rule "+describeWritten(rule))
		} else if place.File == nil {
			last = "the rule " + rule.Text
		}
	}
	for _, rule := range found.Derived {
		others = append(others, "the fact that "+rule.Reason)
	}
	if len(others) == 0 {
		return place.Errorf("no pattern is admissible: %s is never true", last)
	}
	const listed = 5 // more would not be read in one message
	if len(others) > listed {
		others = append(others[:listed], "more rules")
	}
	return place.Errorf("no pattern is admissible: %s contradicts %s", last, strings.Join(others, ", with "))
}

// describeWritten points at a rule, or quotes it if a program built it.
func describeWritten(rule prop.Rule) string {
	if rule.Place.File == nil {
		return rule.Text
	}
	return "at " + rule.Place.String()
}
