package clauses

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/proofs"
)

// Certify is Implies for a background and a hypothesis, with a certificate of its verdicts. The certificate
// claims nothing of a goal that is Undecided or Exhausted. It is nil only if the input is bad.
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
	return verdicts, c, err
}
