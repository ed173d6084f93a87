package clausetest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Outcome is how a call ends in Prolog.
type Outcome uint8

// The outcomes. Unknown is for a call that runs too long, or that needs a built-in predicate which Run lacks.
const (
	Unknown Outcome = iota
	Fails
	Succeeds
	Raises
)

// Run calls a goal as Prolog does, up to its first answer: from left to right, by substitution.
// It knows disjunction, negation, cut, equality and comparisons.
func Run(program []syntax.Clause, goal syntax.Term) Outcome {
	r := runner{program: program, steps: 2000}
	return r.call(goal, syntax.Substitution{}, new(bool), func(syntax.Substitution) Outcome { return Succeeds })
}

type runner struct {
	program       []syntax.Clause
	steps, copies int
}

func resolved(t syntax.Term, theta syntax.Substitution) syntax.Term {
	if value, bound := theta[t.Name]; bound && t.Kind == syntax.Variable {
		return resolved(value, theta)
	}
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		t.Args[i] = resolved(arg, theta)
	}
	return t
}

func unify(a, b syntax.Term, theta syntax.Substitution) bool {
	a, b = resolved(a, theta), resolved(b, theta)
	switch {
	case a.Equal(b):
		return true
	case a.Kind == syntax.Variable:
		theta[a.Name] = b
		return !slices.Contains(syntax.Variables(b), a.Name)
	case b.Kind == syntax.Variable:
		return unify(b, a, theta)
	}
	return a.Kind == b.Kind && a.Name == b.Name && slices.EqualFunc(a.Args, b.Args, func(x, y syntax.Term) bool { return unify(x, y, theta) })
}

// call hands each answer to then, for as long as that fails and nothing has set cut.
func (r *runner) call(goal syntax.Term, theta syntax.Substitution, cut *bool, then func(syntax.Substitution) Outcome) Outcome {
	r.steps--
	goal = resolved(goal, theta)
	only := func(holds bool) Outcome {
		if holds {
			return then(theta)
		}
		return Fails
	}
	switch {
	case r.steps < 0 || goal.Kind != syntax.Symbol:
		return Unknown
	case goal.Is("true", 0) || goal.Is("fail", 0):
		return only(goal.Name == "true")
	case goal.Is("!", 0):
		defer func() { *cut = true }()
		return then(theta)
	case goal.Is(",", 2):
		return r.call(goal.Args[0], theta, cut, func(next syntax.Substitution) Outcome { return r.call(goal.Args[1], next, cut, then) })
	case goal.IsDisjunction():
		if first := r.call(goal.Args[0], theta, cut, then); first != Fails || *cut {
			return first
		}
		return r.call(goal.Args[1], theta, cut, then)
	case goal.IsNegation():
		inner := r.call(goal.Args[0], theta, new(bool), func(syntax.Substitution) Outcome { return Succeeds })
		if inner == Unknown || inner == Raises {
			return inner
		}
		return only(inner == Fails)
	case goal.Is("=", 2):
		theta = maps.Clone(theta)
		return only(unify(goal.Args[0], goal.Args[1], theta))
	case goal.Is(`\=`, 2):
		return only(!unify(goal.Args[0], goal.Args[1], maps.Clone(theta)))
	case goal.Is("==", 2) || goal.Is(`\==`, 2):
		return only(goal.Args[0].Equal(goal.Args[1]) == (goal.Name == "=="))
	case goal.Is("<", 2) || goal.Is(">=", 2):
		a, isNumberA := value(goal.Args[0])
		b, isNumberB := value(goal.Args[1])
		if !isNumberA || !isNumberB {
			return Raises
		}
		return only((a < b) == (goal.Name == "<"))
	}
	return r.resolve(goal, theta, cut, then)
}

func value(t syntax.Term) (v float64, ok bool) {
	switch {
	case t.Is("pi", 0):
		return 3.14, true
	case t.Is("/", 2):
		return t.Args[0].Float64() / t.Args[1].Float64(), true
	}
	return t.Float64(), t.IsNumber()
}

func (r *runner) resolve(goal syntax.Term, theta syntax.Substitution, outerCut *bool, then func(syntax.Substitution) Outcome) Outcome {
	defined, cut := false, false
	for _, c := range r.program {
		if !c.IsDefinite() {
			return Unknown
		}
		if c.Head[0].Predicate() != goal.Predicate() || cut || *outerCut {
			continue
		}
		defined, r.copies = true, r.copies+1
		renaming, body := syntax.Substitution{}, syntax.Compound("true")
		for _, name := range syntax.Variables(c.Atoms()...) {
			renaming[name] = syntax.Var(name + "_" + strconv.Itoa(r.copies))
		}
		for _, next := range slices.Backward(c.Body) {
			body = syntax.Compound(",", next, body)
		}
		if extended := maps.Clone(theta); unify(goal, renaming.Apply(c.Head[0]), extended) {
			// A cut in the caller's continuation also ends this call's alternatives.
			outcome := r.call(renaming.Apply(body), extended, &cut, func(next syntax.Substitution) Outcome {
				defer func() { cut = cut || *outerCut }()
				return then(next)
			})
			if outcome != Fails {
				return outcome
			}
		}
	}
	if !defined && goal.Predicate().BelongsToProlog() {
		return Unknown
	}
	return Fails
}

// RandomProlog draws a program without recursion over p/1, q/1, r/1, s/0 and e/2, with every kind of goal that Run knows, in any order.
func RandomProlog(rng *rand.Rand) []syntax.Clause {
	pick := func(choices string) string {
		options := strings.Fields(choices)
		return options[rng.IntN(len(options))]
	}
	constants := pick("a,b a,b,1 1,2 1,2 1,2,1/2 1,pi")
	constant := func() string { return pick(strings.ReplaceAll(constants, ",", " ")) }
	fill := func(shape string) string {
		for strings.Contains(shape, "?") {
			shape = strings.Replace(shape, "?", cmp.Or(strings.Trim(pick("X X X X Y Y - -"), "-"), constant()), 1)
		}
		return shape
	}
	var text strings.Builder
	for range rng.IntN(5) {
		text.WriteString("e(" + constant() + "," + constant() + ").\n")
	}
	callable := "e(?,?) e(X,Y)"
	for _, head := range []string{"r(?)", "s", "q(?)", "p(?)"} {
		for range 1 + rng.IntN(2) {
			goals := []string{"true"}
			for range rng.IntN(4) {
				goal := pick(`@ @ @ @ @ \+@ \+@ \+((@,@)) \+((@,\+@)) (@;@) ?=? ?\=? ?\==? ?==? ?<? ?>=? ` + pick("@ @ @ @ @ @ fail !,fail"))
				for strings.Contains(goal, "@") {
					goal = strings.Replace(goal, "@", pick(callable), 1)
				}
				goals = append(goals, goal)
			}
			text.WriteString(fill(head+" :- "+strings.Join(goals, ", ")) + ".\n")
		}
		callable += " " + head
	}
	return Program(text.String())
}
