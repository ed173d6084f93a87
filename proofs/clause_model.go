package proofs

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// Judgement is the evidence on one implication, as Prolog text in which the goal's variables act as constants.
type Judgement struct {
	// Steps are instances of the premises, and Lemmas a RUP refutation of them, the facts and the negated goal.
	Steps  string `json:"steps,omitempty"`
	Lemmas string `json:"lemmas,omitempty"`
	// Model has atoms from which the definite premises generate a countermodel.
	Model string `json:"model,omitempty"`
}

// other is the individual that stands for every term that a question does not have.
var other = syntax.Compound("$theta:other")

// background is a theory, with atoms that are true in all its models.
type background struct {
	*theory
	base *world
	// plain has the rules without negation or comparisons. The others count only through base.
	plain *instances
	// rules has the plain ones too, once base has been closed under them.
	rules *program
}

// newBackground takes the facts alone as true. The domain is the theory's constants and those of the extra atoms.
func (t *theory) newBackground(extra []syntax.Term) *background {
	b := &background{theory: t, base: newWorld(nil), plain: t.newInstances(t.plainRules()...)}
	for _, fact := range t.facts {
		b.base.assume(t.literal(fact))
	}
	for _, p := range t.premises {
		if !p.fails {
			t.admitConstants(b.base, p.atoms())
		}
	}
	t.admitConstants(b.base, extra)
	if t.isStratified() && len(b.base.individuals()) == 0 {
		b.base.add(member(t.term(other))) // r(X) must make r(_) succeed, and nothing can be added later
	}
	return b
}

func (v *vocabulary) admitConstants(w *world, atoms []syntax.Term) {
	for _, atom := range atoms {
		for _, arg := range atom.Args {
			if arg.IsGround() {
				w.add(member(v.term(arg)))
			}
		}
	}
}

// evaluate extends base to the least or stratified model of the theory, which must be function-free.
func (b *background) evaluate(ctx context.Context) error {
	strata, err := b.strata()
	for i := 0; i < len(strata) && err == nil; i++ {
		err = b.close(ctx, b.base, len(b.base.own), b.newProgram(strata[i]...), &program{})
	}
	b.rules = b.newProgram(b.plainRules()...)
	return err
}

// countermodel returns the least world that has the goal's body and the listed atoms and is closed under the
// definite rules. It fails unless the other rules hold there too and the goal's head is false. It needs evaluate.
func (b *background) countermodel(ctx context.Context, extra []syntax.Clause, goal syntax.Clause, listed string) (*world, error) {
	atoms, err := parseAtoms(ctx, listed)
	if err != nil {
		return nil, err
	}
	w, added := newWorld(b.base), b.newProgram(extra...)
	for _, c := range extra {
		b.admitConstants(w, c.Atoms())
	}
	if err := b.saturate(ctx, w, syntax.Clause{Head: goal.Head, Body: slices.Concat(goal.Body, atoms)}, added); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(b.literals(goal.Head), w.has); i >= 0 {
		return nil, fmt.Errorf("%.200s is true in the countermodel", goal.Head[i])
	}
	for _, r := range slices.Concat(b.rules.others, added.others) {
		if b.newMatcher(ctx, w, r).satisfiable(r.conditions) {
			return nil, fmt.Errorf("the countermodel violates %.200s", r.source)
		}
	}
	return w, limits.Err(ctx)
}

// saturate adds the goal's terms and body to w, and closes it under the definite rules and the added ones.
func (b *background) saturate(ctx context.Context, w *world, goal syntax.Clause, added *program) error {
	w.admit(b.literals(goal.Head)...)
	w.assume(b.literals(goal.Body)...)
	if w.count(position{relation: domain}) == 0 {
		w.add(member(b.term(syntax.NthVariable(0))))
	}
	return b.close(ctx, w, 0, added, b.rules)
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

// entails checks that the background and the extra premises imply the goal.
func (b *background) entails(ctx context.Context, goal syntax.Clause, j Judgement, extra ...*instances) error {
	var read claimReader
	steps, lemmas := read.clauses(ctx, "steps", j.Steps), read.clauses(ctx, "lemmas", j.Lemmas)
	if read.err != nil {
		return read.err
	}
	cnf, refutation := CNF{}, CNF{}
	variables := map[string]int32{}
	encode := func(c syntax.Clause) []int32 {
		var clause []int32
		for i, atom := range b.literals(c.Atoms()) {
			key := string(atom.appendKey(nil))
			v, ok := variables[key]
			if !ok {
				v = int32(len(variables) + 1)
				variables[key] = v
				if b.base.has(atom) {
					cnf = append(cnf, []int32{v})
				}
			}
			if i >= len(c.Head) {
				v = -v
			}
			clause = append(clause, v)
		}
		return clause
	}
	for _, l := range encode(goal) {
		cnf = append(cnf, []int32{-l})
	}
	for _, step := range steps {
		if !b.plain.has(step) && !slices.ContainsFunc(extra, func(premises *instances) bool { return premises.has(step) }) {
			return fmt.Errorf("the step %.200s is not an instance of a premise", step)
		}
		clause := encode(step) // which may add to cnf
		cnf = append(cnf, clause)
		if ctx.Err() != nil {
			return limits.Err(ctx)
		}
	}
	for _, lemma := range lemmas {
		refutation = append(refutation, encode(lemma))
	}
	p := newPropagator(len(variables))
	for _, clause := range cnf {
		p.add(clause...)
	}
	return explained(p.refute(ctx, refutation), "the steps do not lead to %.200s", goal)
}
