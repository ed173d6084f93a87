package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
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
	return func(e example) bool {
		goal := l.Symbols.Atoms(e.Head, nil)[0]
		for i, part := range order {
			if !l.caller.Proves(machine, call(part, goal), goal) {
				order[0], order[i] = part, order[0] // it is likely to fail on the next example too
				return l.Contains(e.Head[0])
			}
		}
		return true
	}
}
