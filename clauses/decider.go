package clauses

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/entail"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
)

// decider answers questions about a function-free theory.
type decider struct {
	*entail.Prover
	options Options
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
	d := &decider{Prover: entail.NewProver(model, t, options.Solver), options: options, last: map[flat.Relation][]*datalog.Rule{}}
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
	verdict := verdictOf(No)
	if d.options.Evidence == Explained {
		verdict.Countermodel = d.Symbols.Atoms(atoms, nil)
	}
	return verdict
}

func (d *decider) refuted(q *entail.Question) Verdict {
	verdict := verdictOf(Yes)
	if d.options.Evidence >= Explained {
		verdict.Steps = d.Symbols.Clauses(q.Steps())
	}
	if d.options.Certify {
		verdict.lemmas = d.Symbols.Clauses(q.Lemmas())
	}
	return verdict
}

func (d *decider) derived(lastStep flat.Clause) Verdict {
	verdict := verdictOf(Yes)
	if d.options.Evidence == Explained {
		var why datalog.Explanation
		d.Explain(&why, lastStep.Body...)
		verdict.Steps = d.Symbols.Clauses(append(why.Steps, lastStep))
	}
	return verdict
}
