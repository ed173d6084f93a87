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
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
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
			v[key] = garble(rng, v[key])
			if rng.IntN(8) == 0 {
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

// requireTrue holds a clause claim that was accepted to the definitions, by brute force.
func requireTrue(t *testing.T, certificate proofs.Certificate) {
	predicates := func(names []string) (ignore []syntax.Predicate) {
		for _, name := range names {
			p, err := syntax.ParsePredicate(name)
			require.NoError(t, err)
			ignore = append(ignore, p)
		}
		return ignore
	}
	switch c := certificate.(type) {
	case *proofs.Implies:
		theory, _ := naive.Without(slices.Concat(naive.Program(c.Claim.Background), naive.Program(c.Claim.Hypothesis)), predicates(c.Claim.Ignore))
		for i, goal := range naive.Program(c.Claim.Goals) {
			result := c.Claim.Results[i]
			require.False(t, result != nil && naive.Contradicts(theory, goal, *result), "goal %d of %+v", i+1, c)
		}
	case *proofs.LGRI:
		claim := naive.Generalization{Status: c.Claim.Status, Task: syntax.Task{
			Background: naive.Program(c.Claim.Background), Examples: naive.Program(c.Claim.Examples),
			Clausal: c.Claim.Language == "clausal", Ignore: predicates(c.Claim.Ignore),
		}}
		if c.Claim.Modes != "" {
			claim.Task.Bias = naive.Bias(c.Claim.Depth, c.Claim.Modes)
		}
		// This oracle is for flat clauses of any size. The tests of part sizes and of modes with structure have their own.
		hasStructure := func(m syntax.Mode) bool { _, _, ok := m.Flat(); return ok }
		if b := claim.Task.Bias; c.Claim.PartSize > 0 || b != nil && slices.ContainsFunc(slices.Concat(b.Head, b.Body), hasStructure) {
			return
		}
		if claim.Status != "trivial" {
			claim.Clause = naive.Clause(c.Claim.Clause)
		}
		require.False(t, claim.IsContradicted(rivals), "%+v", c.Claim)
	}
}

// rivals has the clauses that a claim of leastness is tried against.
var rivals = slices.Concat(
	naive.NewShape("p(_)", naive.Bodies(true), "X X Y a").Definite(rand.New(rand.NewPCG(4, 0)), 40, 1, 2),
	naive.NewShape("t(_)", "p(_) q(_) r(_) e(_,_)", "X X X Y").Definite(rand.New(rand.NewPCG(5, 0)), 15, 1, 2),
)

// randomImplication draws, in turn, function-free clauses, clauses with function symbols, and programs with negation and comparisons.
func randomImplication(rng *rand.Rand, kind int) (theory, goals []syntax.Clause, shape naive.Shape) {
	atoms := naive.Bodies(true)
	shape = naive.NewShape(atoms, atoms, []string{"X Y X Y a", "X X Y f(X) f(X) g(X,a) [X] a f(a)", "X a 1"}[kind])
	if kind == 2 {
		return naive.RandomProlog(rng), naive.NewShape("p(_) q(_) r(_) s", atoms, "a b 1 2").Definite(rng, 1+rng.IntN(3), 0, 0), shape
	}
	for range 4 {
		theory = append(theory, shape.Clause(rng, []int{1, 1, 1, 2, 0}[rng.IntN(5)], rng.IntN(3)))
	}
	return theory, append(shape.Definite(rng, rng.IntN(3), 1, 3), theory[0]), shape
}

func TestNoFalseImplicationIsAccepted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var accepted, rejected [3]int
	for i := range 450 {
		theory, goals, shape := randomImplication(rng, i%3)
		_, valid, err := clauses.Certify(t.Context(), theory[1:], theory[:1], goals, clauses.Options{})
		if err != nil {
			require.ErrorContains(t, err, "cannot evaluate")
		}
		if valid == nil {
			// The search certifies nothing of a program whose order of goals matters, but a forger may try.
			valid = &proofs.Implies{Claim: proofs.ImpliesClaim{Hypothesis: syntax.Format(theory), Goals: syntax.Format(goals[:1]), Results: []*bool{new(true)}}}
			valid.Evidence = make([]proofs.Judgement, 1)
		}
		for range 12 {
			c := garbled(t, rng, valid, rng.IntN(3))
			switch goal := rng.IntN(len(c.Claim.Results)); rng.IntN(6) {
			case 0:
				c.Claim.Results[goal] = new(rng.IntN(2) == 0)
			case 1:
				c.Claim.Results[goal], c.Evidence = new(rng.IntN(2) == 0), make([]proofs.Judgement, len(c.Claim.Results))
				for other := range c.Claim.Results {
					if other != goal {
						c.Claim.Results[other] = nil
					}
				}
			case 2:
				c.Claim.Ignore = []string{[]string{"q/1", "e/2"}[rng.IntN(2)]}
			case 3:
				c.Claim.Goals = edited(rng, c.Claim.Goals, shape)
			default:
				c.Claim.Background = edited(rng, c.Claim.Background, shape)
			}
			if c.Check(t.Context()) != nil {
				rejected[i%3]++
				continue
			}
			accepted[i%3]++
			requireTrue(t, c)
		}
	}
	assert.Greater(t, min(slices.Min(accepted[:]), slices.Min(rejected[:])), 200)
}

func TestFalseClaimsThatOnceVerified(t *testing.T) {
	for _, c := range []struct {
		hypothesis, goals string
		results           []*bool
	}{
		{"p(f(X)) :- p(X).", "p(f(X)) :- p(X).", []*bool{new(false)}},
		{`r(X). p :- r(X). q :- \+ p.`, "q.", []*bool{new(true)}},
		{`q(a). g :- X \== a.`, "g.", []*bool{new(false)}},
		{`l([1]). p :- l(L), \+ ord_memberchk(1,L).`, "p.", []*bool{new(true)}},
		{"p :- member(_,[a]).", "p. q :- member(b,c).", []*bool{new(false), nil}},
		{"v(1/2). p :- v(V), V < 1.", "p.", []*bool{new(false)}},
		{"p(a) :- !, fail. p(_). q :- \\+ p(a).", "q.", []*bool{new(false)}},
	} {
		forged := proofs.Implies{Claim: proofs.ImpliesClaim{Hypothesis: c.hypothesis, Goals: c.goals, Results: c.results}}
		forged.Evidence = make([]proofs.Judgement, len(c.results))
		assert.Error(t, forged.Check(t.Context()), c.hypothesis)
	}
}

func TestEveryModeOfAClaimCounts(t *testing.T) {
	task := syntax.Task{Background: naive.Program("q(a). q(b). n(a,1). n(b,1). e(X,Y) :- q(X)."), Examples: naive.Program("p(a). p(b).")}
	task.Bias = naive.Bias(2, "modeh(p(+s)). modeb(n(+s,-n)). modeb(q(+t)).")
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
	require.NoError(t, err)
	for more, stillTrue := range map[string]bool{
		"modeh(p(+t)).": false, "modeb(+n = #n).": false, "modeb(e(+s,k)).": false, "modeh(p(+s)).": true, "modeh(p(c)).": true,
	} {
		c := *result.Certificate.(*proofs.LGRI)
		c.Claim.Modes += more
		assert.Equal(t, stillTrue, c.Check(t.Context()) == nil, more)
	}
	for _, part := range []string{"background:\n    q(a).", "examples:\n    p(a).", "modes:\n    modeh("} {
		assert.Contains(t, result.Certificate.Statement(), part)
	}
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
		claim.Modes = []string{"", naive.RandomBias(rng).String(), claim.Modes + "modeb(q(+s)). modeb(e(+s,-s)).", claim.Modes + "modeh(p(+t))."}[rng.IntN(4)]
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
	if _, proof, err := clauses.Certify(t.Context(), nil, premises, naive.Program(c.Claim.Examples), clauses.Options{}); err == nil && proof != nil {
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
	for len(tasks) < 200 {
		task := syntax.Task{Background: naive.RandomProlog(rng), Examples: naive.Program("t(1). t(2).")}
		if _, err := lgri.Generalize(t.Context(), task, lgri.Options{}); err == nil {
			tasks = append(tasks, task)
		}
	}
	accepted, rejected := 0, 0
	for _, task := range tasks {
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
		require.NoError(t, err)
		require.NoError(t, result.Certificate.Check(t.Context()))
		for range 25 {
			c := garbled(t, rng, result.Certificate.(*proofs.LGRI), rng.IntN(2))
			alter(rng, &c.Claim)
			if rng.IntN(2) == 0 {
				forged(t, c)
			}
			assert.NotEmpty(t, c.Statement())
			if c.Check(t.Context()) != nil {
				rejected++
				continue
			}
			accepted++
			requireTrue(t, c)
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
