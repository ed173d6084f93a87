package theta

import (
	"cmp"
	"context"
	"time"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/concrete"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Result is what is known about a dimension.
type Result struct {
	// Outcome has, from Dimension, Yes once the bounds meet. After a stop its certificate proves both bounds.
	job.Outcome
	// Lower and Upper bound the dimension. They are equal unless the search was stopped.
	Lower, Upper int
	// Chain has Lower solutions.
	Chain Chain
	// Doubt, if not "", says why inadmissible patterns may have counted, so that Lower may be too high.
	Doubt string
	// Witness is set in the concrete scope.
	Witness *Witness
	// Admissible and Lowering are set by Dimension if Options.Explain asks for them, and no limit got in the way.
	// Admissible, in the concrete scope, bounds the dimension over the admissible patterns, which is the size of the shortest Θk form.
	Admissible *Bounds
	// Lowering is set if that dimension is known, and the scope is not structural.
	Lowering *Lowering

	// instances are those of the witness, with unnamed members only counted.
	instances []prop.Instance
}

// Bounds on a dimension that was not asked for. Its search has a fixed number of steps, so they may not meet.
type Bounds struct {
	Lower int `json:"lower"`
	Upper int `json:"upper"`
}

// Exact reports whether the bounds meet.
func (r *Result) Exact() bool { return r.Lower == r.Upper }

// Dimension returns the least number of version spaces into which the solutions of a query split,
// with a longest alternating chain. It is 0 if there are no solutions. With built-in predicates it
// is the most on any data, and has a Witness.
func Dimension(ctx context.Context, q *prop.Query, options ...Options) (*Result, error) {
	n, err := newQuestion(ctx, q, nil, concreteByDefault(options))
	if n == nil {
		return nil, err
	}
	found, err := n.search(ctx, n.query, boundsMeet)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	result := n.nestedResult(found)
	if result.Exact() {
		result.Answer = job.Yes
	}
	if n.Certify {
		var unchecked error
		result.Certificate, unchecked = n.certifyDimension(ctx, &result, found.Evidence, err != nil)
		err = cmp.Or(unchecked, err)
	}
	if n.Explain && err == nil && result.Scope != proofs.Structural {
		err = result.explain(ctx, q, found.Admissible)
	}
	return unlessFailed(&result, err)
}

func boundsMeet(lower, upper int) bool { return lower == upper }

// grace is how long a stopped search goes on to check its upper bound. Most take milliseconds, but one of a part that was settled can take as long as that did.
const grace = 500 * time.Millisecond

// certifyDimension proves both bounds. A stopped search still owes its evidence.
func (n *question) certifyDimension(ctx context.Context, r *Result, bound *proofs.Bound, stopped bool) (proofs.Certificate, error) {
	if stopped {
		ctx = context.WithoutCancel(ctx)
	}
	certificate := &proofs.Dimension{Evidence: proofs.QueryEvidence{Bound: bound}}
	certificate.Claim, certificate.Evidence.Chain = n.dimensionClaim(ctx, r)
	if !stopped {
		return jobs.Checked(ctx, certificate)
	}
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	if _, err := jobs.Checked(ctx, certificate); limits.Stopped(err) {
		r.Notices = append(r.Notices, "there was no time left to check the certificate of the bounds; verify it")
	} else if err != nil {
		return nil, err
	}
	return certificate, nil
}

// result leaves the answer undecided, since that depends on what was asked.
func (n *question) result(found search.Bounds) Result {
	return Result{
		Outcome: job.Outcome{Scope: n.subject.Scope, Notices: n.notices},
		Lower:   found.Chain.Length, Upper: found.Upper, Chain: Chain{n.written, found.Chain}, Doubt: n.doubt(),
	}
}

// nestedResult is result, with the witness if the scope has one.
func (n *question) nestedResult(found concrete.Bounds) Result {
	r := n.result(found.Bounds)
	if r.Scope == proofs.Concrete {
		r.instances = found.Instances[:r.Chain.Len()]
		r.Witness = newWitness(n.written, r.instances)
	}
	return r
}
