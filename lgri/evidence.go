package lgri

import (
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/proofs"
)

// tree records a search for the certificate. A nil tree records nothing, so searches need not ask.
type tree struct {
	*learner
	nodes []proofs.Node
}

func (l *learner) newTree() *tree {
	if !l.options.Certify {
		return nil
	}
	return &tree{learner: l}
}

func (t *tree) isRecording() bool {
	return t != nil && t.Meter.Err() == nil
}

func (t *tree) split(e example, model []flat.Atom) *proofs.Split {
	if !t.isRecording() {
		return nil
	}
	s := &proofs.Split{Example: e.number, Model: theory.FormatFacts(t.Symbols.Atoms(model, e.names))}
	t.nodes = append(t.nodes, proofs.Node{Split: s})
	return s
}

// branch adds a step to a split. It has one head, or none among all clauses.
func (t *tree) branch(s *proofs.Split, e example, heads []flat.Atom, step merger) {
	if !t.isRecording() {
		return
	}
	b := proofs.Branch{Saturation: t.image(step.saturation, e.names)}
	for _, head := range t.Symbols.Atoms(heads, e.names) {
		b.Head = head.String()
	}
	if step.merged != nil {
		merged := t.image(step.merged, nil)
		b.Merged = &merged
	}
	s.Branches = append(s.Branches, b)
}

// image writes a reduction whose two sides have variables with these names.
func (t *tree) image(r *reduction, names []string) proofs.Image {
	image := proofs.Image{Clause: t.Symbols.Clause(r.Clause).String(), Map: make([][4]string, len(r.pairs))}
	for n, pair := range r.pairs {
		entry := &image.Map[n]
		if t.modes != nil {
			entry[0] = t.modes.Types[pair.Type].String()
		}
		entry[1], entry[2] = t.Symbols.Term(pair.Left, names).String(), t.Symbols.Term(pair.Right, names).String()
		entry[3] = t.Symbols.Term(r.images[n], nil).String()
	}
	return image
}

func (t *tree) repeat(branch int, theta []flat.Term) {
	if !t.isRecording() {
		return
	}
	r := &proofs.Repeat{Branch: branch, Map: map[string]string{}}
	for n, image := range theta {
		r.Map[syntax.NthVariable(n).Name] = t.Symbols.Term(image, nil).String()
	}
	t.nodes = append(t.nodes, proofs.Node{Repeats: r})
}

func (t *tree) escape(witness int, model []flat.Atom) {
	if t.isRecording() {
		t.nodes = append(t.nodes, proofs.Node{Escapes: &proofs.Escape{Witness: witness, Model: theory.FormatFacts(t.Symbols.Atoms(model, nil))}})
	}
}

func (t *tree) impliedBy(c, best *candidate) {
	if t.isRecording() {
		j := t.derivation(c, example{Clause: best.Clause})
		t.nodes = append(t.nodes, proofs.Node{Implies: &j})
	}
}

func (t *tree) impliedByAll(premises []*datalog.Rule, best *candidate) {
	if t.isRecording() {
		j := t.refutation(example{Clause: best.Clause}, premises...)
		t.nodes = append(t.nodes, proofs.Node{Implies: &j})
	}
}

// derivation proves that the background and c, which may be nil, imply the goal. One use of c is tried first,
// because deriving everything that c covers can cost far more.
func (l *learner) derivation(c *candidate, goal example) proofs.Judgement {
	if c == nil {
		return l.refutation(goal)
	}
	if len(c.Head) == 1 && len(goal.Head) == 1 {
		if steps := l.oneStep(c, goal); steps != nil {
			return proofs.Judgement{Steps: l.format(steps, goal.names)}
		}
		if l.Implies(goal.Clause) {
			return l.refutation(goal)
		}
	}
	return l.refutation(goal, l.ruleOf(c))
}

func (l *learner) oneStep(c *candidate, goal example) []flat.Clause {
	defer l.Undo(l.Suppose(goal.Clause))
	l.Close()
	theta, ok := l.Covers(l.ruleOf(c), goal.Head[0])
	if !ok {
		return nil
	}
	var why datalog.Explanation
	instance := l.ruleOf(c).Instance(theta)
	l.Explain(&why, instance.Body...)
	return append(why.Steps, instance)
}

func (l *learner) refutation(goal example, premises ...*datalog.Rule) proofs.Judgement {
	q := l.Ask(goal.Clause, premises...)
	defer q.End()
	q.Countermodel(flat.Clause{})
	return proofs.Judgement{Steps: l.format(q.Steps(), goal.names), Lemmas: l.format(q.Lemmas(), goal.names)}
}

func (l *learner) format(ground []flat.Clause, names []string) string {
	clauses := make([]syntax.Clause, len(ground))
	for i, c := range ground {
		clauses[i] = syntax.Clause{Head: l.Symbols.Atoms(c.Head, names), Body: l.Symbols.Atoms(c.Body, names)}
	}
	return syntax.Format(clauses)
}

func (l *learner) generalization(c *candidate, covered []example) proofs.Generalization {
	var g proofs.Generalization
	for i := 0; i < len(covered) && l.Meter.Check() == nil; i++ {
		g.Covers = append(g.Covers, l.derivation(c, covered[i]))
	}
	if c != nil && l.modes != nil {
		g.Types = map[string]string{}
		for n, sort := range c.types {
			g.Types[syntax.NthVariable(n).Name] = l.modes.Types[sort].String()
		}
	}
	return g
}

// uncertifiable says why the checker has no rule for the answer, or returns "" if it has one.
func (l *learner) uncertifiable(found answer) string {
	for _, w := range found.witnesses {
		if _, abbreviated := l.Unfold(l.Symbols.Clause(w.Clause)); abbreviated {
			return "the checker takes witnesses only if they are flat"
		}
	}
	switch {
	case l.HidesClauses:
		return "the checker takes a head mode with structure only if the background has no clause for the target"
	case found.status == None && (found.tree == nil || l.wasCut), found.status == Least && !l.OneStep && l.wasCut:
		return "the checker bounds parts only for a least clause without recursion"
	}
	return ""
}

// certificate returns one that is yet to be checked, or nil if the meter stops.
func (l *learner) certificate(task syntax.Task, found answer) *proofs.LGRI {
	covered := l.examples
	if found.partSize > 0 && l.OneStep && found.clause != nil && found.tree == nil && found.status != Unknown {
		covered = nil // the checker matches bounded parts itself, which spares a copy of the clause for each example
	}
	c := &proofs.LGRI{Evidence: proofs.LGRIEvidence{Generalization: l.generalization(found.clause, covered), Order: found.order}}
	for _, w := range found.witnesses {
		c.Evidence.Witnesses = append(c.Evidence.Witnesses, proofs.Witness{Clause: l.Symbols.Clause(w.Clause).String(), Generalization: l.generalization(w, l.examples)})
	}
	if l.Meter.Err() != nil {
		return nil
	}
	if found.tree != nil {
		c.Evidence.Tree = found.tree.nodes
	}
	c.Claim = proofs.LGRIClaim{
		Background: syntax.Format(task.Background),
		Examples:   syntax.Format(task.Examples),
		Language:   "definite",
		Ignore:     theory.Names(task.Ignore),
		Status:     string(found.status),
		PartSize:   found.partSize,
	}
	if l.Clausal && found.partSize == 0 {
		c.Claim.Language = "clausal"
	}
	if task.Bias != nil {
		c.Claim.Modes, c.Claim.Depth = task.Bias.String(), task.Bias.Depth
	}
	if found.clause != nil {
		c.Claim.Clause = l.written(found.clause).String()
		if full := l.Symbols.Clause(found.clause.Clause).String(); full != c.Claim.Clause {
			c.Evidence.Full = full
		}
	}
	if l.WithoutRecursion {
		c.Claim.Modes = l.WithoutRecursiveModes(*task.Bias).String()
	}
	if l.caller != nil {
		c.Claim.Evaluated, c.Claim.Answers = theory.Names(l.Evaluated), theory.FormatFacts(l.answers())
		c.Claim.Seal()
	}
	return c
}
