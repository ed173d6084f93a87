package lgri

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/parts"
	"github.com/thetakit/thetakit/internal/work"
)

// The steps that each stage may take for each literal of Options.MaxLiterals. By default that is a few seconds in all.
const (
	// callSteps is for the calls to Prolog.
	callSteps = 8000
	// wholeSteps is for the whole lgg. Where that is small it is found at once, and where it is not it soon explodes.
	wholeSteps = 500
	// partSteps is for all part sizes together. Sizes past usefulSize get half of it, since the last trial is usually in vain.
	partSteps, usefulSize = 9000, 3
	// mostTriedSize ends the trials. Larger parts that the whole lgg did not reach are out of reach too.
	mostTriedSize = 8
)

func (l *learner) budget(steps int64) int64 {
	return steps * int64(l.options.MaxLiterals) / int64(l.sharedBy)
}

// searchOneStep finds the least generalization without recursion, or else that for the largest part size that fits the budget.
func (l *learner) searchOneStep() answer {
	var whole answer
	if l.explored == flat.Unlinked {
		whole = l.searchWhole()
		if whole.status != "" && l.fits(whole) || l.Meter.Err() != nil {
			return whole
		}
	}
	// A literal on the last variable of a part is in the layer after it.
	most := min(l.explored-1, mostTriedSize)
	if l.PartSize > 0 {
		most = min(l.explored-1, l.PartSize)
	}
	search := l.partSearch()
	end := l.Meter.Spent() + l.budget(partSteps)
	var best answer
	for size := 1; size <= most && l.Meter.Err() == nil; size++ {
		if size == usefulSize+1 {
			end -= l.budget(partSteps) / 2
		}
		var found answer
		if !l.Meter.Within(end-l.Meter.Spent(), func() { found = search(size) }) {
			break
		}
		best, best.partSize = found, size
	}
	if best.partSize > 0 {
		l.forgetTooLarge()
	}
	switch {
	case best.partSize == 0:
		l.Meter.Stop(l.tooLarge)
		return answer{clause: whole.clause}
	case l.Meter.Err() != nil:
		return answer{clause: best.clause, sound: true}
	case best.partSize != l.PartSize && best.status == None:
		l.Meter.Stop(work.ErrSteps)
		return answer{clause: best.clause, sound: true}
	case best.partSize != l.PartSize:
		best.status = Bounded
	}
	best.clause = l.simplify(best.clause)
	return best
}

// beyond says, as the start of a sentence, what did not fit when the search ended at a part size.
func (l *learner) beyond(size int) string {
	if size == mostTriedSize && l.PartSize == 0 {
		return "larger parts are not tried, and the whole generalization does not fit"
	}
	return fmt.Sprintf("parts of %d variables do not fit", size+1)
}

// searchWhole returns an answer without a status, and leaves the meter running, if the lgg is too large.
func (l *learner) searchWhole() (found answer) {
	search := func() { found = l.searchDefinite() }
	if l.modes == nil && l.PartSize == 0 {
		search() // nothing suggests a bound, so only the limit on literals does
	} else if !l.Meter.Within(l.budget(wholeSteps), search) {
		found.status = ""
	}
	if errors.Is(l.Meter.Err(), l.tooLarge) {
		l.forgetTooLarge()
		found.status = ""
	}
	return found
}

// fits reports whether an answer for clauses of any size is also that for the task's part size.
func (l *learner) fits(found answer) bool {
	return l.PartSize == 0 || !slices.ContainsFunc(append(slices.Clip(found.witnesses), found.clause), func(c *candidate) bool {
		return partSize(c.Clause) > l.PartSize
	})
}

// partSearch returns the search for one part size.
func (l *learner) partSearch() func(size int) answer {
	if l.modes == nil {
		return func(size int) answer {
			l.cutAt = size
			found := l.searchDefinite()
			found.tree = nil
			return found
		}
	}
	l.parts = parts.NewSearch(l.Meter, l.modes, l.base.atoms)
	if l.Meter.Err() != nil {
		l.parts = nil // its index is incomplete
	}
	examples := make([]parts.Example, len(l.open))
	for i, e := range l.open {
		examples[i].Head = e.Head[0]
		if l.addsToModel(e) {
			mark := l.Suppose(e.Clause)
			l.Close()
			examples[i].Own = l.Since(mark)
			l.Undo(mark)
		}
	}
	return func(size int) (found answer) {
		var leasts []*candidate
		for _, l.head = range l.modes.Heads {
			r := l.parts.Least(l.head, examples, size)
			if l.Meter.Err() != nil {
				return answer{}
			}
			least := l.reduced(&candidate{Clause: r.Clause, types: r.Sorts, mode: l.head})
			if least == nil {
				return answer{}
			}
			leasts = append(leasts, least.candidate)
			for _, i := range r.Merged {
				found.order = append(found.order, l.open[i].number)
			}
		}
		if l.Meter.Err() == nil {
			found.status, found.clause, found.witnesses = l.leastOf(leasts)
			found.sound = true
		}
		return found
	}
}

// addsToModel reports whether an example has a body, or a term that the model was not built for.
func (l *learner) addsToModel(e example) bool {
	return len(e.Body) > 0 || slices.ContainsFunc(e.Head[0].Args, func(t flat.Term) bool { return t.IsVariable() || int(t) >= l.modelConstants })
}

// leastOf takes the least generalization for each head mode.
func (l *learner) leastOf(leasts []*candidate) (status Status, least *candidate, witnesses []*candidate) {
	for _, c := range leasts {
		if !slices.ContainsFunc(leasts, func(other *candidate) bool { return other != c && !l.implies(other, c.Clause) }) {
			return Least, c, nil
		}
	}
	for _, c := range leasts {
		witnesses = append(witnesses, l.simplify(c))
	}
	return None, leasts[0], witnesses
}

// reduced returns the reduction of what the modes allow of c, or nil if the meter stops.
func (l *learner) reduced(c *candidate) *reduction {
	return l.reduceLiterals(l.linkedPart(c).Literals(), c.types, nil)
}

// cut returns the least clause that subsumes r's and has no part larger than l.cutAt, if that is set.
func (l *learner) cut(r *reduction) *reduction {
	if r == nil || l.cutAt == 0 || partSize(r.Clause) <= l.cutAt {
		return r
	}
	l.wasCut = true
	modes, head := l.modes, l.head
	if modes == nil {
		modes, head = modesOf(r.Clause)
	}
	pieces := parts.NewSearch(l.Meter, modes, r.Body).Least(head, []parts.Example{{Head: r.Head[0]}}, l.cutAt)
	if l.Meter.Err() != nil {
		return nil
	}
	c := &candidate{Clause: pieces.Clause, mode: l.head}
	if l.modes != nil {
		c.types = pieces.Sorts
	}
	return l.reduced(c)
}

// modesOf returns modes that allow the literals of a clause, whether or not they are linked to its head.
func modesOf(c flat.Clause) (modes *bias.Modes, head *bias.Mode) {
	modeOf := func(a flat.Atom) *bias.Mode {
		m := &bias.Mode{Relation: a.Relation}
		for _, t := range a.Args {
			role := syntax.Constant
			if t.IsVariable() {
				role = syntax.Output
			}
			m.Places = append(m.Places, bias.Place{Role: role})
		}
		return m
	}
	modes, known := &bias.Modes{}, map[string]bool{}
	for _, a := range c.Body {
		m := modeOf(a)
		if name := fmt.Sprint(m.Relation, m.Places); !known[name] {
			known[name], modes.Body = true, append(modes.Body, m)
		}
	}
	return modes, modeOf(c.Head[0])
}
