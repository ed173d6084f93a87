// Package entail decides implication between function-free clauses, Horn or not.
//
// Definite clauses only ever add to a least model. The others are grounded lazily: a SAT solver proposes
// which further atoms are true, the definite clauses close that proposal, and each instance that the result
// violates goes back to the solver with the derivations that led to it. A theory that is mostly definite
// therefore gives the solver very little, and a definite one nothing.
package entail

import (
	"errors"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/sat"
)

// Prover answers questions about one theory. Errors of the solver stop the model's meter.
type Prover struct {
	*datalog.Model
	indefinite []*datalog.Rule
	solver     sat.Solver
}

// NewProver takes a model of the theory's definite part. A nil solver is the built-in one.
func NewProver(model *datalog.Model, t *theory.Theory, solver sat.Solver) *Prover {
	p := &Prover{Model: model, solver: solver}
	for _, r := range t.Rules {
		if !r.IsDefinite() {
			p.indefinite = append(p.indefinite, model.Compile(r))
		}
	}
	return p
}

// Question is a search for models of the theory in which a goal is false. The goal's variables act as constants.
// It holds the prover's model until End.
type Question struct {
	prover               *Prover
	goal                 flat.Clause
	definite, indefinite []*datalog.Rule
	// Start is the state of the model before the goal's body was assumed.
	Start datalog.Mark

	steps     []flat.Clause // the ground instances so far
	seen      map[string]bool
	cnf       sat.CNF // the steps, less the atoms that are true in every model
	series    incremental.Series
	atoms     []flat.Atom // by variable of cnf, less 1
	variables map[string]sat.Lit
}

// Ask opens a question about the theory together with some further rules.
func (p *Prover) Ask(goal flat.Clause, extra ...*datalog.Rule) *Question {
	q := &Question{prover: p, goal: goal, indefinite: slices.Clip(p.indefinite), Start: p.Suppose(goal)}
	for _, r := range extra {
		for _, a := range slices.Concat(r.Head, r.Body) {
			p.Admit(slices.DeleteFunc(slices.Clone(a.Args), flat.Term.IsVariable)...)
		}
		if len(r.Head) == 1 {
			q.definite = append(q.definite, r)
		} else {
			q.indefinite = append(q.indefinite, r)
		}
	}
	p.Close(q.definite...)
	return q
}

// End gives the model back.
func (q *Question) End() { q.prover.Undo(q.Start) }

// Implies reports whether the theory and the extra rules imply the goal.
func (p *Prover) Implies(goal flat.Clause, extra ...*datalog.Rule) bool {
	q := p.Ask(goal, extra...)
	defer q.End()
	_, found := q.Countermodel(flat.Clause{})
	return !found
}

// Countermodel looks for a model in which both the goal and the ground clause also are false.
// It returns the true atoms, other than those that were true at Start.
func (q *Question) Countermodel(also flat.Clause) (atoms []flat.Atom, found bool) {
	p := q.prover
	if slices.ContainsFunc(q.goal.Head, p.Contains) || slices.ContainsFunc(also.Head, p.Contains) {
		return nil, false
	}
	if len(q.indefinite) == 0 && len(also.Body) == 0 {
		return p.Since(q.Start), true
	}
	if q.series == nil {
		q.series, q.seen, q.variables = incremental.Start(p.solver), map[string]bool{}, map[string]sat.Lit{}
		for _, a := range q.goal.Head {
			q.add(-q.variable(a))
		}
	}
	assumptions := q.encode(also)
	for i := range assumptions {
		assumptions[i] = -assumptions[i]
	}
	forbidden := slices.Concat(q.goal.Head, also.Head)
	for round := 1; p.Meter.Err() == nil; round++ {
		result, err := q.series.Solve(p.Meter.Context(), assumptions...)
		if p.Meter.Stop(err); err != nil || !result.Satisfiable {
			break
		}
		atoms, violated := q.try(result.Model.Holds, forbidden, instancesPerRound)
		if len(violated) == 0 {
			return atoms, true
		}
		// The solver can dodge constraints one at a time for thousands of rounds.
		// Making every atom true shows all those that it could still run into.
		if round%eagerEvery == 0 {
			_, latent := q.try(func(sat.Lit) bool { return true }, nil, round*instancesPerRound)
			violated = append(violated, latent...)
		}
		for _, instance := range violated {
			q.learn(instance)
		}
	}
	return nil, false
}

const (
	// instancesPerRound keeps one bad proposal from flooding the solver with one rule.
	instancesPerRound = 2000
	eagerEvery        = 8
)

// try closes a proposal. It returns either its atoms, or instances that together rule it out.
func (q *Question) try(proposes func(sat.Lit) bool, forbidden []flat.Atom, most int) (atoms []flat.Atom, violated []flat.Clause) {
	p := q.prover
	defer p.Undo(p.Mark())
	for i, a := range q.atoms {
		if proposes(sat.Lit(i + 1)) {
			p.Assume(a)
		}
	}
	p.Close(q.definite...)
	var why datalog.Explanation
	for _, a := range forbidden {
		if p.Contains(a) {
			p.Explain(&why, a)
		}
	}
	for _, r := range q.indefinite {
		count := 0
		p.Violations(r, func(theta []flat.Term) bool {
			instance := r.Instance(theta)
			p.Explain(&why, instance.Body...)
			why.Steps = append(why.Steps, instance)
			count++
			return count < most
		})
	}
	if len(why.Steps) > 0 {
		return nil, why.Steps
	}
	return p.Since(q.Start), nil
}

func (q *Question) learn(instance flat.Clause) {
	var key strings.Builder
	for _, a := range instance.Literals() {
		key.WriteString(a.Key())
	}
	if q.seen[key.String()] {
		return
	}
	q.seen[key.String()] = true
	q.steps = append(q.steps, instance)
	if !slices.ContainsFunc(instance.Head, q.prover.Contains) {
		q.add(q.encode(instance)...)
	}
}

func (q *Question) add(clause ...sat.Lit) {
	q.series.Add(clause...)
	q.cnf.Add(clause...)
}

// encode leaves out the body atoms that are true in every model.
func (q *Question) encode(c flat.Clause) []sat.Lit {
	var clause []sat.Lit
	for _, a := range c.Head {
		clause = append(clause, q.variable(a))
	}
	for _, a := range c.Body {
		if !q.prover.Contains(a) {
			clause = append(clause, -q.variable(a))
		}
	}
	slices.Sort(clause)
	return slices.Compact(clause)
}

func (q *Question) variable(a flat.Atom) sat.Lit {
	key := a.Key()
	v, ok := q.variables[key]
	if !ok {
		v = q.series.NewVar()
		q.variables[key] = v
		q.atoms = append(q.atoms, a)
	}
	return v
}

// Steps returns ground instances of the theory that contradict the negated goal, given the facts.
// It may be called once Countermodel has found nothing for the goal alone.
func (q *Question) Steps() []flat.Clause {
	if i := slices.IndexFunc(q.goal.Head, q.prover.Contains); i >= 0 {
		var why datalog.Explanation
		q.prover.Explain(&why, q.goal.Head[i])
		return why.Steps
	}
	return q.steps
}

// Lemmas returns a RUP refutation of Steps. It solves them again, with the solver that leaves evidence.
func (q *Question) Lemmas() []flat.Clause {
	if q.series == nil {
		return nil
	}
	meter := q.prover.Meter
	result, err := sat.Gophersat{Proof: true}.Solve(meter.Context(), &q.cnf)
	if err == nil && result.Satisfiable {
		err = errors.New("the solver called the ground clauses unsatisfiable, but they have a model")
	}
	if meter.Stop(err); err != nil {
		return nil
	}
	var lemmas []flat.Clause
	for clause := range result.Refutation.Clauses() {
		var lemma flat.Clause
		for _, l := range clause {
			if l > 0 {
				lemma.Head = append(lemma.Head, q.atoms[l-1])
			} else {
				lemma.Body = append(lemma.Body, q.atoms[-l-1])
			}
		}
		if len(clause) > 0 {
			lemmas = append(lemmas, lemma)
		}
	}
	return lemmas
}
