package induce

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

const (
	// longestBase bounds the body of a base clause. There are a few thousand of that length.
	longestBase = 3
	// recursionSteps is the budget while no program fits, and shorteningSteps once one does.
	recursionSteps, shorteningSteps = 15_000 * work.Millisecond, 1000 * work.Millisecond
	// mostCombined bounds the recursive clauses that are tried in pairs.
	mostCombined = 20_000
	// deepest and mostCalls are how deep and how often a clause may call itself on one example before it counts as a loop.
	deepest, mostCalls = 250, 3000
)

// recursion looks for base clauses and clauses that call themselves once. It runs each recursive clause
// with all base clauses at once: an answer carries the set of those that lead to it.
type recursion struct {
	*learner
	bases [][]flat.Atom // the shortest first
	// ofBases has the answers of the base clauses to each call so far, and solved those of the current program.
	ofBases, solved map[callKey][]answer
	// current has the recursive clauses that are being run, and ending all that have not been seen to loop.
	current, ending []*step
	path            map[callKey]bool
	calls, steps    int
	loops           bool
	// order has the examples, with those first that have ruled out clauses.
	order []int

	lowest int
	best   []Rule
}

// callKey has the values of the head's variables, with bias.Open for its outputs. Heads with more are not recursed on.
type callKey [6]flat.Term

type answer struct {
	values callKey
	bases  set
}

// learnRecursive returns a program that costs less than the given cost, or nil.
func (l *learner) learnRecursive(cost int) []Rule {
	if len(l.headSorts) > len(callKey{}) || len(l.headSorts) != len(l.head.Args) {
		return nil
	}
	r := &recursion{learner: l, ofBases: map[callKey][]answer{}, solved: map[callKey][]answer{}, path: map[callKey]bool{}, lowest: cost, order: numbers(0, len(l.heads))}
	self := &bias.Mode{Relation: l.head.Relation, Places: l.Head.Places, Exact: [][]flat.Term{nil}}
	start := l.meter.Spent()
	left := func() int64 {
		if r.lowest <= 4*(l.MaxBody+1) {
			return start + shorteningSteps - l.meter.Spent()
		}
		return start + recursionSteps - l.meter.Spent()
	}
	l.meter.Within(left(), func() {
		for length := 1; length <= min(longestBase, l.MaxBody); length++ {
			e := &enumerator{learner: l, modes: l.Modes.Body, length: length, viable: func([]flat.Atom) bool { return true }}
			e.visit = func(body []flat.Atom) { r.bases = append(r.bases, cloneBody(body)) }
			e.run()
		}
	})
	// The smallest base clause has two literals.
	for length := 2; length <= l.MaxBody && 1+length+2 < r.lowest && len(r.bases) > 0 && left() > 0; length++ {
		e := &enumerator{learner: l, modes: append(slices.Clip(l.Modes.Body), self), length: length, viable: r.viable, visit: r.try}
		l.meter.Within(left()*2/3, e.run)
		if !l.Noisy && len(r.best) != 2 {
			// Programs of more clauses are rarer, so until the end they get only as much time as has been spent.
			l.meter.Within(min(left(), l.meter.Spent()-start+20*work.Millisecond), r.combine)
		}
	}
	if !l.Noisy && r.best == nil && left() > 0 {
		l.meter.Within(left(), r.combine)
	}
	return r.best
}

func (r *recursion) isSelf(a flat.Atom) bool { return a.Relation == r.head.Relation }

func (r *recursion) callOf(values []flat.Term) (call callKey) {
	for v, role := range r.headRoles {
		call[v] = bias.Open
		if role == syntax.Input {
			call[v] = values[v]
		}
	}
	return call
}

func (r *recursion) start(call callKey) []flat.Term {
	values := slices.Repeat([]flat.Term{bias.Open}, max(r.MaxVariables, len(r.headSorts)))
	copy(values, call[:len(r.headSorts)])
	return values
}

// viable reports whether the literals before the recursive one hold for one of a few positive examples, and there is no second one.
func (r *recursion) viable(body []flat.Atom) bool {
	if i := slices.IndexFunc(body, r.isSelf); i >= 0 {
		return i > 0 && !slices.ContainsFunc(body[i+1:], r.isSelf)
	}
	const tried = 8
	defer r.charge()
	return slices.ContainsFunc(spread(numbers(0, len(r.Positives)), tried), func(e int) bool {
		return r.solve(body, r.start(r.callOf(r.heads[e])), &r.steps, func() bool { return true })
	})
}

// try keeps a recursive clause if it makes a cheaper program with some base clause.
func (r *recursion) try(body []flat.Atom) {
	at := slices.IndexFunc(body, r.isSelf)
	if at < 1 || slices.ContainsFunc(body[at+1:], r.isSelf) || 1+len(body)+2 >= r.lowest {
		return
	}
	r.use(newStep(body, at))
	defer func() {
		r.charge()
		if !r.loops && !r.Noisy && len(r.ending) < mostCombined {
			r.ending = append(r.ending, newStep(cloneBody(body), at))
		}
	}()
	// errors is by base clause. Only those in alive can still make a cheaper program.
	alive, errors := newSet(len(r.bases)), map[int]int{}
	cost := func(base int) int { return len(body) + len(r.bases[base]) + 2 + errors[base] }
	for base := 0; base < len(r.bases) && cost(base) < r.lowest; base++ {
		alive.add(base)
	}
	for i, e := range r.order {
		covering := r.covering(e)
		r.steps += len(alive)
		for w := range alive {
			wrong := alive[w] & covering[w]
			if r.isPositive(e) {
				wrong ^= alive[w]
			}
			alive[w] &^= wrong
			for j := 0; r.Noisy && j < 64 && wrong>>j != 0; j++ {
				errors[64*w+j] += int(wrong >> j & 1)
				if wrong>>j&1 == 1 && cost(64*w+j) < r.lowest {
					alive.add(64*w + j)
				}
			}
		}
		if r.loops || alive.count() == 0 || r.meter.Err() != nil {
			r.order[i/2], r.order[i] = e, r.order[i/2]
			return
		}
	}
	base := slices.MinFunc(alive.members(), func(a, b int) int { return cost(a) - cost(b) })
	r.lowest, r.best = cost(base), []Rule{{Clause: r.clause(r.bases[base])}, {Clause: r.clause(cloneBody(body))}}
	r.Progress(r.best)
}

// covering returns the base clauses with which the current clause covers an example.
func (r *recursion) covering(example int) set {
	r.calls = 0
	var values callKey
	copy(values[:], r.heads[example])
	for _, a := range r.answers(r.callOf(r.heads[example])) {
		if a.values == values {
			return a.bases
		}
	}
	return newSet(len(r.bases))
}

// answers goes down before it runs any base clause, so that a clause that loops costs little.
func (r *recursion) answers(call callKey) []answer {
	if found, known := r.solved[call]; known {
		return found
	}
	r.calls++
	r.steps += 40
	r.loops = r.loops || r.path[call] || len(r.path) > deepest || r.calls > mostCalls
	if r.loops {
		return nil
	}
	r.path[call] = true
	var found []answer
	for _, s := range r.current {
		found = r.descend(s, call, found)
	}
	delete(r.path, call)
	if r.loops {
		return nil
	}
	for _, a := range r.baseAnswers(call) {
		found = r.withAnswer(found, a.values[:], a.bases)
	}
	r.solved[call] = found
	return found
}

// descend adds the answers of one recursive clause.
func (r *recursion) descend(s *step, call callKey, found []answer) []answer {
	values := r.start(call)
	r.solve(s.before, values, &r.steps, func() bool {
		var inner callKey
		for i, t := range s.self.Args {
			inner[i] = values[t.Number()]
		}
		given := inner[:len(s.self.Args)]
		for _, a := range r.answers(r.callOf(given)) {
			if agrees(given, a.values[:]) {
				bind(s.self, given, a.values[:], values)
				r.solve(s.after, values, &r.steps, func() bool {
					found = r.withAnswer(found, values, a.bases)
					return r.loops
				})
				bind(s.self, given, given, values)
			}
		}
		return r.loops
	})
	return found
}

// withAnswer adds base clauses to those of an answer. It changes no set, since they are shared.
func (r *recursion) withAnswer(answers []answer, values []flat.Term, bases set) []answer {
	var key callKey
	copy(key[:], values[:len(r.headSorts)])
	r.steps += 2 + len(answers)/2
	i := slices.IndexFunc(answers, func(a answer) bool { return a.values == key })
	if i < 0 {
		r.loops = r.loops || len(answers) > mostCalls
		return append(answers, answer{key, bases})
	}
	both := slices.Clone(bases)
	both.addAll(answers[i].bases)
	answers[i].bases = both
	r.steps += 10 + len(both)
	return answers
}

func (r *recursion) baseAnswers(call callKey) []answer {
	found, known := r.ofBases[call]
	if known {
		return found
	}
	values, places := r.start(call), map[callKey]int{}
	for base, body := range r.bases {
		r.solve(body, values, &r.steps, func() bool {
			var key callKey
			copy(key[:], values[:len(r.headSorts)])
			if _, has := places[key]; !has {
				places[key], found = len(found), append(found, answer{key, newSet(len(r.bases))})
			}
			found[places[key]].bases.add(base)
			return false
		})
	}
	r.ofBases[call] = found
	return found
}
