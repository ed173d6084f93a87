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

// Confusion is a confusion matrix. An example is counted as true if the hypothesis gets it right.
type Confusion struct {
	TruePositives  int `json:"true_positives"`
	FalseNegatives int `json:"false_negatives"`
	FalsePositives int `json:"false_positives"`
	TrueNegatives  int `json:"true_negatives"`
	// OpenPositives and OpenNegatives count the examples that are undecided, and so in none of the four cells.
	OpenPositives int `json:"undecided_positives"`
	OpenNegatives int `json:"undecided_negatives"`
}

// Assessment is the answer of Cover.
type Assessment struct {
	// Outcome has Yes if all the conditions hold.
	job.Outcome
	Coverage  Coverage
	Confusion Confusion
	// NotCovered has the positive examples that do not follow, and WronglyCovered the negative ones that do.
	NotCovered, WronglyCovered []syntax.Clause
	// Shares has one for each definite clause of the hypothesis. It is nil if they were not counted, and a notice or the error says why.
	Shares []Share
	// Conditions are posterior sufficiency, posterior satisfiability, prior satisfiability and prior necessity.
	// The paper misprints the last one: it asks that the background alone imply no positive example.
	Conditions []Condition
}

// MarshalJSON writes what theta cover prints.
func (a *Assessment) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Holds          Answer          `json:"holds"`
		Coverage       Coverage        `json:"coverage"`
		Confusion      Confusion       `json:"confusion"`
		NotCovered     []syntax.Clause `json:"not_covered"`
		WronglyCovered []syntax.Clause `json:"wrongly_covered"`
		Shares         []Share         `json:"clauses"`
		Conditions     []Condition     `json:"conditions"`
	}{a.Answer, a.Coverage, a.Confusion, a.NotCovered, a.WronglyCovered, a.Shares, a.Conditions})
}

// Cover checks whether a hypothesis solves a concept learning problem (Definition 6).
// An example is covered if [Implies] says so, which for more than plain clauses means that Prolog proves it.
func Cover(ctx context.Context, background, hypothesis, positives, negatives []syntax.Clause, settings ...Options) (*Assessment, error) {
	if err := theory.Normalize(&background, &hypothesis, &positives, &negatives); err != nil {
		return nil, err
	}
	given := jobs.Merge(settings)
	options := Options{Ignore: given.Ignore, Solver: given.Solver}
	premises, examples := slices.Concat(background, hypothesis), slices.Concat(positives, negatives)
	posterior, notices, stop := judge(ctx, premises, examples, options)
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	prior, _, err := judge(ctx, background, examples, options)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	n := len(positives)
	a := &Assessment{Outcome: job.Outcome{Answer: Yes, Notices: notices}, Conditions: []Condition{
		condition("posterior sufficiency", "with the hypothesis, every positive example follows", positives, posterior[:n], Yes),
		condition("posterior satisfiability", "with the hypothesis, no negative example follows", negatives, posterior[n:], No),
		condition("prior satisfiability", "without it, no negative example follows", negatives, prior[n:], No),
		condition("prior necessity", "without it, no positive example follows", positives, prior[:n], No),
	}}
	for _, c := range a.Conditions {
		a.Answer = a.Answer.And(c.Answer)
	}
	a.count(n, len(negatives))
	if stop != nil || err != nil {
		return a, cmp.Or(stop, err)
	}
	return a, a.addShares(ctx, attribution{background, hypothesis, examples, n, posterior, prior, options})
}

func (a *Assessment) count(positives, negatives int) {
	sufficiency, satisfiability := a.Conditions[0], a.Conditions[1]
	a.NotCovered, a.WronglyCovered = sufficiency.Broken, satisfiability.Broken
	c := Confusion{
		FalseNegatives: len(a.NotCovered), OpenPositives: len(sufficiency.Open),
		FalsePositives: len(a.WronglyCovered), OpenNegatives: len(satisfiability.Open),
	}
	c.TruePositives, c.TrueNegatives = positives-c.FalseNegatives-c.OpenPositives, negatives-c.FalsePositives-c.OpenNegatives
	a.Confusion, a.Coverage = c, Coverage{Positive: c.TruePositives, Positives: positives, Negative: c.FalsePositives, Negatives: negatives}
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
