package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// LGRI certifies a least generalization under relative implication, or that there is none.
type LGRI struct {
	Claim    LGRIClaim    `json:"claim"`
	Evidence LGRIEvidence `json:"evidence"`
}

// LGRIClaim has its clauses and modes as Prolog text.
type LGRIClaim struct {
	Background string `json:"background"`
	Examples   string `json:"examples"`
	// Language is "definite" or "clausal".
	Language string `json:"language"`
	Modes    string `json:"modes,omitempty"`
	// Depth bounds the linking by the modes, unless it is 0.
	Depth  int      `json:"depth,omitempty"`
	Ignore []string `json:"ignore,omitempty"`
	// PartSize narrows the language to clauses whose parts have at most so many variables, unless it is 0.
	// A part is a set of body literals that variables outside the head connect.
	PartSize int `json:"part_size,omitempty"`
	// Evaluated has the name and arity of each predicate that stands for its answers instead of its clauses.
	Evaluated []string `json:"evaluated,omitempty"`
	// Answers has ground facts of the evaluated predicates. They are taken on trust.
	Answers string `json:"answers,omitempty"`
	// AnswersFor ties the answers to the rest of the question. Seal sets it.
	AnswersFor string `json:"answers_for,omitempty"`
	Clause     string `json:"clause"`
	// Status is "least", "bounded", "none", "trivial" or "unknown". The second means the first, and needs a part size.
	Status string `json:"status"`
}

// LGRIEvidence shows that the clause is a generalization, and what every other generalization must be like.
type LGRIEvidence struct {
	Generalization
	Witnesses []Witness `json:"witnesses,omitempty"`
	// Tree lists the nodes of the case analysis, each before those of its branches. With several head
	// modes there is one analysis for each, in their order, unless one serves for all.
	Tree []Node `json:"tree,omitempty"`
	// Full is the claimed clause in flat form and with all its thresholds, if that differs. The other evidence is about it.
	Full string `json:"full,omitempty"`
	// Order is a hint for a claim with a part size and no tree: the examples to merge first, counted from 0.
	Order []int `json:"order,omitempty"`
}

// Generalization shows that a clause is in the language and implies the examples.
type Generalization struct {
	// Types gives each variable its type, if there are modes.
	Types map[string]string `json:"types,omitempty"`
	// Covers has a proof of each example. With a part size and no recursion it may be empty: the checker then matches the clause itself.
	Covers []Judgement `json:"covers"`
}

// Witness is a generalization. Together the witnesses show that none is least: each generalization fails to follow from one of them.
type Witness struct {
	Clause string `json:"clause"`
	Generalization
}

// Kind implements Certificate.
func (*LGRI) Kind() Kind { return KindLGRI }

// Statement implements Certificate.
func (c *LGRI) Statement() string {
	text := c.Claim.answer() + c.leftOut() + restsOn("background", c.Claim.Background) + restsOn("examples", c.Claim.Examples)
	if c.Claim.Modes != "" {
		text += restsOn("modes", c.Claim.Modes)
	}
	return text + c.Claim.trusted()
}

func (claim *LGRIClaim) answer() string {
	// The clause is shown as it is read, so that a comment in its text cannot pass for a part of it.
	shown := fmt.Sprintf("%.200q", claim.Clause)
	if clause, err := parseOne(context.Background(), claim.Clause); err == nil {
		shown = clause.String()
	}
	among := "definite clauses over the input's constants"
	switch {
	case claim.Modes != "" && claim.Depth > 0:
		among += fmt.Sprintf(" that follow the modes to depth %d", claim.Depth)
	case claim.Modes != "":
		among += " that follow the modes"
	case claim.Language == "clausal" && claim.Status == "none":
		among = "all function-free clauses"
	case claim.Language == "clausal":
		among = "function-free clauses over the input's constants and one more"
	}
	if claim.PartSize > 0 {
		among += fmt.Sprintf(", with a part size of at most %d", claim.PartSize)
	}
	given := "the background" + ignoring(claim.Ignore)
	if len(claim.Evaluated) > 0 {
		given += " with the answers below"
	}
	relative := "relative to " + given
	switch claim.Status {
	case "trivial":
		return given + " implies every example"
	case "least", "bounded":
		return fmt.Sprintf("%s and among %s, the least generalization of the examples is\n  %s", relative, among, shown)
	case "none":
		return fmt.Sprintf("%s and among %s, the examples have no least generalization; one generalization is\n  %s", relative, among, shown)
	}
	return fmt.Sprintf("%s and with no claim that it is least, a generalization of the examples is\n  %s", relative, shown)
}

// lgriChecker holds what the claim says, parsed, and the state of the walk through its case analysis.
type lgriChecker struct {
	*task
	clause    syntax.Clause
	witnesses []syntax.Clause // empty unless the claim is that there is no least generalization
	// asPremises has the examples, which every generalization implies.
	asPremises *instances
	places     map[term][]position // of the terms in the background's model, once they are needed

	head     mode // the head mode that the current analysis is for
	nodes    []Node
	depth    int
	finished []*world // the clauses of the branches whose subtrees have been checked
}

// Check implements Certificate.
func (c *LGRI) Check(ctx context.Context) error {
	t, err := c.Claim.task(ctx)
	if err != nil {
		return err
	}
	k := &lgriChecker{task: t, asPremises: t.newInstances(t.examples...)}
	switch c.Claim.Status {
	case "trivial":
		if c.Claim.Clause != "" {
			return errors.New("a trivial claim has no clause")
		}
		return k.covers(ctx, c.Evidence.Covers)
	case "unknown", "least", "bounded", "none":
		return k.check(ctx, c.Claim, c.Evidence)
	}
	return fmt.Errorf("the status is %.40q, not least, bounded, none, trivial or unknown", c.Claim.Status)
}

func (k *lgriChecker) check(ctx context.Context, claim LGRIClaim, evidence LGRIEvidence) (err error) {
	k.clause, err = k.generalization(ctx, cmp.Or(evidence.Full, claim.Clause), evidence.Generalization, false)
	if err == nil {
		err = k.checkPrinted(ctx, claim.Clause, k.clause, evidence.Types)
	}
	if err != nil {
		return fmt.Errorf("the clause: %w", err)
	}
	switch {
	case claim.Status == "unknown":
		return nil
	case claim.Status != "none" && k.partSize > 0 && len(evidence.Tree) == 0:
		return k.leastOfBoundedParts(ctx, k.clause, evidence.Order)
	case claim.Status == "none" && len(evidence.Witnesses) == 0:
		return errors.New("there are no witnesses that a least generalization does not exist")
	case claim.Status == "none":
		for i, w := range evidence.Witnesses {
			clause, err := k.generalization(ctx, w.Clause, w.Generalization, k.clausal)
			if err == nil && slices.ContainsFunc(clause.Body, isComparison) {
				err = errors.New("it has a comparison, which a countermodel would not take from the answers")
			}
			if err != nil {
				return fmt.Errorf("witness %d: %w", i+1, err)
			}
			k.witnesses = append(k.witnesses, clause)
		}
	case k.anyHead:
		// Only this claim speaks of a further constant. Were there a least clause among all, it would need none.
		k.base.add(member(k.freshConstant()))
		if err := k.evaluate(ctx); err != nil {
			return err
		}
	}
	for _, k.head = range k.headModes() {
		if len(k.nodes) == 0 {
			k.nodes = evidence.Tree
		}
		k.finished = nil
		if err := k.node(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// headModes has one mode without places if there are no modes.
func (k *task) headModes() []mode {
	if k.bias == nil {
		return []mode{{}}
	}
	return k.bias.heads
}

func parseOne(ctx context.Context, text string) (syntax.Clause, error) {
	clauses, err := syntax.Parse(ctx, "clause", text)
	if err != nil {
		return syntax.Clause{}, err
	}
	if len(clauses) != 1 {
		return syntax.Clause{}, fmt.Errorf("%.200q is not one clause", text)
	}
	return clauses[0], nil
}

func (k *task) parseClause(ctx context.Context, text string) (syntax.Clause, error) {
	c, err := parseOne(ctx, text)
	if err != nil {
		return c, err
	}
	if hasFunctions(c.Atoms()) {
		return c, fmt.Errorf("%.200q is not a function-free clause", text)
	}
	return c, k.checkGoal(c)
}

// generalization checks that a clause is in the language, and implies the examples.
func (k *task) generalization(ctx context.Context, text string, g Generalization, anyConstants bool) (syntax.Clause, error) {
	c, err := k.parseClause(ctx, text)
	switch {
	case err != nil:
		return c, err
	case !k.clausal && (!c.IsDefinite() || c.Head[0].Predicate() != k.target):
		return c, fmt.Errorf("it is not a definite clause for %s", k.target)
	case slices.ContainsFunc(c.Body, k.isLeftOut):
		return c, errors.New("it uses a predicate that is left out")
	}
	literals := k.signed(c)
	for _, l := range literals {
		for _, t := range l.args {
			if !anyConstants && !t.isVariable() && !k.base.has(member(t)) {
				return c, fmt.Errorf("%.200s is not a constant of the input", k.written(t))
			}
		}
	}
	types, err := k.termMap(g.Types)
	if err != nil {
		return c, err
	}
	switch {
	case !k.followsModes(literals, types):
		return c, errors.New("it does not follow the modes")
	case k.partSize > 0 && k.largestPart(c) > k.partSize:
		return c, fmt.Errorf("it has a part with more than %d variables", k.partSize)
	case k.partSize > 0 && len(g.Covers) == 0:
		return c, k.coversByParts(ctx, c)
	}
	return c, k.covers(ctx, g.Covers, k.newInstances(c))
}

func (k *task) followsModes(literals []literal, types map[term]term) bool {
	return k.bias == nil || slices.ContainsFunc(k.bias.heads, func(head mode) bool { return k.bias.admits(head, literals, types) })
}

// termMap reads a map whose keys and values are terms.
func (v *vocabulary) termMap(texts map[string]string) (map[term]term, error) {
	terms := make(map[term]term, len(texts))
	for key, value := range texts {
		entry, err := v.parseTerms(key, value)
		if err != nil {
			return nil, err
		}
		terms[entry[0]] = entry[1]
	}
	return terms, nil
}

// parseTerms reads an empty text as no term.
func (v *vocabulary) parseTerms(texts ...string) ([]term, error) {
	terms := make([]term, len(texts))
	for i, text := range texts {
		if text == "" {
			continue
		}
		t, err := syntax.ParseTerm(text)
		if err != nil {
			return nil, fmt.Errorf("%.200q is not a term", text)
		}
		terms[i] = v.term(t)
	}
	return terms, nil
}

func (k *task) covers(ctx context.Context, judgements []Judgement, hypothesis ...*instances) error {
	if len(judgements) != len(k.examples) {
		return fmt.Errorf("there are %d examples, but derivations for %d", len(k.examples), len(judgements))
	}
	for i, e := range k.examples {
		if err := k.entails(ctx, e, judgements[i], hypothesis...); err != nil {
			return fmt.Errorf("example %d is not shown to follow: %w", i+1, err)
		}
	}
	return nil
}
