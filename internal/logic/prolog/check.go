package prolog

import (
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
)

// Check returns an error if a root can reach a predicate that SWI-Prolog defines, and neither the program nor this package does.
// The error advises to leave out every root that reaches one.
func (p *Program) Check(roots []syntax.Predicate) error {
	var first *gap
	var culprits string
	sound := map[syntax.Predicate]bool{}
	for _, root := range roots {
		seen := map[syntax.Predicate]bool{}
		found := p.findGap(root, sound, seen)
		switch {
		case found == nil:
			for name := range seen {
				sound[name] = true
			}
		case first == nil:
			first, culprits = found, root.String()
		default:
			culprits += "," + root.String()
		}
	}
	if first == nil {
		return nil
	}
	return first.clause.At.Errorf("%s is a predicate of SWI-Prolog that cannot be run here: define it, or leave out what depends on it with %s",
		first.missing, jobs.Option("Task.Ignore", culprits))
}

// gap is a call that cannot be run.
type gap struct {
	missing syntax.Predicate
	clause  syntax.Clause
}

// Lacks reports whether SWI-Prolog defines the predicate, and neither the program nor this package does.
func (p *Program) Lacks(name syntax.Predicate) bool {
	return !isControl(name) && p.lookup(name) == nil && name.BelongsToProlog()
}

func (p *Program) findGap(root syntax.Predicate, sound, seen map[syntax.Predicate]bool) *gap {
	if p.Lacks(root) {
		return &gap{missing: root}
	}
	for name, c := range p.reach([]syntax.Predicate{root}, sound, seen) {
		if p.Lacks(name) {
			return &gap{name, c}
		}
	}
	return nil
}
