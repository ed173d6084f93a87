package theta

import (
	"context"

	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// chainEvidence returns nil if some pattern of the chain lacks the concrete instance that a checker needs.
func (n *question) chainEvidence(ctx context.Context, r *Result) *proofs.Chain {
	c := r.Chain
	evidence := &proofs.Chain{Steps: c.stepNames()}
	if !n.query.HasCalls() || c.Len() == 0 {
		return evidence
	}
	if r.Scope == proofs.Concrete {
		evidence.Witness = nestedChain(n.query, r.instances)
		if evidence.Witness == nil {
			return nil
		}
		return evidence
	}
	for i := range c.Len() {
		realization, err := n.model.Realize(ctx, c.Pattern(i))
		if err != nil || realization.Instance == nil || n.query.Language == prop.Clusterings && len(realization.Instance.Data) > 0 {
			return nil
		}
		evidence.Instances = append(evidence.Instances, *realization.Instance)
	}
	return evidence
}

// dimensionClaim claims as much of a result as has evidence.
func (n *question) dimensionClaim(ctx context.Context, r *Result) (proofs.DimensionClaim, *proofs.Chain) {
	claim, evidence := proofs.DimensionClaim{Subject: n.subject}, n.chainEvidence(ctx, r)
	switch {
	case evidence == nil:
		claim.AtMost = &r.Upper
	case r.Exact():
		claim.Dimension = &r.Upper
	default:
		claim.AtLeast, claim.AtMost = &r.Lower, &r.Upper
	}
	return claim, evidence
}
