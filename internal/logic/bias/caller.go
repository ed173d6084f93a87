package bias

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// Open is the argument of a call that has no value.
const Open flat.Term = -1

// Caller runs flat atoms as goals of a task's program. A call that raises an error has the answers that
// came before that. One that passes its budget stops the meter.
type Caller struct {
	// Notices has one for each predicate that raised an error or gave an answer with a variable.
	Notices []string

	setting *theory.Setting
	symbols *flat.Symbols
	meter   *work.Meter
	machine *prolog.Machine
	noticed map[syntax.Predicate]bool
	goal    syntax.Term
}

// NewCaller returns a caller for a setting that has a program.
func NewCaller(meter *work.Meter, symbols *flat.Symbols, setting *theory.Setting) *Caller {
	return &Caller{setting: setting, symbols: symbols, meter: meter, machine: setting.Program.NewMachine(meter), noticed: map[syntax.Predicate]bool{}}
}

// Evaluates reports whether a relation needs Prolog.
func (c *Caller) Evaluates(r flat.Relation) bool {
	return c.setting.IsEvaluated(c.symbols.Predicates()[r])
}

// Answers passes on the ground answers to a call, and returns the error that it raised, if any. An answer is valid during the call of yield.
func (c *Caller) Answers(call flat.Atom, yield func(flat.Atom)) (raised error) {
	c.goal = syntax.Compound(c.symbols.Predicates()[call.Relation].Name, c.goal.Args[:0]...)
	for i, t := range call.Args {
		if t == Open {
			c.goal.Args = append(c.goal.Args, syntax.NthVariable(i))
		} else {
			c.goal.Args = append(c.goal.Args, c.symbols.Term(t, nil))
		}
	}
	if !slices.Contains(call.Args, Open) {
		proved, err := c.machine.Proves(c.goal, prolog.DefaultBudget)
		if proved {
			yield(call)
		}
		return c.sortOut(c.goal, err)
	}
	answer := flat.Atom{Relation: call.Relation, Args: slices.Clone(call.Args)}
	return c.sortOut(c.goal, c.machine.Solve(c.goal, prolog.DefaultBudget, func(solved syntax.Term) bool {
		if !solved.IsGround() {
			c.notice(c.goal, "has an answer with a variable, which is left out")
			return true
		}
		for i, t := range call.Args {
			if t == Open {
				answer.Args[i] = c.symbols.Constant(solved.Args[i])
			}
		}
		c.meter.Add(40)
		yield(answer)
		return true
	}))
}

// Call is Answers with a notice for an error.
func (c *Caller) Call(call flat.Atom, yield func(flat.Atom)) {
	if raised := c.Answers(call, yield); raised != nil {
		c.notice(c.goal, fmt.Sprintf("raises an error, and so fails: %v", raised))
	}
}

// sortOut returns an error that the goal raised, and stops the meter for any other.
func (c *Caller) sortOut(goal syntax.Term, err error) error {
	if err == nil {
		return nil
	}
	if _, raised := errors.AsType[*prolog.Raised](err); raised {
		return err
	}
	if errors.Is(err, prolog.ErrBudget) {
		p := c.setting.Written(goal.Predicate())
		err = limits.Exceeded("the call %.80s passes its budget of steps (%s leaves it out)", c.written(goal), theory.Ignoring(p.String()))
	}
	c.meter.Stop(err)
	return nil
}

func (c *Caller) written(goal syntax.Term) syntax.Term {
	unfolded, _ := c.setting.Unfold(syntax.Clause{Body: []syntax.Term{goal}})
	return unfolded.Body[0]
}

func (c *Caller) notice(goal syntax.Term, what string) {
	if p := goal.Predicate(); !c.noticed[p] {
		c.noticed[p], c.Notices = true, append(c.Notices, fmt.Sprintf("the call %.80s %s", c.written(goal), what))
	}
}
