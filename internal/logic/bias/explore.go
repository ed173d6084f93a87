package bias

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// Explorer adds to a model the answers to the calls that the modes allow, starting from some examples.
//
// A literal with constants is true if the call with those constants succeeds. The constants to try are those that the call without
// them gives for any example: if one gives gteq(X,3) and another gteq(X,5), both satisfy the first.
type Explorer struct {
	*Caller
	model *datalog.Model
	modes *Modes
	// useful has the modes that are evaluated or lead to the input of one that is.
	useful    []*Mode
	evaluated map[flat.Relation]bool
	pools     map[string]*pool
	records   map[string]*record
	// grown is set when a pool has got a constant.
	grown bool
	// limit is the reading of the meter at which to give up.
	limit int64
}

// pool has the lists of constants for the # places of a predicate.
type pool struct {
	lists [][]flat.Term
	has   map[string]bool
}

// record is what is known of the calls with some inputs.
type record struct {
	pool    *pool
	tried   int // lists of the pool
	answers []flat.Atom
}

// NewExplorer returns an explorer that has made no call yet.
func NewExplorer(caller *Caller, model *datalog.Model, modes *Modes) *Explorer {
	e := &Explorer{Caller: caller, model: model, modes: modes, evaluated: map[flat.Relation]bool{}, pools: map[string]*pool{}, records: map[string]*record{}}
	needed := make([]bool, len(modes.Types))
	for before := -1; before < len(e.useful); {
		before, e.useful = len(e.useful), nil
		for _, m := range modes.Body {
			e.evaluated[m.Relation] = caller.Evaluates(m.Relation)
			if e.evaluated[m.Relation] || slices.ContainsFunc(m.Places, func(p Place) bool { return p.Role == syntax.Output && needed[p.Sort] }) {
				e.useful = append(e.useful, m)
				for _, column := range m.Columns(syntax.Input) {
					needed[m.Places[column].Sort] = true
				}
			}
		}
	}
	return e
}

// Explore goes to a depth, or without end if that is 0, but not much past a number of steps. It returns the
// number of layers whose calls it has all made, which is flat.Unlinked if there are no others.
func (e *Explorer) Explore(examples []flat.Atom, depth int, steps int64) (layers int) {
	e.limit = e.meter.Spent() + steps
	groups := [][]flat.Atom{examples}
	if slices.ContainsFunc(e.useful, func(m *Mode) bool { return len(m.Columns(syntax.Input)) > 1 }) {
		// No call mixes the terms of two examples.
		groups = slices.Collect(slices.Chunk(examples, 1))
	}
	for layers = 1; ; layers++ {
		exhausted := true
		for e.grown = true; e.grown; {
			e.grown = false
			for _, group := range groups {
				exhausted = e.walk(group, layers) && exhausted
			}
		}
		switch {
		case !e.goesOn():
			return layers - 1
		case exhausted, layers == e.modes.Depth:
			return flat.Unlinked
		case layers == depth:
			return layers
		}
	}
}

func (e *Explorer) goesOn() bool { return e.meter.Step(4) && e.meter.Spent() < e.limit }

// linked has the terms of each sort in the order in which a walk has reached them.
type linked struct {
	terms [][]flat.Term
	has   map[[2]int32]bool
}

func (l *linked) add(m *Mode, role syntax.Role, a flat.Atom) {
	for i, p := range m.Places {
		if key := [2]int32{p.Sort, int32(a.Args[i])}; p.Role == role && !l.has[key] {
			l.has[key], l.terms[p.Sort] = true, append(l.terms[p.Sort], a.Args[i])
		}
	}
}

// walk makes the calls of some layers, and reports whether the last one reached no new term.
func (e *Explorer) walk(examples []flat.Atom, layers int) (exhausted bool) {
	l := &linked{make([][]flat.Term, len(e.modes.Types)), map[[2]int32]bool{}}
	for _, head := range e.modes.Heads {
		for _, example := range examples {
			l.add(head, syntax.Input, example)
		}
	}
	old := make([][]flat.Term, len(l.terms))
	for layer := 1; layer <= layers && !exhausted; layer++ {
		known, before := slices.Clone(l.terms), len(l.has)
		for _, m := range e.useful {
			call := flat.Atom{Relation: m.Relation, Args: slices.Repeat([]flat.Term{Open}, len(m.Places))}
			e.eachInput(m, call.Args, 0, old, known, layer == 1, func() {
				for _, answer := range e.answers(m, call) {
					l.add(m, syntax.Output, answer)
				}
			})
		}
		e.model.Close()
		old, exhausted = known, len(l.has) == before
	}
	return exhausted
}

// eachInput fills the inputs from a column on with known terms, in each way that has one that is not old, unless isNew is set already.
func (e *Explorer) eachInput(m *Mode, args []flat.Term, column int, old, known [][]flat.Term, isNew bool, visit func()) {
	for column < len(args) && m.Places[column].Role != syntax.Input {
		column++
	}
	if column == len(args) {
		if isNew {
			visit()
		}
		return
	}
	sort := m.Places[column].Sort
	for i := 0; i < len(known[sort]) && e.goesOn(); i++ {
		args[column] = known[sort][i]
		e.eachInput(m, args, column+1, old, known, isNew || i >= len(old[sort]), visit)
	}
}

// answers returns the true atoms of a mode with the inputs of a call, or at least all that have an output.
func (e *Explorer) answers(m *Mode, call flat.Atom) []flat.Atom {
	e.meter.Add(40)
	if !e.evaluated[m.Relation] {
		return slices.DeleteFunc(e.model.Matching(call, m.Columns(syntax.Input)), func(a flat.Atom) bool { return !m.Agrees(a, a) })
	}
	var answers []flat.Atom
	call.Args = slices.Clone(call.Args)
	for _, exact := range m.Exact {
		m.Fill(call.Args, syntax.Exact, exact)
		answers = append(answers, e.evaluate(m, call)...)
	}
	return answers
}

func (e *Explorer) evaluate(m *Mode, call flat.Atom) []flat.Atom {
	poolName := flat.Atom{Relation: m.Relation, Args: make([]flat.Term, len(m.Places))}
	m.Fill(poolName.Args, syntax.Constant, slices.Repeat([]flat.Term{Open}, len(m.Places)))
	key := poolName.Key() + call.Key()
	r := e.records[key]
	if r == nil {
		r = &record{pool: e.poolNamed(poolName.Key())}
		e.records[key] = r
		e.findConstants(m, call, r.pool)
	}
	hasOutput := m.Has(syntax.Output)
	bound := flat.Atom{Relation: call.Relation, Args: slices.Clone(call.Args)}
	keep := func(answer flat.Atom) {
		e.meter.Add(20)
		e.model.Assume(answer)
		if hasOutput {
			r.answers = append(r.answers, flat.Atom{Relation: answer.Relation, Args: slices.Clone(answer.Args)})
		}
	}
	for ; r.tried < len(r.pool.lists) && e.goesOn(); r.tried++ {
		m.Fill(bound.Args, syntax.Constant, r.pool.lists[r.tried])
		e.Call(bound, keep)
	}
	return r.answers
}

func (e *Explorer) poolNamed(name string) *pool {
	if e.pools[name] == nil {
		e.pools[name] = &pool{has: map[string]bool{}}
	}
	return e.pools[name]
}

func (e *Explorer) findConstants(m *Mode, call flat.Atom, p *pool) {
	for _, list := range e.Constants(m, call) {
		if key := (flat.Atom{Args: list}).Key(); !p.has[key] {
			p.has[key], p.lists, e.grown = true, append(p.lists, list), e.grown || len(list) > 0
		}
	}
}

// Constants returns what a call suggests for the # places of its mode, which are open. A test such as X =< Y
// cannot give Y a value, and then the inputs themselves are the values to try.
func (c *Caller) Constants(m *Mode, call flat.Atom) (lists [][]flat.Term) {
	columns := m.Columns(syntax.Constant)
	if columns == nil {
		return [][]flat.Term{nil}
	}
	notices := len(c.Notices)
	raised := c.Answers(call, func(answer flat.Atom) {
		list := make([]flat.Term, len(columns))
		for i, column := range columns {
			list[i] = answer.Args[column]
		}
		lists = append(lists, list)
	})
	if lists == nil && len(columns) == 1 && (raised != nil || c.isOperator(m)) {
		c.Notices = c.Notices[:notices]
		for _, column := range m.Columns(syntax.Input) {
			lists = append(lists, []flat.Term{call.Args[column]})
		}
	} else if raised != nil {
		c.Call(call, func(flat.Atom) {})
	}
	return lists
}

// isOperator reports whether the mode is on one of Prolog's own tests, such as \=, which fail on a variable without an error.
func (c *Caller) isOperator(m *Mode) bool {
	p := c.symbols.Predicates()[m.Relation]
	return c.setting.Written(p) != p
}
