package lgri

import (
	"context"
	"slices"
	"time"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

const (
	// salvageSteps is the work that a partial answer is worth: a second or two. Counting steps keeps it the same on every run.
	salvageSteps = 150_000_000
	// grace is how long each of the two stages of a partial answer may take once the caller's context has ended.
	grace = 150 * time.Millisecond
)

// salvage turns a search that was stopped into a sound answer. It leaves the meter
// running for the rest of the report, until the function that it returns is called.
func (l *learner) salvage(found answer) (answer, func()) {
	ctx := l.Meter.Context()
	if !found.sound {
		release := l.resume(ctx)
		found.clause = l.widen(found.clause)
		release()
	}
	return answer{status: Unknown, clause: found.clause}, l.resume(ctx)
}

// resume restarts the meter so that it stops a grace after ctx ends, unless the background's model is incomplete.
func (l *learner) resume(ctx context.Context) (release func()) {
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopWatching := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(grace):
			cancel()
		case <-lingering.Done():
		}
	})
	if l.base != nil {
		l.Meter.Resume(lingering)
	}
	return func() {
		stopWatching()
		cancel()
	}
}

// widen returns a generalization of all the examples that keeps what it can of a partial one, which may be nil.
// Every clause along the way is sound, starting with the lgg of the heads alone.
func (l *learner) widen(partial *candidate) *candidate {
	if slices.ContainsFunc(l.examples, func(e example) bool { return len(e.Head) != 1 }) {
		return &candidate{}
	}
	if (partial == nil || len(partial.Body) == 0) && l.latest != nil && len(l.latest.atoms) > 1 && !l.anyHead() {
		// A product that was cut short has the literals nearest the head, which is better than a bare example.
		const mostLiterals = 2000 // each is tried against every example
		partial = l.latest.candidate()
		partial = partial.withBody(partial.Body[:min(len(partial.Body), mostLiterals)])
	}
	if partial == nil {
		partial = l.firstExample()
	}
	l.head = partial.mode
	c, examples := l.commonHead(partial), slices.Clone(l.open)
	l.Meter.Within(salvageSteps, func() {
		for i := 0; i < len(partial.Body) && l.Meter.Check() == nil; i++ {
			longer := c.withBody(append(slices.Clip(c.Body), partial.Body[i]))
			fits := l.PartSize == 0 || partSize(longer.Clause) <= l.PartSize
			if fits && !slices.Contains(l.layers(longer), flat.Unlinked) && l.impliesAll(longer, examples) {
				c = longer
			}
		}
	})
	l.Meter.Within(salvageSteps/4, func() {
		if reduced := l.reduce(l.product(l.side(c), nil)); reduced != nil {
			c = reduced.candidate
		}
	})
	c, _ = l.arrange(c)
	return c
}

// firstExample returns the first example, or with modes its head, as a clause of the language.
func (l *learner) firstExample() *candidate {
	if l.modes == nil {
		return &candidate{Clause: l.examples[0].Clause}
	}
	head := l.examples[0].Head[0]
	p := &product{learner: l, mode: l.head, seen: map[string]bool{}}
	p.take(l.head, head, head)
	return p.candidate()
}

// impliesAll moves an example that c fails on to the front, since the next clause is likely to fail on it too.
func (l *learner) impliesAll(c *candidate, examples []example) bool {
	for i, e := range examples {
		if !l.implies(c, e.Clause) {
			examples[0], examples[i] = e, examples[0]
			return false
		}
	}
	return l.Meter.Err() == nil
}

// commonHead returns the lgg of the heads of c and of all examples. It keeps c's variables where it can, so that c's body applies to it.
func (l *learner) commonHead(c *candidate) *candidate {
	own := c.Head[0]
	head, types, fresh := flat.Atom{Relation: own.Relation, Args: slices.Clone(own.Args)}, slices.Clone(c.types), flat.VariableCount(c.Head, c.Body)
	alike := func(i, j int) bool {
		return own.Args[i] == own.Args[j] && (l.modes == nil || l.head.Places[i].Sort == l.head.Places[j].Sort) &&
			!slices.ContainsFunc(l.examples, func(e example) bool { return e.Head[0].Args[i] != e.Head[0].Args[j] })
	}
	for i, t := range own.Args {
		twin := 0
		for !alike(twin, i) {
			twin++
		}
		constant := !t.IsVariable() && !slices.ContainsFunc(l.examples, func(e example) bool { return e.Head[0].Args[i] != t })
		switch {
		case l.modes == nil && constant, l.modes != nil && !l.head.Places[i].IsVariable():
		case twin < i && head.Args[twin].IsVariable():
			head.Args[i] = head.Args[twin]
		case !t.IsVariable() || slices.Contains(head.Args[:i], t):
			head.Args[i] = flat.Variable(fresh)
			fresh++
			if l.modes != nil {
				types = append(types, l.head.Places[i].Sort)
			}
		}
	}
	return &candidate{Clause: flat.Clause{Head: []flat.Atom{head}}, types: types, mode: c.mode}
}
