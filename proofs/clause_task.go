package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// task is what a claim about a least generalization asks.
type task struct {
	*background
	examples []syntax.Clause
	// target is the predicate of the definite examples, or the zero value if there are none.
	target  syntax.Predicate
	bias    *bias // nil without modes
	clausal bool
	// oneStep is set if no body can use the target, so that a generalization derives an example directly or not at all.
	oneStep bool
	// anyHead is set if the case analysis must deal with all clauses, because the definite ones do not settle it.
	anyHead  bool
	partSize int
	// abbreviations has the literal that each flat predicate stands for.
	abbreviations map[syntax.Predicate]syntax.Term
	// matching is nil until the checker has to match parts itself.
	matching *encoding
}

func (claim *LGRIClaim) task(ctx context.Context) (*task, error) {
	var read claimReader
	k := &task{examples: read.clauses(ctx, "examples", claim.Examples), clausal: claim.Language == "clausal", partSize: claim.PartSize}
	clauses, ignore, declared := read.clauses(ctx, "background", claim.Background), read.predicates(claim.Ignore), read.bias(ctx, claim.Modes, claim.Depth)
	evaluated, answers := read.predicates(claim.Evaluated), read.clauses(ctx, "answers", claim.Answers)
	switch {
	case read.err != nil:
		return nil, read.err
	case !k.clausal && claim.Language != "definite":
		return nil, fmt.Errorf("the language is %.40q, not definite or clausal", claim.Language)
	case claim.Depth < 0 || declared == nil && claim.Depth != 0:
		return nil, errors.New("the claim has a depth that is negative, or has no modes")
	case claim.PartSize < 0 || claim.PartSize == 0 && claim.Status == "bounded":
		return nil, errors.New("the claim has a part size that is negative, or is bounded and has none")
	case claim.AnswersFor != claim.seal():
		return nil, errors.New("the answers were given for another question: answers_for does not match")
	}
	if err := k.findTarget(); err != nil {
		return nil, err
	}
	v, program := newVocabulary(), prolog{clauses: clauses, evaluated: setOf(evaluated), target: k.target}
	var wanted []relation
	if declared != nil {
		flat, err := k.flatten(*declared, &program)
		if err != nil {
			return nil, err
		}
		k.bias, err = v.newBias(flat, k.target, ignore)
		if err != nil {
			return nil, err
		}
		wanted = append(k.bias.relations(), v.relation(k.target, inBody))
	}
	t, err := v.newTheory(program.unevaluated(), ignore, wanted)
	if err != nil {
		return nil, err
	}
	if err := k.takeAnswers(t, program, answers); err != nil {
		return nil, err
	}
	if err := k.takeTheory(t); err != nil {
		return nil, err
	}
	return k, k.evaluate(ctx)
}

func (b *bias) relations() (relations []relation) {
	for _, m := range b.body {
		relations = append(relations, m.relation)
	}
	return relations
}

func (k *task) findTarget() error {
	if len(k.examples) == 0 {
		return errors.New("there are no examples")
	}
	for _, e := range k.examples {
		switch {
		case !e.IsDefinite():
		case k.target == syntax.Predicate{}:
			k.target = e.Head[0].Predicate()
		case k.target != e.Head[0].Predicate():
			return errors.New("the examples are for two predicates")
		}
	}
	return nil
}

func (k *task) takeTheory(t *theory) error {
	var assumed []relation
	for i, e := range k.examples {
		if err := t.checkGoal(e); err != nil {
			return err
		}
		assumed = append(assumed, t.relationsOf(e.Body)...)
		k.examples[i].Body = slices.DeleteFunc(e.Body, t.isLeftOut)
	}
	target, called := t.relation(k.target, inBody), t.called()
	var allowed []relation
	if k.bias != nil {
		k.bias.body = slices.DeleteFunc(k.bias.body, func(m mode) bool { return t.leftOut[m.relation] })
		k.bias.index()
		allowed = k.bias.relations()
	}
	given := setOf(append(assumed, target))
	for _, r := range slices.Concat(called, allowed) {
		if t.needsProlog(r) && !given[r] {
			return fmt.Errorf("only a Prolog system can say what is true of %s", t.predicates[r].Predicate)
		}
	}
	inRule := func(atoms func(premise) []syntax.Term) bool {
		return t.some(func(p premise) bool { return slices.Contains(t.relationsOf(atoms(p)), target) })
	}
	usedByRule := inRule(func(p premise) []syntax.Term { return p.Body })
	recursive := inRule(premise.atoms) || slices.Contains(t.relationsOf(t.facts), target) || slices.Contains(assumed, target)
	k.oneStep = !recursive || k.bias != nil && !usedByRule && !slices.Contains(allowed, target)
	definite := !t.some(func(p premise) bool { return !p.IsDefinite() }) && !k.someExample(func(e syntax.Clause) bool { return !e.IsDefinite() })
	generative := !t.some(func(p premise) bool { return !p.IsGenerative() })
	k.anyHead = k.clausal && (!definite || recursive || !generative)
	switch {
	case t.hasFunctions() || k.someExample(func(e syntax.Clause) bool { return hasFunctions(e.Atoms()) }):
		return errors.New("the claim has a function symbol over variables")
	case !definite && !k.clausal:
		return errors.New("the language is definite, and the input is not")
	case k.clausal && (k.bias != nil || t.isStratified()):
		return errors.New("with modes, negation or comparisons, a claim can only be about definite clauses")
	case t.isStratified() && (recursive || k.someExample(func(e syntax.Clause) bool { return !e.IsGroundFact() })):
		return errors.New("with negation or comparisons, the examples must be ground facts of a predicate that the background does not have")
	}
	if k.bias != nil && !usedByRule {
		k.fixHeads(t.vocabulary)
	}
	k.background = t.newBackground(k.constants(t))
	return t.checkOrder(k.calls())
}

func (k *task) someExample(test func(syntax.Clause) bool) bool {
	return slices.ContainsFunc(k.examples, test)
}

// fixHeads keeps the head modes that can have the examples' constants, and puts those for each #. No other head
// can lead to an example unless a rule uses the target.
func (k *task) fixHeads(v *vocabulary) {
	first := v.literal(k.examples[0].Head[0])
	k.bias.heads = slices.DeleteFunc(k.bias.heads, func(m mode) bool {
		return k.someExample(func(e syntax.Clause) bool { return !m.agrees(first, v.literal(e.Head[0])) })
	})
	for h, m := range k.bias.heads {
		var exact literal
		for i, p := range m.places {
			if !p.isVariable() {
				m.places[i], exact.args = place{role: syntax.Exact}, append(exact.args, first.args[i])
			}
		}
		k.bias.heads[h].constants = map[string][]term{string(exact.appendKey(nil)): exact.args}
	}
}

// constants returns atoms with the constants that the input has outside the theory. Those that the modes spell out
// can be in a true atom only through a rule whose head has a variable that no positive goal has.
func (k *task) constants(t *theory) (atoms []syntax.Term) {
	for _, e := range k.examples {
		atoms = append(atoms, e.Atoms()...)
	}
	isOpen := func(p premise) bool {
		positive := slices.DeleteFunc(slices.Clone(p.Body), func(goal syntax.Term) bool { return goal.IsNegation() || isComparison(goal) })
		return p.Head[0].Kind == syntax.Symbol && !syntax.Clause{Head: p.Head, Body: positive}.IsGenerative()
	}
	if k.bias != nil && t.some(isOpen) {
		for _, m := range k.bias.body {
			for _, constants := range m.constants {
				atoms = append(atoms, t.atom(literal{m.relation, constants}))
			}
		}
	}
	return atoms
}

// calls returns the calls that the language allows, for checkOrder. Without modes they have any constants as arguments.
func (k *task) calls() (questions []syntax.Clause) {
	switch {
	case !k.isStratified():
		return nil
	case k.bias != nil:
		return k.bias.calls(k.vocabulary, k.examples)
	}
	var constants syntax.Clause
	for _, t := range k.base.individuals() {
		constants.Head = append(constants.Head, madeUp("constant", k.written(t)))
	}
	for _, p := range k.premises {
		if p.IsDefinite() && p.Head[0].Kind == syntax.Symbol {
			x := syntax.NthVariable(0)
			call := syntax.Compound(p.Head[0].Name, slices.Repeat([]syntax.Term{x}, len(p.Head[0].Args))...)
			questions = append(questions, syntax.Clause{Body: []syntax.Term{madeUp("constant", x), call}})
		}
	}
	return append(questions, constants)
}

// freshConstant returns the first of c, c1, c2, ... that is not the name of an individual.
func (k *task) freshConstant() term {
	used := map[string]bool{}
	for _, t := range k.base.individuals() {
		used[k.written(t).Name] = true
	}
	name := "c"
	for n := 1; used[name]; n++ {
		name = "c" + strconv.Itoa(n)
	}
	return k.term(syntax.Compound(name))
}

// inputRelations returns those of the theory and the examples, once each.
func (k *task) inputRelations() []relation {
	relations := k.relationsOf(k.facts)
	for _, c := range slices.Concat(k.plainRules(), k.examples) {
		relations = append(relations, k.relationsOf(c.Atoms())...)
	}
	slices.Sort(relations)
	return slices.Compact(relations)
}
