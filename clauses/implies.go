package clauses

import (
	"context"
	"fmt"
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
// Where that model is not sure to agree with Prolog, or the theory has more of Prolog in it, the goals are run
// as SWI-Prolog would run them: see [Verdict.Ran]. There is then no certificate.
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
	verdicts, notices, err := judge(ctx, premises, goals, options)
	shared := job.Outcome{Notices: notices}
	ran := slices.IndexFunc(verdicts, func(v Verdict) bool { return v.Ran })
	if options.Certify && ran >= 0 {
		shared.Notices = append(shared.Notices, fmt.Sprintf("there is no certificate: the verdict on %.60s rests on running Prolog, which the checker does not do", goals[ran].Head[0]))
	} else if options.Certify && verdicts != nil {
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

// decide answers by logic alone. It takes clauses that are in normal form.
func decide(ctx context.Context, premises, goals []syntax.Clause, options Options) (Verdicts, error) {
	prepared, err := theory.ForGoals(syntax.Implication{Clauses: premises, Goals: goals, Ignore: options.Ignore})
	if err != nil {
		return nil, err
	}
	return decideIn(ctx, prepared, goals, options)
}

func decideIn(ctx context.Context, prepared *theory.Theory, goals []syntax.Clause, options Options) (Verdicts, error) {
	meter := work.NewMeter(ctx)
	if prepared.HasFunctions() {
		return decideEach(meter, goals, searcher(meter, prepared, options))
	}
	return decideEach(meter, goals, newDecider(meter, prepared, goals, options).decide)
}

// decideEach leaves the goals Undecided from the one at which the meter stops.
func decideEach(meter *work.Meter, goals []syntax.Clause, decide func(syntax.Clause) Verdict) (Verdicts, error) {
	// A report takes longer than a simple goal does, so there is one for each millisecond of work, or for so many goals.
	const goalsPerReport = 256
	verdicts, due := make(Verdicts, len(goals)), int64(0)
	for i, goal := range goals {
		if meter.Spent() >= due || i%goalsPerReport == 0 {
			limits.Report(meter.Context(), "decided %d of %d goals", i, len(goals))
			due = meter.Spent() + work.Millisecond
		}
		verdict := decide(goal)
		if meter.Check() != nil {
			break
		}
		verdicts[i] = verdict
	}
	return verdicts, meter.Err()
}
