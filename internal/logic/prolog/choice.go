package prolog

import "slices"

type choiceKind uint8

const (
	clauses   choiceKind = iota // more clauses for a call
	branch                      // the other side of a disjunction or a condition
	catcher                     // a catch/3; its saved arguments are the pattern and a variable that is bound on exit
	withdrawn                   // nothing any more, after a soft cut
)

// choice is a point to backtrack to.
type choice struct {
	kind choiceKind
	then continuation
	rest alternatives
	// trail, saved and age are the readings of the machine when the choice was made.
	trail, saved int
	age          int64
}

// alternatives has the clauses that a call has yet to try.
type alternatives struct {
	signature signature
	entries   []entry
	tables    []*table
}

// advance moves to the first clause that may match, and reports whether there is one.
func (m *Machine) advance(a *alternatives, args []term) bool {
	for {
		a.entries = m.skip(a.signature, a.entries)
		if len(a.entries) > 0 || len(a.tables) == 0 {
			return len(a.entries) > 0
		}
		a.entries, a.tables = a.tables[0].candidates(args), a.tables[1:]
	}
}

func (m *Machine) skip(s signature, entries []entry) []entry {
	rest := s.skip(entries)
	m.fuel -= int64(len(entries)-len(rest)) / entriesPerStep
	return rest
}

func (m *Machine) push(kind choiceKind, then continuation) *choice {
	m.fuel -= stepsPerChoice
	if len(m.choices) == cap(m.choices) {
		m.choices = slices.Grow(m.choices, len(m.choices)+1)
	}
	m.choices = m.choices[:len(m.choices)+1]
	c := &m.choices[len(m.choices)-1]
	c.kind, c.then, c.trail, c.saved, c.age = kind, then, len(m.trail), len(m.saved), m.age
	m.choiceAge = m.age
	return c
}

// cut leaves so many choices, and drops from the top of the trail what only the others needed.
func (m *Machine) cut(count int) {
	if count < len(m.choices) {
		m.saved, m.choices = m.saved[:m.choices[count].saved], m.choices[:count]
	}
	m.choiceAge = 0
	floor := 0
	if count > 0 {
		m.choiceAge, floor = m.choices[count-1].age, m.choices[count-1].trail
	}
	top := len(m.trail)
	for top > floor && m.trail[top-1].age > m.choiceAge {
		top--
	}
	m.trail = m.trail[:top]
}

func (m *Machine) withdraw(place int) {
	m.choices[place].kind = withdrawn
	if place == len(m.choices)-1 {
		m.cut(place)
	}
}

// retry takes the latest choice.
func (m *Machine) retry() (next continuation, ok bool) {
	place := len(m.choices) - 1
	c := &m.choices[place]
	m.undo(c.trail)
	if c.kind == clauses {
		return m.resolve(&c.rest, m.saved[c.saved:], c.then, place)
	}
	m.cut(place)
	return c.then, c.kind == branch
}

// resolve enters the first clause whose head matches. The call's choice belongs at the place barrier, and is there
// already on a retry. It is pushed only once a head has matched and another may, so most calls never have one.
func (m *Machine) resolve(rest *alternatives, args []term, then continuation, barrier int) (next continuation, ok bool) {
	mark, age := len(m.trail), m.age
	for more := m.advance(rest, args); more && m.spend(stepsPerClause); m.undo(mark) {
		c := rest.entries[0].clause
		rest.entries = rest.entries[1:]
		more = m.advance(rest, args)
		if more {
			m.choiceAge = age
		} else {
			m.cut(barrier)
			mark = len(m.trail)
		}
		if !m.matchHead(c, args) {
			continue
		}
		if more && len(m.choices) == barrier {
			pushed := m.push(clauses, then)
			pushed.rest, pushed.trail, pushed.age, m.choiceAge = *rest, mark, age, age
			m.saved = append(m.saved, args...)
		}
		return m.enter(c, then, barrier), true
	}
	m.cut(barrier)
	return then, false
}

func (m *Machine) matchHead(c *clause, args []term) bool {
	if c.slots > len(m.spare.slots) {
		m.spare.slots = make([]term, 2*c.slots)
	}
	return m.match(c.head, args, m.spare.slots)
}

// enter starts the body of a clause whose head has set the slots of the spare frame.
func (m *Machine) enter(c *clause, then continuation, barrier int) continuation {
	switch {
	case c.body == nil:
		return then
	case c.lasting:
		f := m.newFrame(c.slots, then, barrier)
		copy(f.slots, m.spare.slots[:c.headSlots])
		return continuation{c.body, f}
	}
	m.spare.then, m.spare.barrier = then, barrier
	return continuation{c.body, &m.spare}
}
