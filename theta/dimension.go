package theta

import (
	"cmp"
	"context"

	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Result is what is known about a dimension.
type Result struct {
	// Lower and Upper bound the dimension. They are equal unless the search was stopped.
	Lower, Upper int
	// Chain has Lower solutions.
	Chain Chain
	Scope Scope
	// Doubt, if not "", says why inadmissible patterns may have counted, so that Lower may be too high.
	Doubt string
	// Certificate is set if a proof was asked for. After a stop it proves the lower bound.
	Certificate proofs.Certificate
}

// Exact reports whether the bounds meet.
func (r Result) Exact() bool { return r.Lower == r.Upper }

// Dimension returns the least number of version spaces into which the solutions of a query split,
// with a longest alternating chain. It is 0 if there are no solutions. With built-in predicates it
// bounds the dimension on any data.
func Dimension(ctx context.Context, q *prop.Query, options ...Option) (Result, error) {
	n, err := newQuestion(ctx, q, nil, options)
	if n == nil || err != nil && !limits.Stopped(err) {
		return Result{}, err
	}
	found, err := n.search(ctx, n.query, func(lower, upper int) bool { return lower == upper })
	result := n.result(found)
	if !n.proof || err != nil && !limits.Stopped(err) {
		return result, err
	}
	certificate := &proofs.Dimension{Evidence: proofs.QueryEvidence{Bound: found.Evidence}}
	if err != nil {
		// The chain is cheap to check, and a stopped search still owes its evidence.
		ctx, certificate.Evidence.Bound = context.WithoutCancel(ctx), nil
	}
	certificate.Claim, certificate.Evidence.Chain = n.dimensionClaim(ctx, result, err == nil)
	var unchecked error
	result.Certificate, unchecked = checked(ctx, certificate)
	return result, cmp.Or(unchecked, err)
}

func (n *question) result(found search.Bounds) Result {
	return Result{
		Lower: found.Chain.Length, Upper: found.Upper, Chain: Chain{n.written, found.Chain},
		Scope: n.subject.Scope, Doubt: n.doubt(),
	}
}
