package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
)

// longestJoin is the most conditions of a rule that is ever joined.
const longestJoin = 32

// isLong reports whether r is better matched with propagation than joined. A join can take time exponential
// in the length of the rule, and propagation takes time that grows with the domain at each step.
func (m *Model) isLong(r *Rule) bool {
	const short = 5            // conditions; a join of so few cannot go far astray
	const smallDomain = 20_000 // terms; a bit set of them still fits in the fastest cache
	length := len(r.conditions) + max(len(r.Head)-1, 0)
	return length > longestJoin || length > short && len(m.Domain()) < smallDomain
}

type patternKind uint8

const (
	conditionsOnly patternKind = iota
	withHead
)

func (r *Rule) pattern(kind patternKind) *match.Pattern {
	if r.patterns[kind] == nil {
		c := flat.Clause{Body: r.conditions}
		if kind == withHead {
			c.Head = r.Head
		}
		r.patterns[kind] = match.NewPattern(c.Literals())
	}
	return r.patterns[kind]
}

// Violations yields violated instances of r, and at least one if there is any, until yield returns false.
// If r is definite, it yields one for each head that r can derive. The substitution is valid during the call.
func (m *Model) Violations(r *Rule, yield func(theta []flat.Term) bool) {
	if !m.isLong(r) {
		m.join(m.planFor(r, fromNothing), nil, unlimited, yield)
		return
	}
	var atoms []flat.Atom
	for _, relation := range relationsOf(r.conditions) {
		atoms = m.atomsOf(atoms, relation)
	}
	if len(r.Head) > 1 {
		if falsehoods, ok := m.falseLiterals(relationsOf(r.Head)); ok {
			m.solver.Each(r.pattern(withHead), match.NewTarget(falsehoods, atoms), r.Head[0].Args, nil, yield)
			return
		}
	}
	var outputs []flat.Term
	for n, output := range r.outputs {
		if output {
			outputs = append(outputs, flat.Variable(n))
		}
	}
	theta := make([]flat.Term, r.variables)
	violated := func(values []flat.Term) bool {
		for i, v := range outputs {
			theta[v.Number()] = values[i]
		}
		return !m.anyHolds(r.Head, theta) && m.passesTests(r, theta)
	}
	m.solver.Each(r.pattern(conditionsOnly), match.NewTarget(atoms), outputs, violated, yield)
}

// falseLiterals returns the false atoms of the relations as positive literals, which is what a violated head maps to.
func (m *Model) falseLiterals(relations []flat.Relation) ([]flat.Atom, bool) {
	var c flat.Clause
	for _, r := range relations {
		atoms, ok := m.Complement(r)
		if !ok {
			return nil, false
		}
		c.Head = append(c.Head, atoms...)
	}
	return c.Literals(), true
}

func (m *Model) anyHolds(atoms []flat.Atom, theta []flat.Term) bool {
	return slices.ContainsFunc(atoms, func(a flat.Atom) bool { return m.Contains(a.Apply(theta)) })
}

func (m *Model) passesTests(r *Rule, theta []flat.Term) bool {
	return !m.anyHolds(r.negated, theta) && !slices.ContainsFunc(r.comparisons, func(c comparison) bool { return !m.compares(c, theta) })
}

func relationsOf(atoms []flat.Atom) []flat.Relation {
	relations := make([]flat.Relation, len(atoms))
	for i, a := range atoms {
		relations[i] = a.Relation
	}
	slices.Sort(relations)
	return slices.Compact(relations)
}

// Covers returns a substitution under which the plain definite rule has this head and a true body, if there is one.
// It tries a join, which is fastest where it is fast at all, and then matches against the head's surroundings.
func (m *Model) Covers(r *Rule, head flat.Atom) (theta []flat.Term, ok bool) {
	const joinSteps = 2000 // about what it costs to collect the surroundings
	if head.Relation != r.Head[0].Relation {
		return nil, false
	}
	if len(r.conditions) <= longestJoin {
		keep := func(found []flat.Term) bool {
			theta, ok = slices.Clone(found), true
			return false
		}
		if complete := m.join(m.planFor(r, fromHead), head.Args, joinSteps, keep); complete || ok {
			return theta, ok
		}
	}
	if len(r.conditions) > longestJoin && len(m.partsOf(r)) > 1 {
		return m.coversByParts(r, head)
	}
	if r.reach == nil {
		r.reach = ReachOf(r.conditions, r.Head[0].Args)
	}
	target := match.NewTarget([]flat.Atom{head.Signed()}, m.Around(head.Args, r.reach))
	if !m.solver.Exists(r.pattern(withHead), target) {
		return nil, false
	}
	return m.solver.Substitution(), true
}

// part is some conditions of a rule that share no variable with the others but those of the head.
type part struct {
	*Rule
	// original has, for each of its variables, the one of the whole rule.
	original []flat.Term
}

func (m *Model) partsOf(r *Rule) []part {
	if r.parts != nil {
		return r.parts
	}
	inHead := make([]bool, r.variables)
	markVariables(inHead, r.Head[0].Args)
	for _, body := range flat.Components(r.Body, func(t flat.Term) bool { return t.IsVariable() && !inHead[t.Number()] }) {
		var original []flat.Term
		numbers := map[flat.Term]flat.Term{}
		atoms := slices.Concat(r.Head, body)
		for i, a := range atoms {
			atoms[i].Args = slices.Clone(a.Args)
			for j, t := range a.Args {
				if _, known := numbers[t]; t.IsVariable() && !known {
					numbers[t], original = flat.Variable(len(original)), append(original, t)
				}
				if t.IsVariable() {
					atoms[i].Args[j] = numbers[t]
				}
			}
		}
		r.parts = append(r.parts, part{m.NewRule(flat.Clause{Head: atoms[:1], Body: atoms[1:]}), original})
	}
	return r.parts
}

func (m *Model) coversByParts(r *Rule, head flat.Atom) (theta []flat.Term, ok bool) {
	theta = make([]flat.Term, r.variables)
	for _, p := range r.parts {
		values, ok := m.Covers(p.Rule, head)
		if !ok {
			return nil, false
		}
		for n, v := range p.original {
			theta[v.Number()] = values[n]
		}
	}
	return theta, true
}
