package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/limits"
)

// ruleSet finds the rules that a new atom can set off.
type ruleSet struct {
	// triggers has each condition under one of its constants, or if it has none, under its relation.
	triggers map[triggerKey][]trigger
	// constants has, by relation, the columns in which some condition is filed under a constant.
	constants map[flat.Relation][]int
	parent    *ruleSet
}

type triggerKey struct {
	relation flat.Relation
	column   int // or anyColumn
	constant flat.Term
}

const anyColumn = -1

type trigger struct {
	rule      *Rule
	condition int
}

func newRuleSet(rules []*Rule) *ruleSet {
	set := &ruleSet{triggers: map[triggerKey][]trigger{}, constants: map[flat.Relation][]int{}}
	for _, r := range rules {
		for i, a := range r.conditions {
			key := triggerKey{relation: a.Relation, column: anyColumn}
			for column, t := range a.Args {
				if !t.IsVariable() && (key.column == anyColumn || len(set.triggers[key]) > 0) {
					key.column, key.constant = column, t
				}
			}
			if key.column != anyColumn && !slices.Contains(set.constants[a.Relation], key.column) {
				set.constants[a.Relation] = append(set.constants[a.Relation], key.column)
			}
			// A rule that is never joined runs in full whichever condition sets it off.
			if known := set.triggers[key]; len(r.conditions) <= longestJoin || len(known) == 0 || known[len(known)-1].rule != r {
				set.triggers[key] = append(known, trigger{r, i})
			}
		}
	}
	return set
}

// setOffBy appends the triggers that a new row may match.
func (s *ruleSet) setOffBy(triggers []trigger, relation flat.Relation, row []flat.Term) []trigger {
	for ; s != nil; s = s.parent {
		triggers = append(triggers, s.triggers[triggerKey{relation: relation, column: anyColumn}]...)
		for _, column := range s.constants[relation] {
			triggers = append(triggers, s.triggers[triggerKey{relation, column, row[column]}]...)
		}
	}
	return triggers
}

// saturate is semi-naive evaluation, an atom at a time: after the fresh rules have run once in
// full, a rule is only ever joined with an atom that it has not seen. Long rules are too costly to
// run for each atom, so they wait until the others have nothing left to do, and then run in full.
func (m *Model) saturate(set *ruleSet, fresh []*Rule) {
	waiting, isWaiting := slices.Clone(fresh), map[*Rule]bool{}
	var rule *Rule
	var triggers []trigger
	derive := func(theta []flat.Term) bool {
		m.derive(rule, theta)
		return true
	}
	for m.Meter.Check() == nil {
		if m.closed == len(m.log) {
			if len(waiting) == 0 {
				return
			}
			for _, rule = range waiting {
				m.Violations(rule, derive)
				delete(isWaiting, rule)
			}
			waiting = waiting[:0]
			continue
		}
		e := m.log[m.closed]
		m.closed++
		triggers = set.setOffBy(triggers[:0], e.relation, m.tables[e.relation].row(e.row))
		for _, t := range triggers {
			rule = t.rule
			switch {
			case !m.isLong(rule):
				m.join(m.planFor(rule, t.condition), m.tables[e.relation].row(e.row), unlimited, derive)
			case !isWaiting[rule]:
				waiting, isWaiting[rule] = append(waiting, rule), true
			}
		}
	}
}

// derive adds the head of an instance, which is known to be false so far.
func (m *Model) derive(r *Rule, theta []flat.Term) {
	head := r.Head[0]
	start := len(m.values)
	m.values = append(m.values, theta...)
	for _, t := range head.Args {
		m.values = append(m.values, valueOf(t, theta))
	}
	m.add(flat.Atom{Relation: head.Relation, Args: m.values[start+len(theta):]}, int32(len(m.reasons)))
	m.values = m.values[:start+len(theta)]
	m.reasons = append(m.reasons, reason{r, start})

	const reportEvery = 1 << 16
	if len(m.reasons)%reportEvery == 0 {
		// An atom costs about this much in all its tables, while they are being doubled.
		const bytesPerAtom = 128
		if m.Meter.Reserve(int64(len(m.log))*bytesPerAtom+int64(len(m.values))*8) == nil {
			limits.Report(m.Meter.Context(), "the model has %d atoms so far", len(m.log))
		}
	}
}

// Explanation collects the rule instances that derive atoms, each after those that derive its body.
// An atom that was given, or that a rule with negation or a comparison derived, gets no instance.
type Explanation struct {
	Steps []flat.Clause
	seen  map[entry]bool
}

// Explain adds the derivations of true atoms to e. An Explanation is of no use across an Undo.
func (m *Model) Explain(e *Explanation, atoms ...flat.Atom) {
	if e.seen == nil {
		e.seen = map[entry]bool{}
	}
	// A derivation may be as long as the model, so it has a stack of its own.
	type open struct {
		step flat.Clause
		rest []flat.Atom // the atoms of its body that are not explained yet
	}
	for path := []open{{rest: atoms}}; m.Meter.Check() == nil; {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			if len(path) == 1 {
				return
			}
			e.Steps, path = append(e.Steps, top.step), path[:len(path)-1]
			continue
		}
		a := top.rest[0]
		top.rest = top.rest[1:]
		t := m.table(a.Relation)
		at := entry{a.Relation, t.find(a.Args)}
		if e.seen[at] {
			continue
		}
		e.seen[at] = true
		if why := t.reasons[at.row]; why != none && m.reasons[why].rule.isPlain() {
			step := m.reasons[why].rule.Instance(m.values[m.reasons[why].values:])
			path = append(path, open{step, step.Body})
		}
	}
}

// Instance applies a substitution that a search found for r.
func (r *Rule) Instance(theta []flat.Term) flat.Clause {
	return flat.Clause{Head: flat.ApplyAll(r.Head, theta), Body: flat.ApplyAll(r.Body, theta)}
}
