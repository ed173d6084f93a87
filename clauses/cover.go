package clauses

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// Condition is one of the four conditions of Definition 6.
type Condition struct {
	// Name is the paper's, and Statement says what it asks for.
	Name, Statement string
	Answer          Answer
	// Broken and Open have the examples that break the condition, and those for which that is undecided.
	Broken, Open []syntax.Clause
}

// Cover checks whether a hypothesis solves a concept learning problem (Definition 6). It returns posterior
// sufficiency, posterior satisfiability, prior satisfiability and prior necessity, in that order.
// The paper misprints the last one: it asks that the background alone imply no positive example.
func Cover(ctx context.Context, background, hypothesis, positives, negatives []syntax.Clause, options Options) ([]Condition, error) {
	options.Evidence = AnswerOnly
	examples := slices.Concat(positives, negatives)
	posterior, stop := Implies(ctx, slices.Concat(background, hypothesis), examples, options)
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	prior, err := Implies(ctx, background, examples, options)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	if stop == nil {
		stop = err
	}
	n := len(positives)
	return []Condition{
		condition("posterior sufficiency", "with the hypothesis, every positive example follows", positives, posterior[:n], Yes),
		condition("posterior satisfiability", "with the hypothesis, no negative example follows", negatives, posterior[n:], No),
		condition("prior satisfiability", "without it, no negative example follows", negatives, prior[n:], No),
		condition("prior necessity", "without it, no positive example follows", positives, prior[:n], No),
	}, stop
}

func condition(name, statement string, examples []syntax.Clause, verdicts []Verdict, wanted Answer) Condition {
	c := Condition{Name: name, Statement: statement, Answer: Yes}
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
