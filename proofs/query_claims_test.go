package proofs_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/thetakit/thetakit/proofs"
)

func structural(query string) proofs.Subject {
	return proofs.Subject{Query: query, Scope: proofs.Structural}
}

func TestNoQueryHasANegativeDimension(t *testing.T) {
	evidence := proofs.QueryEvidence{Bound: &proofs.Bound{Whole: &proofs.Step{Rule: proofs.ByTable}}}
	for _, k := range []int{0, -1} {
		for _, claim := range []proofs.DimensionClaim{{Dimension: &k}, {AtMost: &k}} {
			claim.Subject = structural("a & !a")
			for _, c := range []proofs.Certificate{
				&proofs.Dimension{Claim: claim, Evidence: evidence},
				&proofs.Decomposition{Claim: proofs.DecompositionClaim{DimensionClaim: claim, Form: "false"}, Evidence: evidence},
			} {
				assert.Equal(t, k == 0, c.Check(t.Context()) == nil, c.Statement())
			}
		}
	}
}

func TestAStatementHidesNothingThatTheClaimRestsOn(t *testing.T) {
	statement := func(other string) string {
		return (&proofs.Equivalence{Claim: proofs.EquivalenceClaim{Subject: structural("a"), Other: other}}).Statement()
	}
	assert.Contains(t, statement("b"+strings.Repeat("\n", 50)+strings.Repeat(" ", 500)+"rule false"), "rule false")
	assert.Contains(t, statement("b # \rrule false"), "\n    rule false")
	assert.Contains(t, statement("covers(p, \"a\u200b\x1b[2K\")"), `covers(p, "a\u200b\x1b[2K")`)

	long := "b" + strings.Repeat(" | b", 5000) + "; rule false"
	assert.Contains(t, statement(long), fmt.Sprintf("%d bytes, with the SHA-256 hash %x", len(long), sha256.Sum256([]byte(long))))
	assert.Less(t, len(statement(long)), 1000)
}

func TestStepsMayNestDeeperThanTheCallStack(t *testing.T) {
	steps := append(slices.Repeat([]proofs.Step{{Rule: proofs.ByXor}}, 1_000_000), proofs.Step{Rule: proofs.ByAnd})
	c := proofs.Dimension{Claim: proofs.DimensionClaim{Subject: structural("a & b"), AtMost: new(1)}}
	c.Evidence.Bound = &proofs.Bound{Steps: steps}
	assert.NoError(t, c.Check(t.Context()))
	c.Evidence.Bound.Steps = steps[:1000]
	assert.ErrorContains(t, c.Check(t.Context()), "do not cover")
}
