package prolog

import (
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Raised is an exception that nothing caught.
type Raised struct {
	// Predicate is the user's predicate whose body ran last, or that of the goal if none did.
	Predicate syntax.Predicate
	Ball      syntax.Term
}

func (r *Raised) Error() string { return fmt.Sprintf("%s raised %s", r.Predicate, r.Cause()) }

// Cause describes the ball, as in "a type error: a/0 is not an arithmetic function".
func (r *Raised) Cause() string {
	if !r.Ball.Is("error", 2) {
		return fmt.Sprintf("the exception %.60s", r.Ball)
	}
	switch formal := r.Ball.Args[0]; {
	case formal.Is("instantiation_error", 0):
		return "an instantiation error: an argument is not bound"
	case formal.Is("type_error", 2) && formal.Args[0].Is("evaluable", 0):
		culprit := formal.Args[1]
		if culprit.Is("/", 2) && culprit.Args[1].Name == "0" {
			culprit = culprit.Args[0]
		}
		return fmt.Sprintf("a type error: %.60s is not a number or an arithmetic function", culprit)
	case formal.Is("type_error", 2) || formal.Is("domain_error", 2):
		return fmt.Sprintf("a %s: expected %s, found %.60s", strings.ReplaceAll(formal.Name, "_", " "), formal.Args[0], formal.Args[1])
	case formal.Is("evaluation_error", 1):
		return "an arithmetic error: " + strings.ReplaceAll(formal.Args[0].Name, "_", " ")
	default:
		return fmt.Sprintf("the error %.60s", formal)
	}
}

// Unsupported says that a run came to something that SWI-Prolog has and this machine lacks.
// Check finds most of these beforehand, but not those in goals that are put together as the program runs.
type Unsupported struct{ What string }

func (u *Unsupported) Error() string {
	return fmt.Sprintf("the program needs %s, which SWI-Prolog has but which cannot be run here", u.What)
}

// The functions that stop the machine or raise an error return false, so that a built-in predicate can return their result.

func (m *Machine) unsupported(what string) bool {
	if m.err == nil {
		m.err = &Unsupported{what}
	}
	return false
}

func (m *Machine) throw(ball term) bool {
	if m.ball == nil {
		m.ball = m.copyOf(ball)
	}
	return false
}

func (m *Machine) raise(formal term) bool {
	return m.throw(structure("error", formal, m.newVariable()))
}

func (m *Machine) instantiationError() bool { return m.raise(newAtom("instantiation_error")) }

// typeError raises an instantiation error instead if the culprit is unbound.
func (m *Machine) typeError(expected string, culprit term) bool {
	if isA[*variable](culprit) {
		return m.instantiationError()
	}
	return m.raise(structure("type_error", newAtom(expected), culprit))
}

func (m *Machine) domainError(expected string, culprit term) bool {
	return m.raise(structure("domain_error", newAtom(expected), culprit))
}

func (m *Machine) evaluationError(cause string) {
	m.raise(structure("evaluation_error", newAtom(cause)))
}

func (m *Machine) uncaught(goal syntax.Predicate) error {
	raised := &Raised{goal, m.export(m.ball)}
	if m.owner != nil {
		raised.Predicate = *m.owner
	}
	if m.err != nil {
		return m.err
	}
	return raised
}

func (m *Machine) pushCatch(pattern term, recovery continuation) {
	exited := m.newVariable()
	m.push(catcher, recovery)
	m.saved = append(m.saved, pattern, exited)
}

// exitCatch puts a catch out of reach. The mark is a binding, so backtracking into the goal takes it off again.
func (m *Machine) exitCatch(place int) {
	if place == len(m.choices)-1 {
		m.cut(place)
		return
	}
	m.bind(m.saved[m.choices[place].saved+1].(*variable), trueAtom)
}

// unwind drops choices up to the first catch that takes the ball, and returns its recovery.
func (m *Machine) unwind() (recovery continuation, ok bool) {
	for place := len(m.choices) - 1; place >= 0; place-- {
		c := &m.choices[place]
		if c.kind != catcher || m.saved[c.saved+1].(*variable).value != nil {
			continue
		}
		// SWI-Prolog looks for the catch before it undoes any binding.
		pattern, ball := m.saved[c.saved], m.ball
		if !m.unifiable(pattern, ball) {
			continue
		}
		m.undo(c.trail)
		m.cut(place)
		m.ball = nil
		return c.then, m.unify(pattern, ball)
	}
	m.cut(0)
	return continuation{}, false
}
