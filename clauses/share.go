package clauses

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// Share counts the covered examples that one clause of a hypothesis proves in the last step.
// The calls in its body may use the whole hypothesis, so a recursive clause has its share too.
type Share struct {
	Clause   syntax.Clause `json:"clause"`
	Positive int           `json:"positive"`
	// Alone counts those of the positive examples that no other clause is known to prove in the last step.
	Alone    int `json:"alone"`
	Negative int `json:"negative"`
	// Open counts the examples for which it is undecided whether this clause proves them.
	Open int `json:"undecided,omitempty"`
}

// maxPairs is the most pairs of a clause and an example that are asked about. They take seconds and a few hundred megabytes.
const maxPairs = 500_000

// attribution is the question which clauses cover which examples.
type attribution struct {
	background, hypothesis []syntax.Clause
	// The first of the examples are the positive ones.
	examples         []syntax.Clause
	positives        int
	posterior, prior Verdicts
	options          Options
}

// pair has the place of a clause in the hypothesis, that of an example, and whether the one proves the other.
type pair struct {
	clause, example int
	answer          Answer
}

func (a *Assessment) addShares(ctx context.Context, q attribution) error {
	pairs, err := q.candidates(ctx)
	if err != nil {
		return err
	}
	if len(pairs) > maxPairs {
		a.Notices = append(a.Notices, fmt.Sprintf("the clauses' shares were not counted: over %d pairs of a clause and an example would have to be tested", maxPairs))
		return nil
	}
	for _, ran := range []bool{false, true} {
		if err := q.settle(ctx, pairs, ran); err != nil {
			return err
		}
	}
	a.Shares = q.tally(pairs)
	return nil
}

// candidates pairs each covered example with the clauses whose heads match it. It stops once there are too many.
// A pair is settled already if nothing else could have proved the example.
func (q attribution) candidates(ctx context.Context) (pairs []pair, err error) {
	heads := make([]syntax.Clause, 0, len(q.hypothesis))
	for i, c := range q.hypothesis {
		if c.IsDefinite() {
			heads = append(heads, syntax.Definite(syntax.Compound("head", c.Head[0], syntax.IntTerm(int64(i)))))
		}
	}
	background := prolog.Compile(q.background)
	definite := isRunnable(q.background, nil) && isRunnable(q.hypothesis, nil)
	machine := prolog.Compile(heads).NewMachine(work.NewMeter(ctx))
	for i, e := range q.examples {
		if q.posterior[i].Answer != Yes || !e.IsDefinite() || len(pairs) > maxPairs {
			continue
		}
		first := len(pairs)
		err := machine.Solve(syntax.Compound("head", frozen(e.Head[0]), syntax.Var("Place")), prolog.DefaultBudget, func(answer syntax.Term) bool {
			pairs = append(pairs, pair{clause: int(answer.Args[1].Float64()), example: i})
			return true
		})
		if err != nil {
			return nil, err
		}
		if len(pairs) == first+1 && definite && q.prior[i].Answer == No && !background.Defines(e.Head[0].Predicate()) {
			pairs[first].answer = Yes
		}
	}
	return pairs, nil
}

// frozen puts a constant for each variable, since the variables of an example stand for themselves.
func frozen(atom syntax.Term) syntax.Term {
	if atom.IsGround() {
		return atom
	}
	constants := syntax.Substitution{}
	for _, name := range syntax.Variables(atom) {
		constants[name] = syntax.Compound("$variable:" + name)
	}
	return constants.Apply(atom)
}

// settle answers the open pairs whose examples were run, or those whose examples were not, in the same way as the example.
// It gives a copy of each clause a predicate of its own, and asks for the example under that name.
func (q attribution) settle(ctx context.Context, pairs []pair, ran bool) error {
	renamed := func(c syntax.Clause, clause int) syntax.Clause {
		c.Head = []syntax.Term{syntax.Compound("$clause:"+strconv.Itoa(clause), c.Head[0].Args...)}
		return c
	}
	var asked []*pair
	var copies, goals []syntax.Clause
	copied := make([]bool, len(q.hypothesis))
	for i, p := range pairs {
		if p.answer != Undecided || q.posterior[p.example].Ran != ran {
			continue
		}
		asked, goals = append(asked, &pairs[i]), append(goals, renamed(q.examples[p.example], p.clause))
		if !copied[p.clause] {
			copied[p.clause], copies = true, append(copies, renamed(q.hypothesis[p.clause], p.clause))
		}
	}
	if len(goals) == 0 {
		return nil
	}
	premises := slices.Concat(q.background, q.hypothesis, copies)
	var verdicts Verdicts
	var err error
	if ran {
		verdicts, err = (&runner{premises: premises, options: q.options}).run(ctx, goals)
	} else {
		verdicts, _, err = judge(ctx, premises, goals, q.options)
	}
	for i, verdict := range verdicts {
		asked[i].answer = verdict.Answer
	}
	// A clause that an earlier one shields may need what cannot be run. That leaves its pairs open, and the rest stands.
	if !limits.Stopped(err) {
		return nil
	}
	return err
}

func (q attribution) tally(pairs []pair) []Share {
	shares, provers := make([]Share, len(q.hypothesis)), make([]int, len(q.examples))
	for i, c := range q.hypothesis {
		shares[i].Clause = c
	}
	for _, p := range pairs {
		if p.answer == Yes {
			provers[p.example]++
		}
	}
	for _, p := range pairs {
		switch share := &shares[p.clause]; {
		case p.answer == Undecided:
			share.Open++
		case p.answer == No:
		case p.example >= q.positives:
			share.Negative++
		case provers[p.example] == 1:
			share.Positive, share.Alone = share.Positive+1, share.Alone+1
		default:
			share.Positive++
		}
	}
	return slices.DeleteFunc(shares, func(s Share) bool { return !s.Clause.IsDefinite() })
}
