package match

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

// core is a set of atoms on its way to its smallest retract.
//
// A set is reduced iff no retraction, a substitution into the set that is the identity on its own image,
// moves a variable. Retractions compose to retractions, so a variable that none moves is pinned for good,
// and from then on acts as a constant. Each pin makes the remaining questions easier.
type core struct {
	meter   *work.Meter
	atoms   []flat.Atom // may include dead ones, until compact
	context []flat.Atom
	image   []flat.Term // a variable is dead iff it is not its own image
	pinned  []bool
}

// Core maps the atoms, which must be distinct, onto a smallest subset of themselves and the ground context.
// It returns the atoms that are left, in their order, and the image of each variable. If the meter stops,
// the result is still equivalent to the input, but may not be the smallest.
func Core(meter *work.Meter, atoms, context []flat.Atom) (kept []flat.Atom, image []flat.Term) {
	n := flat.VariableCount(atoms)
	c := &core{meter: meter, atoms: slices.Clone(atoms), context: context, image: flat.Identity(n), pinned: make([]bool, n)}
	c.foldLocally()
	solver := NewSolver(meter)
	for failures, done := firstAttempt, false; !done && meter.Err() == nil; {
		before := len(c.atoms)
		done = c.retractParts(solver, failures)
		// Hard questions wait for as long as easy ones still shrink the set.
		c.compact()
		if 8*len(c.atoms) > 7*before {
			failures *= 4
		}
	}
	for v := range c.image {
		c.resolve(flat.Variable(v))
	}
	return c.atoms, c.image
}

// resolve follows the moves of t to where it ends up.
func (c *core) resolve(t flat.Term) flat.Term {
	if !c.isDead(t) {
		return t
	}
	c.image[t.Number()] = c.resolve(c.image[t.Number()])
	return c.image[t.Number()]
}

func (c *core) isDead(t flat.Term) bool {
	return t.IsVariable() && c.image[t.Number()] != t
}

func (c *core) isMovable(t flat.Term) bool {
	return t.IsVariable() && !c.pinned[t.Number()] && !c.isDead(t)
}

func (c *core) compact() {
	c.atoms = slices.DeleteFunc(c.atoms, func(a flat.Atom) bool { return slices.ContainsFunc(a.Args, c.isDead) })
}

// retractParts tries to move each variable, and reports whether all are now dead or pinned.
// It returns early once half of the atoms are dead, because a smaller target is faster.
func (c *core) retractParts(solver *Solver, failures int) (done bool) {
	parts := c.movableParts()
	if len(parts) == 0 {
		return true
	}
	target := NewTarget(c.atoms, c.context)
	live := make(bitset, target.words)
	for v := range int32(len(target.terms)) {
		live.add(v)
	}
	done = true
	for _, part := range parts {
		r := newRetraction(c, solver, part, target, live)
		if r == nil {
			return false
		}
		done = r.run(failures) && done
		if r.worthRebuilding() {
			return false
		}
	}
	return done
}

// movableParts groups the atoms that movable variables connect, smallest first.
// A retraction can be cut down to any one of them, so each is a search of its own.
func (c *core) movableParts() [][]flat.Atom {
	parts := flat.Components(c.atoms, c.isMovable)
	parts = slices.DeleteFunc(parts, func(part []flat.Atom) bool { return !slices.ContainsFunc(part[0].Args, c.isMovable) })
	slices.SortStableFunc(parts, func(a, b []flat.Atom) int { return cmp.Compare(len(a), len(b)) })
	return parts
}
