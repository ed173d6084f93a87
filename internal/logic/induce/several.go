package induce

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// step is a clause that calls itself once, split around that literal.
type step struct {
	body, before, after []flat.Atom
	self                flat.Atom
	// harmless has the base clauses with which it covers no negative example. It is nil until it is needed.
	harmless set
}

func newStep(body []flat.Atom, at int) *step {
	return &step{body: body, before: body[:at], self: body[at], after: body[at+1:]}
}

// combine looks for an exact program of one or two recursive clauses and any number of base clauses.
// A derivation ends in one base clause, so what several cover is the union of what each does.
func (r *recursion) combine() {
	var useful []*step
	for _, s := range r.ending {
		if r.meter.Err() != nil || len(s.body)+1+2 >= r.lowest {
			return
		}
		if s.harmless == nil {
			s.harmless = r.harmlessBases(s)
		}
		if s.harmless.count() == 0 {
			continue
		}
		r.tryWith(s.harmless, s)
		for i := 0; i < len(useful) && len(useful[i].body)+len(s.body)+2+2 < r.lowest && r.meter.Step(len(s.harmless)); i++ {
			both := slices.Clone(s.harmless)
			both.keepOnly(useful[i].harmless)
			r.tryWith(both, useful[i], s)
		}
		useful = append(useful, s)
	}
}

func (r *recursion) use(steps ...*step) {
	r.current, r.loops = steps, false
	clear(r.solved)
}

// harmlessBases returns none for a clause that loops.
func (r *recursion) harmlessBases(s *step) set {
	r.use(s)
	harmless := newSet(len(r.bases))
	for base := range r.bases {
		harmless.add(base)
	}
	for e := len(r.Positives); e < len(r.heads) && !r.loops; e++ {
		harmless.dropAll(r.covering(e))
	}
	r.charge()
	if r.loops {
		clear(harmless)
	}
	return harmless
}

// tryWith keeps some recursive clauses if, with some of the allowed base clauses, they make a smaller exact program.
func (r *recursion) tryWith(allowed set, steps ...*step) {
	r.use(steps...)
	defer r.charge()
	allowed = slices.Clone(allowed)
	var needs []set // for each positive example, the base clauses that lead to it
	for i, e := range r.order {
		covering := r.covering(e)
		r.steps += len(allowed)
		if !r.isPositive(e) {
			allowed.dropAll(covering)
		} else {
			needs = append(needs, covering)
		}
		if r.loops || r.isPositive(e) && !covering.meets(allowed) {
			r.order[i/2], r.order[i] = e, r.order[i/2]
			return
		}
	}
	var rules []Rule
	cost, candidates := 0, allowed.members()
	for len(needs) > 0 {
		best, bestGain := 0, 0
		for _, base := range candidates {
			gain := 0
			for _, need := range needs {
				if need.has(base) {
					gain++
				}
			}
			if gain*(1+len(r.bases[best])) > bestGain*(1+len(r.bases[base])) {
				best, bestGain = base, gain
			}
		}
		r.steps += len(candidates) * len(needs)
		if bestGain == 0 {
			return
		}
		needs = slices.DeleteFunc(needs, func(need set) bool { return need.has(best) })
		rules, cost = append(rules, Rule{Clause: r.clause(r.bases[best])}), cost+1+len(r.bases[best])
	}
	for _, s := range steps {
		rules, cost = append(rules, Rule{Clause: r.clause(s.body)}), cost+1+len(s.body)
	}
	if cost < r.lowest && r.meter.Err() == nil {
		r.lowest, r.best = cost, rules
		r.Progress(rules)
	}
}

func (r *recursion) charge() {
	r.meter.Add(r.steps)
	r.steps = 0
}
