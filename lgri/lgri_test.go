package lgri_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func taskOf(background, examples string) syntax.Task {
	return syntax.Task{Background: naive.Program(background), Examples: naive.Program(examples)}
}

func withModes(task syntax.Task, depth int, modes string) syntax.Task {
	task.Bias = naive.Bias(depth, modes)
	return task
}

func clausal(task syntax.Task) syntax.Task {
	task.Clausal = true
	return task
}

// generalize also checks the certificate, and that asking for one changes nothing.
func generalize(t *testing.T, task syntax.Task) *lgri.Result {
	t.Helper()
	result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
	require.NoError(t, err, "%v", task)
	require.NoError(t, result.Certificate.Check(t.Context()), "%+v", result.Certificate)
	bare, err := lgri.Generalize(t.Context(), task, lgri.Options{})
	require.NoError(t, err)
	require.Equal(t, fmt.Sprint(result.Status, result.Clause, result.Witnesses), fmt.Sprint(bare.Status, bare.Clause, bare.Witnesses))
	return result
}

const (
	plants  = "plant(X) :- mushroom(X). plant(X) :- strawberry(X). not_poisonous(X) :- strawberry(X)."
	foods   = "food(X) :- tasty(X), strawberry(X). food(X) :- tasty(X), not_poisonous(X), mushroom(X)."
	parents = "par(X,Y) :- f(X,Y). par(X,Y) :- m(X,Y)."
	leaps   = "p(X) :- e(X,Y), e(Y,Z), p(Z). p(X) :- e(X,Y), e(Y,Z), e(Z,W), p(W)."
	either  = "p(X) :- u(X). p(X) :- v(X)."
)

func TestWorkedExamples(t *testing.T) {
	example1 := taskOf("p(a) :- q(X). p(b) :- q(X).", "p(a). p(b).")
	for name, c := range map[string]struct {
		task   syntax.Task
		status lgri.Status
		clause string
	}{
		"Example 2":                             {taskOf(plants, foods), lgri.Least, "food(A) :- tasty(A), not_poisonous(A), plant(A)."},
		"Example 2 among all clauses":           {clausal(taskOf(plants, foods)), lgri.Least, "food(A) :- tasty(A), not_poisonous(A), plant(A)."},
		"Example 2 without background":          {taskOf("", foods), lgri.Least, "food(A) :- tasty(A)."},
		"Example 1":                             {example1, lgri.Least, "p(A)."},
		"Example 1 among all clauses":           {clausal(example1), lgri.None, ""},
		"against Theorem 2":                     {clausal(taskOf("p(X) :- q(Y), u(X). p(X) :- q(Y), v(X).", either)), lgri.None, ""},
		"over the input's constants":            {taskOf("e(X,Y) :- u(X). e(X,Y) :- v(X). k(c).", either), lgri.Least, "p(A) :- e(A,A), e(A,c)."},
		"rival recursions":                      {taskOf("", leaps), lgri.None, ""},
		"their disjunction":                     {clausal(taskOf("", leaps)), lgri.Least, ""},
		"ancestor":                              {taskOf(parents, "a(X,Z) :- f(X,Y), a(Y,Z). a(X,Z) :- m(X,Y), a(Y,Z)."), lgri.Least, "a(A,B) :- par(A,C), a(C,B)."},
		"rotation":                              {taskOf("", "p(X,Y,Z) :- p(Y,Z,X). p(X,Y,Z) :- p(Z,X,Y)."), lgri.Least, "p(A,B,C) :- p(B,C,A)."},
		"trivial":                               {taskOf("p(X) :- u(X). u(X) :- v(X).", either), lgri.Trivial, ""},
		"a variable that stands for a constant": {taskOf("likes(a,tea). likes(a,rum). likes(b,tea). hot(tea). hot(rum).", "p(a). p(b)."), lgri.Least, "p(A) :- likes(A,tea)."},
		"negation and comparisons": {taskOf(`age(a,30). age(b,41). age(c,9). wed(c). adult(X) :- age(X,N), N >= 18. single(X) :- age(X,_), \+ wed(X). free(X) :- single(X).`,
			"p(a). p(b)."), lgri.Least, "p(A) :- adult(A), single(A), age(A,B)."},
		"no terms at all": {taskOf("q :- e(X,Y). e(X,Y) :- r. e(X,X) :- s.", "p :- r. p :- s."), lgri.Least, "p :- e(A,A)."},
		"two types of one constant": {withModes(taskOf("x(a,1). y(a,1). x(b,2). y(b,2).", "p(a). p(b)."), 1, "modeh(p(+t)). modeb(x(+t,-u)). modeb(y(+t,-v))."),
			lgri.Least, "p(A) :- x(A,B), y(A,C)."},
		"a fact of the background is no condition": {withModes(taskOf("open. q(a).", "p(a)."), 1, "modeh(p(+t)). modeb(open). modeb(q(+t))."), lgri.Least, "p(A) :- q(A)."},
		"depth": {withModes(taskOf("e(a,b). e(b,c). e(c,d). k(b,red). k(c,red).", "p(a). p(b)."), 1, "modeh(p(+t)). modeb(e(+t,-t)). modeb(k(+t,#c))."),
			lgri.Least, "p(A) :- e(A,B)."},
		"an output of the head is not an input": {withModes(taskOf("q(b). q(d). r(a). r(c).", "p(a,b). p(c,d)."), 2, "modeh(p(+t,-t)). modeb(q(+t)). modeb(r(+t))."),
			lgri.Least, "p(A,B) :- r(A)."},
	} {
		t.Run(name, func(t *testing.T) {
			result := generalize(t, c.task)
			assert.Equal(t, c.status, result.Status)
			if c.clause != "" {
				assert.Equal(t, c.clause, result.Clause.String())
			}
		})
	}
}

// holdToDefinition checks a result against Definition 4, over a sample of the language.
func holdToDefinition(t *testing.T, task syntax.Task, result *lgri.Result, sample []syntax.Clause) (generalizations int) {
	implies := func(c, d syntax.Clause) bool { return naive.Implies(append(slices.Clip(task.Background), c), d) }
	generalizes := func(c syntax.Clause) bool {
		return !slices.ContainsFunc(task.Examples, func(e syntax.Clause) bool { return !implies(c, e) })
	}
	trivial := !slices.ContainsFunc(task.Examples, func(e syntax.Clause) bool { return !naive.Implies(task.Background, e) })
	require.Equal(t, trivial, result.Status == lgri.Trivial, "%v", task)
	// Grounding by brute force is exponential in the variables.
	isLarge := func(c syntax.Clause) bool { return len(syntax.Variables(c.Atoms()...)) > 4 }
	if trivial || isLarge(*result.Clause) || slices.ContainsFunc(result.Witnesses, isLarge) {
		return 0
	}
	least := *result.Clause
	for _, c := range append(slices.Clip(result.Witnesses), least) {
		require.True(t, generalizes(c), "%s does not generalize %v", c, task)
	}
	for _, g := range slices.Concat(sample, result.Witnesses) {
		if !generalizes(g) {
			continue
		}
		generalizations++
		switch {
		case result.Status == lgri.Least:
			require.True(t, implies(g, least), "%s is not above %s in %v", g, least, task)
		case task.Clausal:
			require.True(t, implies(result.Witnesses[0], result.Witnesses[1]) && !implies(result.Witnesses[1], result.Witnesses[0]), "%v", task)
		default:
			require.True(t, slices.ContainsFunc(result.Witnesses, func(w syntax.Clause) bool { return !implies(w, g) }), "%s is below all witnesses of %v", g, task)
		}
	}
	for i := 0; i < len(least.Body) && task.Bias == nil && result.Status == lgri.Least; i++ {
		shorter := syntax.Clause{Head: least.Head, Body: slices.Delete(slices.Clone(least.Body), i, i+1)}
		require.False(t, implies(least, shorter), "%s can drop %s in %v", least, least.Body[i], task)
	}
	return generalizations
}

func TestDefiniteResultsMeetTheDefinition(t *testing.T) {
	rng, statuses, tested := seeded(1), map[lgri.Status]int{}, 0
	for i := range 400 {
		task := naive.Task(rng, i%2 == 0, i%4 < 2)
		result := generalize(t, task)
		statuses[result.Status]++
		tested += holdToDefinition(t, task, result, naive.NewShape("p(_)", naive.Bodies(i%2 == 0), "X X Y Z").Definite(rng, 30, 0, 3))
	}
	assert.Greater(t, tested, 2000)
	assert.Len(t, statuses, 3, "least, none and trivial should all occur: %v", statuses)
}

func TestResultsWithModesMeetTheDefinition(t *testing.T) {
	rng, tested := seeded(2), 0
	for i := range 400 {
		task := naive.Task(rng, i%3 == 0, i%2 == 0)
		task.Bias = naive.RandomBias(rng)
		sample := slices.DeleteFunc(naive.NewShape("p(_)", naive.Bodies(true), "X X Y Z a").Definite(rng, 150, 0, 3), func(c syntax.Clause) bool {
			return !naive.Admits(*task.Bias, c)
		})
		tested += holdToDefinition(t, task, generalize(t, task), sample)
	}
	assert.Greater(t, tested, 2000)
}

func TestClausalResultsMeetTheDefinition(t *testing.T) {
	rng, statuses, tested := seeded(3), map[lgri.Status]int{}, 0
	const atoms = "p(_) q(_) r(_) s"
	shape := naive.NewShape(atoms, atoms, "X X Y a")
	for i := range 200 {
		task := syntax.Task{Clausal: true, Background: []syntax.Clause{shape.Clause(rng, rng.IntN(3), 2), shape.Clause(rng, 1+rng.IntN(2), 1)}}
		for range 2 {
			task.Examples = append(task.Examples, naive.NewShape("p(_)", atoms, "X X Y a").Clause(rng, rng.IntN(3), rng.IntN(3)))
		}
		if i%2 == 0 {
			// Rules whose heads do not depend on their bodies are what leaves no least generalization.
			task.Background = naive.NewShape("p(_)", "q(_) q(_) r(_)", "X Y Z a b").Definite(rng, 3, 1, 2)
			task.Examples = naive.NewShape("p(_)", "r(_) s", "X a b").Definite(rng, 2, 0, 1)
		}
		var sample []syntax.Clause
		for range 40 {
			sample = append(sample, naive.NewShape(atoms, atoms, "X Y c").Clause(rng, rng.IntN(3), rng.IntN(3)))
		}
		result := generalize(t, task)
		statuses[result.Status]++
		tested += holdToDefinition(t, task, result, sample)
	}
	assert.Greater(t, tested, 500)
	assert.Len(t, statuses, 3, "least, none and trivial should all occur: %v", statuses)
}

func TestTheSolverDoesNotChangeTheClause(t *testing.T) {
	task := clausal(taskOf("p(a) :- q(X). p(b) :- q(X).", "p(a). p(b)."))
	other, err := lgri.Generalize(t.Context(), task, lgri.Options{Solver: sat.Gophersat{}})
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(generalize(t, task).Witnesses), fmt.Sprint(other.Witnesses))
}

func TestEveryLimitLeavesASoundClause(t *testing.T) {
	rng, unknown := seeded(4), 0
	for i := range 300 {
		task := naive.Task(rng, i%2 == 0, i%4 < 2)
		task.Clausal = i%5 == 0
		if i%3 == 0 {
			task.Bias = naive.RandomBias(rng)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if i%7 == 0 {
			cancel()
		}
		result, err := lgri.Generalize(ctx, task, lgri.Options{MaxLiterals: 3 + rng.IntN(8), MaxBranches: 2, Certify: true})
		cancel()
		require.Equal(t, result.Status == lgri.Unknown, limits.Stopped(err))
		if result.Status == lgri.Unknown {
			unknown++
			assert.NotEmpty(t, result.Advice)
			holdToDefinition(t, task, &lgri.Result{Status: lgri.Unknown, Clause: result.Clause}, nil)
		}
		if result.Certificate != nil {
			require.NoError(t, result.Certificate.Check(t.Context()), "%+v", result.Certificate)
		}
	}
	assert.Greater(t, unknown, 100)
}

func TestADeadlineInsideTheSearchLeavesASoundClause(t *testing.T) {
	rng := seeded(5)
	var task syntax.Task
	for range 30 {
		task.Examples = append(task.Examples, naive.NewShape("p(_)", "e(_,_)", "A B C D E F G H I J K L M N O P Q R S T").Clause(rng, 1, 60))
		last := &task.Examples[len(task.Examples)-1]
		last.Body = slices.DeleteFunc(last.Body, func(atom syntax.Term) bool { return atom.Args[0].Equal(atom.Args[1]) })
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	result, err := lgri.Generalize(ctx, task, lgri.Options{})
	require.True(t, limits.Stopped(err))
	matrix, err := clauses.SubsumptionMatrix(t.Context(), []syntax.Clause{*result.Clause}, task.Examples)
	require.NoError(t, err)
	assert.NotContains(t, matrix[0], clauses.No)
}

func TestCoverageAndPruning(t *testing.T) {
	background, positives, negatives := naive.Orders(seeded(6), 200)
	task := taskOf(background, positives)
	results := make([]*lgri.Result, 3)
	var callers sync.WaitGroup
	for i := range results {
		callers.Go(func() {
			var err error
			results[i], err = lgri.Generalize(t.Context(), task, lgri.Options{Negatives: naive.Program(negatives), Prune: true})
			assert.NoError(t, err)
		})
	}
	callers.Wait()
	for _, result := range results {
		assert.Equal(t, "urgent(A) :- has(A,B), heavy(B), fragile(B), holds(B,C).", sortedBody(*result.Clause))
		assert.Equal(t, "urgent(A) :- has(A,B), heavy(B), fragile(B).", sortedBody(*result.Pruned))
		n := len(task.Examples)
		assert.Equal(t, lgri.Coverage{Positive: n, Positives: n, Negatives: 200 - n}, *result.PrunedCoverage)
	}
}

func sortedBody(c syntax.Clause) string {
	rank := func(atom syntax.Term) int {
		return slices.Index([]string{"has", "heavy", "fragile", "holds"}, atom.Name)
	}
	c.Body = slices.SortedFunc(slices.Values(c.Body), func(a, b syntax.Term) int { return rank(a) - rank(b) })
	return c.String()
}

func TestDefaultsHoldOfConstantsThatOnlyNegativesHave(t *testing.T) {
	result, err := lgri.Generalize(t.Context(), taskOf(`bad(x). fine(X) :- \+ bad(X).`, "p(a). p(b)."), lgri.Options{Negatives: naive.Program("p(x). p(new).")})
	require.NoError(t, err)
	assert.Equal(t, "p(A) :- fine(A).", result.Clause.String())
	assert.Equal(t, 1, result.Coverage.Negative)
}

func TestRestrictions(t *testing.T) {
	for want, task := range map[string]syntax.Task{
		"[no body is an instance of another]":  taskOf(plants, foods),
		"[function-free]":                      taskOf("q([a]).", "p(a)."),
		"[definite]":                           clausal(taskOf("a ; b.", "p.")),
		"[generative]":                         taskOf("", "p(X)."),
		"[absolute model]":                     taskOf("q(a,b).", "p(X) :- q(X,X)."),
		"[determined]":                         taskOf("q(a).", "p(X) :- q(X)."),
		"[one ground head for each predicate]": taskOf("q(a). q(b).", "p(a)."),
		"[non-tautologous not implied by the background]": taskOf("r :- p.", "p :- p."),
		"[]": taskOf("a :- e(X,Y), e(Y,X). b :- e(X,X), e(X,Y), e(Y,Z).", "p(a)."),
	} {
		var broken []string
		for _, r := range generalize(t, task).Restrictions {
			if r.Holds != clauses.Yes {
				broken = append(broken, r.Name)
			}
		}
		assert.Equal(t, want, fmt.Sprint(broken))
	}
	_, err := lgri.Generalize(t.Context(), taskOf("", "p(X)."), lgri.Options{Strict: true})
	assert.ErrorContains(t, err, `test.pl:1:1: this clause breaks the condition "generative"`)
	_, err = lgri.Generalize(t.Context(), taskOf(plants, foods), lgri.Options{Strict: true})
	assert.NoError(t, err, "the side conditions are not stated in Theorem 2")
}

func BenchmarkGeneralizeFacts(b *testing.B) {
	for _, orders := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(orders, "-orders"), func(b *testing.B) {
			background, positives, negatives := naive.Orders(seeded(7), orders)
			task, options := taskOf(background, positives), lgri.Options{Negatives: naive.Program(negatives)}
			for b.Loop() {
				_, err := lgri.Generalize(b.Context(), task, options)
				require.NoError(b, err)
			}
		})
	}
}

func BenchmarkGeneralizeRecursive(b *testing.B) {
	task := taskOf(parents+" a(X,Y) :- par(X,Y).", "a(X,Z) :- f(X,Y), a(Y,Z). a(X,Z) :- m(X,Y), a(Y,Z).")
	for b.Loop() {
		_, err := lgri.Generalize(b.Context(), task, lgri.Options{})
		require.NoError(b, err)
	}
}
