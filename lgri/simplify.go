package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/limits"
)

// without returns c less one of its literals, counted as flat.Clause.Literals does.
func (c *candidate) without(i int) *candidate {
	return &candidate{Clause: flat.FromLiterals(slices.Delete(c.Literals(), i, i+1)), types: c.types, mode: c.mode}
}

// simplify drops the literals that the background and the rest imply, last first. The result is equivalent to c
// relative to the background, even if the meter stops.
func (l *learner) simplify(c *candidate) *candidate {
	first := 1
	if l.anyHead() {
		first = 0
	}
	isRedundant := l.redundancyTest()
	c = l.tighten(c)
	var suspects map[string]bool
	if test := isRedundant; test != nil && l.OneStep && !l.anyHead() && (l.modes != nil || l.wasCut) {
		suspects = l.suspects(c)
		isRedundant = func(c, shorter *candidate, i int) bool {
			literal := c.Body[i-1]
			parts := partsOf(c.Clause) // the others are in the shorter clause as they are
			return test(c.withBody(parts[slices.IndexFunc(parts, func(part []flat.Atom) bool { return slices.ContainsFunc(part, literal.Equal) })]), shorter, i)
		}
	}
	// Only with modes can a literal become droppable later: when the last one that it links has gone.
	for again := isRedundant != nil; again; {
		again = false
		for i := len(c.Head) + len(c.Body) - 1; i >= first && l.Meter.Check() == nil; i-- {
			if suspects != nil && !suspects[c.Body[i-1].Key()] {
				continue
			}
			if shorter := c.without(i); isRedundant(c, shorter, i) && l.Meter.Err() == nil {
				c, again = shorter, l.modes != nil
				limits.Report(l.Meter.Context(), "dropping redundant literals: %d left", len(c.Body))
			}
		}
	}
	c, _ = l.arrange(c)
	return l.loosen(c)
}

// redundancyTest returns the cheapest exact test for a clause that merge has reduced, or nil if no literal can be redundant.
func (l *learner) redundancyTest() func(c, shorter *candidate, i int) bool {
	derived := map[flat.Relation]bool{}
	for _, r := range l.Theory.Rules {
		if r.IsDefinite() && r.IsPlain() {
			derived[l.Symbols.Relation(r.Head[0].Predicate())] = true
		}
	}
	switch {
	case !l.OneStep || l.anyHead():
	case l.modes == nil && len(derived) == 0:
		return nil
	case l.modes == nil && l.wasCut:
	case l.modes == nil:
		// A product of saturations is closed under the rules, and so is its reduction. A substitution that
		// maps it into the closure of the rest is one-to-one, so the rest must derive the literal itself.
		return func(c, shorter *candidate, i int) bool {
			literal := c.Body[i-1]
			if !derived[literal.Relation] {
				return false
			}
			defer l.Undo(l.Suppose(shorter.Clause))
			l.Close()
			return l.Contains(literal)
		}
	case l.modes.LeaveNoChoice() && !slices.ContainsFunc(l.Bias.Body, func(m syntax.Mode) bool { return derived[l.Symbols.Relation(m.Predicate())] }):
		return nil
	}
	return func(c, shorter *candidate, _ int) bool { return l.inLanguage(shorter) && l.implies(c, shorter.Clause) }
}

// suspects returns the keys of the literals without which the rest of c still implies their part. Without recursion no other
// is redundant, now or after some are dropped. Halving spares assuming the whole clause anew for each literal.
func (l *learner) suspects(c *candidate) map[string]bool {
	found := map[string]bool{}
	with := func(body []flat.Atom, then func()) {
		defer l.Undo(l.Suppose(flat.Clause{Head: c.Head, Body: body}))
		l.Close()
		then()
	}
	var halve func(parts [][]flat.Atom)
	halve = func(parts [][]flat.Atom) {
		if left, right := parts[:len(parts)/2], parts[len(parts)/2:]; len(left) > 0 {
			with(slices.Concat(left...), func() { halve(right) })
			with(slices.Concat(right...), func() { halve(left) })
			return
		}
		for _, part := range parts {
			literals, _ := flat.Renumber(flat.Clause{Head: c.Head, Body: part}.Literals())
			rule := l.NewRule(flat.FromLiterals(literals))
			for i := 0; i < len(part) && l.Meter.Check() == nil; i++ {
				with(slices.Concat(part[:i], part[i+1:]), func() { _, found[part[i].Key()] = l.Covers(rule, c.Head[0]) })
			}
		}
	}
	halve(partsOf(c.Clause))
	return found
}
