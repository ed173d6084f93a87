package proofs_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/clausetest"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/proofs"
)

// garbled returns a copy of a certificate in which some values of the evidence are deleted, repeated or altered.
func garbled[C any](t *testing.T, rng *rand.Rand, certificate *C, changes int) *C {
	var tree map[string]any
	data, err := json.Marshal(certificate)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &tree))
	for range changes {
		tree["evidence"] = garble(rng, tree["evidence"])
	}
	data, err = json.Marshal(tree)
	require.NoError(t, err)
	result := new(C)
	require.NoError(t, json.Unmarshal(data, result))
	return result
}

func garble(rng *rand.Rand, value any) any {
	switch v := value.(type) {
	case map[string]any:
		if keys := slices.Sorted(maps.Keys(v)); len(keys) > 0 {
			key := keys[rng.IntN(len(keys))]
			if v[key] = garble(rng, v[key]); rng.IntN(8) == 0 {
				delete(v, key)
			}
		}
	case []any:
		if len(v) == 0 {
			return v
		}
		switch i := rng.IntN(len(v)); rng.IntN(6) {
		case 0:
			return slices.Delete(v, i, i+1)
		case 1:
			v[i] = v[rng.IntN(len(v))]
		default:
			v[i] = garble(rng, v[i])
		}
	case float64:
		return v + float64(rng.IntN(5)-2)
	case string:
		edits := [][2]string{{"A", "B"}, {"X", "a"}, {"q(", "r("}, {"p(", "q("}, {",", ";"}, {"(", ""}, {".", ". p(a)."}, {v, ""}}
		edit := edits[rng.IntN(len(edits))]
		return strings.Replace(v, edit[0], edit[1], 1)
	}
	return value
}

// edited drops a clause, drops a literal or adds a clause.
func edited(rng *rand.Rand, text string, shape naive.Shape) string {
	list := naive.Program(text)
	if len(list) == 0 || rng.IntN(3) == 0 {
		return syntax.Format(append(list, shape.Clause(rng, 1, rng.IntN(3))))
	}
	i := rng.IntN(len(list))
	if n := len(list[i].Body); n > 0 && rng.IntN(2) == 0 {
		j := rng.IntN(n)
		list[i].Body = slices.Delete(list[i].Body, j, j+1)
		return syntax.Format(list)
	}
	return syntax.Format(slices.Delete(list, i, i+1))
}

func TestNoFalseImplicationIsAccepted(t *testing.T) {
	rng, rejected := rand.New(rand.NewPCG(1, 0)), 0
	shape := naive.NewShape(naive.Bodies(true), naive.Bodies(true), "X Y X Y a")
	for range 200 {
		var theory []syntax.Clause
		for range 4 {
			theory = append(theory, shape.Clause(rng, []int{1, 1, 1, 2, 0}[rng.IntN(5)], rng.IntN(3)))
		}
		_, valid, err := clauses.Certify(t.Context(), theory[1:], theory[:1], shape.Definite(rng, 1, 1, 3), clauses.Options{})
		require.NoError(t, err)
		require.NoError(t, valid.Check(t.Context()))
		for range 15 {
			c := garbled(t, rng, valid, rng.IntN(3))
			switch rng.IntN(3) {
			case 0:
				*c.Claim.Results[0] = !*c.Claim.Results[0]
			case 1:
				c.Claim.Background = edited(rng, c.Claim.Background, shape)
			default:
				c.Claim.Goals = edited(rng, c.Claim.Goals, shape)
			}
			if c.Check(t.Context()) != nil {
				rejected++
				continue
			}
			for i, goal := range naive.Program(c.Claim.Goals) {
				require.Equal(t, naive.Implies(naive.Program(c.Claim.Background+c.Claim.Hypothesis), goal), *c.Claim.Results[i], "%+v", c)
			}
		}
	}
	assert.Greater(t, rejected, 1000)
}

// isTrue judges a claim by solving its task afresh. Package lgri's tests hold that solver to the definitions.
func isTrue(t *testing.T, claim proofs.LGRIClaim) bool {
	task := syntax.Task{Background: naive.Program(claim.Background), Examples: naive.Program(claim.Examples), Clausal: claim.Language == "clausal"}
	if claim.Modes != "" {
		task.Bias = naive.Bias(claim.Depth, claim.Modes)
	}
	for _, name := range claim.Ignore {
		p, err := syntax.ParsePredicate(name)
		require.NoError(t, err)
		task.Ignore = append(task.Ignore, p)
	}
	truth, err := lgri.Generalize(t.Context(), task, lgri.Options{})
	require.NoError(t, err)
	if claim.Status == "trivial" {
		return truth.Status == lgri.Trivial
	}
	setting, err := task.Prepare()
	require.NoError(t, err)
	implies := func(premises, goals []syntax.Clause) bool {
		verdicts, err := clauses.Implies(t.Context(), slices.Concat(task.Background, premises), goals, clauses.Options{Ignore: task.Ignore})
		require.NoError(t, err)
		return !slices.ContainsFunc(verdicts, func(v clauses.Verdict) bool { return v.Answer != clauses.Yes })
	}
	clause := naive.Program(claim.Clause)
	switch {
	case !implies(clause, setting.Examples):
		return false
	case claim.Status == "least" && truth.Status == lgri.Trivial:
		return implies(nil, clause)
	case claim.Status == "least":
		return truth.Status == lgri.Least && implies([]syntax.Clause{*truth.Clause}, clause)
	}
	return claim.Status == "unknown" || truth.Status == lgri.None
}

func alter(rng *rand.Rand, claim *proofs.LGRIClaim) {
	shape := naive.NewShape(naive.Bodies(true), naive.Bodies(true), "X Y a b")
	switch rng.IntN(8) {
	case 0:
		claim.Status = []string{"least", "none", "trivial"}[rng.IntN(3)]
	case 1:
		claim.Clause = edited(rng, claim.Clause, shape)
	case 2:
		claim.Examples = edited(rng, claim.Examples, shape)
	case 3:
		claim.Language = map[string]string{"clausal": "definite", "definite": "clausal"}[claim.Language]
	case 4:
		claim.Depth = rng.IntN(4)
	case 5:
		claim.Modes = []string{"", naive.RandomBias(rng).String(), claim.Modes + "modeb(q(+s)). modeb(e(+s,-s))."}[rng.IntN(3)]
	case 6:
		claim.Ignore = [][]string{nil, {"q/1"}, {"e/2"}}[rng.IntN(3)]
	default:
		claim.Background = edited(rng, claim.Background, shape)
	}
}

// forged proves the cheap half of an altered claim honestly, so that only the tree stands between it and acceptance.
func forged(t *testing.T, c *proofs.LGRI) {
	premises, err := syntax.Parse(t.Context(), "claim", c.Claim.Background+c.Claim.Clause)
	require.NoError(t, err)
	if _, proof, err := clauses.Certify(t.Context(), nil, premises, naive.Program(c.Claim.Examples), clauses.Options{}); err == nil {
		c.Evidence.Covers = proof.Evidence
	}
	if n := len(c.Evidence.Tree); n > 1 && c.Evidence.Tree[n-1].Implies != nil && c.Evidence.Tree[n-2].Split != nil {
		branches := c.Evidence.Tree[n-2].Split.Branches
		if len(branches) > 0 && branches[len(branches)-1].Merged != nil {
			branches[len(branches)-1].Merged.Clause = c.Claim.Clause
			c.Evidence.Tree[n-1].Implies = &proofs.Judgement{Steps: c.Claim.Clause}
		}
	}
}

func TestNoFalseLGRIIsAccepted(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	tasks := []syntax.Task{
		{Background: naive.Program("p(a) :- q(X). p(b) :- q(X)."), Examples: naive.Program("p(a). p(b)."), Clausal: true},
		{Background: naive.Program("q(X) ; r(X) :- p(X)."), Examples: naive.Program("p(X) :- q(X). p(a) :- r(a)."), Clausal: true},
		{Examples: naive.Program("p(X) :- e(X,Y), e(Y,Z), p(Z). p(X) :- e(X,Y), e(Y,Z), e(Z,W), p(W).")},
	}
	for i := range 150 {
		task := naive.Task(rng, i%2 == 0, i%4 < 2)
		if i%3 == 0 {
			task.Bias = naive.RandomBias(rng)
		}
		if i%10 == 1 {
			task.Ignore = []syntax.Predicate{{Name: "q", Arity: 1}}
		}
		tasks = append(tasks, task)
	}
	accepted, rejected := 0, 0
	for _, task := range tasks {
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
		require.NoError(t, err)
		require.NoError(t, result.Certificate.Check(t.Context()))
		for range 40 {
			c := garbled(t, rng, result.Certificate, rng.IntN(2))
			if alter(rng, &c.Claim); rng.IntN(2) == 0 {
				forged(t, c)
			}
			if assert.NotEmpty(t, c.Statement()); c.Check(t.Context()) != nil {
				rejected++
				continue
			}
			accepted++
			require.True(t, isTrue(t, c.Claim), "accepted %+v\nwith the evidence for %+v", c.Claim, result.Certificate.Claim)
		}
	}
	assert.Greater(t, min(accepted, rejected), 500)
}

// An individual that only the evidence names has no value under the function symbols, so it could break a rule unseen.
func TestACountermodelCannotAddIndividualsUnderFunctionSymbols(t *testing.T) {
	c := &proofs.Implies{
		Claim:    proofs.ImpliesClaim{Hypothesis: "p(X) ; q(X). g :- p(f(X)).", Goals: "g.", Results: []*bool{clauses.No.Bool()}},
		Evidence: []proofs.Judgement{{Model: "q('$theta:other'). p(stranger)."}},
	}
	assert.ErrorContains(t, c.Check(t.Context()), "function symbols are not defined")
}

func BenchmarkCheckLGRI(b *testing.B) {
	background, positives, _ := naive.Orders(rand.New(rand.NewPCG(3, 0)), 2000)
	result, err := lgri.Generalize(b.Context(), syntax.Task{Background: naive.Program(background), Examples: naive.Program(positives)}, lgri.Options{Certify: true})
	require.NoError(b, err)
	for b.Loop() {
		require.NoError(b, result.Certificate.Check(b.Context()))
	}
}
