package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/induce"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// The bounds on a clause where the bias has none. They are Popper's, but modes with many outputs need more variables.
const (
	defaultBody = 6
	// openVariables is without modes, and typedVariables with them. Both are besides the head's.
	openVariables, typedVariables = 4, 10
)

// fitting is a program in the making, with one part for each class.
type fitting struct {
	*Result
	options Options
	// negatives has the ground form of the negative examples.
	negatives []syntax.Clause
	// counted is what the search has counted. It is not what Prolog finds if mustRun is set.
	counted clauses.Coverage
	mustRun bool
}

// fit learns a program and measures it. The result is nil only for an error that is not a limit.
func fit(ctx context.Context, task syntax.Task, options Options) (*Result, error) {
	f := &fitting{Result: &Result{Status: Partial}, options: options, counted: clauses.Coverage{Positives: len(task.Examples), Negatives: len(options.Negatives)}}
	f.Notices = theory.Undefined(task.Background, task.Examples)
	ground, negatives, changed := grounded(task, options.Negatives)
	f.negatives, f.mustRun = negatives, changed
	stop := f.addHeads(ctx, ground)
	switch {
	case stop != nil && !limits.Stopped(stop):
		return nil, stop
	case !f.mustRun:
		f.Coverage = &f.counted
	case stop == nil:
		stop = f.run(ctx, task)
	}
	switch c := f.Coverage; {
	case c == nil:
	case c.Positive == c.Positives && c.Negative == 0:
		f.Status = Exact
	case options.Noisy && stop == nil:
		f.Status = Approximate
	}
	return f.Result, stop
}

// addHeads tries one head mode after another, each on the positive examples that are not covered yet.
func (f *fitting) addHeads(ctx context.Context, task syntax.Task) error {
	heads := headsOf(task)
	if len(heads) < 2 {
		return f.addClasses(ctx, task)
	}
	f.mustRun = true // clauses of two modes may cover the same example
	open := task.Examples
	for _, head := range heads {
		own, language := task, *task.Bias
		own.Bias, language.Head = &language, []syntax.Mode{head}
		own.Examples = slices.DeleteFunc(slices.Clone(open), func(e syntax.Clause) bool { return !theory.Follows(e, head) })
		if len(own.Examples) == 0 {
			continue
		}
		if err := f.addClasses(ctx, own); err != nil {
			return err
		}
		a, err := assess(ctx, task, f.Clauses(), open, nil)
		if err != nil {
			return err
		}
		open = a.NotCovered
	}
	return nil
}

func (f *fitting) addClasses(ctx context.Context, task syntax.Task) error {
	for _, class := range theory.Classes(task) {
		own := task
		own.Examples = class.Only(task.Examples)
		negatives := class.Only(f.negatives)
		if len(negatives) == 0 {
			f.Notices = jobs.WithNew(f.Notices, fmt.Sprintf("there are no negative examples of %s, so nothing keeps its clauses from being too general",
				cmp.Or(class.Name, own.Examples[0].Head[0].Predicate().String())))
		}
		if err := f.addClass(ctx, own, negatives); err != nil {
			f.mustRun = f.mustRun || len(own.Examples) < len(task.Examples)
			return err
		}
	}
	return nil
}

func (f *fitting) addClass(ctx context.Context, task syntax.Task, negatives []syntax.Clause) error {
	setting, err := theory.Prepare(task)
	if err != nil {
		return err
	}
	p := newProblem(work.NewMeter(ctx), task, setting, negatives)
	p.Noisy = f.options.Noisy
	f.Scope = scope(task, p)
	if err := p.Model.Meter.Err(); err != nil {
		f.mustRun = true
		return err
	}
	written := func(c flat.Clause) syntax.Clause {
		unfolded, _ := setting.Unfold(p.Model.Symbols.Clause(c))
		return unfolded
	}
	p.Progress = func(program []induce.Rule) {
		var texts []string
		for _, rule := range program {
			texts = append(texts, written(rule.Clause).String())
		}
		limits.Report(ctx, "best so far: %s", strings.Join(texts, " "))
	}
	// The background may have the target too, and Prolog ends a whole run at an error.
	f.mustRun = f.mustRun || setting.Recursive || setting.HidesClauses || setting.Program != nil
	if len(p.Positives) > 0 {
		program := induce.Learn(p)
		for _, rule := range program.Rules {
			f.Rules = append(f.Rules, Rule{written(rule.Clause), rule.Positive, rule.Negative})
		}
		f.counted.Positive += program.Positive
		f.counted.Negative += program.Negative
		f.mustRun = f.mustRun || program.Recursive
	}
	if p.Caller != nil {
		f.Notices = jobs.WithNew(f.Notices, p.Caller.Notices...)
	}
	return p.Model.Meter.Err()
}

func newProblem(meter *work.Meter, task syntax.Task, setting *theory.Setting, negatives []syntax.Clause) *induce.Problem {
	symbols, language := &flat.Symbols{}, setting.WithoutRecursiveModes(*setting.Bias)
	p := &induce.Problem{Modes: bias.New(symbols, language), MaxBody: cmp.Or(task.Bias.MaxBody, defaultBody)}
	p.Head, p.Generative = p.Modes.Heads[0], task.Bias.MaxVariables > 0
	p.MaxVariables = cmp.Or(task.Bias.MaxVariables, len(p.Head.Places)+typedVariables)
	// A program's own clauses for the target would follow those of the background, which the search does not run.
	p.Recursive = !setting.Recursive && setting.Written(setting.Target) == setting.Target &&
		slices.ContainsFunc(task.Bias.Body, func(m syntax.Mode) bool { return allowsCallLike(m, language.Head[0]) })
	atoms := func(examples []syntax.Clause) (atoms []flat.Atom) {
		for _, e := range examples {
			if e.Head[0].Predicate() != setting.Target {
				continue
			}
			if a := symbols.Ground(e.Head[0], nil); p.Head.Agrees(a, a) {
				atoms = append(atoms, a)
			}
		}
		return atoms
	}
	p.Positives, p.Negatives = atoms(setting.Examples), atoms(setting.Flatten(negatives))
	p.Model = datalog.NewModel(meter, symbols, setting.Theory)
	p.Private = private(symbols)
	if setting.Recursive {
		p.Positives = slices.DeleteFunc(p.Positives, p.Model.Contains)
	}
	if setting.Program != nil {
		p.Caller = bias.NewCaller(meter, symbols, setting)
	}
	return p
}

func scope(task syntax.Task, p *induce.Problem) job.Scope {
	parts := []string{fmt.Sprintf("clauses that follow the modes, with at most %d variables and %d body literals", p.MaxVariables, p.MaxBody)}
	if task.Bias.Depth > 0 {
		parts[0] += fmt.Sprintf(", to depth %d", task.Bias.Depth)
	}
	if task.Bias.Assumption != "" {
		parts = append(parts, task.Bias.Assumption)
	}
	if len(task.Ignore) > 0 {
		parts = append(parts, "leaving out "+strings.Join(theory.Names(task.Ignore), ", "))
	}
	return job.Scope(strings.Join(append(parts, "the program is not proved to be the smallest"), "; "))
}

// run measures the program as a whole.
func (f *fitting) run(ctx context.Context, task syntax.Task) error {
	a, err := assess(ctx, task, f.Clauses(), task.Examples, f.options.Negatives)
	if err != nil {
		return err
	}
	f.Coverage = &a.Coverage
	f.Notices = jobs.WithNew(f.Notices, a.Notices...)
	for i, share := range a.Shares {
		f.Rules[i].Positive, f.Rules[i].Negative = share.Positive, share.Negative
	}
	return nil
}

// assess returns an error unless every example is decided.
func assess(ctx context.Context, task syntax.Task, program, positives, negatives []syntax.Clause) (*clauses.Assessment, error) {
	a, err := clauses.Cover(ctx, task.Background, program, positives, negatives, clauses.Options{Ignore: task.Ignore})
	if err == nil && a.Confusion.OpenPositives+a.Confusion.OpenNegatives > 0 {
		err = limits.Exceeded("the program passes its budget of steps on %d examples", a.Confusion.OpenPositives+a.Confusion.OpenNegatives)
	}
	return a, err
}
