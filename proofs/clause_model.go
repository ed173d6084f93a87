package proofs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// rule is violated by a binding under which its conditions are in a world, its comparisons hold,
// and none of its heads and negated atoms is in the world.
type rule struct {
	source                                  syntax.Rule
	heads, conditions, negated, comparisons []literal
}

// binding gives variables their values.
type binding map[string]string

func newRule(r syntax.Rule) rule {
	compiled := rule{r, literalsOf(r.Head, false), literalsOf(r.Body, false), literalsOf(r.Negated, false), literalsOf(r.Comparisons, false)}
	bound := len(syntax.Variables(r.Body...))
	for _, name := range syntax.Variables(slices.Concat(r.Body, r.Goals())...)[bound:] {
		compiled.conditions = append(compiled.conditions, literal{domain(), []string{name}})
	}
	return compiled
}

func rulesOf(clauses ...syntax.Clause) []rule {
	rules := make([]rule, len(clauses))
	for i, c := range clauses {
		rules[i] = newRule(syntax.Rule{Clause: c})
	}
	return rules
}

// value returns the empty text for a variable without a value.
func (b binding) value(arg string) string {
	if isVariable(arg) {
		return b[arg]
	}
	return arg
}

// ground reports whether every variable of the literal has a value.
func (b binding) ground(l literal) (literal, bool) {
	args := make([]string, len(l.args))
	for i, arg := range l.args {
		args[i] = b.value(arg)
	}
	return literal{l.relation, args}, !slices.Contains(args, "")
}

// extended returns the binding under which the pattern is the atom, if there is one.
func (b binding) extended(pattern, atom literal) (binding, bool) {
	for i, arg := range pattern.args {
		if value := b.value(arg); value != atom.args[i] && (value != "" || atom.args[slices.Index(pattern.args, arg)] != atom.args[i]) {
			return nil, false
		}
	}
	next := maps.Clone(b)
	for i, arg := range pattern.args {
		next[arg] = atom.args[i]
	}
	return next, true
}

// excuses reports whether the rule holds under every extension of b, for a reason other than its conditions.
func (w *world) excuses(r rule, b binding) bool {
	isTrue := func(l literal) bool {
		atom, ground := b.ground(l)
		return ground && w.has(atom)
	}
	return slices.ContainsFunc(r.heads, isTrue) || slices.ContainsFunc(r.negated, isTrue) || slices.ContainsFunc(r.comparisons, func(l literal) bool {
		goal, ground := b.ground(l)
		if !ground {
			return false
		}
		// Values are printed terms, so they read back.
		left, _ := syntax.ParseTerm(goal.args[0])
		right, _ := syntax.ParseTerm(goal.args[1])
		return !syntax.Compare(l.Name, left, right)
	})
}

// violations is the naive matcher. It backtracks over the open conditions, the one with the fewest candidates
// first, and yields each violation that extends b. It stops, and returns false, when yield does or ctx ends.
func (w *world) violations(ctx context.Context, r rule, open []literal, b binding, yield func(binding) bool) bool {
	if ctx.Err() != nil || w.excuses(r, b) {
		return ctx.Err() == nil
	}
	if len(open) == 0 {
		return yield(b)
	}
	next, narrowest := 0, position{relation: open[0].relation}
	for i, condition := range open {
		if atom, ground := b.ground(condition); ground {
			return !w.has(atom) || w.violations(ctx, r, slices.Concat(open[:i], open[i+1:]), b, yield)
		}
		for column, arg := range condition.args {
			at := position{relation: condition.relation}
			if value := b.value(arg); value != "" {
				at.column, at.value = column, value
			}
			if w.count(at) < w.count(narrowest) {
				next, narrowest = i, at
			}
		}
	}
	rest := slices.Concat(open[:next], open[next+1:])
	for _, atom := range w.at(narrowest) {
		if wider, ok := b.extended(open[next], atom); ok && !w.violations(ctx, r, rest, wider, yield) {
			return false
		}
	}
	return true
}

// close adds the heads that the definite rules derive. The fresh rules are run in full,
// and all rules on each atom of w's own from index first on.
func (w *world) close(ctx context.Context, first int, fresh, settled []rule) error {
	fire := func(r rule, b binding) {
		w.violations(ctx, r, r.conditions, b, func(b binding) bool {
			head, _ := b.ground(r.heads[0])
			w.add(head)
			return true
		})
	}
	users := map[relation][]rule{}
	for i, r := range slices.Concat(fresh, settled) {
		if len(r.heads) != 1 {
			continue
		}
		if i < len(fresh) {
			fire(r, binding{})
		}
		seen := map[relation]bool{}
		for _, condition := range r.conditions {
			if !seen[condition.relation] {
				seen[condition.relation] = true
				users[condition.relation] = append(users[condition.relation], r)
			}
		}
	}
	for i := first; i < len(w.own) && ctx.Err() == nil; i++ {
		atom := w.own[i]
		for _, r := range users[atom.relation] {
			for _, condition := range r.conditions {
				if condition.relation != atom.relation {
					continue
				}
				if b, ok := (binding{}).extended(condition, atom); ok {
					fire(r, b)
				}
			}
		}
	}
	return limits.Err(ctx)
}

// background is a theory, with the atoms that are true in all its models.
type background struct {
	base *world
	// rules are the plain ones. Those with negation or comparisons count only through base.
	rules []rule
}

// newBackground takes the facts alone as true. The domain is the theory's constants and those of the extra atoms.
func newBackground(ctx context.Context, theory *syntax.Theory, extra []syntax.Term) *background {
	b := &background{base: newWorld(nil)}
	b.base.assume(ctx, literalsOf(theory.Facts, false)...)
	for _, r := range theory.Rules {
		b.base.admitConstants(r.Goals())
		if r.IsPlain() {
			b.rules = append(b.rules, newRule(r))
		}
	}
	b.base.admitConstants(extra)
	return b
}

func (w *world) admitConstants(atoms []syntax.Term) {
	for _, atom := range atoms {
		for _, arg := range atom.Args {
			if arg.IsGround() {
				w.add(literal{domain(), []string{arg.String()}})
			}
		}
	}
}

// evaluate extends base to the least or stratified model of the theory, which must be function-free.
func (b *background) evaluate(ctx context.Context, theory *syntax.Theory) error {
	for _, stratum := range theory.Strata {
		var rules []rule
		for _, r := range stratum {
			rules = append(rules, newRule(r))
		}
		if err := b.base.close(ctx, len(b.base.own), rules, nil); err != nil {
			return err
		}
	}
	return limits.Err(ctx)
}

// countermodel returns the least world that has the goal's body and the listed atoms and is closed under the
// definite rules. It fails unless the other rules hold there too and the goal's head is false. It needs evaluate.
func (b *background) countermodel(ctx context.Context, extra []rule, goal syntax.Clause, listed string) (*world, error) {
	atoms, err := parseAtoms(ctx, listed)
	if err != nil {
		return nil, err
	}
	w, heads := newWorld(b.base), literalsOf(goal.Head, false)
	for _, r := range extra {
		w.admitConstants(r.source.Goals())
	}
	w.admit(ctx, heads...)
	w.assume(ctx, literalsOf(slices.Concat(goal.Body, atoms), false)...)
	if w.count(position{relation: domain()}) == 0 {
		w.add(literal{domain(), []string{"A"}})
	}
	if err := w.close(ctx, 0, extra, b.rules); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(heads, w.has); i >= 0 {
		return nil, fmt.Errorf("%.200s is true in the countermodel", heads[i])
	}
	for _, r := range slices.Concat(b.rules, extra) {
		if len(r.heads) != 1 && !w.violations(ctx, r, r.conditions, binding{}, func(binding) bool { return false }) && ctx.Err() == nil {
			return nil, fmt.Errorf("the countermodel violates %.200s", r.source.Clause)
		}
	}
	return w, limits.Err(ctx)
}

// parseAtoms reads atoms that are written as facts.
func parseAtoms(ctx context.Context, text string) ([]syntax.Term, error) {
	facts, err := syntax.Parse(ctx, "evidence", text)
	var atoms []syntax.Term
	for _, c := range facts {
		if !c.IsDefinite() || len(c.Body) > 0 {
			return nil, fmt.Errorf("%.200s is not an atom", c)
		}
		atoms = append(atoms, c.Head[0])
	}
	return atoms, err
}
