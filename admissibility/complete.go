package admissibility

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// completionBudget is about how many predicates, rules and strings Complete evaluates. It keeps
// a listing of the rules quick enough to wait for, since no answer depends on that being complete.
const completionBudget = 3_000_000

// Complete learns rules until they exclude every inadmissible pattern, and reports whether it got
// that far. It visits each admissible combination of the predicates that can interact, so it stops
// at a budget. Searches need not call it, since Realize learns what they run into.
func (m *Model) Complete(ctx context.Context) (complete bool, err error) {
	// Pair rules say all there is about counts, unless a percentage, an association or the concept
	// false ties their data set to the pattern.
	tied := map[string]bool{"": true}
	for _, p := range m.builtIn {
		c := m.query.Predicates[p].Call
		if c.Threshold.Share != nil || c.Kind == prop.Association || m.query.Language == prop.Concepts || !m.allPaired {
			tied[c.Data] = true
		}
	}
	c := completion{model: m, budget: completionBudget, value: make([]int8, len(m.query.Predicates))}
	c.predicates = slices.DeleteFunc(slices.Clone(m.builtIn), func(p int) bool { return !tied[m.query.Predicates[p].Call.Data] })
	err = c.visit(ctx, nil, nil)
	return err == nil && c.budget > 0 && m.Doubt() == "", err
}

type completion struct {
	model      *Model
	predicates []int
	value      []int8 // 1 or -1 for the predicates that are decided
	budget     int
}

// visit extends some literals in all admissible ways. If instance is set, they hold in it.
func (c *completion) visit(ctx context.Context, literals []prop.Literal, instance *prop.Instance) error {
	if instance == nil {
		rules := c.model.Rules()
		c.budget -= 10 + len(literals) + len(rules)/8
		if c.budget <= 0 || slices.ContainsFunc(rules, c.breaks) {
			return nil
		}
		before := c.model.effort.Load()
		realization, err := c.model.realize(ctx, literals)
		c.budget -= int(c.model.effort.Load() - before)
		instance = realization.Instance
		if instance == nil {
			return err
		}
	}
	if len(literals) == len(c.predicates) {
		return nil
	}
	p := c.predicates[len(literals)]
	next := prop.Literal{Predicate: p, Holds: meaning.Holds(c.model.query.Predicates[p].Call, *instance)}
	for range 2 {
		c.value[p] = sign(next)
		if err := c.visit(ctx, append(literals, next), instance); err != nil {
			return err
		}
		next, instance = next.Not(), nil
	}
	c.value[p] = 0
	return nil
}

func sign(l prop.Literal) int8 {
	if l.Holds {
		return 1
	}
	return -1
}

func (c *completion) breaks(rule Rule) bool {
	return !slices.ContainsFunc(rule.Forbids, func(l prop.Literal) bool { return c.value[l.Predicate] != sign(l) })
}
