package syntax

import (
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/source"
)

// grammar translates one grammar rule. Each nonterminal gets two more arguments: the list before it, and the list after.
type grammar struct {
	taken map[string]bool
	count int
}

func newGrammar(rule Term) *grammar {
	g := &grammar{taken: map[string]bool{}}
	for _, name := range Variables(rule) {
		g.taken[name] = true
	}
	return g
}

func (g *grammar) variable() Term {
	for {
		name := "S" + strconv.Itoa(g.count)
		g.count++
		if !g.taken[name] {
			return Var(name)
		}
	}
}

// translateRule returns the term Head :- Body that SWI-Prolog makes of Head --> Body.
func translateRule(rule Term, at source.Position) (Term, error) {
	g := newGrammar(rule)
	head, before, after := unqualified(rule.Args[0]), g.variable(), g.variable()
	var body Term
	if head.Is(",", 2) {
		// What follows the comma is pushed back on to the list.
		middle := g.variable()
		body = Compound(",", g.body(rule.Args[1], before, middle), g.body(head.Args[1], after, middle))
		head = head.Args[0]
	} else {
		body = g.body(rule.Args[1], before, after)
	}
	if head.Kind != Symbol || head.Is(listCell, 2) || head.Is(":", 2) || head.Is("{}", 1) || isControl(head) {
		return rule, at.Errorf("%.60s cannot be the head of a grammar rule: start it with the name of a nonterminal", head)
	}
	return Compound(":-", extended(head, before, after), body), nil
}

// GrammarGoal returns the goal that phrase/3 runs for the body of a grammar rule, between two new variables.
func GrammarGoal(body Term) Term {
	g := newGrammar(body)
	return g.body(body, g.variable(), g.variable())
}

func extended(t, before, after Term) Term {
	return Compound(t.Name, append(slices.Clip(t.Args), before, after)...)
}

// body works from a stack, since a body is a term as deep as it is long.
func (g *grammar) body(whole, before, after Term) Term {
	type piece struct {
		source, before, after Term
		goal                  *Term
	}
	var result Term
	for pending := []piece{{whole, before, after, &result}}; len(pending) > 0; {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		t, same := unqualified(p.source), Compound("=", p.after, p.before)
		switch {
		case t.Is(",", 2) || t.Is("->", 2) || t.Is("*->", 2):
			middle := g.variable()
			*p.goal = Compound(t.Name, Term{}, Term{})
			pending = append(pending, piece{t.Args[1], middle, p.after, &p.goal.Args[1]}, piece{t.Args[0], p.before, middle, &p.goal.Args[0]})
		case t.IsDisjunction():
			*p.goal = Compound(";", Term{}, Term{})
			pending = append(pending, piece{t.Args[1], p.before, p.after, &p.goal.Args[1]}, piece{t.Args[0], p.before, p.after, &p.goal.Args[0]})
		case t.Is(`\+`, 1):
			*p.goal = Compound(",", Compound(t.Name, Term{}), same)
			pending = append(pending, piece{t.Args[0], p.before, g.variable(), &p.goal.Args[0].Args[0]})
		case t.Is(":", 2):
			*p.goal = Compound(":", t.Args[0], Term{})
			pending = append(pending, piece{t.Args[1], p.before, p.after, &p.goal.Args[1]})
		case t.Is("!", 0):
			*p.goal = Compound(",", t, same)
		case t.Is("{}", 0):
			*p.goal = same
		case t.Is("{}", 1):
			*p.goal = Compound(",", t.Args[0], same)
		default:
			*p.goal = element(t, p.before, p.after)
		}
	}
	return result
}

// element translates a nonterminal, or a list or a string of terminals.
func element(t, before, after Term) Term {
	terminals, tail := t.Elements()
	switch {
	case t.Kind == String:
		for _, r := range t.Name {
			terminals = append(terminals, IntTerm(int64(r)))
		}
	case tail.Kind == EmptyList:
	case t.Kind == Variable:
		return Compound("phrase", t, before, after)
	case len(terminals) > 0:
		return Compound(":", Compound("lists"), Compound("append", t, after, before))
	case t.Kind == Symbol:
		return extended(t, before, after)
	default:
		return t // a number, which is refused as any goal would be
	}
	for _, terminal := range slices.Backward(terminals) {
		after = Compound(listCell, terminal, after)
	}
	return Compound("=", before, after)
}
