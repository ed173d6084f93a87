package theory

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// A stratified model takes no notice of the order of goals, and Prolog does: \+ odd(X) and X \= a ask something
// else while X has no value. The two agree if each negation and comparison is reached only with values.
// This file follows the calls from left to right to see that they are.

// knowledge is what is sure of a variable at some point of a rule. Each level includes those before it.
type knowledge uint8

const (
	unbound knowledge = iota
	ground
	// inert is a number, or an atom on which arithmetic raises an error. It is not an expression such as 1/2 or pi.
	inert
	number
)

func knowledgeOf(t syntax.Term) knowledge {
	switch {
	case t.IsNumber():
		return number
	case t.Kind == syntax.Variable:
		return unbound
	case t.Kind == syntax.String || len(t.Args) > 0 || slices.Contains(arithmeticConstants, t.Name):
		return ground
	}
	return inert
}

var arithmeticConstants = []string{
	"e", "pi", "inf", "infinite", "nan", "epsilon", "cputime", "realtime", "random", "random_float",
	"max_integer", "min_integer", "max_tagged_integer", "min_tagged_integer",
}

// orderCheck keeps, for each argument of a predicate, the least that is known in any call and in any answer.
// Both only ever fall, so a rule is visited a few times for each argument that it has.
type orderCheck struct {
	rules          []Rule
	calls, answers map[syntax.Predicate][]knowledge
	defining       map[syntax.Predicate][]int
	calling        map[syntax.Predicate][]int
	// underNegation has the predicates in which an error must not pass for a failure, since that would be negated.
	underNegation map[syntax.Predicate]bool
	// errorsFail lets any other comparison meet an inert atom, and be false.
	errorsFail bool

	queue  []int
	queued []bool
	faults map[int]string // by rule
}

func newOrderCheck(t *Theory, errorsFail bool) *orderCheck {
	c := &orderCheck{
		rules: t.Rules, errorsFail: errorsFail, queued: make([]bool, len(t.Rules)), faults: map[int]string{},
		calls: map[syntax.Predicate][]knowledge{}, answers: map[syntax.Predicate][]knowledge{},
		defining: map[syntax.Predicate][]int{}, calling: map[syntax.Predicate][]int{},
	}
	for _, fact := range t.Facts {
		lower(c.answers, fact, knowledgeOf)
	}
	var negated []syntax.Term
	for i, r := range t.Rules {
		if r.IsDefinite() {
			c.defining[r.Head[0].Predicate()] = append(c.defining[r.Head[0].Predicate()], i)
		}
		for _, p := range PredicatesOf(r.Body) {
			c.calling[p] = append(c.calling[p], i)
		}
		negated = append(negated, r.Negated...)
	}
	c.underNegation = reachable(PredicatesOf(negated), t.callees())
	return c
}

// lower brings the entry of the atom's predicate down to what is known of its arguments, and reports whether that is news.
func lower(table map[syntax.Predicate][]knowledge, atom syntax.Term, of func(syntax.Term) knowledge) (changed bool) {
	levels, seen := table[atom.Predicate()]
	if !seen {
		levels = slices.Repeat([]knowledge{number}, len(atom.Args))
		table[atom.Predicate()] = levels
	}
	for i, arg := range atom.Args {
		if level := of(arg); level < levels[i] {
			levels[i], changed = level, true
		}
	}
	return changed || !seen
}

func (c *orderCheck) enqueue(rules []int) {
	for _, i := range rules {
		if !c.queued[i] {
			c.queue, c.queued[i] = append(c.queue, i), true
		}
	}
}

func (c *orderCheck) call(atom syntax.Term, of func(syntax.Term) knowledge) {
	if lower(c.calls, atom, of) {
		c.enqueue(c.defining[atom.Predicate()])
	}
}

// answered returns what is known of an argument once a call has succeeded. A predicate without answers leaves nothing in doubt.
func (c *orderCheck) answered(p syntax.Predicate, argument int) knowledge {
	if levels, ok := c.answers[p]; ok {
		return levels[argument]
	}
	return number
}

func (c *orderCheck) run() {
	for len(c.queue) > 0 {
		i := c.queue[0]
		c.queue, c.queued[i] = c.queue[1:], false
		if head := c.rules[i].written.Head; len(head) == 1 && c.calls[head[0].Predicate()] != nil {
			c.visit(i, head[0])
		}
	}
}

func (c *orderCheck) visit(rule int, head syntax.Term) {
	known := map[string]knowledge{}
	of := func(t syntax.Term) knowledge {
		if t.Kind == syntax.Variable {
			return known[t.Name]
		}
		return knowledgeOf(t)
	}
	learn := func(t syntax.Term, level knowledge) {
		if t.Kind == syntax.Variable {
			known[t.Name] = max(known[t.Name], level)
		}
	}
	need := func(level knowledge, goal syntax.Term, args []syntax.Term) {
		if i := slices.IndexFunc(args, func(arg syntax.Term) bool { return of(arg) < level }); i >= 0 {
			c.faults[rule] = describeFault(goal, args[i], of(args[i]))
		}
	}
	for i, arg := range head.Args {
		learn(arg, c.calls[head.Predicate()][i])
	}
	var delayed []syntax.Term
	for _, goal := range c.rules[rule].written.Body {
		switch p := goal.Predicate(); {
		case goal.IsNegation():
			need(ground, goal, goal.Args[0].Args)
			c.call(goal.Args[0], of)
		case goal.Is("=", 2):
			learn(goal.Args[0], of(goal.Args[1]))
			learn(goal.Args[1], of(goal.Args[0]))
		case goal.Is("dif", 2):
			delayed = append(delayed, goal)
		case IsArithmetic(p) && c.errorsFail && !c.underNegation[head.Predicate()]:
			need(inert, goal, goal.Args)
		case IsArithmetic(p):
			need(number, goal, goal.Args)
		case IsComparison(p):
			need(ground, goal, goal.Args)
		default:
			c.call(goal, of)
			for i, arg := range goal.Args {
				learn(arg, c.answered(p, i))
			}
		}
	}
	for _, goal := range delayed {
		need(ground, goal, goal.Args)
	}
	if !c.rules[rule].fails && lower(c.answers, head, of) {
		c.enqueue(c.calling[head.Predicate()])
	}
}

func describeFault(goal, arg syntax.Term, level knowledge) string {
	what := fmt.Sprintf("%.60s", goal)
	if goal.IsNegation() {
		what = "a negation"
	}
	if level == unbound {
		return fmt.Sprintf("%s can be reached while %.40s has no value, so the order of goals matters", what, arg)
	}
	return fmt.Sprintf("the arithmetic in %s can meet a term that is not a number", what)
}

// callGround calls each predicate that has rules with any constants at all.
func (c *orderCheck) callGround(atoms []syntax.Term) {
	worst := number
	for _, atom := range atoms {
		for _, arg := range atom.Args {
			if arg.Kind != syntax.Variable {
				worst = min(worst, knowledgeOf(arg))
			}
		}
	}
	for _, r := range c.rules {
		if r.IsDefinite() && !IsAuxiliary(r.Head[0].Predicate()) {
			c.call(r.Head[0], func(syntax.Term) knowledge { return worst })
		}
	}
	c.run()
}

// callModes makes the calls that the modes allow. An input has what is known of its type, from the examples and the outputs.
func (c *orderCheck) callModes(bias syntax.Bias, examples []syntax.Clause) {
	types := map[string]knowledge{}
	changed := true
	give := func(place syntax.Place, level knowledge) {
		if before, seen := types[place.Type.String()]; !seen || level < before {
			types[place.Type.String()], changed = level, true
		}
	}
	for _, e := range examples {
		for _, head := range bias.Head {
			for i, place := range head.Places {
				give(place, knowledgeOf(e.Head[0].Args[i]))
			}
		}
	}
	for changed {
		changed = false
		for _, m := range bias.Body {
			call := syntax.Compound(m.Name)
			for _, place := range m.Places {
				call.Args = append(call.Args, syntax.Compound(string(place.Role), place.Type))
			}
			c.call(call, func(place syntax.Term) knowledge { return atCall(syntax.Role(place.Name[0]), place.Args[0], types) })
			c.run()
			for i, place := range m.Places {
				if place.Role == syntax.Output {
					give(place, c.answered(m.Predicate(), i))
				}
			}
		}
	}
}

func atCall(role syntax.Role, placeType syntax.Term, types map[string]knowledge) knowledge {
	level, given := types[placeType.String()]
	switch {
	case role == syntax.Output:
		return unbound
	case role == syntax.Exact:
		return knowledgeOf(placeType)
	case role == syntax.Input && given:
		return level
	}
	return number // no term has this type yet, or it is a constant, and those that arithmetic rejects are no answers
}
