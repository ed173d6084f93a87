package clauses

import (
	"cmp"
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Condition is one of the four conditions of Definition 6.
type Condition struct {
	// Name is the paper's, and Statement says what it asks for.
	Name      string `json:"name"`
	Statement string `json:"-"`
	Answer    Answer `json:"holds"`
	// Broken and Open have the examples that break the condition, and those for which that is undecided.
	Broken []syntax.Clause `json:"broken"`
	Open   []syntax.Clause `json:"undecided,omitempty"`
}

// Coverage counts the examples that follow from a hypothesis and the background: Positive of Positives, and Negative of Negatives.
type Coverage struct {
	Positive  int `json:"positive"`
	Positives int `json:"positives"`
	Negative  int `json:"negative"`
	Negatives int `json:"negatives"`
}

// Assessment is the answer of Cover.
type Assessment struct {
	// Outcome has Yes if all the conditions hold.
	job.Outcome
	Coverage Coverage
	// Conditions are posterior sufficiency, posterior satisfiability, prior satisfiability and prior necessity.
	// The paper misprints the last one: it asks that the background alone imply no positive example.
	Conditions []Condition
}

// MarshalJSON writes what theta cover prints.
func (a *Assessment) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Holds      Answer      `json:"holds"`
		Coverage   Coverage    `json:"coverage"`
		Conditions []Condition `json:"conditions"`
	}{a.Answer, a.Coverage, a.Conditions})
}

// Cover checks whether a hypothesis solves a concept learning problem (Definition 6).
func Cover(ctx context.Context, background, hypothesis, positives, negatives []syntax.Clause, settings ...Options) (*Assessment, error) {
	if err := theory.Normalize(&background, &hypothesis, &positives, &negatives); err != nil {
		return nil, err
	}
	given := jobs.Merge(settings)
	options := Options{Ignore: given.Ignore, Solver: given.Solver}
	premises, examples := slices.Concat(background, hypothesis), slices.Concat(positives, negatives)
	posterior, stop := decide(ctx, premises, examples, options)
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	prior, err := decide(ctx, background, examples, options)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	n := len(positives)
	a := &Assessment{Outcome: job.Outcome{Answer: Yes, Notices: theory.Undefined(premises, examples)}, Conditions: []Condition{
		condition("posterior sufficiency", "with the hypothesis, every positive example follows", positives, posterior[:n], Yes),
		condition("posterior satisfiability", "with the hypothesis, no negative example follows", negatives, posterior[n:], No),
		condition("prior satisfiability", "without it, no negative example follows", negatives, prior[n:], No),
		condition("prior necessity", "without it, no positive example follows", positives, prior[:n], No),
	}}
	for _, c := range a.Conditions {
		a.Answer = a.Answer.And(c.Answer)
	}
	missed := len(a.Conditions[0].Broken) + len(a.Conditions[0].Open)
	a.Coverage = Coverage{Positive: n - missed, Positives: n, Negative: len(a.Conditions[1].Broken), Negatives: len(negatives)}
	return a, cmp.Or(stop, err)
}

func condition(name, statement string, examples []syntax.Clause, verdicts []Verdict, wanted Answer) Condition {
	c := Condition{Name: name, Statement: statement, Answer: Yes, Broken: []syntax.Clause{}}
	for i, verdict := range verdicts {
		switch verdict.Answer {
		case wanted:
		case Undecided:
			c.Open, c.Answer = append(c.Open, examples[i]), c.Answer.And(Undecided)
		default:
			c.Broken, c.Answer = append(c.Broken, examples[i]), No
		}
	}
	return c
}
