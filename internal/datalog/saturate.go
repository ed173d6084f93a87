package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/flat"
	"github.com/thetakit/thetakit/limits"
)

// ruleSet finds the rules that a new atom can set off.
type ruleSet struct {
	triggers map[flat.Relation][]trigger
	parent   *ruleSet
}

type trigger struct {
	rule      *Rule
	condition int
}

func newRuleSet(rules []*Rule) *ruleSet {
	set := &ruleSet{triggers: map[flat.Relation][]trigger{}}
	for _, r := range rules {
		for i, a := range r.conditions {
			// A rule that is never joined runs in full whichever condition sets it off.
			if known := set.triggers[a.Relation]; len(r.conditions) <= longestJoin || len(known) == 0 || known[len(known)-1].rule != r {
				set.triggers[a.Relation] = append(known, trigger{r, i})
			}
		}
	}
	return set
}

// saturate is semi-naive evaluation, an atom at a time: after the fresh rules have run once in
// full, a rule is only ever joined with an atom that it has not seen. Long rules are too costly to
// run for each atom, so they wait until the others have nothing left to do, and then run in full.
func (m *Model) saturate(set *ruleSet, fresh []*Rule) {
	waiting := slices.Clone(fresh)
	var rule *Rule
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
			}
			waiting = waiting[:0]
			continue
		}
		e := m.log[m.closed]
		m.closed++
		for s := set; s != nil; s = s.parent {
			for _, t := range s.triggers[e.relation] {
				if rule = t.rule; !m.isLong(rule) {
					m.join(m.planFor(rule, t.condition), m.tables[e.relation].row(e.row), unlimited, derive)
				} else if !slices.Contains(waiting, rule) {
					waiting = append(waiting, rule)
				}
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
	// Given has the atoms that the steps rest on.
	Given []flat.Atom
	seen  map[entry]bool
}

// Explain adds the derivations of true atoms to e. An Explanation is of no use across an Undo.
func (m *Model) Explain(e *Explanation, atoms ...flat.Atom) {
	if e.seen == nil {
		e.seen = map[entry]bool{}
	}
	for _, a := range atoms {
		t := m.table(a.Relation)
		at := entry{a.Relation, t.find(a.Args)}
		if e.seen[at] || m.Meter.Check() != nil {
			continue
		}
		e.seen[at] = true
		why := t.reasons[at.row]
		if why == none || !m.reasons[why].rule.isPlain() {
			e.Given = append(e.Given, a)
			continue
		}
		instance := m.reasons[why].rule.Instance(m.values[m.reasons[why].values:])
		m.Explain(e, instance.Body...)
		e.Steps = append(e.Steps, instance)
	}
}

// Instance applies a substitution that a search found for r.
func (r *Rule) Instance(theta []flat.Term) flat.Clause {
	return flat.Clause{Head: flat.ApplyAll(r.Head, theta), Body: flat.ApplyAll(r.Body, theta)}
}
