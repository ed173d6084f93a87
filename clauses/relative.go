package clauses

import (
	"context"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
)

// GeneralizedSubsumption tells at [h][e] whether general[h] subsumes specific[e] with respect to a definite
// program (Definition 14). All the clauses must be definite. Its limits are those of Implies.
func GeneralizedSubsumption(ctx context.Context, program, general, specific []syntax.Clause, settings ...Options) (Matrix, error) {
	if err := theory.Normalize(&program, &general, &specific); err != nil {
		return nil, err
	}
	for _, c := range slices.Concat(program, general, specific) {
		if !c.IsDefinite() {
			return nil, c.At.Errorf("this clause is not definite, and generalized subsumption is defined only for definite clauses")
		}
	}
	// Each pair is a goal of its own.
	const bytesPerGoal = 400
	meter := work.NewMeter(ctx)
	if err := meter.Reserve(int64(len(general)) * int64(len(specific)) * bytesPerGoal); err != nil {
		return nil, err
	}
	results, err := newMatrix(meter, len(general), len(specific))
	if err != nil {
		return nil, err
	}
	// With a head that nothing else mentions, a clause can be used only once and last, so implication is subsumption.
	// The prefix is longer than any name of the input.
	prefix := "subsumer"
	for _, c := range slices.Concat(program, general, specific) {
		for _, atom := range c.Atoms() {
			for len(prefix) <= len(atom.Name) {
				prefix += "_"
			}
		}
	}
	renamed := func(c syntax.Clause, h int) syntax.Clause {
		c.Head = []syntax.Term{syntax.Compound(prefix+strconv.Itoa(h)+":"+c.Head[0].Name, c.Head[0].Args...)}
		return c
	}
	premises := slices.Clone(program)
	var goals []syntax.Clause
	for h, c := range general {
		if err := theory.CheckPure(c); err != nil {
			return nil, err
		}
		premises = append(premises, renamed(c, h))
		for _, d := range specific {
			goals = append(goals, renamed(d, h))
		}
	}
	options := jobs.Merge(settings)
	verdicts, err := decide(ctx, premises, goals, Options{Ignore: options.Ignore, Solver: options.Solver})
	if verdicts == nil {
		return nil, err
	}
	for i, verdict := range verdicts {
		results[i/len(specific)][i%len(specific)] = verdict.Answer
	}
	return results, err
}
