package prolog

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// DefaultBudget is the steps for one call. It allows two or three million inferences, far more than a test of
// coverage takes, and ends a runaway recursion within a second and a few hundred megabytes.
const DefaultBudget = 200 * work.Millisecond

// ErrBudget says that a call has used up its budget. The meter and the machine can go on.
var ErrBudget = limits.Exceeded("a call passed its budget of steps")

// What things cost in steps of the meter. Whatever allocates costs a step for every few bytes, so a budget bounds memory too.
const (
	stepsPerCall    = 12
	stepsPerBuiltin = 4
	stepsPerClause  = 4  // a head that is tried
	stepsPerChoice  = 24 // a choice that is pushed
	stepsPerFrame   = 16
	stepsPerGoal    = 64 // a goal that call/1 compiles
	stepsPerCell    = 6  // an argument that is built
	stepsPerVisit   = 4  // an argument that is looked at
	entriesPerStep  = 4  // clauses that a scan passes over
)

// refill is the steps between two looks at the meter: few enough to notice a limit within a fraction of a millisecond.
const refill = 1 << 14

// Machine runs goals against a program. It belongs to one goroutine.
type Machine struct {
	program *Program
	meter   *work.Meter
	// finite makes it an error to bind a variable to a term that has it inside.
	finite bool

	choices []choice
	saved   []term // the arguments of the calls that have choices
	trail   []*variable
	// age is that of the youngest variable, and choiceAge what it was at the latest choice.
	age, choiceAge int64
	args           []term
	spare          frame

	// fuel is what is left of the steps that were granted, and budget what was left of the call's before that.
	fuel, granted, budget int64
	// ball is an exception on its way to a catch. Nothing catches err.
	ball term
	err  error
	// owner is the user's predicate whose goal ran last.
	owner *syntax.Predicate

	arena    arena
	importer importer
	// While the machine is busy, inner takes the calls that a yield function makes.
	busy  bool
	inner *Machine
}

// NewMachine returns a machine that counts its steps on the meter.
func (p *Program) NewMachine(meter *work.Meter) *Machine {
	return &Machine{program: p, meter: meter}
}

// NewFiniteMachine returns a machine that stops with an *Unsupported where Prolog would make a cyclic term.
// So for clauses of pure logic, each of its answers follows from them.
func (p *Program) NewFiniteMachine(meter *work.Meter) *Machine {
	return &Machine{program: p, meter: meter, finite: true}
}

// Proves reports whether the goal has an answer. The errors are those of Solve.
func (m *Machine) Proves(goal syntax.Term, budget int64) (bool, error) {
	return m.solve(&goal, budget, nil)
}

// Solve hands each answer, an instance of the goal, to yield, until that returns false. A nil yield stops at
// the first. Yield may use the machine. The error is a *Raised, ErrBudget, that of the meter, or an *Unsupported.
func (m *Machine) Solve(goal syntax.Term, budget int64, yield func(answer syntax.Term) bool) error {
	_, err := m.solve(&goal, budget, yield)
	return err
}

func (m *Machine) solve(goal *syntax.Term, budget int64, yield func(syntax.Term) bool) (proved bool, err error) {
	if m.busy {
		if m.inner == nil {
			m.inner = &Machine{program: m.program, meter: m.meter, finite: m.finite}
		}
		return m.inner.solve(goal, budget, yield)
	}
	m.busy, m.budget, m.err = true, budget, m.meter.Err()
	defer m.reset()
	if !m.refuel() {
		return false, m.err
	}
	m.importer.arena = &m.arena
	clear(m.importer.variables)
	query := m.importer.term(goal, 0)
	m.age = int64(len(m.importer.variables))
	for found := m.run(m.metaCall(query, nil, continuation{})); found; found = m.run(continuation{}, false) {
		proved = true
		if yield == nil {
			break
		}
		answer := m.answer(goal, query)
		if m.err != nil || !yield(answer) {
			break
		}
	}
	if m.ball != nil && m.err == nil {
		return proved, m.uncaught(goal.Predicate())
	}
	return proved, m.err
}

// answer exports only the arguments that can have changed.
func (m *Machine) answer(goal *syntax.Term, query term) syntax.Term {
	if len(m.importer.variables) == 0 {
		return *goal
	}
	_, args := callable(query)
	answer := syntax.Term{Name: goal.Name, Args: slices.Clone(goal.Args)}
	for i, arg := range args {
		if digestOf(arg) == 0 {
			answer.Args[i] = m.export(arg)
		}
	}
	return answer
}

func (m *Machine) reset() {
	// Stacks that a runaway call has grown would keep all its terms alive.
	const worthKeeping = 1 << 12
	if cap(m.choices) > worthKeeping || cap(m.trail) > worthKeeping {
		m.choices, m.saved, m.trail = nil, nil, nil
	}
	m.arena.recycle()
	m.meter.Step(int(m.granted - m.fuel))
	m.choices, m.saved, m.trail = m.choices[:0], m.saved[:0], m.trail[:0]
	m.fuel, m.granted, m.choiceAge = 0, 0, 0
	m.ball, m.owner, m.spare.then, m.busy = nil, nil, continuation{}, false
}

// spend counts steps, and reports whether the machine may go on.
func (m *Machine) spend(steps int) bool {
	m.fuel -= int64(steps)
	return m.fuel >= 0 || m.refuel()
}

func (m *Machine) refuel() bool {
	used := m.granted - m.fuel
	m.budget -= used
	m.fuel, m.granted = 0, 0
	switch {
	case !m.meter.Step(int(used)):
		m.err = m.meter.Err()
	case m.err != nil:
	case m.budget < 0:
		m.err = ErrBudget
	default:
		m.granted = min(m.budget, refill)
		m.fuel = m.granted
	}
	return m.err == nil
}
