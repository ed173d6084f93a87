package proofs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// The evidence is about a clause in flat form, with all its thresholds. This file ties that to the modes,
// the examples and the clause as a user reads them.

// abbreviated is syntax.Mode.Flat, but leaves a mode with a variable as it is, for newBias to refuse.
func abbreviated(m syntax.Mode) (flat syntax.Mode, literal syntax.Term, ok bool) {
	if slices.ContainsFunc(m.Places, func(p syntax.Place) bool { return !p.Type.IsGround() }) {
		return m, literal, false
	}
	return m.Flat()
}

// flatten returns the modes in flat form. If an abbreviated head mode fits, it rewrites the examples and the target too.
func (k *task) flatten(declared syntax.Bias, p *prolog) (syntax.Bias, error) {
	flat := syntax.Bias{Depth: declared.Depth}
	k.abbreviations = map[syntax.Predicate]syntax.Term{}
	for _, m := range declared.Body {
		m, literal, ok := abbreviated(m)
		if ok {
			k.abbreviations[m.Predicate()] = literal
		}
		flat.Body = append(flat.Body, m)
	}
	var fitting []syntax.Clause
	for _, m := range declared.Head {
		if m.Predicate() != p.target {
			continue
		}
		m, literal, ok := abbreviated(m)
		flat.Head, p.structuredHead = append(flat.Head, m), p.structuredHead || ok
		if !ok {
			literal = syntax.Compound(m.Name, placeholders(len(m.Places))...)
		}
		examples := flatExamples(k.examples, m, literal)
		switch {
		case examples == nil:
			continue
		case fitting != nil && k.target != m.Predicate():
			return flat, errors.New("head modes with different literals fit the examples")
		case ok:
			k.abbreviations[m.Predicate()] = literal
		}
		fitting, k.target = examples, m.Predicate()
	}
	if fitting != nil {
		k.examples = fitting
	}
	return flat, nil
}

func placeholders(n int) []syntax.Term {
	variables := make([]syntax.Term, n)
	for i := range variables {
		variables[i] = syntax.NthVariable(i)
	}
	return variables
}

// flatExamples returns the examples as atoms of a flat head mode, or nil if it does not fit them all.
func flatExamples(examples []syntax.Clause, m syntax.Mode, literal syntax.Term) (flat []syntax.Clause) {
	for _, e := range examples {
		theta := syntax.Substitution{}
		if !e.IsDefinite() || !theta.Match(literal, e.Head[0]) {
			return nil
		}
		args := theta.ApplyAll(placeholders(len(m.Places)))
		flat = append(flat, syntax.Definite(syntax.Compound(m.Name, args...), e.Body...))
		for i, p := range m.Places {
			if p.Role == syntax.Exact && !args[i].Equal(p.Type) || p.Role == syntax.Constant && !args[i].Equal(flat[0].Head[0].Args[i]) {
				return nil
			}
		}
	}
	return flat
}

func (k *task) unfolded(atom syntax.Term) syntax.Term {
	literal, ok := k.abbreviations[atom.Predicate()]
	if !ok {
		return atom
	}
	theta := syntax.Substitution{}
	for i, arg := range atom.Args {
		theta[syntax.NthVariable(i).Name] = arg
	}
	return theta.Apply(literal)
}

// spelling is the same for not(G) and \+ G.
func spelling(goal syntax.Term) string {
	if goal.IsNegation() {
		goal.Name = `\+`
	}
	return goal.String()
}

// checkPrinted checks that the text is the full clause, unfolded and less some thresholds that the others imply.
func (k *task) checkPrinted(ctx context.Context, text string, full syntax.Clause, typeNames map[string]string) error {
	printed, err := parseOne(ctx, text)
	if err != nil {
		return err
	}
	if !slices.EqualFunc(printed.Head, full.Head, func(p, f syntax.Term) bool { return p.Equal(k.unfolded(f)) }) {
		return errors.New("its head is not that of the full clause")
	}
	found := map[string]bool{}
	for _, goal := range printed.Body {
		found[spelling(goal)] = false
	}
	kept := syntax.Clause{Head: full.Head}
	var dropped []syntax.Term
	for _, atom := range full.Body {
		goal := spelling(k.unfolded(atom))
		if _, isPrinted := found[goal]; isPrinted {
			kept.Body, found[goal] = append(kept.Body, atom), true
		} else {
			dropped = append(dropped, atom)
		}
	}
	for _, goal := range printed.Body {
		if !found[spelling(goal)] {
			return fmt.Errorf("%.200s is not in the full clause", goal)
		}
	}
	types, err := k.termMap(typeNames)
	switch {
	case err != nil || len(dropped) == 0:
		return err
	case k.someExample(func(e syntax.Clause) bool { return !e.IsGroundFact() }):
		return errors.New("thresholds can be left out only if the examples are ground facts")
	case !k.followsModes(k.signed(kept), types):
		return errors.New("without its thresholds it does not follow the modes")
	}
	computed := k.computed()
	if i := slices.IndexFunc(dropped, func(atom syntax.Term) bool { return !computed[atom.Predicate()] }); i >= 0 {
		return fmt.Errorf("it leaves out %.200s, which is not a threshold, since plain clauses define it", k.unfolded(dropped[i]))
	}
	return k.checkThresholds(ctx, k.literals(kept.Body), k.literals(dropped))
}

// computed returns the predicates that stand for their atoms in the model: the evaluated ones, and those that depend on
// a negation or a comparison. Of any other, what happens to hold in the model does not follow from the background.
func (t *theory) computed() map[syntax.Predicate]bool {
	queue, callers := slices.Collect(maps.Keys(t.evaluated)), map[syntax.Predicate][]syntax.Predicate{}
	for _, p := range t.premises {
		if !p.IsDefinite() {
			continue
		}
		if !p.isPlain() {
			queue = append(queue, p.Head[0].Predicate())
		}
		for _, atom := range p.atoms()[1:] {
			callers[atom.Predicate()] = append(callers[atom.Predicate()], p.Head[0].Predicate())
		}
	}
	computed := map[syntax.Predicate]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !computed[queue[0]] {
			computed[queue[0]], queue = true, append(queue, callers[queue[0]]...)
		}
	}
	return computed
}

func (k *task) checkThresholds(ctx context.Context, kept, dropped []literal) error {
	type bound struct {
		relation relation
		variable term
	}
	x, bounds := extensions{k.base, map[string]bool{}, map[string]bits{}}, map[bound][]bits{}
	for _, l := range kept {
		if v := onlyVariable(l); v != 0 {
			bounds[bound{l.relation, v}] = append(bounds[bound{l.relation, v}], x.of(l))
		}
	}
	for _, l := range dropped {
		if ctx.Err() != nil {
			return limits.Err(ctx)
		}
		if v := onlyVariable(l); v == 0 || !slices.ContainsFunc(bounds[bound{l.relation, v}], x.of(l).includes) {
			return fmt.Errorf("it leaves out %.200s, which is not a threshold that one of its literals implies", k.unfolded(k.atom(l)))
		}
	}
	return nil
}

// onlyVariable is zero unless the literal has exactly one variable.
func onlyVariable(l literal) (only term) {
	for _, t := range l.args {
		if t.isVariable() && only != 0 && t != only {
			return 0
		}
		only = min(only, t)
	}
	return only
}

// extensions gives the terms of which a literal with one variable is true. It reads the atoms of a relation
// once for each set of places that the variable has, and not once for each threshold.
type extensions struct {
	model *world
	read  map[string]bool
	terms map[string]bits
}

func (x extensions) of(l literal) bits {
	layout := literal{l.relation, make([]term, len(l.args))}
	for i, t := range l.args {
		if t.isVariable() {
			layout.args[i] = 1
		}
	}
	// key has the constants of an atom where l has constants. It is empty if the other arguments differ.
	first := slices.Index(layout.args, 1)
	key := func(atom literal) string {
		pattern := literal{l.relation, slices.Clone(atom.args)}
		for i, t := range l.args {
			if t.isVariable() && atom.args[i] != atom.args[first] {
				return ""
			}
			if t.isVariable() {
				pattern.args[i] = 0
			}
		}
		return string(pattern.appendKey(nil))
	}
	if places := string(layout.appendKey(nil)); !x.read[places] {
		x.read[places] = true
		for atom := range x.model.at(position{relation: l.relation}) {
			pattern := key(atom)
			x.terms[pattern] = x.terms[pattern].with(int(atom.args[first]))
		}
	}
	return x.terms[key(l)]
}

// leftOut says so if the claimed clause is least only together with thresholds that it does not show.
func (c *LGRI) leftOut() string {
	printed, printedErr := parseOne(context.Background(), c.Claim.Clause)
	full, fullErr := parseOne(context.Background(), c.Evidence.Full)
	distinct := func(atoms []syntax.Term) int {
		seen := map[string]bool{}
		for _, atom := range atoms {
			seen[spelling(atom)] = true
		}
		return len(seen)
	}
	if printedErr != nil || fullErr != nil || distinct(full.Body) <= distinct(printed.Body) {
		return ""
	}
	return "\ntogether with further thresholds, each of which follows in the background's model from a literal that is shown"
}
