package proofs_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// smallTask is a task for p/2 without rules, whose least clause with small parts can be found by trying every value
// of a part's variables in every example. A variable's name starts with its type.
type smallTask struct {
	facts    []syntax.Term
	examples []syntax.Clause
	bias     *syntax.Bias
	size     int
	head     syntax.Term
}

var (
	smallConstants = naive.Terms("a b c")
	smallAtoms     = "q(_) r(_) e(_,_) e(_,_) e(_,_) f(_,_,_) z"
)

func newSmallTask(rng *rand.Rand) smallTask {
	k := smallTask{size: 1 + rng.IntN(2), facts: naive.Terms("d(a,b,c)")}
	examples, terms := 1+rng.IntN(4-k.size), "a b c"
	if rng.IntN(8) == 0 {
		k.size, examples = 3, 2
	}
	k.facts = append(k.facts, naive.NewShape("z", smallAtoms, terms).Clause(rng, 0, 3+rng.IntN(8)).Body...)
	k.examples = naive.NewShape("p(_,_)", smallAtoms, terms).Definite(rng, examples, 0, 0)
	if k.size < 3 && rng.IntN(3) == 0 {
		k.examples = naive.NewShape("p(_,_)", smallAtoms, "X X a b").Definite(rng, examples, rng.IntN(2), 4)
	}
	second := "s"
	if rng.IntN(3) > 0 {
		place := []string{"+s", "-s", "-t", "+t"}[rng.IntN(4)]
		modes := "modeh(p(+s," + place + "))."
		choices := strings.Fields(`e(+s,-s) e(+s,-s) e(-s,+s) e(+s,+s) e(+s,-t) e(+s,-t) e(+t,-t) e(+t,-s) e(+s,#k) e(a,-t)
			q(+s) q(+t) r(+s) r(+t) r(-s) r(#k) z f(+s,-t,-t) f(+s,+t,-s) f(+t,#k,+t)`)
		for range 3 + rng.IntN(6) {
			modes += " modeb(" + choices[rng.IntN(len(choices))] + ")."
		}
		k.bias, second = naive.Bias(rng.IntN(4), modes), place[1:]
	}
	k.head = syntax.Compound("p", syntax.Var("Sfirst"), syntax.Var(strings.ToUpper(second)+"second"))
	always := func(test func(args []syntax.Term) bool) bool {
		return !slices.ContainsFunc(k.examples, func(e syntax.Clause) bool { return !test(e.Head[0].Args) })
	}
	if second == "s" && always(func(args []syntax.Term) bool { return args[0].Equal(args[1]) }) {
		k.head.Args[1] = k.head.Args[0]
	}
	return k
}

// asClaimed puts a constant into the head where every example has it, which only a mode can forbid.
func (k smallTask) asClaimed(body []syntax.Term) syntax.Clause {
	theta := syntax.Substitution{}
	for i, t := range k.examples[0].Head[0].Args {
		if k.bias == nil && t.IsGround() && !slices.ContainsFunc(k.examples, func(e syntax.Clause) bool { return !t.Equal(e.Head[0].Args[i]) }) {
			theta[k.head.Args[i].Name] = t
		}
	}
	return syntax.Definite(k.head, body...).Apply(theta)
}

func typeOf(variable string) string { return strings.ToLower(variable[:1]) }

// allowed keeps the literals that follow the modes, if these variables are linked from the start.
func (k smallTask) allowed(body, linked []syntax.Term) (placed []syntax.Term) {
	if k.bias == nil {
		return body
	}
	for layer := 1; layer <= 12 && (k.bias.Depth == 0 || layer <= k.bias.Depth); layer++ {
		placed = slices.DeleteFunc(slices.Clone(body), func(atom syntax.Term) bool {
			return !slices.ContainsFunc(k.bias.Body, func(m syntax.Mode) bool {
				return m.Name == atom.Name && slices.EqualFunc(m.Places, atom.Args, func(p syntax.Place, arg syntax.Term) bool {
					if !p.IsVariable() {
						return arg.IsGround() && (p.Role == syntax.Constant || p.Type.Equal(arg))
					}
					return !arg.IsGround() && typeOf(arg.Name) == p.Type.Name && (p.Role == syntax.Output || slices.ContainsFunc(linked, arg.Equal))
				})
			})
		})
		before := len(linked)
		for _, name := range syntax.Variables(placed...) {
			if v := syntax.Var(name); !slices.ContainsFunc(linked, v.Equal) {
				linked = append(slices.Clip(linked), v)
			}
		}
		if len(linked) == before {
			break
		}
	}
	return placed
}

func (k smallTask) inLanguage(body []syntax.Term) []syntax.Term {
	if k.bias != nil && k.bias.Head[0].Places[1].Role == syntax.Output {
		return k.allowed(body, k.head.Args[:1])
	}
	return k.allowed(body, k.head.Args)
}

// trueOf returns, for each choice of values in one example, which of the candidates are true.
func (k smallTask) trueOf(e syntax.Clause, variables, candidates []syntax.Term) map[string]bool {
	model, domain, choices := map[string]bool{}, slices.Clone(smallConstants), map[string]bool{}
	for _, atom := range slices.Concat(k.facts, e.Body) {
		model[atom.String()] = true
	}
	for _, name := range syntax.Variables(e.Atoms()...) {
		domain = append(domain, syntax.Var(name))
	}
	naive.Instances(syntax.Definite(syntax.Compound("v", variables...)), domain, func(values syntax.Clause) {
		theta, truth := syntax.Substitution{}, make([]byte, len(candidates))
		theta.Match(k.head, e.Head[0])
		theta.Match(syntax.Compound("v", variables...), values.Head[0])
		for i, atom := range candidates {
			if model[theta.Apply(atom).String()] {
				truth[i] = 1
			}
		}
		choices[string(truth)] = true
	})
	return choices
}

// pieces returns bodies with at most size variables of their own, whose conjunction is the least generalization.
func (k smallTask) pieces() (pieces [][]syntax.Term) {
	for ofTypeT := 0; ofTypeT == 0 || k.bias != nil && ofTypeT <= k.size; ofTypeT++ {
		var variables, candidates []syntax.Term
		for i := range k.size {
			variables = append(variables, syntax.Var(fmt.Sprint(map[bool]string{true: "T", false: "S"}[i < ofTypeT], i)))
		}
		for _, atom := range naive.Terms("q(A) r(A) e(A,B) f(A,B,C) d(A,B,C) z") {
			naive.Instances(syntax.Definite(atom), slices.Concat(variables, k.head.Args, smallConstants), func(c syntax.Clause) {
				candidates = append(candidates, c.Head[0])
			})
		}
		candidates = k.allowed(candidates, slices.Concat(variables, k.head.Args))
		common := []string{strings.Repeat("\x01", len(candidates))}
		for _, e := range k.examples {
			var next []string
			for choice := range k.trueOf(e, variables, candidates) {
				for _, earlier := range common {
					both := []byte(choice)
					for i := range both {
						both[i] &= earlier[i]
					}
					next = append(next, string(both))
				}
			}
			slices.Sort(next)
			common = slices.Compact(next)
		}
		for _, truth := range common {
			var piece []syntax.Term
			theta := syntax.Substitution{}
			for _, v := range variables {
				theta[v.Name] = syntax.Var(fmt.Sprint(v.Name, "_", len(pieces)))
			}
			for i, atom := range candidates {
				if truth[i] == 1 {
					piece = append(piece, theta.Apply(atom))
				}
			}
			pieces = append(pieces, k.allowed(piece, k.head.Args))
		}
	}
	whole := map[string]bool{}
	for _, atom := range k.inLanguage(slices.Concat(pieces...)) {
		whole[atom.String()] = true
	}
	for i := range pieces {
		pieces[i] = slices.DeleteFunc(pieces[i], func(atom syntax.Term) bool { return !whole[atom.String()] })
	}
	return pieces
}

// follows tries every value of the few variables that a piece has outside the head.
func (k smallTask) follows(piece, body []syntax.Term) bool {
	goal := k.asClaimed(slices.Concat(body, k.facts))
	model, domain := map[string]bool{}, slices.Clone(smallConstants)
	for _, atom := range goal.Body {
		model[atom.String()] = true
	}
	for _, name := range syntax.Variables(goal.Atoms()...) {
		domain = append(domain, syntax.Var(name))
	}
	inHead := syntax.Variables(k.head)
	var try func(open []syntax.Term, names []string, theta syntax.Substitution) bool
	try = func(open []syntax.Term, names []string, theta syntax.Substitution) bool {
		var later []syntax.Term
		for _, atom := range open {
			if slices.ContainsFunc(atom.Args, func(t syntax.Term) bool { return slices.Contains(names, t.Name) }) {
				later = append(later, atom)
			} else if !model[theta.Apply(atom).String()] {
				return false
			}
		}
		return len(names) == 0 || slices.ContainsFunc(domain, func(t syntax.Term) bool {
			theta[names[0]] = t
			return try(later, names[1:], theta)
		})
	}
	own := slices.DeleteFunc(syntax.Variables(piece...), func(name string) bool { return slices.Contains(inHead, name) })
	return try(k.asClaimed(piece).Body, own, syntax.Substitution{})
}

func (k smallTask) certificate(body []syntax.Term) *proofs.LGRI {
	clause := k.asClaimed(body)
	c := &proofs.LGRI{Claim: proofs.LGRIClaim{
		Examples: syntax.Format(k.examples), Language: "definite", PartSize: k.size, Clause: clause.String(), Status: "bounded",
	}}
	for _, fact := range k.facts {
		c.Claim.Background += fact.String() + ".\n"
	}
	if k.bias != nil {
		c.Claim.Modes, c.Claim.Depth, c.Evidence.Types = k.bias.String(), k.bias.Depth, map[string]string{}
		for _, name := range syntax.Variables(clause.Atoms()...) {
			c.Evidence.Types[name] = typeOf(name)
		}
	}
	return c
}

func TestBoundedClaimsVerifyExactlyWhenTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 0))
	verdicts := map[bool]int{}
	for range 300 {
		k := newSmallTask(rng)
		pieces := k.pieces()
		slices.SortStableFunc(pieces, func(p, q []syntax.Term) int { return len(q) - len(p) })
		least := k.inLanguage(slices.Concat(pieces...))
		require.NoError(t, k.certificate(least).Check(t.Context()), "%+v", k.certificate(least).Claim)

		var needed [][]syntax.Term
		for _, piece := range pieces {
			if !k.follows(piece, slices.Concat(needed...)) {
				needed = append(needed, piece)
			}
		}
		for round := range 6 {
			body := slices.Concat(needed...)
			for i := 0; i < (round+1)/2 && len(body) > 0; i++ {
				drop := body[rng.IntN(len(body))]
				body = slices.DeleteFunc(body, drop.Equal)
			}
			body = k.inLanguage(body)
			isLeast := !slices.ContainsFunc(needed, func(piece []syntax.Term) bool { return !k.follows(piece, body) })
			c := k.certificate(body)
			c.Evidence.Order = rng.Perm(4)[:rng.IntN(4)]
			err := c.Check(t.Context())
			require.Equal(t, isLeast, err == nil, "%v: %+v", err, c.Claim)
			verdicts[isLeast]++
		}

		// A further literal of the head's variables keeps the parts small, and may break an example.
		extra := naive.NewShape("z", smallAtoms, k.head.Args[0].Name+" "+k.head.Args[1].Name).Clause(rng, 0, 1).Body
		body := slices.Concat(least, extra)
		holds := len(k.inLanguage(body)) == len(body) && !slices.ContainsFunc(k.examples, func(e syntax.Clause) bool {
			return !naive.Subsumes(syntax.Definite(k.head, extra...), syntax.Definite(e.Head[0], slices.Concat(e.Body, k.facts)...))
		})
		require.Equal(t, holds, k.certificate(body).Check(t.Context()) == nil, "%+v", k.certificate(body).Claim)
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 300)
}

// cycles has examples that lie on cycles of two and three edges. With k variables, a part can only be a path.
func cycles(size int, clause string) *proofs.LGRI {
	return &proofs.LGRI{
		Claim: proofs.LGRIClaim{
			Background: "e(a,b). e(b,a). e(c,d). e(d,f). e(f,c).\nnode(X) :- e(X,_).", Examples: "p(a). p(c).", Language: "definite",
			Modes: "modeh(p(+s)). modeb(e(+s,-s)). modeb(node(+s)).\n", PartSize: size, Clause: clause, Status: "bounded",
		},
		Evidence: proofs.LGRIEvidence{Generalization: proofs.Generalization{
			Types: map[string]string{"A": "s", "B": "s", "C": "s", "D": "s", "E": "s", "F": "s"},
		}},
	}
}

func TestThePartSizeCounts(t *testing.T) {
	const two, six = "p(A) :- e(A,B), e(B,C), node(C).", "p(A) :- e(A,B), e(B,C), e(C,D), e(D,E), e(E,F), e(F,A)."
	assert.NoError(t, cycles(2, two).Check(t.Context()))
	assert.Contains(t, cycles(2, two).Statement(), "with a part size of at most 2, the least generalization")
	assert.ErrorContains(t, cycles(1, two).Check(t.Context()), "more than 1 variables")
	assert.ErrorContains(t, cycles(3, two).Check(t.Context()), "not least")
	assert.ErrorContains(t, cycles(0, two).Check(t.Context()), "part size")
	assert.NoError(t, cycles(5, six).Check(t.Context()))
	assert.NoError(t, cycles(1000, six).Check(t.Context()))

	recursive := cycles(2, two)
	recursive.Claim.Background += "\nnode(X) :- p(X)."
	assert.ErrorContains(t, recursive.Check(t.Context()), "no recursion")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.True(t, limits.Stopped(cycles(2, two).Check(ctx)))
}
