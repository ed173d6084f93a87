package clauses

import (
	"context"
	"time"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/proofs"
)

// Certify is Implies with Options.Certify, for a claim that keeps the background apart from the hypothesis.
// The certificate claims nothing of a goal that is Undecided or Exhausted. It is nil if some goal was run as Prolog.
func Certify(ctx context.Context, background, hypothesis, goals []syntax.Clause, options ...Options) (Verdicts, *proofs.Implies, error) {
	o := jobs.Merge(options)
	o.Certify = true
	verdicts, err := implies(ctx, background, hypothesis, goals, o)
	certificate, _ := verdicts.Outcome().Certificate.(*proofs.Implies)
	return verdicts, certificate, err
}

// checkGrace is how long the check may take once the caller's context has ended. The verdicts so far are worth that much.
const checkGrace = 300 * time.Millisecond

func certificate(ctx context.Context, background, hypothesis, goals []syntax.Clause, verdicts Verdicts, o Options) (proofs.Certificate, error) {
	c := &proofs.Implies{Evidence: make([]proofs.Judgement, len(goals)), Claim: proofs.ImpliesClaim{
		Background: syntax.Format(background),
		Hypothesis: syntax.Format(hypothesis),
		Goals:      syntax.Format(goals),
		Ignore:     theory.Names(o.Ignore),
		Results:    make([]*bool, len(goals)),
	}}
	for i, v := range verdicts {
		if !v.Exhausted {
			c.Claim.Results[i] = v.Answer.Bool()
			c.Evidence[i] = proofs.Judgement{Steps: syntax.Format(v.Steps), Lemmas: syntax.Format(v.lemmas), Model: theory.FormatFacts(v.Countermodel)}
		}
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), checkGrace)
		defer cancel()
	}
	return jobs.Checked(ctx, c)
}
