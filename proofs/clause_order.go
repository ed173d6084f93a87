package proofs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// A stratified model says what Prolog would answer only if Prolog reaches each negation and comparison with values
// that it can test. This file checks that, for the calls that a claim makes.

// level is what is sure of a term. Each includes those before it.
type level uint8

const (
	anyTerm level = iota
	groundTerm
	notExpression // a number, or an atom that arithmetic rejects, unlike 1/2 and pi
	aNumber
)

var arithmeticConstants = strings.Fields(`e pi inf infinite nan epsilon cputime realtime random random_float
	max_integer min_integer max_tagged_integer min_tagged_integer`)

// levels has the least that is sure of each argument of a relation, in any call or in any answer.
type levels map[relation][]level

// sureOf has what is sure of the variables of a premise, up to one of its goals.
type sureOf map[string]level

func (s sureOf) level(t syntax.Term) level {
	switch {
	case t.Kind == syntax.Variable:
		return s[t.Name]
	case t.IsNumber():
		return aNumber
	case t.Kind == syntax.String || len(t.Args) > 0 || slices.Contains(arithmeticConstants, t.Name):
		return groundTerm
	}
	return notExpression
}

// learn takes nil for a relation without answers, after which nothing is in doubt.
func (s sureOf) learn(args []syntax.Term, known []level) {
	for i, arg := range args {
		switch {
		case arg.Kind != syntax.Variable:
		case known == nil:
			s[arg.Name] = aNumber
		default:
			s[arg.Name] = max(s[arg.Name], known[i])
		}
	}
}

func (l levels) lower(r relation, args []syntax.Term, s sureOf) (changed bool) {
	if l[r] == nil {
		l[r], changed = slices.Repeat([]level{aNumber}, len(args)+1), true
	}
	for i, arg := range args {
		if s.level(arg) < l[r][i] {
			l[r][i], changed = s.level(arg), true
		}
	}
	return changed
}

type orderCheck struct {
	*theory
	calls, answers levels
	negated        map[relation]bool
	// defining and calling have the clauses to visit again when the calls or the answers of a relation change.
	defining, calling map[relation][]*premise
	queue             []*premise
}

// checkOrder runs the bodies of the questions, whose heads collect what is sure of their results, and all that they call.
func (t *theory) checkOrder(questions []syntax.Clause) error {
	if !t.isStratified() {
		return nil
	}
	c := &orderCheck{theory: t, calls: levels{}, answers: levels{}, defining: map[relation][]*premise{}, calling: map[relation][]*premise{}}
	all := slices.Clone(t.premises)
	for _, q := range questions {
		all = append(all, premise{written: q})
	}
	var negated []relation
	for i := range all {
		p := &all[i]
		if i >= len(t.premises) {
			c.queue = append(c.queue, p)
		} else if p.IsDefinite() {
			c.defining[t.relationOf(p.Head[0])] = append(c.defining[t.relationOf(p.Head[0])], p)
		}
		for _, goal := range p.written.Body {
			c.calling[t.relationOf(goal)] = append(c.calling[t.relationOf(goal)], p)
			if goal.IsNegation() {
				negated = append(negated, t.relationOf(goal.Args[0]))
			}
		}
	}
	c.negated = reachable(negated, t.callees())
	for _, fact := range t.facts {
		c.answers.lower(t.relationOf(fact), fact.Args, nil)
	}
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		if goal, ok := c.visit(c.queue[0]); !ok {
			return fmt.Errorf("the order of goals matters: %s can be reached without values that it can test", goal.Predicate())
		}
	}
	return nil
}

func (c *orderCheck) visit(p *premise) (unsure syntax.Term, ok bool) {
	s, arithmetic := sureOf{}, notExpression
	if len(p.Head) == 1 {
		head := c.relationOf(p.Head[0])
		if c.calls[head] == nil {
			return unsure, true
		}
		s.learn(p.written.Head[0].Args, c.calls[head])
		if c.negated[head] {
			arithmetic = aNumber // an error counts as failure, which must not be negated
		}
	}
	lacks := func(needed level, args []syntax.Term) bool {
		return slices.ContainsFunc(args, func(arg syntax.Term) bool { return s.level(arg) < needed })
	}
	for _, goal := range p.written.Body {
		switch {
		case goal.Is("=", 2):
			s.learn(goal.Args, []level{s.level(goal.Args[1]), s.level(goal.Args[0])})
		case goal.Is("dif", 2): // waits for its values
		case isComparison(goal):
			if lacks(groundTerm, goal.Args) || comparisons[goal.Name].arithmetic && lacks(arithmetic, goal.Args) {
				return goal, false
			}
		case goal.IsNegation():
			if lacks(groundTerm, goal.Args[0].Args) {
				return goal, false
			}
			c.call(goal.Args[0], s)
		default:
			c.call(goal, s)
			s.learn(goal.Args, c.answers[c.relationOf(goal)])
		}
	}
	for _, goal := range p.written.Body {
		if goal.Is("dif", 2) && lacks(groundTerm, goal.Args) {
			return goal, false
		}
	}
	for _, head := range p.written.Head {
		if r := c.relationOf(head); !p.fails && c.answers.lower(r, head.Args, s) {
			c.queue = append(c.queue, c.calling[r]...)
		}
	}
	return unsure, true
}

func (c *orderCheck) call(atom syntax.Term, s sureOf) {
	if r := c.relationOf(atom); c.calls.lower(r, atom.Args, s) {
		c.queue = append(c.queue, c.defining[r]...)
	}
}
