package theta

import (
	"cmp"
	"context"
	"fmt"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Verdict says whether a claim holds.
type Verdict struct {
	// Decided is false if the search was stopped first. Holds then means nothing.
	Decided, Holds bool
	// Result bounds the dimension as far as the claim needed, and has the certificate. For a
	// comparison of two formulas, it is about the patterns on which they differ.
	Result
	// Reason says why a form is not written in Θk normal form.
	Reason string
	// Counterexample gives each predicate of Chain.Query a value on which two formulas differ.
	Counterexample []bool
}

// InTheta decides whether a query is in the class Θk. If not, the chain has k+1 solutions.
func InTheta(ctx context.Context, q *prop.Query, k int, options ...Option) (Verdict, error) {
	return checkDimension(ctx, q, 0, k, proofs.MembershipClaim{Theta: &k}, options)
}

// HasDimension decides whether the dimension of a query is exactly k.
func HasDimension(ctx context.Context, q *prop.Query, k int, options ...Option) (Verdict, error) {
	return checkDimension(ctx, q, k, k, proofs.MembershipClaim{Dimension: &k}, options)
}

// checkDimension decides whether the dimension is between least and most.
func checkDimension(ctx context.Context, q *prop.Query, least, most int, claim proofs.MembershipClaim, options []Option) (Verdict, error) {
	n, err := newQuestion(ctx, q, nil, options)
	if err = firstFault(most, err); n == nil || err != nil && !limits.Stopped(err) {
		return Verdict{}, err
	}
	v, evidence, err := n.decide(ctx, n.query, least, most)
	claim.Subject, claim.Holds = n.subject, v.Holds
	return n.certify(ctx, v, err, &proofs.Membership{Claim: claim, Evidence: evidence})
}

func firstFault(k int, err error) error {
	if k < 0 || k > prop.MaxPredicates {
		return fmt.Errorf("k must be between 0 and the limit of %d, and is %d", prop.MaxPredicates, k)
	}
	return err
}

// CheckForm decides whether form is equivalent to q, and is written in Θk normal form
// (Definition 1.5.1). The declarations and rules of both count.
func CheckForm(ctx context.Context, q, form *prop.Query, k int, options ...Option) (Verdict, error) {
	n, err := newQuestion(ctx, q, form, options)
	if err = firstFault(k, err); n == nil || err != nil && !limits.Stopped(err) {
		return Verdict{}, err
	}
	v := Verdict{Decided: true, Result: n.result(search.Bounds{}), Reason: formula.FormFault(n.query, n.second, k, n.literal)}
	var evidence proofs.QueryEvidence
	if err = nil; v.Reason == "" {
		v, evidence, err = n.compare(ctx)
	}
	claim := proofs.MembershipClaim{Subject: n.subject, Theta: &k, Form: n.secondText, Literal: n.literal, Holds: v.Holds}
	return n.certify(ctx, v, err, &proofs.Membership{Claim: claim, Evidence: evidence})
}

// Equivalent decides whether two queries agree on all admissible patterns. The declarations and rules of both count.
func Equivalent(ctx context.Context, a, b *prop.Query, options ...Option) (Verdict, error) {
	n, err := newQuestion(ctx, a, b, options)
	if n == nil || err != nil && !limits.Stopped(err) {
		return Verdict{}, err
	}
	v, evidence, err := n.compare(ctx)
	if !n.proof {
		return v, err
	}
	claim := proofs.EquivalenceClaim{Subject: n.subject, Other: *n.secondText, Holds: v.Holds}
	return n.certify(ctx, v, err, &proofs.Equivalence{Claim: claim, Evidence: evidence})
}

// compare decides whether the two formulas differ nowhere: whether their difference has dimension 0.
func (n *question) compare(ctx context.Context) (Verdict, proofs.QueryEvidence, error) {
	v, evidence, err := n.decide(ctx, difference(n.query, n.second), 0, 0)
	if v.Decided && !v.Holds {
		v.Counterexample = v.Chain.Pattern(0)
	}
	return v, evidence, err
}

func (n *question) decide(ctx context.Context, q *prop.Query, least, most int) (v Verdict, evidence proofs.QueryEvidence, err error) {
	found, err := n.search(ctx, q, func(lower, upper int) bool {
		return lower > most || upper < least || least <= lower && upper <= most
	})
	found.Chain = found.Chain.Cut(most + 1)
	v = Verdict{Decided: err == nil, Result: n.result(found)}
	v.Holds = v.Decided && least <= v.Lower && v.Upper <= most
	needsChain := v.Lower > most || v.Holds && least > 0
	if needsChain && err == nil && (n.proof || v.Doubt != "") {
		if evidence.Chain = n.chainEvidence(ctx, v.Chain); evidence.Chain == nil {
			v.Decided, v.Holds = false, false
			err = cmp.Or(limits.Err(ctx), limits.Exceeded("the answer rests on a pattern that may not be admissible: %s", v.Doubt))
		}
	}
	if v.Lower <= most {
		evidence.Bound = found.Evidence
	}
	return v, evidence, err
}

// certify adds the certificate to a verdict, if one is wanted and there is a verdict.
func (n *question) certify(ctx context.Context, v Verdict, err error, certificate proofs.Certificate) (Verdict, error) {
	if n.proof && err == nil {
		v.Certificate, err = checked(ctx, certificate)
	}
	return v, err
}
