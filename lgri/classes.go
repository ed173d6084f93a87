package lgri

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// generalizeClasses generalizes the examples of each class by themselves.
func generalizeClasses(ctx context.Context, task syntax.Task, options Options, classes []theory.Class) (*Result, error) {
	if options.Positives == nil {
		options.Positives = task.Examples
	}
	all := &Result{}
	var stop error
	for _, class := range classes {
		ownTask, own := task, options
		ownTask.Examples, own.Positives, own.Negatives = class.Only(task.Examples), class.Only(options.Positives), class.Only(options.Negatives)
		r, err := generalize(ctx, ownTask, own, len(classes))
		if err != nil && !limits.Stopped(err) || r == nil {
			return nil, err
		}
		r.Class, all.Classes, stop = class.Name, append(all.Classes, r), cmp.Or(stop, err)
	}
	all.sumUp(options)
	return all, stop
}

// sumUp gives a result what its classes have in common. Its status is the weakest of theirs.
func (r *Result) sumUp(options Options) {
	byStrength := []Status{Unknown, None, Bounded, Least, Trivial}
	weakest := slices.MinFunc(r.Classes, func(a, b *Result) int {
		return cmp.Or(slices.Index(byStrength, a.Status)-slices.Index(byStrength, b.Status), a.PartSize-b.PartSize)
	})
	r.Status, r.PartSize, r.Message, r.Restrictions = weakest.Status, weakest.PartSize, weakest.Message, weakest.Restrictions
	r.Merged, r.Advice = weakest.Merged, weakest.Advice
	r.Outcome = job.Outcome{Answer: weakest.Answer, Scope: "for each class, " + weakest.Scope}
	r.Coverage = &Coverage{Positives: len(options.Positives), Negatives: len(options.Negatives)}
	certificate := &proofs.Classes{}
	for _, class := range r.Classes {
		r.Notices, class.Notices = jobs.WithNew(r.Notices, class.Notices...), nil
		if class.Coverage == nil {
			r.Coverage = nil
		} else if r.Coverage != nil {
			r.Coverage.Positive += class.Coverage.Positive
			r.Coverage.Negative += class.Coverage.Negative
		}
		if own, certified := class.Certificate.(*proofs.LGRI); certified {
			certificate.Claim.Classes, certificate.Evidence = append(certificate.Claim.Classes, own.Claim), append(certificate.Evidence, own.Evidence)
		}
	}
	if len(certificate.Evidence) == len(r.Classes) {
		r.Certificate = certificate
	}
}

// text returns the clause, or those of all classes, a line for each.
func (r *Result) text() *string {
	var clauses []syntax.Clause
	for _, own := range append([]*Result{r}, r.Classes...) {
		if own.Clause != nil {
			clauses = append(clauses, *own.Clause)
		}
	}
	if clauses == nil {
		return nil
	}
	text := strings.TrimSuffix(syntax.Format(clauses), "\n")
	return &text
}
