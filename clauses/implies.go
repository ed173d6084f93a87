package clauses

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

// Options adjusts how implication is decided. The zero value gives answers without evidence.
type Options struct {
	// Ignore has predicates to leave out of the background, with those that depend on them.
	Ignore []syntax.Predicate
	// Solver decides ground clauses that are not Horn. If it is nil, a built-in one does.
	Solver sat.Solver
	// Evidence says how much of a Verdict to fill in.
	Evidence Evidence
	// Certify asks for a certificate, and implies Explained. It may take as long again.
	Certify bool
}

// Evidence is a level of detail.
type Evidence uint8

// The levels of detail.
const (
	AnswerOnly Evidence = iota
	// Explained adds Steps or Countermodel.
	Explained
)

// Implies decides whether the theory, such as a background and a hypothesis together, implies each goal
// (Definitions 1 and 5). That is exact for function-free clauses, Horn or not. With function symbols over variables
// it is a bounded search for a proof or a finite countermodel, which leaves some goals Undecided without an error.
// A theory with negation or comparisons stands for its stratified model, and its goals must be ground facts.
func Implies(ctx context.Context, premises, goals []syntax.Clause, options ...Options) (Verdicts, error) {
	return implies(ctx, nil, premises, goals, jobs.Merge(options))
}

func implies(ctx context.Context, background, hypothesis, goals []syntax.Clause, options Options) (Verdicts, error) {
	if err := theory.Normalize(&background, &hypothesis, &goals); err != nil {
		return nil, err
	}
	if options.Certify {
		options.Evidence = Explained
	}
	premises := slices.Concat(background, hypothesis)
	verdicts, err := decide(ctx, premises, goals, options)
	shared := job.Outcome{Notices: theory.Undefined(premises, goals)}
	if options.Certify && verdicts != nil {
		var unchecked error
		shared.Certificate, unchecked = certificate(ctx, background, hypothesis, goals, verdicts, options)
		if err == nil || unchecked != nil && !limits.Stopped(unchecked) {
			err = unchecked
		}
	}
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	for i := range verdicts {
		shared.Answer = verdicts[i].Answer
		verdicts[i].Outcome = shared
	}
	return verdicts, err
}

// decide takes clauses that are in normal form.
func decide(ctx context.Context, premises, goals []syntax.Clause, options Options) (Verdicts, error) {
	prepared, err := theory.ForGoals(syntax.Implication{Clauses: premises, Goals: goals, Ignore: options.Ignore})
	if err != nil {
		return nil, err
	}
	meter := work.NewMeter(ctx)
	var decide func(syntax.Clause) Verdict
	if prepared.HasFunctions() {
		decide = newTableau(meter, prepared, options).decide
	} else {
		decide = newDecider(meter, prepared, goals, options).decide
	}
	verdicts := make(Verdicts, len(goals))
	for i, goal := range goals {
		limits.Report(ctx, "decided %d of %d goals", i, len(goals))
		verdict := decide(goal)
		if meter.Check() != nil {
			break
		}
		verdicts[i] = verdict
	}
	return verdicts, meter.Err()
}
