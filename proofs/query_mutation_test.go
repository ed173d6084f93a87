package proofs_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/oracle"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// dimensionOf is the oracle's dimension of the query, or of its difference from a second text.
func dimensionOf(t *testing.T, subject proofs.Subject, second *string) int {
	q, other, err := subject.Parse(second)
	require.NoError(t, err)
	if second != nil {
		q = proofs.Difference(q, other)
	}
	admissible := oracle.ObeysRules(q)
	if q.HasCalls() {
		admissible = oracle.Admissible(q)
	}
	dimension, _ := oracle.Components(q, admissible)
	return dimension
}

func queryClaimHolds(t *testing.T, certificate proofs.Certificate) bool {
	bounded := func(c proofs.DimensionClaim) bool {
		k := dimensionOf(t, c.Subject, nil)
		return (c.Dimension == nil || *c.Dimension == k) && (c.AtLeast == nil || *c.AtLeast <= k) && (c.AtMost == nil || k <= *c.AtMost)
	}
	switch c := certificate.(type) {
	case *proofs.Dimension:
		return bounded(c.Claim)
	case *proofs.Decomposition:
		return bounded(c.Claim.DimensionClaim) && dimensionOf(t, c.Claim.Subject, &c.Claim.Form) == 0
	case *proofs.Equivalence:
		return c.Claim.Holds == (dimensionOf(t, c.Claim.Subject, &c.Claim.Other) == 0)
	}
	claim := certificate.(*proofs.Membership).Claim
	if claim.Dimension != nil {
		return claim.Holds == (dimensionOf(t, claim.Subject, nil) == *claim.Dimension)
	}
	return claim.Holds == (dimensionOf(t, claim.Subject, nil) <= *claim.Theta)
}

func randomQueryCertificate(t *testing.T, rng *rand.Rand) proofs.Certificate {
	text := oracle.Query(rng, 2+rng.IntN(6), 4+rng.IntN(14), rng.IntN(4)/2)
	if rng.IntN(4) == 0 {
		text = oracle.TypedQuery(rng, 4, 10)
	}
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err)
	ctx, options := t.Context(), []theta.Option{theta.WithProof(), theta.WithEngine(theta.Engine(rng.IntN(3)))}
	var verdict theta.Verdict
	switch rng.IntN(7) {
	case 0:
		var d theta.Decomposition
		d, err = theta.Decompose(ctx, q, options...)
		verdict.Result = d.Result
	case 1:
		verdict, err = theta.InTheta(ctx, q, rng.IntN(3), options...)
	case 2:
		verdict, err = theta.HasDimension(ctx, q, rng.IntN(3), options...)
	case 3:
		verdict, err = theta.Equivalent(ctx, q, q.With(q.Formula.NotIf(rng.IntN(3) == 0)), options...)
	default:
		verdict.Result, err = theta.Dimension(ctx, q, options...)
	}
	require.NoError(t, err)
	return verdict.Certificate
}

var element = regexp.MustCompile(`\[[^][]*\],|\{"[^{}]*\},`)
var token = regexp.MustCompile(`-?\b\d+\b|\btrue\b|\bfalse\b|[&|^!]|\bm\d\b|\\nrule [^\\]*|"(?:admissible|structural|and|xor|count|table|dimension)"`)

// mutate changes one token of a piece of JSON, or drops or repeats an element of a list.
func mutate(rng *rand.Rand, text string) string {
	places := []*regexp.Regexp{token, token, token, element}[rng.IntN(4)].FindAllStringIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	place := places[rng.IntN(len(places))]
	old := text[place[0]:place[1]]
	choices := map[string][]string{
		"true": {"false"}, "false": {"true"}, "&": {"|", "^"}, "|": {"&", "^"}, "^": {"&", "|"},
		`"admissible"`: {`"structural"`}, `"structural"`: {`"admissible"`}, `"dimension"`: {`"at_most"`, `"at_least"`},
		`"and"`: {`"xor"`, `"units"`}, `"xor"`: {`"and"`}, `"count"`: {`"and"`}, `"table"`: {`"count"`},
	}[old]
	if n, err := strconv.Atoi(old); err == nil {
		choices = []string{strconv.Itoa(n - 1), strconv.Itoa(n - 1), strconv.Itoa(n + 1), strconv.Itoa(-n), "0"}
	} else if old[0] == 'm' {
		choices = []string{fmt.Sprint("m", rng.IntN(8))}
	} else if choices == nil {
		choices = []string{"", old + old}
	}
	return text[:place[0]] + choices[rng.IntN(len(choices))] + text[place[1]:]
}

func TestNoMutationGetsAFalseClaimAboutAQueryAccepted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	accepted, rejected := 0, 0
	for range 250 {
		file, err := proofs.Marshal(randomQueryCertificate(t, rng))
		require.NoError(t, err)
		claim, evidence, _ := strings.Cut(string(file), `"evidence"`)
		for range 60 {
			forgedClaim, forgedEvidence := mutate(rng, claim), evidence
			for range rng.IntN(4) {
				forgedEvidence = mutate(rng, forgedEvidence)
			}
			forged, err := proofs.Parse("forged", forgedClaim+`"evidence"`+forgedEvidence)
			if err != nil {
				continue
			}
			if require.NotEmpty(t, forged.Statement()); forged.Check(t.Context()) != nil {
				rejected++
				continue
			}
			accepted++
			text, err := json.Marshal(forged)
			require.NoError(t, err)
			require.True(t, queryClaimHolds(t, forged), "%s", text)
		}
	}
	require.Greater(t, min(accepted, rejected), 1000, "the mutations must reach both verdicts")
}

// Forged evidence must also fail on its own account: here the claim is always one too low, and
// every mutation is spent on the evidence for it.
func TestNoMutationLowersAnUpperBound(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 400 {
		valid, isDimension := randomQueryCertificate(t, rng).(*proofs.Dimension)
		if !isDimension || *valid.Claim.Dimension == 0 {
			continue
		}
		valid.Claim.AtMost, valid.Claim.Dimension, valid.Evidence.Chain = new(*valid.Claim.Dimension-1), nil, nil
		file, err := proofs.Marshal(valid)
		require.NoError(t, err)
		claim, evidence, _ := strings.Cut(string(file), `"evidence"`)
		for range 80 {
			forgedEvidence := evidence
			for range 1 + rng.IntN(3) {
				forgedEvidence = mutate(rng, forgedEvidence)
			}
			if forged, err := proofs.Parse("forged", claim+`"evidence"`+forgedEvidence); err == nil {
				require.Error(t, forged.Check(t.Context()), claim+forgedEvidence)
			}
		}
	}
}
