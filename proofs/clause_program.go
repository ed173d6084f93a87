package proofs

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// program is a set of function-free rules, arranged to find those that a new atom can set off.
type program struct {
	definite, others []*rule
	// triggers has each condition under one of its constants, or if it has none, under its relation.
	triggers map[position][]trigger
}

type trigger struct {
	rule      *rule
	condition *condition
}

func (v *vocabulary) newProgram(clauses ...syntax.Clause) *program {
	p := &program{triggers: map[position][]trigger{}}
	for _, c := range clauses {
		r := v.compile(c)
		if r.heads != 1 {
			p.others = append(p.others, r)
			continue
		}
		p.definite = append(p.definite, r)
		for _, c := range r.conditions {
			at := position{relation: c.relation}
			for column, a := range c.args {
				if a.constant != 0 && (at.value == 0 || len(p.triggers[at]) > 0) {
					at.column, at.value = column, a.constant
				}
			}
			if c.kind == present {
				p.triggers[at] = append(p.triggers[at], trigger{r, c})
			}
		}
	}
	return p
}

// close adds to w what the definite rules derive. The fresh program runs in full, and both run on each of w's own
// atoms from index next on. A long rule waits until the others are done, and then runs in full once.
func (v *vocabulary) close(ctx context.Context, w *world, next int, fresh, settled *program) error {
	waiting, isWaiting := slices.Clone(fresh.definite), map[*rule]bool{}
	setOff := func(atom literal, at position) {
		for _, t := range slices.Concat(fresh.triggers[at], settled.triggers[at]) {
			if len(t.rule.conditions) <= longRule {
				m := v.newMatcher(ctx, w, t.rule)
				m.with(t.condition, atom, func() bool {
					m.derive(t.rule.conditions[0], t.rule.conditions)
					return true
				})
			} else if !isWaiting[t.rule] {
				waiting, isWaiting[t.rule] = append(waiting, t.rule), true
			}
		}
	}
	for ctx.Err() == nil && (next < len(w.own) || len(waiting) > 0) {
		if next == len(w.own) {
			r := waiting[0]
			waiting, isWaiting[r] = waiting[1:], false
			v.newMatcher(ctx, w, r).derive(r.conditions[0], r.conditions)
			continue
		}
		atom := w.own[next]
		next++
		setOff(atom, position{relation: atom.relation})
		for column, value := range atom.args {
			setOff(atom, position{atom.relation, column, value})
		}
	}
	return limits.Err(ctx)
}

// instances tells whether a clause is an instance of one of many premises, without trying them all.
type instances struct {
	*vocabulary
	// layouts has, for each list of predicates, the sets of arguments that are ground in some premise.
	layouts  map[string][]string
	premises map[string][]syntax.Clause
}

func (v *vocabulary) newInstances(premises ...syntax.Clause) *instances {
	x := &instances{v, map[string][]string{}, map[string][]syntax.Clause{}}
	for _, c := range premises {
		var layout []byte
		for _, atom := range c.Atoms() {
			for _, arg := range atom.Args {
				if arg.IsGround() {
					layout = append(layout, 'g')
				} else {
					layout = append(layout, '-')
				}
			}
		}
		if predicates := x.key(c, ""); !slices.Contains(x.layouts[predicates], string(layout)) {
			x.layouts[predicates] = append(x.layouts[predicates], string(layout))
		}
		key := x.key(c, string(layout))
		x.premises[key] = append(x.premises[key], c)
	}
	return x
}

// key has the predicates of c, and the arguments that the layout marks.
func (x *instances) key(c syntax.Clause, layout string) string {
	var key []byte
	for _, atom := range c.Atoms() {
		l := literal{relation: x.relationOf(atom)}
		for i := 0; i < len(atom.Args) && layout != ""; i, layout = i+1, layout[1:] {
			if layout[0] == 'g' {
				l.args = append(l.args, x.term(atom.Args[i]))
			}
		}
		key = l.appendKey(key)
	}
	return string(key)
}

// has matches literal by literal, in order, so it needs no search.
func (x *instances) has(step syntax.Clause) bool {
	for _, layout := range x.layouts[x.key(step, "")] {
		for _, premise := range x.premises[x.key(step, layout)] {
			theta := syntax.Substitution{}
			if slices.EqualFunc(premise.Head, step.Head, theta.Match) && slices.EqualFunc(premise.Body, step.Body, theta.Match) {
				return true
			}
		}
	}
	return false
}
