package learn_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/learn"
	"github.com/thetakit/thetakit/limits"
)

// A world draws a background over so many individuals, and lists the goals that a hidden program sorts into examples.
type world func(rng *rand.Rand, size int) (background string, goals []string)

func things(goals ...string) world {
	return func(rng *rand.Rand, size int) (string, []string) {
		var all []string
		text := "ge(X,Y) :- X >= Y.\n"
		for i := range size {
			text += fmt.Sprintf("colour(o%d,c%d). weight(o%[1]d,%[3]d). box(o%[1]d,pair(o%[4]d,o%[5]d)). ", i, rng.IntN(3), rng.IntN(20), rng.IntN(size), rng.IntN(size))
			for _, fact := range []string{"q(o%d). ", "r(o%d). ", fmt.Sprintf("e(o%%d,o%d). ", rng.IntN(size)), fmt.Sprintf("e(o%%d,o%d). ", rng.IntN(size))} {
				if i == 0 || rng.IntN(2) == 0 {
					text += fmt.Sprintf(fact, i)
				}
			}
			for _, goal := range goals {
				all = append(all, fmt.Sprintf(goal, i))
			}
		}
		return text, all
	}
}

// tree gives each individual but the first a parent.
func tree(rng *rand.Rand, size int) (text string, goals []string) {
	size /= 2
	for i := range size {
		if i > 0 {
			text += fmt.Sprintf("e(o%d,o%d). ", i, max(0, i-1-rng.IntN(2)))
		}
		for j := range size {
			goals = append(goals, fmt.Sprintf("p(o%d,o%d)", i, j))
		}
	}
	return text, goals
}

// mixedTree has f in place of e in every other fact of a tree.
func mixedTree(rng *rand.Rand, size int) (text string, goals []string) {
	plain, goals := tree(rng, size)
	for i, fact := range strings.Fields(plain) {
		text += string("ef"[i%2]) + fact[1:] + " "
	}
	return text, goals
}

func lists(endings ...string) world {
	return func(rng *rand.Rand, size int) (_ string, goals []string) {
		for i := range size {
			list := fmt.Sprint(rng.IntN(3))
			for range i % 7 {
				list += fmt.Sprint(",", rng.IntN(3))
			}
			for _, ending := range endings {
				goals = append(goals, "p(["+list+"]"+ending+")")
			}
		}
		return "head([H|_],H). tail([_|T],T). empty([]). zero(0).", goals
	}
}

type concept struct {
	name, hidden string
	world        world
	puzzle
}

const (
	thingModes = "q(+o) r(+o) e(+o,-o) colour(+o,#c)"
	listModes  = "head(+l,-n) tail(+l,-l) empty(+l) zero(+n)"
	ancestor   = "p(A,B) :- e(A,B). p(A,B) :- e(A,C), p(C,B)."
)

func concepts() []concept {
	one := things("p(o%d)")
	language := func(heads, bodies string, depth, maxVariables, maxBody int) puzzle {
		return puzzle{heads: heads, bodies: bodies, depth: depth, maxVariables: maxVariables, maxBody: maxBody}
	}
	return []concept{
		{"disjunction", "p(A) :- q(A), r(A). p(A) :- e(A,B), q(B).", one, language("p(+o)", thingModes, 2, 0, 0)},
		{"constants", "p(A) :- colour(A,c0). p(A) :- e(A,B), colour(B,c1).", one, language("p(+o)", thingModes, 2, 2, 2)},
		{"threshold", "p(A) :- weight(A,W), ge(W,9), q(A).", one, language("p(+o)", "q(+o) r(+o) weight(+o,-n) ge(+n,#n)", 2, 0, 0)},
		{"classes", "p(A,x) :- q(A), r(A). p(A,y) :- colour(A,c1).", things("p(o%d,x)", "p(o%d,y)"), language("p(+o,#k)", thingModes, 1, 0, 0)},
		{"a head mode for each class", "p(A,x) :- q(A). p(A,y) :- r(A).", things("p(o%d,x)", "p(o%d,y)"), language("p(+o,x) p(+o,y)", thingModes, 1, 0, 0)},
		{"a head mode of no use", "p(A) :- q(A).", one, language("p(+other) p(+o)", thingModes, 1, 0, 0)},
		{"head output", "p(A,C) :- e(A,B), colour(B,C).", things("p(o%d,c0)", "p(o%d,c1)"), language("p(+o,-c)", "q(+o) e(+o,-o) colour(+o,-c)", 2, 3, 3)},
		{"structured body", "p(A) :- box(A,pair(B,C)), q(B), r(C).", one, language("p(+o)", "q(+o) r(+o) box(+o,pair(-o,-o))", 2, 0, 3)},
		{"structured heads", "p(f(A)) :- q(A). p(g(A)) :- r(A).", things("p(f(o%d))", "p(g(o%d))"), language("p(f(+o)) p(g(+o))", thingModes, 1, 0, 0)},
		{"negation", `p(A) :- e(A,B), \+ q(B).`, one, language("p(+o)", "r(+o) e(+o,-o) not(q(+o))", 2, 0, 0)},
		{"ancestor", ancestor, tree, language("p(+o,-o)", "e(+o,-o) p(+o,-o)", 2, 3, 2)},
		{"ancestor as a test", ancestor, tree, language("p(+o,+o)", "e(+o,-o) p(+o,-o)", 2, 3, 2)},
		{"ancestor by two relations", ancestor + " p(A,B) :- f(A,B). p(A,B) :- f(A,C), p(C,B).", mixedTree, language("p(+o,-o)", "e(+o,-o) f(+o,-o) p(+o,-o)", 2, 3, 2)},
		{"last", "p([X],X). p([_|T],X) :- p(T,X).", lists(",0", ",1", ",2"), language("p(+l,-n)", listModes+" p(+l,-n)", 2, 4, 3)},
		{"has a zero", "p([0|_]). p([_|T]) :- p(T).", lists(""), language("p(+l)", listModes+" p(+l)", 2, 3, 3)},
	}
}

func (c concept) draw(t *testing.T, seed uint64, size int) puzzle {
	t.Helper()
	p := c.puzzle
	background, goals := c.world(rand.New(rand.NewPCG(seed, 1)), size)
	all := clausetest.Terms(strings.Join(goals, " "))
	p.background, p.positives = background, covered(t, clausetest.Program(background+"\n"+c.hidden), all)
	p.negatives = slices.DeleteFunc(all, func(e syntax.Term) bool { return slices.ContainsFunc(p.positives, e.Equal) })
	return p
}

const seeds, individuals = 3, 20

func TestFitsHiddenPrograms(t *testing.T) {
	for _, c := range concepts() {
		t.Run(c.name, func(t *testing.T) {
			for seed := range uint64(seeds) {
				p := c.draw(t, seed, individuals)
				r := p.solve(t, learn.Options{})
				if r.Status != learn.Exact {
					t.Fatalf("%s:\n%s%s", r.Status, printed(r), p)
				}
				if again := p.solve(t, learn.Options{}); printed(again) != printed(r) {
					t.Errorf("two runs differ:\n%s\n%s", printed(r), printed(again))
				}
			}
		})
	}
}

func TestProgramsRunInSWIProlog(t *testing.T) {
	var program string
	var want []string
	for i, c := range concepts() {
		p := c.draw(t, seeds, individuals)
		// Each task has a module of its own.
		for _, clause := range clausetest.Program(p.background + "\n" + printed(p.solve(t, learn.Options{}))) {
			program += fmt.Sprintf("m%d:(%s).\n", i, strings.TrimSuffix(clause.String(), "."))
		}
		program += fmt.Sprintf("task(m%d,%s,%s).\n", i, syntax.List(p.positives...), syntax.List(p.negatives...))
		want = append(want, fmt.Sprintf("m%d:[]-[]", i))
	}
	program += `main :- forall(task(M,Ps,Ns), (findall(P,(member(P,Ps),\+ M:P),Missed), findall(N,(member(N,Ns),once(M:N)),Wrong), print(M:Missed-Wrong), nl)).`
	if got := clausetest.SWIProlog(t, program); !slices.Equal(got, want) {
		t.Errorf("the missed and the wrongly covered examples are %v", got)
	}
}

func small(heads, bodies, background, positives, negatives string) puzzle {
	terms := func(text string) []syntax.Term {
		if text == "" {
			return nil
		}
		return clausetest.Terms(text)
	}
	return puzzle{heads: heads, bodies: bodies, background: background, depth: 2, positives: terms(positives), negatives: terms(negatives)}
}

// The usual program for ancestors does not end on a cycle, so it must not be the answer there.
func TestProgramsEndOnCycles(t *testing.T) {
	const chain = "e(a,b). e(b,c). e(c,d). e(d,f). e(x,y). e(y,x)."
	p := small("p(+o,-o)", "e(+o,-o) p(+o,-o)", chain, "p(a,b) p(a,c) p(a,d) p(a,f) p(b,f) p(x,x) p(x,y)", "p(x,a) p(b,a) p(f,f)")
	p.depth, p.maxVariables, p.maxBody = 4, 5, 4
	if r := p.solve(t, learn.Options{}); r.Status != learn.Exact {
		t.Errorf("%s, though paths of up to four edges fit:\n%s", r.Status, printed(r))
	}
}

func TestRecursiveCallFollowsItsOwnMode(t *testing.T) {
	for _, mode := range []string{"p(+o,+o)", "p(+other,-o)"} {
		c := concept{hidden: ancestor, world: tree, puzzle: puzzle{heads: "p(+o,-o)", bodies: "e(+o,-o) " + mode, depth: 2, maxVariables: 3, maxBody: 2}}
		if r := c.draw(t, 0, individuals).solve(t, learn.Options{}); r.Status == learn.Exact {
			t.Errorf("%s allows no program for ancestors, but got\n%s", mode, printed(r))
		}
	}
}

func TestOddTasks(t *testing.T) {
	const facts = "e(a,b). e(b,c). e(c,d). q(a). q(b). r(c). z. "
	const modes = "q(+o) r(+o) e(+o,-o)"
	for name, test := range map[string]struct {
		puzzle
		want learn.Status
	}{
		"no negatives":         {small("p(+o,-o)", modes, facts, "p(a,b) p(b,c)", ""), learn.Exact},
		"no arguments":         {small("p", "z", facts, "p", ""), learn.Exact},
		"a fact of the target": {small("p(+o)", modes, facts+"p(d).", "p(a) p(d)", "p(c)"), learn.Exact},
		"a rule of the target": {small("p(+o)", modes, facts+"p(X) :- r(X).", "p(a) p(b) p(c)", "p(d)"), learn.Exact},
		"a mode of nothing":    {small("p(+o)", modes+" absent(+o)", facts, "p(a) p(b)", "p(c)"), learn.Exact},
		"a negative is a fact": {small("p(+o)", modes, facts+"p(c).", "p(a) p(b)", "p(c)"), learn.None},
		"a contradiction":      {small("p(+o)", modes, facts, "p(a) p(c)", "p(a)"), learn.None},
	} {
		t.Run(name, func(t *testing.T) {
			if r := test.solve(t, learn.Options{}); r.Status != test.want {
				t.Errorf("got %s, want %s", r.Status, test.want)
			}
		})
	}
}

// With properties alone, a program exists unless some negative example has all those of a positive one.
func TestNoneOnlyWithoutAProgram(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(1, 2)), map[learn.Status]bool{}
	for range 60 {
		p := small("p(+o)", "f0(+o) f1(+o) f2(+o) f3(+o)", "f0(z). f1(z). f2(z). f3(z). ", "", "")
		properties := map[string]int{}
		for i := range 5 {
			e := syntax.Compound("p", syntax.Compound(fmt.Sprint("o", i)))
			properties[e.String()] = rng.IntN(16)
			for bit := range 4 {
				p.background += strings.Repeat(fmt.Sprintf("f%d(o%d). ", bit, i), properties[e.String()]>>bit&1)
			}
			if i < 3 {
				p.positives = append(p.positives, e)
			} else {
				p.negatives = append(p.negatives, e)
			}
		}
		clash := func(positive, negative syntax.Term) bool {
			return properties[positive.String()]&^properties[negative.String()] == 0
		}
		want, inTheWay := learn.Exact, 0
		for _, e := range p.positives {
			if clash(e, p.negatives[0]) || clash(e, p.negatives[1]) {
				want, inTheWay = learn.None, inTheWay+1
			}
		}
		r := p.solve(t, learn.Options{})
		seen[want] = true
		if r.Status != want || len(r.Obstacles) != inTheWay {
			t.Fatalf("got %s with %d obstacles, want %s with %d:\n%s", r.Status, len(r.Obstacles), want, inTheWay, p)
		}
		for _, o := range r.Obstacles {
			if o.Negative == nil || !clash(o.Positive.Head[0], o.Negative.Head[0]) {
				t.Errorf("%v and %v are no obstacle in\n%s", o.Positive, o.Negative, p)
			}
		}
	}
	if len(seen) != 2 {
		t.Errorf("the tasks are only of the kinds %v", seen)
	}
}

func TestNoiseCostsNoMoreThanTheHiddenProgram(t *testing.T) {
	const flipped, hiddenSize = 2, 6
	for seed := range uint64(seeds) {
		p := concepts()[0].draw(t, seed, 60)
		p.positives[0], p.negatives[0] = p.negatives[0], p.positives[0]
		r := p.solve(t, learn.Options{Noisy: true})
		cost := r.Size() + r.Coverage.Positives - r.Coverage.Positive + r.Coverage.Negative
		if cost > hiddenSize+flipped || r.Status != learn.Approximate && r.Status != learn.Exact {
			t.Errorf("%s at a cost of %d:\n%s%s", r.Status, cost, printed(r), p)
		}
	}
}

func TestScoresUnseenExamples(t *testing.T) {
	p := small("p(+o)", "q(+o)", "q(a). q(c). q(d). q(f). q(g).", "p(a)", "p(b)")
	unseen := learn.Options{TestPositives: clausetest.Program("p(c). p(d). p(f). p(x). p(y)."), TestNegatives: clausetest.Program("p(g). p(u). p(v). p(w). p(z).")}
	s := p.solve(t, unseen).Test
	if s.Accuracy() != 0.7 || s.Precision() != 0.75 || s.Recall() != 0.6 {
		t.Errorf("got %+v", s)
	}
}

func TestFolds(t *testing.T) {
	const text = `:- modeh(1,p(+o)). :- modeb(1,q(+o)). :- modeb(1,r(+o)).
q(a). q(b). r(c). r(d).
example(p(a),1,7). example(p(b),1,7). example(p(c),1,9). example(p(d),1,9). example(p(x),-1,7). example(p(y),-1,9).`
	// Dealt out in turn, each fold has an example of either clause. The data set's own keep the two kinds apart.
	for own, positive := range map[bool]int{false: 4, true: 0} {
		task, options := load(t, text)
		options.Folds = 2
		if !own {
			options.FoldOf = nil
		}
		r, err := learn.Learn(t.Context(), task, options)
		if err != nil {
			t.Fatal(err)
		}
		want := learn.Score{Coverage: clauses.Coverage{Positive: positive, Positives: 4, Negatives: 2}, Folds: 2, OwnFolds: own}
		if *r.CrossValidation != want {
			t.Errorf("got %+v, want %+v", r.CrossValidation, want)
		}
	}
}

func TestStopReturnsTheBestSoFar(t *testing.T) {
	p := concepts()[0].draw(t, 0, 60)
	task, options := load(t, p.String())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = limits.WithProgress(ctx, func(line string) {
		if strings.HasPrefix(line, "best so far") {
			cancel()
		}
	})
	r, err := learn.Learn(ctx, task, options)
	if !limits.Stopped(err) || r == nil || len(r.Rules) == 0 {
		t.Fatalf("got %+v and %v", r, err)
	}
	p.check(t, r)

	r, err = learn.Learn(ctx, task, options)
	if !limits.Stopped(err) || r == nil || r.Status != learn.Partial {
		t.Errorf("stopped before the start, got %+v and %v", r, err)
	}
}
