package lgri_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/limits"
)

// requireCertified checks the certificate, or else the notice that there is none.
func requireCertified(t *testing.T, task syntax.Task, result *lgri.Result) {
	t.Helper()
	if result.Certificate == nil {
		require.Contains(t, fmt.Sprint(result.Notices), "there is no certificate", "%v", task)
		return
	}
	require.NoError(t, result.Certificate.Check(t.Context()), "%+v", result.Certificate)
}

// ownVariables returns the variables of some body literals that the head of c does not have.
func ownVariables(c syntax.Clause, literals ...syntax.Term) []string {
	return slices.DeleteFunc(syntax.Variables(literals...), func(name string) bool { return slices.Contains(syntax.Variables(c.Head...), name) })
}

// largestPart is the definition of the part size.
func largestPart(c syntax.Clause) (largest int) {
	for _, start := range c.Body {
		part := ownVariables(c, start)
		for range c.Body {
			for _, literal := range c.Body {
				if own := ownVariables(c, literal); slices.ContainsFunc(own, func(name string) bool { return slices.Contains(part, name) }) {
					part = slices.Compact(slices.Sorted(slices.Values(slices.Concat(part, own))))
				}
			}
		}
		largest = max(largest, len(part))
	}
	return largest
}

func isInLanguage(task syntax.Task, c syntax.Clause) bool {
	return (task.PartSize == 0 || largestPart(c) <= task.PartSize) && (task.Bias == nil || naive.Admits(*task.Bias, c))
}

// Among these tasks are ones with rules, with recursion, and with examples that have bodies.
func TestResultsForAPartSizeMeetTheDefinition(t *testing.T) {
	rng, tested := seeded(11), 0
	for i := range 360 {
		task := naive.Task(rng, i%3 == 0, i%2 == 0)
		task.PartSize = 1 + rng.IntN(2)
		if i%5 < 3 {
			task.Bias = naive.RandomBias(rng)
		}
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true})
		require.NoError(t, err, "%v %v", task, task.Bias)
		requireCertified(t, task, result)
		if result.Clause != nil {
			require.LessOrEqual(t, largestPart(*result.Clause), task.PartSize, "%s for %v", result.Clause, task)
		}
		sample := naive.NewShape("p(_)", naive.Bodies(i%3 == 0), "X X Y Z").Definite(rng, 60, 0, 3)
		tested += holdToDefinition(t, task, result, slices.DeleteFunc(sample, func(c syntax.Clause) bool { return !isInLanguage(task, c) }))
	}
	assert.Greater(t, tested, 1000)
}

// network draws facts in which the lgg has long paths, and some rules over them.
func network(rng *rand.Rand) (rules, facts []syntax.Clause) {
	rules = slices.DeleteFunc(naive.Program("r(X) :- e(X,Y), q(Y). q(X) :- e(X,X)."), func(syntax.Clause) bool { return rng.IntN(3) > 0 })
	return rules, naive.NewShape("e(_,_) e(_,_) e(_,_) q(_) r(_)", "s", "a b c d").Definite(rng, 6+rng.IntN(6), 0, 0)
}

// closure returns the facts with all that the rules derive from them.
func closure(rules, facts []syntax.Clause) (model []syntax.Term) {
	for _, atom := range naive.Terms("e(X,Y) q(X) r(X)") {
		naive.Instances(syntax.Definite(atom), naive.Terms("a b c d"), func(fact syntax.Clause) {
			if naive.Implies(slices.Concat(rules, facts), fact) {
				model = append(model, fact.Head[0])
			}
		})
	}
	return model
}

// wholeLGG returns the lgg of two ground examples with the model as their bodies. The variable for two constants is named after them.
func wholeLGG(left, right syntax.Term, model []syntax.Term, keepsConstants bool) syntax.Clause {
	pair := func(a, b syntax.Term) syntax.Term {
		atom := syntax.Compound(a.Name)
		for i, arg := range a.Args {
			if !keepsConstants || !arg.Equal(b.Args[i]) {
				arg = syntax.Var("V" + arg.Name + b.Args[i].Name)
			}
			atom.Args = append(atom.Args, arg)
		}
		return atom
	}
	whole := syntax.Definite(pair(left, right))
	for _, a := range model {
		for _, b := range model {
			if a.Name == b.Name {
				whole.Body = append(whole.Body, pair(a, b))
			}
		}
	}
	return whole
}

// eachPiece visits the clause with only the literals over a set of at most size variables outside its head, for each such set.
func eachPiece(c syntax.Clause, size int, visit func(syntax.Clause)) {
	own := make([][]string, len(c.Body))
	for i, literal := range c.Body {
		own[i] = ownVariables(c, literal)
	}
	var choose func(chosen, rest []string)
	choose = func(chosen, rest []string) {
		piece := syntax.Clause{Head: c.Head}
		for i, literal := range c.Body {
			if !slices.ContainsFunc(own[i], func(name string) bool { return !slices.Contains(chosen, name) }) {
				piece.Body = append(piece.Body, literal)
			}
		}
		visit(piece)
		for i := 0; i < len(rest) && len(chosen) < size; i++ {
			choose(append(slices.Clip(chosen), rest[i]), rest[i+1:])
		}
	}
	choose(nil, ownVariables(c, c.Body...))
}

// linkedPiece keeps the literals that modes of one type allow, where the inputs of e/2 and of the head are their first arguments.
func linkedPiece(c syntax.Clause, depth int) syntax.Clause {
	linked, kept := syntax.Variables(c.Head[0].Args[0]), syntax.Clause{Head: c.Head}
	for range depth {
		kept.Body = slices.DeleteFunc(slices.Clone(c.Body), func(literal syntax.Term) bool { return !slices.Contains(linked, literal.Args[0].Name) })
		linked = append(linked, syntax.Variables(kept.Body...)...)
	}
	return kept
}

// saturated freezes a clause, and closes its body under the rules of a network.
func saturated(c syntax.Clause, rules []syntax.Clause, model []syntax.Term) syntax.Clause {
	c.Body = slices.Concat(c.Body, model)
	for range 2 {
		for _, rule := range rules {
			for _, edge := range c.Body {
				if edge.Name != "e" {
					continue
				}
				derived := syntax.Compound(rule.Head[0].Name, edge.Args[0])
				if derived.Name == "q" && edge.Args[0].Equal(edge.Args[1]) || derived.Name == "r" && slices.ContainsFunc(c.Body, syntax.Compound("q", edge.Args[1]).Equal) {
					c.Body = append(c.Body, derived)
				}
			}
		}
	}
	return c
}

// requireCovers matches each part by itself, which keeps brute force quick.
func requireCovers(t *testing.T, c syntax.Clause, example syntax.Term, model []syntax.Term) {
	t.Helper()
	eachPiece(c, largestPart(c), func(piece syntax.Clause) {
		require.True(t, naive.Subsumes(piece, syntax.Definite(example, model...)), "%s does not cover %s in %v", c, example, model)
	})
}

// A small MaxLiterals rules out the whole lgg, so that the search by parts must give the answer.
func TestTheClauseForAPartSizeHasEveryPieceOfTheWholeLGG(t *testing.T) {
	rng, statuses := seeded(12), map[lgri.Status]int{}
	for i := range 120 {
		rules, facts := network(rng)
		task := syntax.Task{Background: slices.Concat(rules, facts), PartSize: 1 + rng.IntN(2)}
		examples, head := "p(a). p(b).", "p(+s)"
		if i%4 == 1 {
			examples, head = "p(a,c). p(b,"+strings.Fields("a c d")[rng.IntN(3)]+").", "p(+s,-s)"
		}
		task.Examples = naive.Program(examples)
		depth := 1 + rng.IntN(3)
		if i%4 > 0 {
			task.Bias = naive.Bias(depth, "modeh("+head+"). modeb(e(+s,-s)). modeb(q(+s)). modeb(r(+s)).")
		}
		options := lgri.Options{Certify: true}
		if i%4 > 0 && i%3 == 0 {
			options.MaxLiterals = 4
		}
		result, err := lgri.Generalize(t.Context(), task, options)
		require.Equal(t, result.Status == lgri.Unknown, limits.Stopped(err))
		requireCertified(t, task, result)
		statuses[result.Status]++
		require.LessOrEqual(t, largestPart(*result.Clause), task.PartSize)
		model := closure(rules, facts)
		for _, e := range task.Examples {
			requireCovers(t, *result.Clause, e.Head[0], model)
		}
		if result.Status == lgri.Unknown {
			continue
		}
		target := saturated(*result.Clause, rules, model)
		eachPiece(wholeLGG(task.Examples[0].Head[0], task.Examples[1].Head[0], model, task.Bias == nil), result.PartSize, func(piece syntax.Clause) {
			if task.Bias != nil {
				piece = linkedPiece(piece, depth)
			}
			require.True(t, naive.Subsumes(piece, target), "%s lacks %s in %v", result.Clause, piece, task)
		})
	}
	assert.Greater(t, statuses[lgri.Least], 100)
}

func TestBoundedResultsMeetTheDefinitionForTheirPartSize(t *testing.T) {
	rng, bounded := seeded(13), 0
	for i := range 200 {
		task := naive.Task(rng, false, i%2 == 0)
		if i%4 > 0 {
			task.Bias = naive.RandomBias(rng)
		}
		result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true, MaxLiterals: 2 + rng.IntN(6)})
		require.Equal(t, result.Status == lgri.Unknown, limits.Stopped(err), "%v", err)
		requireCertified(t, task, result)
		if result.Status != lgri.Bounded {
			continue
		}
		bounded, task.PartSize = bounded+1, result.PartSize
		require.LessOrEqual(t, largestPart(*result.Clause), result.PartSize)
		assert.NotEmpty(t, result.Advice)
		sample := naive.NewShape("p(_)", naive.Bodies(false), "X X Y Z").Definite(rng, 60, 0, 3)
		holdToDefinition(t, task, &lgri.Result{Status: lgri.Least, Clause: result.Clause}, slices.DeleteFunc(sample, func(c syntax.Clause) bool { return !isInLanguage(task, c) }))
	}
	assert.Greater(t, bounded, 10)
}

func TestResultsForSeveralHeadModesMeetTheDefinition(t *testing.T) {
	rng, statuses := seeded(14), map[lgri.Status]int{}
	for i := range 300 {
		task := naive.Task(rng, i%5 == 0, i%2 == 0)
		task.Bias, task.PartSize = naive.RandomBias(rng), i%3
		task.Bias.Head = naive.Bias(0, "modeh(p(+s)). modeh(p("+strings.Fields("+t +t -s")[rng.IntN(3)]+")).").Head
		options := lgri.Options{Certify: true}
		if i%4 == 3 {
			options.MaxLiterals = 3
		}
		result, err := lgri.Generalize(t.Context(), task, options)
		require.Equal(t, result.Status == lgri.Unknown, limits.Stopped(err), "%v in %v %v", err, task, task.Bias)
		requireCertified(t, task, result)
		statuses[result.Status]++
		if result.Status == lgri.Least || result.Status == lgri.None {
			sample := naive.NewShape("p(_)", naive.Bodies(true), "X X Y Z").Definite(rng, 60, 0, 2)
			holdToDefinition(t, task, result, slices.DeleteFunc(sample, func(c syntax.Clause) bool { return !isInLanguage(task, c) }))
		}
	}
	assert.Positive(t, statuses[lgri.Least])
	assert.Positive(t, statuses[lgri.None])
}
