package theta

import (
	"cmp"
	"context"
	"fmt"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/concrete"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Verdict says whether a claim holds.
type Verdict struct {
	// Result has the answer, and bounds the dimension as far as the claim needed. For a
	// comparison of two formulas, that is the dimension of the patterns on which they differ.
	Result
	// Reason says why a form is not written in Θk normal form.
	Reason string
	// Counterexample gives each predicate of Chain.Query a value on which two formulas differ.
	Counterexample []bool
	// FirstAccepts says that the query, and not the form or the other query, holds on the counterexample.
	FirstAccepts bool
	// Instance is a concrete pattern with those values, if the scope gives built-in predicates their meaning.
	Instance *prop.Instance

	// aboutDimension is false for a comparison of two formulas.
	aboutDimension bool
}

// InTheta decides whether a query is in the class Θk. If not, the chain has k+1 solutions.
func InTheta(ctx context.Context, q *prop.Query, k int, options ...Options) (*Verdict, error) {
	return checkDimension(ctx, q, 0, k, proofs.MembershipClaim{Theta: &k}, options)
}

// HasDimension decides whether the dimension of a query is exactly k.
func HasDimension(ctx context.Context, q *prop.Query, k int, options ...Options) (*Verdict, error) {
	return checkDimension(ctx, q, k, k, proofs.MembershipClaim{Dimension: &k}, concreteByDefault(options))
}

// checkDimension decides whether the dimension is between least and most.
func checkDimension(ctx context.Context, q *prop.Query, least, most int, claim proofs.MembershipClaim, options []Options) (*Verdict, error) {
	if err := checkClass(most); err != nil {
		return nil, err
	}
	ask := newQuestion
	if claim.Theta != nil {
		ask = newFormQuestion
	}
	n, err := ask(ctx, q, nil, options)
	if n == nil {
		return nil, err
	}
	v, evidence, err := n.decide(ctx, n.query, least, most)
	v.aboutDimension = true
	claim.Subject, claim.Holds = n.subject, v.Answer == job.Yes
	return n.certify(ctx, v, err, &proofs.Membership{Claim: claim, Evidence: evidence})
}

// checkClass refuses a k for which Θk makes no sense.
func checkClass(k int) error {
	if k < 0 || k > prop.MaxPredicates {
		return fmt.Errorf("k must be between 0 and the limit of %d, and is %d", prop.MaxPredicates, k)
	}
	return nil
}

// CheckForm decides whether form is equivalent to q, and is written in Θk normal form
// (Definition 1.5.1). The declarations and rules of both count.
func CheckForm(ctx context.Context, q, form *prop.Query, k int, options ...Options) (*Verdict, error) {
	if err := checkClass(k); err != nil {
		return nil, err
	}
	n, err := newFormQuestion(ctx, q, form, options)
	if n == nil {
		return nil, err
	}
	v := &Verdict{Result: n.result(search.Bounds{}), Reason: formula.FormFault(n.query, n.second, k, n.Literal)}
	var evidence proofs.QueryEvidence
	if v.Reason == "" {
		v, evidence, err = n.compare(ctx, form)
	} else {
		// A fault in the writing needs no rules, so it decides the claim even if deriving them was stopped.
		v.Answer, err = job.No, nil
	}
	claim := proofs.MembershipClaim{Subject: n.subject, Theta: &k, Form: n.secondText, Literal: n.Literal, Holds: v.Answer == job.Yes}
	return n.certify(ctx, v, err, &proofs.Membership{Claim: claim, Evidence: evidence})
}

// Equivalent decides whether two queries agree on all admissible patterns. The declarations and rules of both count.
func Equivalent(ctx context.Context, a, b *prop.Query, options ...Options) (*Verdict, error) {
	n, err := newQuestion(ctx, a, b, options)
	if n == nil {
		return nil, err
	}
	v, evidence, err := n.compare(ctx, b)
	if !n.Certify {
		return unlessFailed(v, err)
	}
	claim := proofs.EquivalenceClaim{Subject: n.subject, Other: *n.secondText, Holds: v.Answer == job.Yes}
	return n.certify(ctx, v, err, &proofs.Equivalence{Claim: claim, Evidence: evidence})
}

// compare decides whether the two formulas differ nowhere: whether their difference has dimension 0.
func (n *question) compare(ctx context.Context, second *prop.Query) (*Verdict, proofs.QueryEvidence, error) {
	found, err := n.searchDifference(ctx, second)
	v, evidence, err := n.verdict(ctx, found, err, 0, 0)
	if v.Answer != job.No {
		return v, evidence, err
	}
	v.Counterexample = v.Chain.Pattern(0)
	v.FirstAccepts = formula.Holds(n.query.Graph, n.query.Formula, v.Counterexample)
	if v.Witness != nil {
		v.Instance = &v.instances[0]
	} else if n.model != nil && n.query.HasCalls() {
		// The search has realized this pattern before, so a stop must not cost its instance.
		var realization admissibility.Realization
		realization, err = n.model.Realize(context.WithoutCancel(ctx), v.Counterexample)
		v.Instance = realization.Instance
	}
	return v, evidence, err
}

// decide searches until it is known whether the dimension of q is between least and most.
func (n *question) decide(ctx context.Context, q *prop.Query, least, most int) (*Verdict, proofs.QueryEvidence, error) {
	found, err := n.search(ctx, q, func(lower, upper int) bool {
		return lower > most || upper < least || least <= lower && upper <= most
	})
	return n.verdict(ctx, found, err, least, most)
}

// verdict says whether the dimension is between least and most, from a search that ended with err.
func (n *question) verdict(ctx context.Context, found concrete.Bounds, err error, least, most int) (*Verdict, proofs.QueryEvidence, error) {
	var evidence proofs.QueryEvidence
	found.Chain = found.Chain.Cut(most + 1)
	v := &Verdict{Result: n.nestedResult(found)}
	if err == nil {
		v.Answer = job.AnswerOf(least <= v.Lower && v.Upper <= most)
	}
	needsChain := v.Lower > most || v.Answer == job.Yes && least > 0
	if needsChain && err == nil && (n.Certify || v.Doubt != "") {
		evidence.Chain = n.chainEvidence(ctx, &v.Result)
		if evidence.Chain == nil {
			v.Answer = job.Undecided
			err = cmp.Or(limits.Err(ctx), limits.Exceeded("the answer rests on a pattern that may not be admissible: %s", v.Doubt))
		}
	}
	if v.Lower <= most {
		evidence.Bound = found.Evidence
	}
	return v, evidence, err
}

// certify adds the certificate to a verdict, if one is wanted and there is a verdict.
func (n *question) certify(ctx context.Context, v *Verdict, err error, certificate proofs.Certificate) (*Verdict, error) {
	if n.Certify && err == nil {
		v.Certificate, err = jobs.Checked(ctx, certificate)
	}
	return unlessFailed(v, err)
}
