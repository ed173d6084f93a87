package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Implies certifies which goals a background and a hypothesis imply.
type Implies struct {
	Claim ImpliesClaim `json:"claim"`
	// Evidence has one judgement for each goal.
	Evidence []Judgement `json:"evidence"`
}

// ImpliesClaim has its clauses as Prolog text.
type ImpliesClaim struct {
	Background string   `json:"background"`
	Hypothesis string   `json:"hypothesis"`
	Goals      string   `json:"goals"`
	Ignore     []string `json:"ignore,omitempty"`
	// Results tells for each goal whether it is implied. Null claims nothing.
	Results []*bool `json:"results"`
}

// Judgement is the evidence on one implication, as Prolog text in which the goal's variables act as constants.
type Judgement struct {
	// Steps are instances of the premises, and Lemmas a RUP refutation of them, the facts and the negated goal.
	Steps  string `json:"steps,omitempty"`
	Lemmas string `json:"lemmas,omitempty"`
	// Model has atoms from which the definite premises generate a countermodel.
	Model string `json:"model,omitempty"`
}

// Kind implements Certificate.
func (*Implies) Kind() Kind { return KindImplies }

// Statement implements Certificate.
func (c *Implies) Statement() string {
	var text strings.Builder
	text.WriteString("of these goals, the background and the hypothesis" + ignoring(c.Claim.Ignore))
	goals, _ := syntax.Parse(context.Background(), "goals", c.Claim.Goals) // Check reports a fault
	for i, result := range c.Claim.Results[:min(len(goals), len(c.Claim.Results))] {
		verb := "are not claimed to decide"
		if result != nil {
			verb = map[bool]string{true: "imply", false: "do not imply"}[*result]
		}
		fmt.Fprintf(&text, "\n  %s %s", verb, goals[i])
	}
	return text.String()
}

func ignoring(predicates []string) string {
	if len(predicates) == 0 {
		return ""
	}
	return fmt.Sprintf(", without %q,", predicates)
}

// claimReader parses the parts of a claim, and keeps the first error.
type claimReader struct {
	err error
}

func (r *claimReader) clauses(ctx context.Context, field, text string) []syntax.Clause {
	clauses, err := syntax.Parse(ctx, field, text)
	if r.err == nil {
		r.err = err
	}
	return clauses
}

func (r *claimReader) predicates(texts []string) []syntax.Predicate {
	predicates := make([]syntax.Predicate, len(texts))
	for i := 0; i < len(texts) && r.err == nil; i++ {
		predicates[i], r.err = syntax.ParsePredicate(texts[i])
	}
	return predicates
}

// Check implements Certificate.
func (c *Implies) Check(ctx context.Context) error {
	var read claimReader
	question := syntax.Implication{
		Clauses: slices.Concat(read.clauses(ctx, "background", c.Claim.Background), read.clauses(ctx, "hypothesis", c.Claim.Hypothesis)),
		Goals:   read.clauses(ctx, "goals", c.Claim.Goals),
		Ignore:  read.predicates(c.Claim.Ignore),
	}
	if read.err != nil {
		return read.err
	}
	if n := len(question.Goals); len(c.Claim.Results) != n || len(c.Evidence) != n {
		return fmt.Errorf("there are %d goals, but %d results and %d judgements", n, len(c.Claim.Results), len(c.Evidence))
	}
	theory, err := question.Prepare()
	if err != nil {
		return err
	}
	b, err := c.background(ctx, theory, question.Goals)
	if err != nil {
		return err
	}
	for i, goal := range question.Goals {
		switch result := c.Claim.Results[i]; {
		case result == nil:
		case *result:
			err = b.entails(ctx, nil, goal, c.Evidence[i])
		case theory.HasFunctions():
			err = finiteCountermodel(ctx, theory, goal, c.Evidence[i].Model)
		default:
			_, err = b.countermodel(ctx, nil, goal, c.Evidence[i].Model)
		}
		if err != nil {
			return fmt.Errorf("goal %d: %w", i+1, err)
		}
	}
	return nil
}

// background computes the theory's model only if the claim needs it, since a derivation is far cheaper to check.
func (c *Implies) background(ctx context.Context, theory *syntax.Theory, goals []syntax.Clause) (*background, error) {
	_, impure := theory.Impurity()
	var extra []syntax.Term
	for _, goal := range goals {
		if impure {
			extra = append(extra, goal.Head...)
		}
	}
	b := newBackground(ctx, theory, extra)
	denies := slices.ContainsFunc(c.Claim.Results, func(result *bool) bool { return result != nil && !*result })
	if impure || denies && !theory.HasFunctions() {
		return b, b.evaluate(ctx, theory)
	}
	return b, nil
}

func finiteCountermodel(ctx context.Context, theory *syntax.Theory, goal syntax.Clause, listed string) error {
	collapsed, goal, ok := theory.Collapse(goal)
	if !ok {
		return errors.New("the tables of the function symbols are too large for a countermodel")
	}
	b := newBackground(ctx, collapsed, nil)
	if err := b.evaluate(ctx, collapsed); err != nil {
		return err
	}
	w, err := b.countermodel(ctx, nil, goal, listed)
	if err != nil {
		return err
	}
	// The tables give no value for an individual that only the evidence names.
	known := newWorld(b.base)
	known.admit(ctx, signedLiterals(goal)...)
	if all := (position{relation: domain()}); w.count(all) != known.count(all) {
		return errors.New("the countermodel has an individual on which the function symbols are not defined")
	}
	return nil
}

// entails checks that the background and the extra rules imply the goal.
func (b *background) entails(ctx context.Context, extra []rule, goal syntax.Clause, j Judgement) error {
	var read claimReader
	steps, lemmas := read.clauses(ctx, "steps", j.Steps), read.clauses(ctx, "lemmas", j.Lemmas)
	if read.err != nil {
		return read.err
	}
	var cnf, refutation prop.CNF
	variables := map[literalKey]prop.Lit{}
	encode := func(c syntax.Clause) []prop.Lit {
		var clause []prop.Lit
		for i, atom := range literalsOf(c.Atoms(), false) {
			v, ok := variables[atom.key()]
			if !ok {
				v = cnf.NewVar()
				if variables[atom.key()] = v; b.base.has(atom) {
					cnf.Add(v)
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
		cnf.Add(-l)
	}
	premises := slices.Concat(extra, b.rules)
	for _, step := range steps {
		if !slices.ContainsFunc(premises, func(r rule) bool { return isInstance(step, r.source.Clause) }) {
			return fmt.Errorf("the step %.200s is not an instance of a premise", step)
		}
		if cnf.Add(encode(step)...); ctx.Err() != nil {
			return limits.Err(ctx)
		}
	}
	for _, lemma := range lemmas {
		refutation.Add(encode(lemma)...)
	}
	if err := refutes(ctx, &cnf, &refutation); err != nil {
		return fmt.Errorf("the steps do not lead to %.200s: %w", goal, err)
	}
	return nil
}

// isInstance matches literal by literal, in order, so it needs no search.
func isInstance(step, premise syntax.Clause) bool {
	theta := syntax.Substitution{}
	return slices.EqualFunc(premise.Head, step.Head, theta.Match) && slices.EqualFunc(premise.Body, step.Body, theta.Match)
}
