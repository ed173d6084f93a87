package prolog

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

type clause struct {
	head []term
	body *goal
	// The head sets the first headSlots of the slots.
	slots, headSlots int
	// lasting says that the frame is needed after a call or by a choice. Other clauses run in the machine's spare frame.
	lasting bool
}

type operation uint8

const (
	opTrue operation = iota
	opFail
	opCall      // calls a predicate
	opMetaCall  // is call/N
	opBuiltin   // runs a function, and fails if that does
	opBranch    // runs a test, and goes to other if that fails
	opDeclare   // makes the variables in args
	opCut       // drops the choices since the clause was called
	opTry       // pushes a choice for other, and notes its place in slot
	opCommit    // drops that choice and all since
	opLocalCut  // drops all since that choice
	opSoftCut   // drops that choice alone
	opOpenBag   // puts an empty bag in slot
	opCollect   // adds a copy of its argument to the bag, and fails
	opCloseBag  // unifies its argument with the list of the bag
	opCatch     // is opTry for a choice that only a ball can take, if it unifies with the argument
	opExitCatch // marks that choice as out of reach
)

// goal is a node in the graph of a body. The body is done when next is nil.
type goal struct {
	op          operation
	args        []term
	next, other *goal
	slot        int
	builtin     builtin

	name syntax.Predicate
	// callee is what the name means without the clauses from With, and nil if it means nothing.
	callee *predicate
	// bit is that of the name if clauses from With may change its meaning.
	bit uint64
	// owner is the user's predicate that the goal belongs to, or nil.
	owner *syntax.Predicate
}

// compiler makes the graph of a body. It works from left to right with a stack of its own.
type compiler struct {
	clause *clause
	module *module
	owner  *syntax.Predicate
	spend  func(steps int) bool
	// occurrences counts each variable of the clause. It is nil for the goal of a call/1, whose variables stay as they are.
	occurrences map[*variable]int
	slots       map[*variable]slot
	pending     []part
	// notCallable says that some goal is a number or the like.
	notCallable bool
}

// part is a piece of a body that is yet to be compiled into a node.
type part struct {
	source     term
	node, next *goal
	// scope is the slot of the choice that a cut goes back to, or wholeClause.
	scope int
	// nested says that the piece may be skipped or undone, so that no variable may be made in it for later goals.
	nested bool
}

const wholeClause = -1

func (t *table) compileRule(c *clause, body []syntax.Term, im *importer) {
	cc := compiler{clause: c, module: t.module, spend: func(int) bool { return true },
		occurrences: map[*variable]int{}, slots: map[*variable]slot{}}
	if t.module.library != nil {
		cc.owner = &t.name
	}
	goals := make([]term, len(body))
	for i := range body {
		goals[i] = im.term(&body[i], 0)
	}
	for _, t := range slices.Concat(c.head, goals) {
		everyVariable(t, cc.spend, func(v *variable) bool {
			cc.occurrences[v]++
			return true
		})
	}
	copy(c.head, cc.patterns(c.head, 0))
	c.headSlots = c.slots
	cc.compileBody(goals...)
}

func (c *compiler) compileBody(goals ...term) {
	for _, source := range slices.Backward(goals) {
		c.clause.body = c.later(source, c.clause.body, wholeClause, false)
	}
	for len(c.pending) > 0 && c.spend(stepsPerGoal) {
		p := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.compilePart(p)
	}
}

// later returns the node that source will be compiled into. The last one given is compiled first.
func (c *compiler) later(source term, next *goal, scope int, nested bool) *goal {
	node := &goal{}
	c.pending = append(c.pending, part{deref(source), node, next, scope, nested})
	return node
}

func (c *compiler) newSlot() int {
	c.clause.slots++
	return c.clause.slots - 1
}

func (c *compiler) patterns(terms []term, depth int) []term {
	if c.occurrences == nil {
		return terms
	}
	patterns := make([]term, len(terms))
	for i, t := range terms {
		s, isCompound := t.(*compound)
		switch {
		case !isCompound || s.digest != 0:
			patterns[i] = c.leafPattern(t)
		case depth < maxRecursion:
			patterns[i] = &pattern{functor: s.functor, args: c.patterns(s.args, depth+1)}
		default:
			patterns[i] = deepPattern{replaceLeaves(s, c.spend, c.leafPattern)}
		}
	}
	return patterns
}

func (c *compiler) leafPattern(t term) term {
	v, isVariable := t.(*variable)
	place, isSet := c.slots[v]
	switch {
	case !isVariable:
		return t
	case isSet:
		return place
	case c.occurrences[v] == 1:
		return void{}
	}
	c.slots[v] = slot(c.newSlot())
	return newSlot(c.slots[v])
}

// isControl reports whether the compiler deals with the predicate itself.
func isControl(name syntax.Predicate) bool {
	switch name.Name {
	case "!", "true", "fail", "false":
		return name.Arity == 0
	case `\+`, "not", "once":
		return name.Arity == 1
	case ",", ";", "|", "->", "*->":
		return name.Arity == 2
	case "findall", "catch":
		return name.Arity == 3
	}
	return name.Name == "call" && name.Arity > 0
}

func (c *compiler) compilePart(p part) {
	functor, args := callable(p.source)
	if functor == nil || functor.name == ":" && len(args) == 2 {
		c.notCallable = c.notCallable || functor == nil && !isA[*variable](p.source)
		c.metaCall(p, []term{p.source})
		return
	}
	name := syntax.Predicate{Name: functor.name, Arity: len(args)}
	switch {
	case !isControl(name):
		*p.node = c.call(name, args, p.next)
		c.clause.lasting = c.clause.lasting || p.node.op == opCall && p.next != nil
	case name.Name == "call":
		c.metaCall(p, args)
	case name.Name == ",":
		second := c.later(args[1], p.next, p.scope, p.nested)
		c.pending = append(c.pending, part{deref(args[0]), p.node, second, p.scope, p.nested})
	case name.Name == "true":
		*p.node = goal{op: opTrue, next: p.next}
	case name.Name == "!" && p.scope == wholeClause:
		*p.node = goal{op: opCut, next: p.next}
	case name.Name == "!":
		*p.node = goal{op: opLocalCut, slot: p.scope, next: p.next}
	case name.Arity == 0:
		*p.node = goal{op: opFail}
	default:
		c.construct(c.declared(p), name.Name, args)
	}
}

func (c *compiler) metaCall(p part, args []term) {
	*p.node = goal{op: opMetaCall, args: c.patterns(args, 0), next: p.next, owner: c.owner}
	c.clause.lasting = c.clause.lasting || p.next != nil
}

func (c *compiler) call(name syntax.Predicate, args []term, next *goal) goal {
	g := goal{op: opCall, name: name, args: c.patterns(args, 0), next: next, owner: c.owner, callee: c.module.lookup(name)}
	switch {
	case c.module.library != nil && !IsProtected(name):
		g.bit = bitOf(name)
	case g.callee != nil && g.callee.builtin != nil:
		g.op, g.builtin = opBuiltin, g.callee.builtin
		for i, arg := range g.args {
			p, isPattern := arg.(*pattern)
			if isPattern && (isComparison(name.Name) || name.Name == "is" && i == 1) {
				g.args[i] = expression{p}
			}
		}
	}
	return g
}

// declared makes the new variables of a construct before it starts, and returns what is left to compile.
func (c *compiler) declared(p part) part {
	if p.nested || c.occurrences == nil {
		return p
	}
	var fresh []term
	everyVariable(p.source, c.spend, func(v *variable) bool {
		leaf := c.leafPattern(v)
		if isA[newSlot](leaf) {
			fresh = append(fresh, leaf)
		}
		return true
	})
	if len(fresh) > 0 {
		*p.node = goal{op: opDeclare, args: fresh, next: &goal{}}
		p.node = p.node.next
	}
	return p
}

var trueAtom, failAtom = newAtom("true"), newAtom("fail")

func (c *compiler) construct(p part, name string, args []term) {
	switch name {
	case `\+`, "not":
		c.conditional(p, opCommit, args[0], failAtom, trueAtom)
	case "once":
		c.conditional(p, opCommit, args[0], trueAtom, failAtom)
	case "->":
		c.conditional(p, opCommit, args[0], args[1], failAtom)
	case "*->":
		c.conditional(p, opSoftCut, args[0], args[1], failAtom)
	case "findall":
		bag, choice := c.newSlot(), c.newSlot()
		collect := &goal{op: opCollect, slot: bag, args: c.patterns(args[:1], 0)}
		finish := &goal{op: opCloseBag, slot: bag, args: c.patterns(args[2:], 0), next: p.next}
		*p.node = goal{op: opOpenBag, slot: bag, next: &goal{op: opTry, slot: choice, other: finish, next: c.later(args[1], collect, choice, true)}}
		c.clause.lasting = true
	case "catch":
		choice := c.newSlot()
		recovery := c.later(structure("call", args[2]), p.next, p.scope, true)
		guarded := c.later(args[0], &goal{op: opExitCatch, slot: choice, next: p.next}, choice, true)
		*p.node = goal{op: opCatch, slot: choice, args: c.patterns(args[1:2], 0), next: guarded, other: recovery}
		c.clause.lasting = true
	default:
		c.disjunction(p, args[0], args[1])
	}
}

func (c *compiler) disjunction(p part, left, right term) {
	hard, soft := operands(left, "->"), operands(left, "*->")
	switch {
	case hard != nil:
		c.conditional(p, opCommit, hard[0], hard[1], right)
	case soft != nil:
		c.conditional(p, opSoftCut, soft[0], soft[1], right)
	default:
		other := c.later(right, p.next, p.scope, true)
		*p.node = goal{op: opTry, slot: c.newSlot(), other: other, next: c.later(left, p.next, p.scope, true)}
		c.clause.lasting = true
	}
}

func (c *compiler) conditional(p part, commit operation, condition, then, otherwise term) {
	other := c.later(otherwise, p.next, p.scope, true)
	next := c.later(then, p.next, p.scope, true)
	functor, args := callable(deref(condition))
	if functor != nil && isTest(syntax.Predicate{Name: functor.name, Arity: len(args)}) {
		*p.node = c.call(syntax.Predicate{Name: functor.name, Arity: len(args)}, args, next)
		p.node.op, p.node.other = opBranch, other
		return
	}
	choice := c.newSlot()
	*p.node = goal{op: opTry, slot: choice, other: other, next: c.later(condition, &goal{op: commit, slot: choice, next: next}, choice, true)}
	c.clause.lasting = true
}

// isTest reports whether the predicate is protected, is written in Go and binds nothing, so that it needs no choice as a condition.
func isTest(name syntax.Predicate) bool {
	switch name.Name {
	case "var", "nonvar", "atom", "number", "atomic", "compound", "callable", "integer", "float", "ground":
		return name.Arity == 1
	case "==", `\==`, `\=`, "@<", "@>", "@=<", "@>=":
		return name.Arity == 2
	}
	return name.Arity == 2 && isComparison(name.Name)
}

func isComparison(name string) bool {
	switch name {
	case "<", ">", "=<", ">=", "=:=", `=\=`:
		return true
	}
	return false
}
