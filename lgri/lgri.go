package lgri

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// Status is the kind of answer that Generalize found.
type Status string

// The kinds of answer.
const (
	// Least means that the clause is the least generalization, and that none of its literals can be dropped.
	Least Status = "least"
	// None means that there is proved to be no least generalization.
	None Status = "none"
	// Trivial means that the background already implies the examples.
	Trivial Status = "trivial"
	// Bounded means that the generalization that was asked for is too large, and the clause is the least one for Result.PartSize.
	Bounded Status = "bounded"
	// Unknown means that a limit ended the search.
	Unknown Status = "unknown"
)

// The limits that apply where Options sets none.
const (
	DefaultMaxLiterals = 100_000
	DefaultMaxBranches = 10_000
)

// Options has what does not change which clause is least. The zero value is ready for use.
type Options struct {
	// Positives and Negatives are the examples to measure Coverage on. Without Negatives it is not measured.
	// Positives defaults to the task's examples.
	Positives, Negatives []syntax.Clause
	// Prune asks for Result.Pruned, and needs Negatives.
	Prune bool
	// Strict refuses a task that breaks a condition of Theorem 2.
	Strict bool
	// Certify asks for a certificate.
	Certify bool
	// Solver decides ground clauses that are not Horn. If it is nil, a built-in one does.
	Solver sat.Solver
	// MaxLiterals limits a saturation, and an lgg before it is reduced. The budget of steps
	// after which the status is Bounded is in proportion to it.
	MaxLiterals int
	// MaxBranches limits the search among recursive clauses.
	MaxBranches int
}

// Result is the answer of Generalize.
type Result struct {
	// Outcome has No for the status None, and a scope that says in words among which clauses the status is proved.
	job.Outcome
	Status Status
	// Clause implies every example together with the background. It is nil only for Trivial, and if there are Classes.
	Clause *syntax.Clause
	// PartSize is the bound on the variables of a part under which the status is proved, or 0 for none.
	PartSize int
	// Classes has a result for each value that the examples have where the head mode has a #, if they have several.
	// The status is then the weakest of theirs. Class names one, as in mesh(A,2).
	Classes []*Result
	Class   string
	// Witnesses has, for None, generalizations that rule out a least one: each definite generalization fails to follow from one
	// of them. Among all clauses they are the least one over the input's constants, and a strictly less general one with a fresh constant.
	Witnesses    []syntax.Clause
	Restrictions []Restriction
	Coverage     *Coverage
	// Pruned is Clause without the literals that no negative example needs.
	Pruned         *syntax.Clause
	PrunedCoverage *Coverage
	// Merged is, for Unknown, how many examples the search had accounted for, and Advice what would help.
	// Message has both in a sentence, with the limit that was reached.
	Merged          int
	Advice, Message string
}

// MarshalJSON writes what theta lgri prints.
func (r *Result) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Status         Status          `json:"status"`
		Class          string          `json:"class,omitempty"`
		Clause         *string         `json:"clause"`
		PartSize       int             `json:"part_size,omitempty"`
		Classes        []*Result       `json:"classes,omitempty"`
		Witnesses      []syntax.Clause `json:"witnesses,omitempty"`
		Scope          job.Scope       `json:"scope"`
		Coverage       *Coverage       `json:"coverage,omitempty"`
		Pruned         *syntax.Clause  `json:"pruned,omitempty"`
		PrunedCoverage *Coverage       `json:"pruned_coverage,omitempty"`
		Message        string          `json:"message,omitempty"`
		Restrictions   []Restriction   `json:"restrictions"`
		Notices        []string        `json:"notices,omitempty"`
	}{r.Status, r.Class, r.text(), r.PartSize, r.Classes, r.Witnesses, r.Scope, r.Coverage, r.Pruned, r.PrunedCoverage, r.Message, r.Restrictions, r.Notices})
}

// Coverage counts the examples that a clause implies together with the background.
type Coverage = clauses.Coverage

// Generalize decides whether the task's examples have a least generalization relative to its background.
// If a limit stops it, it returns both a result with a sound clause, and an error for which limits.Stopped
// is true. The status is then Unknown, unless only the coverage, the pruning or the certificate is missing.
func Generalize(ctx context.Context, task syntax.Task, settings ...Options) (*Result, error) {
	options := jobs.Merge(settings)
	if err := theory.Normalize(&task.Background, &task.Examples, &options.Positives, &options.Negatives); err != nil {
		return nil, err
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	if classes := theory.Classes(task); len(classes) > 1 {
		return generalizeClasses(ctx, task, options, classes)
	}
	return generalize(ctx, task, options, 1)
}

// generalize takes an equal share of the budget of steps with so many classes.
func generalize(ctx context.Context, task syntax.Task, options Options, classes int) (*Result, error) {
	setting, err := theory.Prepare(task)
	if err != nil {
		return nil, err
	}
	if err := setting.CheckFactsOnly(slices.Concat(options.Positives, options.Negatives)); err != nil {
		return nil, err
	}
	l := newLearner(ctx, setting, options)
	result := &Result{Status: Unknown, Restrictions: l.restrictions(task)}
	l.sharedBy = classes
	if options.Strict {
		if err := firstBroken(result.Restrictions); err != nil {
			return nil, err
		}
	}
	found := l.search()
	stop := l.Meter.Err()
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	if stop != nil {
		result.Merged, result.Advice = l.merged, l.advice()
		if l.base != nil {
			result.Merged += len(l.examples) - len(l.open)
		}
		result.Message = fmt.Sprintf("%v, with %d of %d examples merged. To get further, %s", stop, result.Merged, len(l.examples), result.Advice)
		var release func()
		found, release = l.salvage(found)
		defer release()
	}
	if found.status == Bounded {
		result.Advice = fmt.Sprintf("allow more steps, with %s; or %s", jobs.Option("Options.MaxLiterals", strconv.Itoa(10*l.options.MaxLiterals)), l.advice())
		result.Message = fmt.Sprintf("%s the budget of steps. To get further, %s", l.beyond(found.partSize), result.Advice)
	}
	found.partSize = cmp.Or(found.partSize, l.PartSize)
	result.Status, result.PartSize, result.Scope = found.status, found.partSize, l.scope(found, task)
	result.Answer = map[Status]job.Answer{Least: job.Yes, Trivial: job.Yes, None: job.No}[found.status]
	if found.status != Trivial {
		clause := l.written(found.clause)
		result.Clause = &clause
	}
	for _, w := range found.witnesses {
		result.Witnesses = append(result.Witnesses, l.written(w))
	}
	l.complete(result, task, found)
	result.Notices = l.notices(task)
	if options.Certify && l.uncertifiable(found) != "" {
		result.Notices = append(result.Notices, "there is no certificate: "+l.uncertifiable(found))
	}
	if stop == nil {
		stop = l.Meter.Err()
	}
	if stop != nil && !limits.Stopped(stop) {
		return nil, stop
	}
	return result, stop
}

// complete adds what the options ask for besides the answer. The coverage is quick, and the check and the pruning
// may not be, so in this order a limit takes the least away.
func (l *learner) complete(result *Result, task syntax.Task, found answer) {
	var certificate *proofs.LGRI
	if l.options.Certify && l.uncertifiable(found) == "" {
		certificate = l.certificate(task, found)
	}
	prune := func() {}
	if l.options.Negatives != nil {
		prune = l.measure(result, found.clause)
	}
	if certificate != nil {
		var err error
		result.Certificate, err = jobs.Checked(l.Meter.Context(), certificate)
		l.Meter.Stop(err)
	}
	prune()
}

// written returns a clause as the user gets it.
func (l *learner) written(c *candidate) syntax.Clause {
	unfolded, _ := l.Unfold(l.Symbols.Clause(l.tighten(c).Clause))
	return unfolded
}

func (o Options) check() error {
	if o.Prune && len(o.Negatives) == 0 {
		return fmt.Errorf("pruning needs negative examples: give them with %s, or as neg(...) among the examples", jobs.Option("Options.Negatives", ""))
	}
	if o.MaxLiterals < 0 || o.MaxBranches < 0 {
		return errors.New("a limit cannot be negative")
	}
	for _, e := range slices.Concat(o.Positives, o.Negatives) {
		if err := theory.CheckExample(e); err != nil {
			return err
		}
	}
	return nil
}
