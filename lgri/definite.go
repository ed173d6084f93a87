package lgri

import (
	"cmp"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/limits"
)

// searchDefinite finds the least definite generalization, or rival generalizations that rule one out.
// Every generalization subsumes a leaf of the tree that descent explores, so if any is least, a leaf is.
func (l *learner) searchDefinite() answer {
	d := &descent{learner: l}
	found := answer{status: Least, clause: l.dominantExample(), sound: true}
	if found.clause == nil {
		found.clause = d.run(nil)
	}
	if l.Meter.Err() != nil {
		return answer{clause: d.furthest}
	}
	if l.OneStep && (l.modes == nil || len(l.modes.Heads) == 1) {
		// The tree is one path, so its leaf is least.
		found.clause, found.tree = l.simplify(found.clause), d.tree
		found.tree.impliedBy(d.furthest, found.clause)
		return found
	}
	found.clause = l.simplify(found.clause)
	rivals := []*candidate{found.clause}
	for l.Meter.Err() == nil {
		rival := d.probe(found.clause)
		if rival == nil {
			rival = d.run(func(c *candidate) bool { return d.impliesBest(c, found.clause) })
		}
		found.tree = d.tree
		if rival == nil {
			break
		}
		rivals = append(rivals, l.simplify(rival))
		lower := d.run(func(c *candidate) bool { return d.escapes(c, rivals) })
		if lower == nil {
			found.status, found.witnesses, found.tree = None, rivals, d.tree
			break
		}
		// A simplification that was cut short leaves a clause far too long to read.
		lower = l.simplify(lower)
		if l.Meter.Err() == nil {
			found.clause = lower
		}
	}
	return found
}

// dominantExample returns an example that implies all the others, which makes it least, if there is one
// and the search would otherwise have to branch or to build countermodels.
func (l *learner) dominantExample() *candidate {
	if l.OneStep && !l.anyHead() || l.modes != nil {
		return nil
	}
	for _, e := range l.open {
		c, _ := l.arrange(&candidate{Clause: flat.Clause{Head: flat.Distinct(slices.Clone(e.Head)), Body: flat.Distinct(slices.Clone(e.Body))}})
		fits := l.cutAt == 0 || partSize(c.Clause) <= l.cutAt
		if fits && !slices.ContainsFunc(l.open, func(other example) bool { return !l.implies(c, other.Clause) }) {
			return c
		}
	}
	return nil
}

// descent explores the tree of lggs depth first. While a clause fails on an example, take the least model of the
// background, the clause and the example's body. Any generalization derives some false atom there in one step,
// so it subsumes that atom's clause, and each such atom is a branch.
type descent struct {
	*learner
	// prune reports whether the generalizations that subsume a clause are of no interest, and records why.
	prune    func(*candidate) bool
	tree     *tree
	finished []*finishedBranch // nil for a branch that was pruned without a product
	branches int
	furthest *candidate // the last clause reached
}

type finishedBranch struct {
	*candidate
	target *match.Target
}

// run returns the first generalization that is not pruned, or nil. If it returns nil, d.tree accounts for them all.
func (d *descent) run(prune func(*candidate) bool) *candidate {
	d.prune, d.tree = prune, d.newTree()
	heads := []*bias.Mode{nil}
	if d.modes != nil {
		heads = d.modes.Heads
	}
	for _, d.head = range heads {
		d.finished = nil
		if leaf := d.descend(nil, 0); leaf != nil || d.Meter.Err() != nil {
			return leaf
		}
	}
	return nil
}

// descend explores below c, which implies the open examples before index from.
func (d *descent) descend(c *candidate, from int) *candidate {
	d.furthest = c
	if d.prune != nil && d.prune(c) || c != nil && d.repeats(c) {
		return nil
	}
	from = d.firstUncovered(c, from)
	if d.Meter.Err() != nil {
		return nil
	} else if from == len(d.open) {
		return c
	}
	if c != nil {
		limits.Report(d.Meter.Context(), "merged %d of %d examples into %d literals", from, len(d.open), len(c.Body))
	}
	if d.prune == nil {
		return d.follow(c, from)
	}
	e := d.open[from]
	model, heads := d.countermodel(c, e, true)
	split := d.tree.split(e, model)
	for i := range heads {
		d.branches++
		if d.branches > d.options.MaxBranches {
			d.Meter.Stop(d.tooManyBranches())
		}
		own, ok := d.merge(nil, flat.Clause{Head: heads[i : i+1], Body: model})
		// The lgg subsumes the branch's own clause, so what prunes that clause spares the product.
		if ok && c != nil && d.prune(own.result()) {
			d.tree.unmerged(split, e, heads[i:i+1], c, own)
			d.finished = append(d.finished, nil)
			continue
		}
		step, ok := d.mergeWith(c, own)
		if !ok {
			return nil
		}
		d.tree.branch(split, e, heads[i:i+1], step)
		if leaf := d.descend(step.result(), from); leaf != nil {
			return leaf
		}
		d.finished = append(d.finished, &finishedBranch{candidate: step.result()})
	}
	return nil
}

// follow takes only the branch for an example's own head, which leads straight to some generalization.
//
// The order of the examples does not change the least generalization, but it decides how large the clauses on the way
// are: the lgg of two examples that are much alike is far larger than either. So if the clause is about to grow, it is
// worth a moment to look for an example that it grows less on.
func (d *descent) follow(c *candidate, from int) *candidate {
	const smallClause = 100           // literals; below this, any product is cheap
	const lookAheadSteps = 30_000_000 // a few tenths of a second
	var best merger
	var bestModel []flat.Atom
	try := func(i int) {
		model, heads := d.countermodel(c, d.open[i], false)
		step, ok := d.merge(c, flat.Clause{Head: heads, Body: model})
		if ok && (best.saturation == nil || len(step.result().Body) < len(best.result().Body)) {
			best, bestModel = step, model
			d.open[from], d.open[i] = d.open[i], d.open[from]
		}
	}
	try(from)
	if d.Meter.Err() != nil {
		return nil
	}
	grows := func() bool { return c != nil && len(best.result().Body) > max(smallClause, len(c.Body)) }
	d.Meter.Within(lookAheadSteps, func() {
		for i := from + 1; i < len(d.open) && grows() && d.Meter.Check() == nil; i++ {
			if !d.implies(c, d.open[i].Clause) {
				try(i)
			}
		}
	})
	d.forgetTooLarge()
	e := d.open[from]
	d.tree.branch(d.tree.split(e, bestModel), e, e.Head, best)
	return d.descend(best.result(), from+1)
}

// forgetTooLarge lets the search go on after a product that it can do without has passed the limit.
func (l *learner) forgetTooLarge() {
	if errors.Is(l.Meter.Err(), l.tooLarge) {
		l.Meter.Resume(l.Meter.Context())
	}
}

func (l *learner) tooManyBranches() error {
	return limits.Exceeded("the search among recursive clauses needs more than the limit of %d branches", l.options.MaxBranches)
}

// countermodel returns the atoms that the example adds to the model of the background and c, and the false atoms that
// a generalization might derive there. The example's head comes first, and then those that are most like it.
// Unless the caller is branching, that head is the only one.
func (d *descent) countermodel(c *candidate, e example, branching bool) (model, heads []flat.Atom) {
	mark, goal := d.Suppose(e.Clause), e.Head[0]
	defer d.Undo(mark)
	if c == nil || d.OneStep {
		d.Close()
	} else {
		d.Close(d.ruleOf(c))
	}
	if !branching || d.OneStep {
		return d.Since(mark), e.Head
	}
	heads, ok := d.Complement(goal.Relation)
	if !ok || len(heads) > d.options.MaxBranches {
		d.Meter.Stop(d.tooManyBranches())
	}
	if d.modes != nil {
		heads = slices.DeleteFunc(heads, func(a flat.Atom) bool { return !d.head.Agrees(a, a) })
	}
	differences := func(a flat.Atom) (n int) {
		for i, t := range a.Args {
			if t != goal.Args[i] {
				n++
			}
		}
		return n
	}
	slices.SortStableFunc(heads, func(a, b flat.Atom) int { return cmp.Compare(differences(a), differences(b)) })
	return d.Since(mark), heads
}

// repeats reports whether c subsumes a clause whose subtree is done, which then has dealt with all that subsume c.
func (d *descent) repeats(c *candidate) bool {
	if len(d.finished) == 0 {
		return false
	}
	solver, pattern := match.NewSolver(d.Meter), match.NewPattern(c.Literals())
	for i, earlier := range d.finished {
		if earlier == nil {
			continue
		}
		if earlier.target == nil {
			earlier.target = match.NewTarget(earlier.Literals())
		}
		if solver.Exists(pattern, earlier.target) {
			d.tree.repeat(i, solver.Substitution())
			return true
		}
	}
	return false
}

// impliesBest reports whether every generalization that subsumes c implies best. It may use
// the examples as premises, since every generalization implies them.
func (d *descent) impliesBest(c, best *candidate) bool {
	if c != nil && d.implies(c, best.Clause) {
		d.tree.impliedBy(c, best)
		return true
	}
	premises := d.exampleRules()
	if c != nil {
		premises = append(premises, d.ruleOf(c))
	}
	if !d.Implies(best.Clause, premises...) {
		return false
	}
	d.tree.impliedByAll(premises, best)
	return true
}

// escapes reports whether some rival does not imply c, so that nothing that subsumes c can be least.
func (d *descent) escapes(c *candidate, rivals []*candidate) bool {
	if c == nil {
		return false
	}
	i := slices.IndexFunc(rivals, func(rival *candidate) bool { return !d.implies(rival, c.Clause) })
	if i >= 0 {
		d.tree.escape(i, nil)
	}
	return i >= 0
}
