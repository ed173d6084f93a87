package theta

import (
	"cmp"
	"context"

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
	certificate := &proofs.Dimension{Evidence: proofs.QueryEvidence{Bound: found.bound}}
	if err != nil {
		// The chain is cheap to check, and a stopped search still owes its evidence.
		ctx, certificate.Evidence.Bound = context.WithoutCancel(ctx), nil
	}
	certificate.Claim, certificate.Evidence.Chain = n.dimensionClaim(ctx, result, err == nil)
	var unchecked error
	result.Certificate, unchecked = checked(ctx, certificate)
	return result, cmp.Or(unchecked, err)
}

func (n *question) result(found bounds) Result {
	return Result{
		Lower: found.chain.length, Upper: found.upper, Chain: Chain{n.written, found.chain},
		Scope: n.subject.Scope, Doubt: n.doubt(),
	}
}

// bounds is a lower and an upper bound, each with its evidence.
type bounds struct {
	chain chain
	upper int
	bound *proofs.Bound
}

// goal reports whether bounds are good enough to end a search. It must hold once they meet.
type goal func(lower, upper int) bool

// search bounds the dimension of q, which is the question's query or another formula of its graph.
// The error is nil iff the goal was reached.
func (n *question) search(ctx context.Context, q *prop.Query, enough goal) (bounds, error) {
	reporting := func(lower, upper int) bool {
		limits.Report(ctx, "the dimension is between %d and %d", lower, upper)
		return enough(lower, upper)
	}
	lattice := q.Lattice(nil)
	if n.subject.Scope == proofs.Admissible && n.model == nil {
		return bounds{upper: lattice.CountingBound()}, limits.Err(ctx)
	}
	if n.engine == Auto && n.model == nil {
		whole := split(ctx, lattice, n.settings)
		err := whole.solve(ctx, reporting)
		return whole.bounds(), err
	}
	c := newContest(lattice, n.settings)
	c.query, c.model, c.enough = q, n.model, reporting
	known := bounds{upper: c.upper + 1}
	if n.engine == Auto {
		// Rules only lower the dimension, so whatever is cheap to learn without them still bounds it.
		whole := split(ctx, q.Lattice(nil), n.settings)
		if err := whole.prepare(ctx); err != nil {
			return c.bounds(), err
		}
		known = whole.bounds()
		c.upper = min(c.upper, known.upper)
		if _, err := c.offer(ctx, known.chain); err != nil {
			return c.bounds(), err
		}
	}
	err := c.run(ctx)
	found := c.bounds()
	if known.upper <= found.upper {
		found.bound = known.bound
	}
	return found, err
}
