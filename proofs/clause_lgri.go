package proofs

import (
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
	Clause string   `json:"clause"`
	// Status is "least", "none", "trivial" or "unknown".
	Status string `json:"status"`
}

// LGRIEvidence shows that the clause is a generalization, and what every other generalization must be like.
type LGRIEvidence struct {
	Generalization
	Witnesses []Witness `json:"witnesses,omitempty"`
	// Tree lists the nodes of the case analysis, each before those of its branches.
	Tree []Node `json:"tree,omitempty"`
}

// Generalization shows that a clause is in the language and implies the examples.
type Generalization struct {
	// Types gives each variable its type, if there are modes.
	Types  map[string]string `json:"types,omitempty"`
	Covers []Judgement       `json:"covers"`
}

// Witness is one of the generalizations that no generalization is below all of.
type Witness struct {
	Clause string `json:"clause"`
	Generalization
}

// Kind implements Certificate.
func (*LGRI) Kind() Kind { return KindLGRI }

// Statement implements Certificate.
func (c *LGRI) Statement() string {
	claim := c.Claim
	// The clause is shown as it is read, so that a comment in its text cannot pass for a part of it.
	if clause, err := parseClause(context.Background(), claim.Clause); err == nil {
		claim.Clause = clause.String()
	} else {
		claim.Clause = fmt.Sprintf("%.200q", claim.Clause)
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
	relative := "relative to the background" + ignoring(claim.Ignore)
	switch claim.Status {
	case "trivial":
		return "the background" + ignoring(claim.Ignore) + " implies every example"
	case "least":
		return fmt.Sprintf("%s and among %s, the least generalization of the examples is\n  %s", relative, among, claim.Clause)
	case "none":
		return fmt.Sprintf("%s and among %s, the examples have no least generalization; one generalization is\n  %s", relative, among, claim.Clause)
	}
	return fmt.Sprintf("%s and with no claim that it is least, a generalization of the examples is\n  %s", relative, claim.Clause)
}

func (claim LGRIClaim) setting(ctx context.Context) (*syntax.Setting, error) {
	var read claimReader
	task := syntax.Task{
		Background: read.clauses(ctx, "background", claim.Background),
		Examples:   read.clauses(ctx, "examples", claim.Examples),
		Clausal:    claim.Language == "clausal",
		Ignore:     read.predicates(claim.Ignore),
	}
	if claim.Modes != "" {
		task.Bias = &syntax.Bias{Depth: claim.Depth}
	}
	for _, c := range read.clauses(ctx, "modes", claim.Modes) {
		if !c.IsGroundFact() {
			return nil, c.At.Errorf("this is not a mode declaration")
		}
		if declared, err := task.Bias.Declare(c.Head[0], c.At); err != nil || !declared {
			return nil, c.At.Errorf("this is not a valid mode declaration")
		}
	}
	switch {
	case read.err != nil:
		return nil, read.err
	case !task.Clausal && claim.Language != "definite":
		return nil, fmt.Errorf("the language is %.40q, not definite or clausal", claim.Language)
	case task.Bias == nil && claim.Depth != 0:
		return nil, errors.New("the claim has a depth but no modes")
	}
	setting, err := task.Prepare()
	if err == nil && task.Clausal && !setting.Clausal {
		err = errors.New("with modes, negation or comparisons, a claim can only be about definite clauses")
	}
	return setting, err
}

// lgriChecker holds what the claim says, parsed.
type lgriChecker struct {
	*syntax.Setting
	*background
	clause    syntax.Clause
	witnesses []syntax.Clause // empty unless the claim is that there is no least generalization
	// diagrams is set if the tree must account for all clauses, and not only definite ones.
	diagrams bool

	nodes    []Node
	depth    int
	finished []syntax.Clause // the clauses of the branches whose subtrees have been checked
}

// Check implements Certificate.
func (c *LGRI) Check(ctx context.Context) error {
	setting, err := c.Claim.setting(ctx)
	if err != nil {
		return err
	}
	var atoms []syntax.Term
	for _, e := range setting.Examples {
		atoms = append(atoms, e.Atoms()...)
	}
	k := &lgriChecker{Setting: setting, background: newBackground(ctx, setting.Theory, atoms), nodes: c.Evidence.Tree}
	k.diagrams = setting.Clausal && !setting.DefiniteSuffices()
	if err := k.evaluate(ctx, setting.Theory); err != nil {
		return err
	}
	switch c.Claim.Status {
	case "trivial":
		if c.Claim.Clause != "" {
			return errors.New("a trivial claim has no clause")
		}
		return k.covers(ctx, nil, c.Evidence.Covers)
	case "unknown", "least", "none":
		return k.check(ctx, c.Claim, c.Evidence)
	}
	return fmt.Errorf("the status is %.40q, not least, none, trivial or unknown", c.Claim.Status)
}

func (k *lgriChecker) check(ctx context.Context, claim LGRIClaim, evidence LGRIEvidence) (err error) {
	if k.clause, err = k.generalization(ctx, claim.Clause, evidence.Generalization, false); err != nil {
		return fmt.Errorf("the clause: %w", err)
	}
	switch {
	case claim.Status == "unknown":
		return nil
	case claim.Status == "none" && len(evidence.Witnesses) == 0:
		return errors.New("there are no witnesses that a least generalization does not exist")
	case claim.Status == "none":
		for i, w := range evidence.Witnesses {
			clause, err := k.generalization(ctx, w.Clause, w.Generalization, k.Clausal)
			if err != nil {
				return fmt.Errorf("witness %d: %w", i+1, err)
			}
			k.witnesses = append(k.witnesses, clause)
		}
	case k.diagrams:
		// Only this claim speaks of a further constant. Were there a least clause among all, it would need none.
		k.base.add(literal{domain(), []string{k.FreshConstant().String()}})
		if err := k.evaluate(ctx, k.Theory); err != nil {
			return err
		}
	}
	return k.node(ctx, nil)
}

func parseClause(ctx context.Context, text string) (syntax.Clause, error) {
	clauses, err := syntax.Parse(ctx, "clause", text)
	if err != nil {
		return syntax.Clause{}, err
	}
	if len(clauses) != 1 {
		return syntax.Clause{}, fmt.Errorf("%.200q is not one clause", text)
	}
	return clauses[0], clauses[0].CheckExample()
}

// generalization checks that a clause is in the language, and implies the examples.
func (k *lgriChecker) generalization(ctx context.Context, text string, g Generalization, anyConstants bool) (syntax.Clause, error) {
	c, err := parseClause(ctx, text)
	if err != nil {
		return c, err
	}
	if !k.Clausal && (!c.IsDefinite() || c.Head[0].Predicate() != k.Target) {
		return c, fmt.Errorf("it is not a definite clause for %s", k.Target)
	}
	for _, l := range signedLiterals(c) {
		if slices.Contains(k.Theory.LeftOut, l.Predicate) {
			return c, fmt.Errorf("it uses %s, which is left out", l.Predicate)
		}
		for _, arg := range l.args {
			if !anyConstants && !isVariable(arg) && !k.base.has(literal{domain(), []string{arg}}) {
				return c, fmt.Errorf("%.200s is not a constant of the input", arg)
			}
		}
	}
	types := map[string]syntax.Term{}
	for variable, text := range g.Types {
		if types[variable], err = syntax.ParseTerm(text); err != nil {
			return c, errors.New("the type of a variable is not a term")
		}
	}
	if k.Bias != nil && !k.Bias.Admits(c, types) {
		return c, errors.New("it does not follow the modes")
	}
	return c, k.covers(ctx, rulesOf(c), g.Covers)
}

func (k *lgriChecker) covers(ctx context.Context, hypothesis []rule, judgements []Judgement) error {
	if len(judgements) != len(k.Examples) {
		return fmt.Errorf("there are %d examples, but derivations for %d", len(k.Examples), len(judgements))
	}
	for i, e := range k.Examples {
		if err := k.entails(ctx, hypothesis, e, judgements[i]); err != nil {
			return fmt.Errorf("example %d is not shown to follow: %w", i+1, err)
		}
	}
	return nil
}
