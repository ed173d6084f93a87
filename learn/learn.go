// Package learn finds a small Prolog program that covers positive examples and no negative one, or with noise
// the best trade of size against errors that it can. It is the problem of Definition 6 in Boytcheva's
// "Least Generalization under Relative Implication". Package lgri/dataset loads the tasks.
//
// The search is heuristic, so no program is claimed to be the smallest. What a result says that its program
// covers is exact. Learn is called as package job describes, and gives the same program on every run.
package learn

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Status says how well a program fits the examples that it was learned from.
type Status string

// The kinds of answer.
const (
	// Exact means that the program covers every positive example and no negative one.
	Exact Status = "exact"
	// Approximate means that it makes errors, as Options.Noisy allows.
	Approximate Status = "approximate"
	// Partial means that no exact program was found, though there may be one.
	Partial Status = "partial"
	// None means that no program of the language is exact, as Result.Obstacles shows.
	None Status = "none"
)

// Options has the examples besides the task's, which are the positive ones. The zero value is ready for use.
type Options struct {
	Negatives []syntax.Clause
	// Noisy asks for the least sum of size, false positives and false negatives.
	Noisy bool
	// TestPositives and TestNegatives are examples to score the program on, and not to learn from.
	TestPositives, TestNegatives []syntax.Clause
	// Folds asks for a cross-validation with so many folds, unless it is 0.
	Folds int
	// FoldOf gives the data set's own fold of an example. If it is nil, or lacks one, the examples are dealt out in turn.
	FoldOf func(example syntax.Clause) (fold int, ok bool)
}

// Rule is a clause with the number of examples that it covers. Those of a recursive program count for the clause that is used last.
type Rule struct {
	Clause   syntax.Clause `json:"clause"`
	Positive int           `json:"positive"`
	Negative int           `json:"negative"`
}

// Result is the answer of Learn.
type Result struct {
	// Outcome has Yes for Exact and Approximate, and No for None.
	job.Outcome
	Status Status
	// Rules is the program, in an order in which Prolog can run it.
	Rules []Rule
	// Coverage is nil if a limit was reached before it was measured.
	Coverage *clauses.Coverage
	// Obstacles has the first few positive examples that are not covered, unless the options allow noise.
	Obstacles []Obstacle
	// Test and CrossValidation are nil unless the options ask for them.
	Test, CrossValidation *Score
}

// Clauses returns the program.
func (r *Result) Clauses() []syntax.Clause {
	program := make([]syntax.Clause, len(r.Rules))
	for i, rule := range r.Rules {
		program[i] = rule.Clause
	}
	return program
}

// Size counts the literals of the program, with the heads.
func (r *Result) Size() (size int) {
	for _, rule := range r.Rules {
		size += 1 + len(rule.Clause.Body)
	}
	return size
}

// MarshalJSON writes what theta learn prints.
func (r *Result) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Status          Status            `json:"status"`
		Clauses         []syntax.Clause   `json:"clauses"`
		Size            int               `json:"size"`
		Coverage        *clauses.Coverage `json:"coverage,omitempty"`
		Rules           []Rule            `json:"rules,omitempty"`
		Obstacles       []Obstacle        `json:"obstacles,omitempty"`
		Test            *Score            `json:"test,omitempty"`
		CrossValidation *Score            `json:"cross_validation,omitempty"`
		Scope           job.Scope         `json:"scope"`
		Notices         []string          `json:"notices,omitempty"`
	}{r.Status, r.Clauses(), r.Size(), r.Coverage, r.Rules, r.Obstacles, r.Test, r.CrossValidation, r.Scope, r.Notices})
}

// Learn finds a program for the task's examples. It does not use the task's part size.
// If a limit stops it, it returns both the best program so far, and an error for which limits.Stopped is true.
func Learn(ctx context.Context, task syntax.Task, settings ...Options) (*Result, error) {
	options := jobs.Merge(settings)
	if err := theory.Normalize(&task.Background, &task.Examples, &options.Negatives, &options.TestPositives, &options.TestNegatives); err != nil {
		return nil, err
	}
	if err := options.check(task); err != nil {
		return nil, err
	}
	task.PartSize, task.Clausal = 0, false
	if task.Bias == nil {
		task.Bias = openBias(task)
	}
	r, stop := fit(ctx, task, options)
	if stop == nil && r.Status == Partial {
		stop = r.explain(ctx, task, options.Negatives)
	}
	if stop == nil && len(options.TestPositives)+len(options.TestNegatives) > 0 {
		score := &Score{}
		stop = score.add(ctx, task, r.Clauses(), options.TestPositives, options.TestNegatives)
		if stop == nil {
			r.Test = score
		}
	}
	if stop == nil && options.Folds > 0 {
		r.CrossValidation, stop = crossValidate(ctx, task, options)
	}
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	r.Answer = map[Status]job.Answer{Exact: job.Yes, Approximate: job.Yes, None: job.No}[r.Status]
	return r, stop
}

func (o Options) check(task syntax.Task) error {
	all := slices.Concat(task.Examples, o.Negatives, o.TestPositives, o.TestNegatives)
	for _, e := range all {
		if !e.IsDefinite() {
			return e.At.Errorf("this example is not a definite clause")
		}
		if err := theory.CheckExample(e); err != nil {
			return err
		}
	}
	if len(task.Examples) == 0 {
		return errors.New("there are no positive examples to learn from")
	}
	target := task.Examples[0].Head[0].Predicate()
	for _, e := range all {
		if p := e.Head[0].Predicate(); p != target {
			return e.At.Errorf("this example is for %s, and the program is for %s: %s picks one", p, target, jobs.Option("Choice.Target", ""))
		}
	}
	if o.Folds < 0 || o.Folds == 1 || o.Folds > len(task.Examples) {
		return errors.New("a cross-validation needs at least 2 folds, and at most one for each positive example")
	}
	if i := slices.IndexFunc(task.Background, func(c syntax.Clause) bool { return !c.IsDefinite() }); i >= 0 {
		return task.Background[i].At.Errorf("this clause is not definite, so the background is no Prolog program")
	}
	return nil
}

// openBias is the language of a task without modes: every predicate, linked by any argument, with any one other argument a constant.
func openBias(task syntax.Task) *syntax.Bias {
	mode := func(p syntax.Predicate, role func(place int) syntax.Role) syntax.Mode {
		m := syntax.Mode{Name: p.Name, At: task.Examples[0].At}
		for place := range p.Arity {
			m.Places = append(m.Places, syntax.Place{Role: role(place), Type: syntax.Compound("any")})
		}
		return m
	}
	var heads []syntax.Term
	for _, c := range task.Background {
		heads = append(heads, c.Head...)
	}
	for _, e := range task.Examples {
		heads = append(heads, e.Body...)
	}
	target := task.Examples[0].Head[0].Predicate()
	b := &syntax.Bias{Head: []syntax.Mode{mode(target, func(int) syntax.Role { return syntax.Input })}, MaxVariables: target.Arity + openVariables}
	b.Assumption = "no modes are declared, so any argument links a literal, and one other may be a constant"
	b.Body = slices.Clone(b.Head)
	for _, p := range theory.PredicatesOf(heads) {
		for input := range max(p.Arity, 1) {
			for constant := range max(p.Arity, 1) {
				b.Body = append(b.Body, mode(p, func(place int) syntax.Role {
					roles := map[int]syntax.Role{constant: syntax.Constant}
					roles[input] = syntax.Input
					return cmp.Or(roles[place], syntax.Output)
				}))
			}
		}
	}
	return b
}
