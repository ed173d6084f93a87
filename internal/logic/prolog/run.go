package prolog

import "github.com/thetakit/thetakit/clauses/syntax"

// continuation is a goal with the frame of its clause. Without a goal the clause is done, and without a frame the query is.
type continuation struct {
	goal  *goal
	frame *frame
}

// frame is one use of a clause.
type frame struct {
	slots []term
	then  continuation
	// barrier is the number of choices that a cut leaves.
	barrier int
}

// after returns what follows a call. For a last call that is not in the frame, which may then be collected.
func (f *frame) after(g *goal) continuation {
	if g.next == nil {
		return f.then
	}
	return continuation{g.next, f}
}

// bag has the answers of a findall/3 so far. It sits in a slot.
type bag struct{ members []term }

func (*bag) key() uint64 { return 0 }

// run goes on from a point, or backtracks first if ok is false, and reports whether it comes to an answer.
func (m *Machine) run(at continuation, ok bool) bool {
	for {
		switch {
		case m.err != nil:
			return false
		case ok && at.frame == nil:
			return true
		case ok:
			at, ok = m.runClause(at.goal, at.frame)
		case len(m.choices) == 0:
			return false
		case m.ball != nil:
			at, ok = m.unwind()
		default:
			at, ok = m.retry()
		}
	}
}

// runClause runs goals up to a call, a failure or the end of the clause.
func (m *Machine) runClause(g *goal, f *frame) (next continuation, ok bool) {
	for g != nil {
		switch g.op {
		case opCall:
			callee := g.callee
			if g.bit&m.program.addedBits != 0 {
				callee = m.program.lookup(g.name)
			}
			return m.call(g.name, callee, m.arguments(g, f), f.after(g))
		case opMetaCall:
			args := m.arguments(g, f)
			return m.metaCall(args[0], args[1:], f.after(g))
		case opBuiltin, opBranch:
			holds := m.spend(stepsPerBuiltin) && g.builtin(m, m.arguments(g, f))
			if m.ball != nil || m.err != nil || !holds && g.op == opBuiltin {
				return continuation{}, false
			}
			if !holds {
				g = g.other
				continue
			}
		default:
			if !m.control(g, f) {
				return continuation{}, false
			}
		}
		g = g.next
	}
	return f.then, true
}

// arguments builds those of a goal. They are valid until the next goal's are built.
func (m *Machine) arguments(g *goal, f *frame) []term {
	if g.owner != nil {
		m.owner = g.owner
	}
	if len(g.args) > len(m.args) {
		m.args = make([]term, 2*len(g.args))
	}
	args := m.args[:len(g.args)]
	for i, p := range g.args {
		place, isSlot := p.(slot)
		if isSlot {
			args[i] = deref(f.slots[place])
		} else {
			args[i] = m.build(p, f.slots)
		}
	}
	return args
}

func (m *Machine) control(g *goal, f *frame) bool {
	m.fuel--
	switch g.op {
	case opFail:
		return false
	case opDeclare:
		m.arguments(g, f)
	case opCut:
		m.cut(f.barrier)
	case opTry:
		f.slots[g.slot] = integer(len(m.choices))
		m.push(branch, continuation{g.other, f})
	case opCommit:
		m.cut(f.choice(g))
	case opLocalCut:
		m.cut(f.choice(g) + 1)
	case opSoftCut:
		m.withdraw(f.choice(g))
	case opOpenBag:
		f.slots[g.slot] = &bag{}
	case opCollect:
		answers := f.slots[g.slot].(*bag)
		answers.members = append(answers.members, m.copyOf(m.build(g.args[0], f.slots)))
		m.spend(2 * stepsPerCell)
		return false
	case opCloseBag:
		return m.unify(m.build(g.args[0], f.slots), listOf(f.slots[g.slot].(*bag).members))
	case opCatch:
		f.slots[g.slot] = integer(len(m.choices))
		m.pushCatch(m.build(g.args[0], f.slots), continuation{g.other, f})
	case opExitCatch:
		m.exitCatch(f.choice(g))
	default:
	}
	return true
}

// choice returns the place of the choice that g is about.
func (f *frame) choice(g *goal) int { return int(f.slots[g.slot].(integer)) }

// call takes arguments that are no bound variables.
func (m *Machine) call(name syntax.Predicate, callee *predicate, args []term, then continuation) (next continuation, ok bool) {
	switch {
	case !m.spend(stepsPerCall):
		return then, false
	case callee == nil:
		return then, name.BelongsToProlog() && m.unsupported(name.String())
	case callee.builtin != nil:
		return then, callee.builtin(m, args) && m.ball == nil
	}
	rest := alternatives{entries: callee.tables[0].candidates(args), tables: callee.tables[1:]}
	if len(rest.entries) > 1 || len(rest.tables) > 0 {
		rest.signature = signatureOf(args)
		rest.entries = m.skip(rest.signature, rest.entries)
	}
	// Most calls have just one clause that may match, and need none of the care for choices.
	if len(rest.tables) == 0 && (len(rest.entries) == 1 || len(rest.entries) > 1 && len(rest.signature.skip(rest.entries[1:])) == 0) {
		m.fuel -= int64(len(rest.entries)) / entriesPerStep
		c := rest.entries[0].clause
		if !m.matchHead(c, args) {
			return then, false
		}
		return m.enter(c, then, len(m.choices)), true
	}
	return m.resolve(&rest, args, then, len(m.choices))
}

// metaCall calls a term with more arguments. A cut in it is local.
func (m *Machine) metaCall(target term, extra []term, then continuation) (next continuation, ok bool) {
	inLibrary := false
	for qualified := operands(target, ":"); qualified != nil && m.spend(stepsPerVisit); qualified = operands(target, ":") {
		module, isAtom := deref(qualified[0]).(*atom)
		if !isAtom {
			return then, m.typeError("module", deref(qualified[0]))
		}
		inLibrary, target = module.name != "user", qualified[1]
	}
	target = deref(target)
	functor, own := callable(target)
	if functor == nil {
		return then, m.typeError("callable", target)
	}
	name := syntax.Predicate{Name: functor.name, Arity: len(own) + len(extra)}
	if name.Arity > len(m.args) {
		m.args = make([]term, 2*name.Arity)
	}
	args := m.args[:name.Arity]
	copy(args[len(own):], extra) // first, because extra may be in m.args
	for i, arg := range own {
		args[i] = deref(arg)
	}
	if isControl(name) {
		return m.callControl(functor, args, then)
	}
	callee := m.program.lookup(name)
	if inLibrary && name.BelongsToProlog() {
		callee = m.program.base.library.lookup(name)
	}
	return m.call(name, callee, args, then)
}

func (m *Machine) callControl(functor *atom, args []term, then continuation) (next continuation, ok bool) {
	body := term(functor)
	if len(args) > 0 {
		whole := newCompound(functor, len(args))
		copy(whole.args, args)
		body = whole
	}
	c := compiler{clause: &clause{}, module: m.program.base, spend: m.spend}
	c.compileBody(body)
	if c.notCallable {
		return then, m.typeError("callable", body)
	}
	return continuation{c.clause.body, m.newFrame(c.clause.slots, then, len(m.choices))}, true
}

func (m *Machine) newFrame(slots int, then continuation, barrier int) *frame {
	m.fuel -= int64(stepsPerFrame + 2*slots)
	f := m.arena.frames.take()
	f.slots, f.then, f.barrier = m.arena.row(slots), then, barrier
	return f
}
