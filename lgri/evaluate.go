package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

// evaluate adds the answers of the predicates that need Prolog to the model.
func (l *learner) evaluate() {
	l.caller = bias.NewCaller(l.Meter, l.Symbols, l.Setting)
	if l.modes == nil {
		l.callOnAllConstants()
		return
	}
	var heads []flat.Atom
	for _, e := range l.examples {
		heads = append(heads, e.Head[0])
	}
	depth := 0
	if l.PartSize > 0 {
		depth = l.PartSize + 1
	}
	l.explored = bias.NewExplorer(l.caller, l.Model, l.modes).Explore(heads, depth, callSteps*int64(l.options.MaxLiterals))
}

// callOnAllConstants is for a language without modes, in which any constant may be any argument.
func (l *learner) callOnAllConstants() {
	domain := slices.Clone(l.Domain())
	for _, p := range l.Evaluated {
		relation := l.Symbols.Relation(p)
		finished := l.Meter.Within(callSteps*int64(l.options.MaxLiterals), func() {
			flat.Tuples(domain, p.Arity, func(args []flat.Term) bool {
				l.caller.Call(flat.Atom{Relation: relation, Args: args}, func(answer flat.Atom) { l.Assume(answer) })
				return l.Meter.Step(40)
			})
		})
		if !finished {
			l.Meter.Stop(limits.Exceeded("to call %s on all constants takes too long (%s says how to call it, and %s leaves it out)",
				p, jobs.Option("Task.Bias", ""), theory.Ignoring(p.String())))
		}
	}
	l.Close()
}

// answers returns the facts that came from Prolog.
func (l *learner) answers() []syntax.Term {
	evaluated := map[flat.Relation]bool{}
	for _, p := range l.Evaluated {
		evaluated[l.Symbols.Relation(p)] = true
	}
	return l.Symbols.Atoms(slices.DeleteFunc(slices.Clone(l.base.atoms), func(a flat.Atom) bool { return !evaluated[a.Relation] }), nil)
}

// runner returns a test of whether a clause covers an example when Prolog runs it. The parts of a clause share no
// variable that a ground example leaves open, so each is run by itself, and no failure goes back into another.
func (l *learner) runner(c *candidate) func(e example) bool {
	parts := partsOf(c.Clause)
	clauses := []syntax.Clause{}
	head := l.Symbols.Clause(flat.Clause{Head: c.Head}).Head[0]
	call := func(part int, head syntax.Term) syntax.Term {
		return syntax.Compound(theory.Auxiliary("part", 2).Name, syntax.IntTerm(int64(part)), head)
	}
	for i, part := range append(parts, nil) {
		clauses = append(clauses, syntax.Definite(call(i, head), l.Symbols.Atoms(part, nil)...))
	}
	machine, order := l.Program.With(clauses...).NewMachine(l.Meter), make([]int, len(clauses))
	for i := range order {
		order[i] = i
	}
	// An error ends a whole run, though only one call should fail, and recursion that the model
	// has no trouble with may never end. A part that has met either is taken call by call.
	troubled := make([]bool, len(parts))
	holds := func(part int, e example, goal syntax.Term) bool {
		if part == len(parts) || !troubled[part] {
			proved, err := machine.Proves(call(part, goal), prolog.DefaultBudget)
			if err == nil || part == len(parts) {
				return proved
			}
			troubled[part] = true
		}
		defer l.Undo(l.Suppose(e.Clause))
		l.Close()
		values, fits := bind(slices.Repeat([]flat.Term{bias.Open}, flat.VariableCount(c.Head, c.Body)), c.Head[0], e.Head[0])
		return fits && l.holdsCallByCall(parts[part], values)
	}
	return func(e example) bool {
		goal := l.Symbols.Atoms(e.Head, nil)[0]
		for i, part := range order {
			if !holds(part, e, goal) {
				order[0], order[i] = part, order[0] // it is likely to fail on the next example too
				return l.Contains(e.Head[0])
			}
		}
		return true
	}
}

// holdsCallByCall reports whether the variables that are open have values that make the literals true.
func (l *learner) holdsCallByCall(literals []flat.Atom, values []flat.Term) bool {
	if len(literals) == 0 {
		return true
	}
	call := flat.Atom{Relation: literals[0].Relation, Args: slices.Clone(literals[0].Args)}
	var known []int
	for i, t := range call.Args {
		if t.IsVariable() {
			call.Args[i] = values[t.Number()]
		}
		if call.Args[i] != bias.Open {
			known = append(known, i)
		}
	}
	var answers []flat.Atom
	if l.IsEvaluated(l.Symbols.Predicates()[call.Relation]) {
		l.caller.Call(call, func(a flat.Atom) {
			answers = append(answers, flat.Atom{Relation: a.Relation, Args: slices.Clone(a.Args)})
		})
	} else {
		answers = l.Matching(call, known)
	}
	return slices.ContainsFunc(answers, func(answer flat.Atom) bool {
		more, fits := bind(values, literals[0], answer)
		return l.Meter.Step(10) && fits && l.holdsCallByCall(literals[1:], more)
	})
}

// bind returns a copy of the values, with those added that make a literal into a ground atom.
func bind(values []flat.Term, literal, ground flat.Atom) (more []flat.Term, fits bool) {
	if literal.Relation != ground.Relation {
		return nil, false
	}
	more = slices.Clone(values)
	for i, t := range literal.Args {
		if t.IsVariable() {
			if more[t.Number()] == bias.Open {
				more[t.Number()] = ground.Args[i]
			}
			t = more[t.Number()]
		}
		if t != ground.Args[i] {
			return nil, false
		}
	}
	return more, true
}
