package induce

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// shorten adds to the pool what becomes of a clause when literals are dropped, for as long as that is no loss.
// A beam often takes a literal early that later ones make needless.
func (l *learner) shorten(c *candidate) *candidate {
	worth := func(c *candidate) int { return c.positives.count() - l.penalty*c.negatives.count() - c.size() }
	for i := len(c.body) - 1; i >= 0 && l.meter.Err() == nil; i-- {
		literals, renaming := flat.Renumber(slices.Concat([]flat.Atom{l.head}, c.body[:i], c.body[i+1:]))
		sorts := make([]int32, flat.VariableCount(literals))
		for v, t := range renaming {
			if t.IsVariable() {
				sorts[t.Number()] = c.sorts[v]
			}
		}
		if !l.isComplete(literals[1:]) || !l.runs(literals[1:], sorts) {
			continue
		}
		shorter, isNew := l.measure(literals[1:], sorts)
		if l.meter.Err() == nil && worth(shorter) > worth(c) && (l.Noisy || shorter.negatives.count() == 0) {
			c = shorter
			if isNew {
				l.pool = append(l.pool, c)
			}
		}
	}
	return c
}

// runs reports whether a body follows the modes from left to right, and no literal has a new variable twice.
func (l *learner) runs(body []flat.Atom, sorts []int32) bool {
	if slices.Contains(l.Modes.Layers(l.Head, l.clause(body), sorts), flat.Unlinked) {
		return false
	}
	linked := make([]bool, len(sorts))
	for v, role := range l.headRoles {
		linked[v] = role == syntax.Input
	}
	for _, a := range body {
		if !slices.ContainsFunc(l.Modes.ByRelation[a.Relation], func(m *bias.Mode) bool {
			return slices.EqualFunc(m.Places, a.Args, func(p bias.Place, t flat.Term) bool {
				return p.IsVariable() == t.IsVariable() && (!t.IsVariable() || sorts[t.Number()] == p.Sort && (p.Role == syntax.Output || linked[t.Number()]))
			})
		}) {
			return false
		}
		for i, t := range a.Args {
			if t.IsVariable() && !linked[t.Number()] && slices.Contains(a.Args[i+1:], t) {
				return false
			} else if t.IsVariable() {
				linked[t.Number()] = true
			}
		}
	}
	return true
}
