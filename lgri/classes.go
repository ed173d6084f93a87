package lgri

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// generalizeClasses generalizes the examples of each class by themselves.
func generalizeClasses(ctx context.Context, task syntax.Task, options Options, classOf func(syntax.Clause) string) (*Result, error) {
	if options.Positives == nil {
		options.Positives = task.Examples
	}
	var names []string
	examples := map[string][]syntax.Clause{}
	for _, e := range task.Examples {
		name := classOf(e)
		if examples[name] == nil {
			names = append(names, name)
		}
		examples[name] = append(examples[name], e)
	}
	all := &Result{}
	var stop error
	for _, name := range names {
		own := options
		task.Examples, own.Positives, own.Negatives = examples[name], ofClass(options.Positives, classOf, name), ofClass(options.Negatives, classOf, name)
		r, err := generalize(ctx, task, own, len(names))
		if err != nil && !limits.Stopped(err) || r == nil {
			return nil, err
		}
		r.Class, all.Classes, stop = name, append(all.Classes, r), cmp.Or(stop, err)
	}
	all.sumUp(options)
	return all, stop
}

func ofClass(examples []syntax.Clause, classOf func(syntax.Clause) string, name string) []syntax.Clause {
	return slices.DeleteFunc(slices.Clone(examples), func(e syntax.Clause) bool { return classOf(e) != name })
}

// withNew adds the notices that no earlier class has given.
func withNew(notices, more []string) []string {
	for _, notice := range more {
		if !slices.Contains(notices, notice) {
			notices = append(notices, notice)
		}
	}
	return notices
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
		r.Notices, class.Notices = withNew(r.Notices, class.Notices), nil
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
