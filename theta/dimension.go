package theta

import (
	"cmp"
	"context"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Result is what is known about a dimension.
type Result struct {
	// Outcome has, from Dimension, Yes once the bounds meet. After a stop its certificate proves the lower bound.
	job.Outcome
	// Lower and Upper bound the dimension. They are equal unless the search was stopped.
	Lower, Upper int
	// Chain has Lower solutions.
	Chain Chain
	// Doubt, if not "", says why inadmissible patterns may have counted, so that Lower may be too high.
	Doubt string
	// Lowering is set by Dimension if Options.Explain asks for it, the scope is admissible and no limit got in the way.
	Lowering *Lowering
}

// Exact reports whether the bounds meet.
func (r *Result) Exact() bool { return r.Lower == r.Upper }

// Dimension returns the least number of version spaces into which the solutions of a query split,
// with a longest alternating chain. It is 0 if there are no solutions. With built-in predicates it
// bounds the dimension on any data.
func Dimension(ctx context.Context, q *prop.Query, options ...Options) (*Result, error) {
	n, err := newQuestion(ctx, q, nil, options)
	if n == nil {
		return nil, err
	}
	found, err := n.search(ctx, n.query, boundsMeet)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	result := n.result(found)
	if result.Exact() {
		result.Answer = job.Yes
	}
	if n.Certify {
		var unchecked error
		result.Certificate, unchecked = n.certifyDimension(ctx, &result, found.Evidence, err != nil)
		err = cmp.Or(unchecked, err)
	}
	if n.Explain && err == nil && result.Scope == proofs.Admissible {
		err = result.explain(ctx, q)
	}
	return unlessFailed(&result, err)
}

func boundsMeet(lower, upper int) bool { return lower == upper }

func (n *question) certifyDimension(ctx context.Context, r *Result, bound *proofs.Bound, stopped bool) (proofs.Certificate, error) {
	if stopped {
		// The chain is cheap to check, and a stopped search still owes its evidence.
		ctx, bound = context.WithoutCancel(ctx), nil
	}
	certificate := &proofs.Dimension{Evidence: proofs.QueryEvidence{Bound: bound}}
	certificate.Claim, certificate.Evidence.Chain = n.dimensionClaim(ctx, r, !stopped)
	return jobs.Checked(ctx, certificate)
}

// result leaves the answer undecided, since that depends on what was asked.
func (n *question) result(found search.Bounds) Result {
	return Result{
		Outcome: job.Outcome{Scope: n.subject.Scope, Notices: n.notices},
		Lower:   found.Chain.Length, Upper: found.Upper, Chain: Chain{n.written, found.Chain}, Doubt: n.doubt(),
	}
}
