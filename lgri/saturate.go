package lgri

import (
	"context"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Saturations is the answer of Saturate.
type Saturations struct {
	// Outcome has a scope that says in words which atoms the clauses have, and on what reading of the input.
	job.Outcome
	// Clauses has one for each example, or for the first few if a limit was reached.
	Clauses []syntax.Clause
}

// MarshalJSON writes what theta saturate prints.
func (s *Saturations) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Clauses []syntax.Clause `json:"clauses"`
		Scope   job.Scope       `json:"scope"`
	}{s.Clauses, s.Scope})
}

// Saturate returns the saturation of each example: its head, with as body the least model of the background and
// the example's own body. With modes it has only the literals that they allow, over variables: the bottom clause.
// The task must be definite. Of the options, only MaxLiterals applies.
func Saturate(ctx context.Context, task syntax.Task, options ...Options) (*Saturations, error) {
	if err := theory.Normalize(&task.Background, &task.Examples); err != nil {
		return nil, err
	}
	for _, group := range [][]syntax.Clause{task.Examples, task.Background} {
		if i := slices.IndexFunc(group, func(c syntax.Clause) bool { return !c.IsDefinite() }); i >= 0 {
			return nil, group[i].At.Errorf("this clause is not definite, so there is no least model to saturate with")
		}
	}
	task.Clausal, task.PartSize = false, 0
	setting, err := theory.Prepare(task)
	if err != nil {
		return nil, err
	}
	l := newLearner(ctx, setting, jobs.Merge(options))
	if l.explored != flat.Unlinked {
		l.Meter.Stop(limits.Exceeded("the calls that the modes allow take too long after layer %d (%s ends them there)",
			l.explored, jobs.Option("Choice.Depth", strconv.Itoa(max(l.explored, 1)))))
	}
	scope := "the least model over the input's constants"
	if l.modes != nil {
		scope = "the literals" + l.followingTheModes()
	}
	result := &Saturations{Outcome: job.Outcome{Scope: l.qualified(scope, task), Notices: l.notices(task)}}
	for i := 0; i < len(l.examples) && l.Meter.Err() == nil; i++ {
		if saturation := l.saturation(l.examples[i]); l.Meter.Err() == nil {
			result.Clauses = append(result.Clauses, saturation)
		}
	}
	if l.Meter.Err() == nil {
		result.Answer = job.Yes
	}
	return result, l.Meter.Err()
}

func (l *learner) saturation(e example) syntax.Clause {
	mark := l.Suppose(e.Clause)
	l.Close()
	own := l.Since(mark)
	l.Undo(mark)
	if l.modes != nil {
		p := l.product(newGraph(l.Meter, l.base, flat.Clause{Head: e.Head, Body: own}.Literals()), nil)
		bottom, _ := l.arrange(p.candidate())
		return l.written(bottom)
	}
	if size := len(own) + len(l.base.atoms); size > l.options.MaxLiterals {
		l.Meter.Stop(l.tooLarge)
		return syntax.Clause{}
	}
	return syntax.Clause{Head: l.Symbols.Atoms(e.Head, e.names), Body: l.Symbols.Atoms(slices.Concat(own, l.base.atoms), e.names)}
}
