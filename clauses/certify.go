package clauses

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// checkGrace is how long the check may take once the caller's context has ended.
const checkGrace = 300 * time.Millisecond

// Certify is Implies for a background and a hypothesis, with a certificate of its verdicts. The certificate
// claims nothing of a goal that is Undecided or Exhausted. It has passed the checker, and is nil if the input is bad or a limit stopped the check.
func Certify(ctx context.Context, background, hypothesis, goals []syntax.Clause, options Options) ([]Verdict, *proofs.Implies, error) {
	options.Evidence = Certified
	verdicts, err := Implies(ctx, slices.Concat(background, hypothesis), goals, options)
	if verdicts == nil {
		return nil, nil, err
	}
	c := &proofs.Implies{Evidence: make([]proofs.Judgement, len(goals)), Claim: proofs.ImpliesClaim{
		Background: syntax.Format(background),
		Hypothesis: syntax.Format(hypothesis),
		Goals:      syntax.Format(goals),
		Ignore:     syntax.PredicateNames(options.Ignore),
		Results:    make([]*bool, len(goals)),
	}}
	for i, v := range verdicts {
		if !v.Exhausted {
			c.Claim.Results[i] = v.Answer.Bool()
			c.Evidence[i] = proofs.Judgement{Steps: syntax.Format(v.Steps), Lemmas: syntax.Format(v.Lemmas), Model: syntax.FormatFacts(v.Countermodel)}
		}
	}
	if err != nil {
		// The verdicts so far are worth a moment more.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), checkGrace)
		defer cancel()
	}
	switch fault := c.Check(ctx); {
	case limits.Stopped(fault):
		return verdicts, nil, cmp.Or(err, fault)
	case fault != nil:
		return nil, nil, fmt.Errorf("the answer is withheld, because its certificate fails the checker: %w", fault)
	}
	return verdicts, c, err
}
