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
	if classOf := theory.ClassOf(task); classOf != nil {
		return saturateClasses(ctx, task, jobs.Merge(options), classOf)
	}
	return saturate(ctx, task, jobs.Merge(options))
}

// saturateClasses saturates the examples of each class together, and puts the clauses in the order of the examples.
func saturateClasses(ctx context.Context, task syntax.Task, options Options, classOf func(syntax.Clause) string) (*Saturations, error) {
	all, waiting := &Saturations{}, map[string][]syntax.Clause{}
	var stop error
	for _, e := range task.Examples {
		name := classOf(e)
		if _, started := waiting[name]; !started && stop == nil {
			own := task
			own.Examples = slices.DeleteFunc(slices.Clone(task.Examples), func(e syntax.Clause) bool { return classOf(e) != name })
			class, err := saturate(ctx, own, options)
			if class == nil {
				return nil, err
			}
			class.Notices = jobs.WithNew(all.Notices, class.Notices...)
			all.Outcome, waiting[name], stop = class.Outcome, class.Clauses, err
		}
		if len(waiting[name]) == 0 {
			break
		}
		all.Clauses, waiting[name] = append(all.Clauses, waiting[name][0]), waiting[name][1:]
	}
	return all, stop
}

func saturate(ctx context.Context, task syntax.Task, options Options) (*Saturations, error) {
	setting, err := theory.Prepare(task)
	if err != nil {
		return nil, err
	}
	l := newLearner(ctx, setting, options)
	if l.explored != flat.Unlinked {
		const usualDepth = 2 // a clause with all the layers that were reached would be too long in its turn
		l.Meter.Stop(limits.Exceeded("the calls that the modes allow take too long after layer %d (%s ends them sooner)",
			l.explored, jobs.Option("Choice.Depth", strconv.Itoa(min(max(l.explored, 1), usualDepth)))))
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
