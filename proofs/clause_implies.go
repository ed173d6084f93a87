package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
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
	return text.String() + restsOn("background", c.Claim.Background) + restsOn("hypothesis", c.Claim.Hypothesis)
}

// Check implements Certificate.
func (c *Implies) Check(ctx context.Context) error {
	var read claimReader
	clauses := slices.Concat(read.clauses(ctx, "background", c.Claim.Background), read.clauses(ctx, "hypothesis", c.Claim.Hypothesis))
	goals, ignore := read.clauses(ctx, "goals", c.Claim.Goals), read.predicates(c.Claim.Ignore)
	if read.err != nil {
		return read.err
	}
	if n := len(goals); len(c.Claim.Results) != n || len(c.Evidence) != n {
		return fmt.Errorf("there are %d goals, but %d results and %d judgements", n, len(c.Claim.Results), len(c.Evidence))
	}
	b, err := c.background(ctx, clauses, ignore, goals)
	if err != nil {
		return err
	}
	hasFunctions := b.hasFunctions()
	for i, goal := range goals {
		switch result := c.Claim.Results[i]; {
		case result == nil:
		case *result:
			err = b.entails(ctx, goal, c.Evidence[i])
		case hasFunctions:
			err = b.finiteCountermodel(ctx, goal, c.Evidence[i].Model)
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
func (c *Implies) background(ctx context.Context, clauses []syntax.Clause, ignore []syntax.Predicate, goals []syntax.Clause) (*background, error) {
	v := newVocabulary()
	var heads []syntax.Term
	for _, goal := range goals {
		heads = append(heads, goal.Head...)
	}
	t, err := v.newTheory(clauses, ignore, v.relationsOf(heads))
	if err != nil {
		return nil, err
	}
	if err := t.checkGoals(goals); err != nil {
		return nil, err
	}
	if !t.isStratified() {
		b := t.newBackground(nil)
		if !t.hasFunctions() && slices.ContainsFunc(c.Claim.Results, func(result *bool) bool { return result != nil && !*result }) {
			err = b.evaluate(ctx)
		}
		return b, err
	}
	if slices.ContainsFunc(goals, func(goal syntax.Clause) bool { return !goal.IsGroundFact() }) {
		return nil, errors.New("with negation or comparisons, every goal must be a ground fact")
	}
	b := t.newBackground(heads)
	if err := t.checkOrder([]syntax.Clause{{Body: heads}}); err != nil {
		return nil, err
	}
	return b, b.evaluate(ctx)
}

// checkGoals refuses a goal that depends on one of Prolog's predicates, unless its own body uses that as an ordinary one.
func (t *theory) checkGoals(goals []syntax.Clause) error {
	used := t.called()
	for _, goal := range goals {
		if err := t.checkGoal(goal); err != nil {
			return err
		}
		used = append(used, t.relationsOf(goal.Head)...)
	}
	slices.Sort(used)
	for _, r := range slices.Compact(used) {
		if !t.needsProlog(r) {
			continue
		}
		dependents, constrained := reachable([]relation{r}, t.callers()), t.constrained()
		for _, goal := range goals {
			depends := slices.ContainsFunc(slices.Concat(t.relationsOf(goal.Head), constrained), func(r relation) bool { return dependents[r] })
			if depends && !slices.Contains(t.relationsOf(goal.Body), r) {
				return fmt.Errorf("only a Prolog system can say what is true of %s", t.predicates[r].Predicate)
			}
		}
	}
	return nil
}
