package proofs

import (
	"errors"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// premise is one way through the disjunctions of a clause's body. Each negation is on a made-up atom with premises of its own.
type premise struct {
	// Clause has the goals X = T solved, where T is a variable or ground.
	syntax.Clause
	// written has the goals as Prolog would run them.
	written syntax.Clause
	// fails is set if the way ends in fail. It derives nothing, but a cut or an error before that still matters.
	fails bool
}

func (p premise) isPlain() bool {
	return !slices.ContainsFunc(p.Body, func(goal syntax.Term) bool { return goal.IsNegation() || isComparison(goal) })
}

// atoms returns the heads and then the goals, without their negations.
func (p premise) atoms() []syntax.Term {
	atoms := p.Atoms()
	for i, atom := range atoms {
		if atom.IsNegation() {
			atoms[i] = atom.Args[0]
		}
	}
	return atoms
}

// expander turns clauses into premises.
type expander struct {
	premises  []premise
	negations int
	room      int // how many more literals the current clause may expand to
}

func (x *expander) add(c syntax.Clause) error {
	x.room = 4 * syntax.MaxLinks
	if !x.expand(c) {
		return errors.New("the disjunctions of a clause expand to more literals than the limit")
	}
	return nil
}

func (x *expander) expand(c syntax.Clause) bool {
	return x.ways(nil, c.Body, func(goals []syntax.Term) bool {
		return x.addWay(syntax.Clause{Head: c.Head, Body: goals, At: c.At})
	})
}

// ways calls visit with each way through the goals, after those that are done.
func (x *expander) ways(done, goals []syntax.Term, visit func([]syntax.Term) bool) bool {
	x.room -= len(done) + len(goals)
	choice := slices.IndexFunc(goals, syntax.Term.IsDisjunction)
	switch {
	case x.room < 0:
		return false
	case choice < 0:
		return visit(slices.Concat(done, goals))
	}
	done = slices.Concat(done, goals[:choice])
	return !slices.ContainsFunc(goals[choice].Operands(";", "|"), func(branch syntax.Term) bool {
		return !x.ways(done, slices.Concat(branch.Operands(","), goals[choice+1:]), visit)
	})
}

func (x *expander) addWay(c syntax.Clause) bool {
	end := slices.IndexFunc(c.Body, func(goal syntax.Term) bool { return goal.Is("fail", 0) || goal.Is("false", 0) })
	if end >= 0 {
		c.Body = c.Body[:end]
	}
	c.Body = slices.DeleteFunc(c.Body, func(goal syntax.Term) bool { return goal.Is("true", 0) })
	var outside map[string]bool // the variables that occur outside every negation
	for i, goal := range c.Body {
		if goal.Kind != syntax.Symbol {
			c.Body[i] = syntax.Compound("call", goal)
		}
		if !goal.IsNegation() {
			continue
		}
		if outside == nil {
			outside = setOf(syntax.Variables(slices.DeleteFunc(c.Atoms(), syntax.Term.IsNegation)...))
		}
		x.negations++
		atom := madeUp("negation " + strconv.Itoa(x.negations))
		for _, name := range syntax.Variables(goal) {
			if outside[name] {
				atom.Args = append(atom.Args, syntax.Var(name))
			}
		}
		c.Body[i] = syntax.Compound(`\+`, atom)
		if !x.expand(syntax.Clause{Head: []syntax.Term{atom}, Body: goal.Args[0].Operands(","), At: c.At}) {
			return false
		}
	}
	x.premises = append(x.premises, premise{solved(c), c, end >= 0})
	return true
}

func solved(c syntax.Clause) syntax.Clause {
	values := syntax.Substitution{}
	var resolve func(t syntax.Term) syntax.Term
	resolve = func(t syntax.Term) syntax.Term {
		next, bound := values[t.Name]
		if t.Kind != syntax.Variable || !bound {
			return t
		}
		values[t.Name] = resolve(next)
		return values[t.Name]
	}
	canBind := func(variable, value syntax.Term) bool {
		return variable.Kind == syntax.Variable && (value.Kind == syntax.Variable || value.IsGround())
	}
	var rest []syntax.Term
	for _, goal := range c.Body {
		if !goal.Is("=", 2) {
			rest = append(rest, goal)
			continue
		}
		switch left, right := resolve(goal.Args[0]), resolve(goal.Args[1]); {
		case left.Kind == syntax.Variable && left.Equal(right):
		case canBind(right, left):
			values[right.Name] = left
		case canBind(left, right):
			values[left.Name] = right
		default:
			rest = append(rest, goal)
		}
	}
	c.Body = rest
	if len(values) == 0 {
		return c
	}
	for _, name := range syntax.Variables(c.Atoms()...) {
		resolve(syntax.Var(name))
	}
	return c.Apply(values)
}

func setOf[T comparable](members []T) map[T]bool {
	set := make(map[T]bool, len(members))
	for _, m := range members {
		set[m] = true
	}
	return set
}
