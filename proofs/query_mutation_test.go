package proofs_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// judgeQueryClaim asks the oracle about the claim of a certificate.
func judgeQueryClaim(t *testing.T, certificate proofs.Certificate) (truth, known bool) {
	text, err := json.Marshal(certificate)
	require.NoError(t, err)
	var file struct{ Claim oracle.Claim }
	require.NoError(t, json.Unmarshal(text, &file))
	return oracle.Judge(string(certificate.Kind()), file.Claim)
}

// randomQueryText may have declarations, rules, built-in predicates on two data sets, bare names
// among them, a let, marks and a comment. Its last line is the query.
func randomQueryText(rng *rand.Rand) string {
	text := oracle.Query(rng, 2+rng.IntN(6), 4+rng.IntN(14), rng.IntN(4)/2)
	if rng.IntN(3) == 0 {
		text = oracle.TypedQuery(rng, 3, 8)
		for _, change := range [][2]string{{", D)", ", E)"}, {"is_more_general", "equivalent"}, {"is_more_general", "covers"}, {"query ", "rule m0 -> m1\nquery m0 ^ m1 & "}} {
			// An example cannot be the concept false.
			if change[1] != "covers" || !strings.Contains(text, "concepts") {
				text = strings.Replace(text, change[0], change[1], rng.IntN(3)/2)
			}
		}
	}
	preamble, formula, _ := strings.Cut(strings.TrimSpace(text), "query ")
	if rng.IntN(3) == 0 {
		return fmt.Sprintf("%slet whole = [%s] # rule false\nquery whole", preamble, formula)
	}
	return preamble + "query " + formula
}

// randomSecondText is a form of the query, the query itself, or something that only a rule or a declaration could make equivalent.
func randomSecondText(t *testing.T, rng *rand.Rand, q *prop.Query) string {
	formula := q.Text()[strings.LastIndex(q.Text(), "query "):]
	switch rng.IntN(6) {
	case 0:
		return formula
	case 1:
		return formula + " | m8"
	case 2:
		return "rule !m8\n" + formula + " | m8"
	case 3:
		return "antimonotone m8\nquery m0 & m8 | m1"
	}
	var options []theta.Options
	if rng.IntN(2) == 0 {
		options = append(options, theta.Literal())
	}
	d, err := theta.Decompose(t.Context(), q, options...)
	require.NoError(t, err)
	return d.Form()
}

func randomQueryCertificate(t *testing.T, rng *rand.Rand) proofs.Certificate {
	parse := func(text string) *prop.Query {
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		return q
	}
	q := parse(randomQueryText(rng))
	ctx, options := t.Context(), []theta.Options{theta.WithProof(), theta.WithEngine(theta.Engine(rng.IntN(3)))}
	for _, option := range []theta.Options{theta.Structural(), theta.Literal()} {
		if rng.IntN(4) == 0 {
			options = append(options, option)
		}
	}
	verdict := new(theta.Verdict)
	var err error
	switch rng.IntN(8) {
	case 0:
		var d *theta.Decomposition
		d, err = theta.Decompose(ctx, q, options...)
		verdict.Result = d.Result
	case 1:
		verdict, err = theta.InTheta(ctx, q, rng.IntN(3), options...)
	case 2:
		verdict, err = theta.HasDimension(ctx, q, rng.IntN(3), options...)
	case 3:
		verdict, err = theta.Equivalent(ctx, q, parse(randomSecondText(t, rng, q)), options...)
	case 4, 5:
		verdict, err = theta.CheckForm(ctx, q, parse(randomSecondText(t, rng, q)), rng.IntN(4), options...)
	default:
		var result *theta.Result
		result, err = theta.Dimension(ctx, q, options...)
		verdict.Result = *result
	}
	require.NoError(t, err)
	return verdict.Certificate
}

var element = regexp.MustCompile(`\[[^][]*\],|\{"[^{}]*\},`)
var token = regexp.MustCompile(`-?\b\d+\b|\btrue\b|\bfalse\b|[&|^!]|\bm\d\b|\\nrule [^\\]*|\\nquery|\b(?:anti)?monotone|m(?:in|ax)imum|_most|_least|"(?:admissible|structural|concrete|and|xor|count|table|dimension|theta|holds)"`)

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
		`"admissible"`: {`"structural"`, `"concrete"`}, `"structural"`: {`"admissible"`}, `"concrete"`: {`"admissible"`},
		`"dimension"`: {`"at_most"`, `"at_least"`, `"theta"`},
		`"theta"`:     {`"dimension"`}, `"holds"`: {`"literal": true, "holds"`}, "monotone": {"antimonotone"}, "antimonotone": {"monotone"},
		`\nquery`: {`\nrule m0\nquery`, `\nantimonotone m1\nquery`, `\n# query`}, "_most": {"_least"}, "_least": {"_most"}, "minimum": {"maximum"}, "maximum": {"minimum"},
		`"and"`: {`"xor"`, `"units"`}, `"xor"`: {`"and"`}, `"count"`: {`"and"`}, `"table"`: {`"count"`},
	}[old]
	if n, err := strconv.Atoi(old); err == nil {
		choices = []string{strconv.Itoa(n - 1), strconv.Itoa(n - 1), strconv.Itoa(n + 1), strconv.Itoa(-n), "0"}
	} else if old[0] == 'm' && choices == nil {
		choices = []string{fmt.Sprint("m", rng.IntN(8))}
	} else if choices == nil {
		choices = []string{"", old + old}
	}
	return text[:place[0]] + choices[rng.IntN(len(choices))] + text[place[1]:]
}

func TestNoMutationGetsAFalseClaimAboutAQueryAccepted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	judged, rejected := map[proofs.Kind]int{}, 0
	for range 300 {
		file, err := proofs.Marshal(randomQueryCertificate(t, rng))
		require.NoError(t, err)
		claim, evidence, _ := strings.Cut(string(file), `"evidence"`)
		forgedClaim, asked := claim, map[string]bool{}
		for range 60 {
			forgedEvidence := evidence
			for range rng.IntN(3) {
				forgedEvidence = mutate(rng, forgedEvidence)
			}
			if rng.IntN(10) == 0 {
				forgedEvidence = []string{`: {}}`, `: {"bound": {"whole": {"rule": "table"}}}}`}[rng.IntN(2)]
			}
			text := forgedClaim + `"evidence"` + forgedEvidence
			forged, err := proofs.Parse("forged", text)
			switch {
			case err != nil || asked[forgedClaim]:
			case forged.Check(t.Context()) != nil:
				require.NotEmpty(t, forged.Statement())
				rejected++
			default:
				asked[forgedClaim] = true
				truth, known := judgeQueryClaim(t, forged)
				require.True(t, truth || !known, text)
				if known {
					judged[forged.Kind()]++
				}
			}
			forgedClaim = mutate(rng, claim)
		}
	}
	require.Greater(t, rejected, 1000)
	for _, kind := range queryKinds {
		require.Greater(t, judged[kind], 100, "too few claims of kind %s were accepted", kind)
	}
}

var queryKinds = []proofs.Kind{"dim", "check", "decompose", "equiv"}

func FuzzAnAcceptedQueryClaimIsTrue(f *testing.F) {
	for _, text := range storedCertificates(f) {
		f.Add(text)
	}
	f.Add(`{"format": 1, "kind": "check", "evidence": {"bound": {"whole": {"rule": "table"}}},
		"claim": {"query": "a | b & !c", "scope": "admissible", "theta": 2, "form": "rule c -> b; b & !c | a", "literal": true, "holds": true}}`)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := proofs.Parse("f", text)
		if err != nil || !slices.Contains(queryKinds, c.Kind()) {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if c.Check(ctx) == nil {
			truth, known := judgeQueryClaim(t, c)
			require.True(t, truth || !known)
		}
	})
}

// Forged evidence must also fail on its own account: here the claim is always one too low, and
// every mutation is spent on the evidence for it.
func TestNoMutationLowersAnUpperBound(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 500 {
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
