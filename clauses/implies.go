package clauses

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/entail"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

// Options adjusts how implication is decided. The zero value gives answers without evidence.
type Options struct {
	// Ignore has predicates to leave out of the background, with those that depend on them.
	Ignore []syntax.Predicate
	// Solver decides ground clauses that are not Horn. If it is nil, a built-in one does.
	Solver sat.Solver
	// Evidence says how much of a Verdict to fill in.
	Evidence Evidence
}

// Evidence is a level of detail.
type Evidence uint8

// The levels of detail.
const (
	AnswerOnly Evidence = iota
	// Explained adds Steps or Countermodel.
	Explained
	// Certified adds Lemmas too, which may take as long again. Certify needs it.
	Certified
)

// Verdict tells whether one goal is implied, and why. In its evidence the goal's variables stand for themselves.
type Verdict struct {
	Answer Answer
	// Steps has, for Yes, instances of the clauses that contradict the negated goal, given the facts.
	// For definite function-free clauses they are a derivation, in order.
	Steps []syntax.Clause
	// Lemmas leads from Steps to the contradiction by unit propagation, where that takes more than one go.
	Lemmas []syntax.Clause
	// Countermodel has, for No, atoms from which the definite clauses generate a model in which the goal is false.
	// With function symbols it is a model of the theory over a finite domain.
	Countermodel []syntax.Term
	// Exhausted is set for a No that has no countermodel: every attempt at a proof came to a dead end.
	Exhausted bool
}

// Implies decides whether the theory, such as a background and a hypothesis together, implies each goal
// (Definitions 1 and 5). That is exact for function-free clauses, Horn or not. With function symbols over variables
// it is a bounded search for a proof or a finite countermodel, which leaves some goals Undecided without an error.
// A theory with negation or comparisons stands for its stratified model, and its goals must be ground facts.
func Implies(ctx context.Context, premises, goals []syntax.Clause, options Options) ([]Verdict, error) {
	prepared, err := theory.ForGoals(syntax.Implication{Clauses: premises, Goals: goals, Ignore: options.Ignore})
	if err != nil {
		return nil, err
	}
	meter := work.NewMeter(ctx)
	var decide func(syntax.Clause) Verdict
	if prepared.HasFunctions() {
		decide = newTableau(meter, prepared, options).decide
	} else {
		decide = newDecider(meter, prepared, goals, options).decide
	}
	verdicts := make([]Verdict, len(goals))
	for i, goal := range goals {
		limits.Report(ctx, "decided %d of %d goals", i, len(goals))
		verdict := decide(goal)
		if meter.Check() != nil {
			break
		}
		verdicts[i] = verdict
	}
	return verdicts, meter.Err()
}

// decider answers questions about a function-free theory.
type decider struct {
	*entail.Prover
	evidence Evidence
	// last has the rules whose heads no rule uses. They are matched against each goal,
	// because deriving all that they cover could cost far more than the goals do.
	last map[flat.Relation][]*datalog.Rule
}

func newDecider(meter *work.Meter, t *theory.Theory, goals []syntax.Clause, options Options) *decider {
	symbols := &flat.Symbols{}
	if _, impure := t.Impurity(); impure {
		// What holds of a constant by default must be settled before the model is complete.
		for _, goal := range goals {
			symbols.Ground(goal.Head[0], nil)
		}
	}
	var last []theory.Rule
	if _, indefinite := t.Indefinite(); !indefinite {
		t, last = splitLastRules(t)
	}
	for _, r := range last {
		symbols.NewScope().Clause(r.Clause) // their constants belong to the domain
	}
	model := datalog.NewModel(meter, symbols, t)
	d := &decider{Prover: entail.NewProver(model, t, options.Solver), evidence: options.Evidence, last: map[flat.Relation][]*datalog.Rule{}}
	rules := make([]*datalog.Rule, len(last))
	for i, r := range last {
		rules[i] = model.Compile(r)
	}
	// Matching costs rules times goals. Where that is much, deriving all that the rules cover may well be cheaper.
	const manyPairs, stepsPerPair = 100_000, 4
	if pairs := int64(len(last)) * int64(len(goals)); pairs > manyPairs && model.Adopt(rules, pairs*stepsPerPair) {
		return d
	}
	for _, rule := range rules {
		d.last[rule.Head[0].Relation] = append(d.last[rule.Head[0].Relation], rule)
	}
	return d
}

func splitLastRules(t *theory.Theory) (rest *theory.Theory, last []theory.Rule) {
	used := map[syntax.Predicate]bool{}
	for _, r := range t.Rules {
		for _, atom := range slices.Concat(r.Body, r.Negated) {
			used[atom.Predicate()] = true
		}
	}
	rest = &theory.Theory{Facts: t.Facts}
	for _, stratum := range t.Strata {
		var kept []theory.Rule
		for _, r := range stratum {
			if r.IsPlain() && !used[r.Head[0].Predicate()] {
				last = append(last, r)
			} else {
				kept = append(kept, r)
			}
		}
		rest.Strata, rest.Rules = append(rest.Strata, kept), append(rest.Rules, kept...)
	}
	return rest, last
}

// ground numbers a clause whose variables stand for themselves.
func (d *decider) ground(c syntax.Clause) flat.Clause {
	var ground flat.Clause
	for _, atom := range c.Head {
		ground.Head = append(ground.Head, d.Symbols.Ground(atom, nil))
	}
	for _, atom := range c.Body {
		ground.Body = append(ground.Body, d.Symbols.Ground(atom, nil))
	}
	return ground
}

func (d *decider) decide(goal syntax.Clause) Verdict {
	ground := d.ground(goal)
	q := d.Ask(ground)
	defer q.End()
	atoms, found := q.Countermodel(flat.Clause{})
	switch {
	case d.Meter.Err() != nil:
		return Verdict{}
	case !found:
		return d.refuted(q)
	}
	for _, head := range ground.Head {
		for _, rule := range d.last[head.Relation] {
			if theta, ok := d.Covers(rule, head); ok {
				return d.derived(rule.Instance(theta))
			}
		}
	}
	if d.evidence == AnswerOnly {
		return Verdict{Answer: No}
	}
	return Verdict{Answer: No, Countermodel: d.Symbols.Atoms(atoms, nil)}
}

func (d *decider) refuted(q *entail.Question) Verdict {
	verdict := Verdict{Answer: Yes}
	if d.evidence >= Explained {
		verdict.Steps = d.Symbols.Clauses(q.Steps())
	}
	if d.evidence == Certified {
		verdict.Lemmas = d.Symbols.Clauses(q.Lemmas())
	}
	return verdict
}

func (d *decider) derived(lastStep flat.Clause) Verdict {
	if d.evidence == AnswerOnly {
		return Verdict{Answer: Yes}
	}
	var why datalog.Explanation
	d.Explain(&why, lastStep.Body...)
	return Verdict{Answer: Yes, Steps: d.Symbols.Clauses(append(why.Steps, lastStep))}
}
