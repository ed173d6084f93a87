package proofs_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/proofs"
)

// lists has two lists of numbers with the heads 3 and 5, neither of which is even.
func lists() *proofs.LGRI {
	c := &proofs.LGRI{
		Claim: proofs.LGRIClaim{
			Background: "gteq(X,Y) :- number(X), helper(X,Y).\nhelper(X,Y) :- X >= Y, !.\neven(X) :- 0 is X mod 2.\n",
			Examples:   "p([3,1]).\np([5]).\n", Language: "definite",
			Modes:     "modeh(p(+l)).\nmodeb((+l)=[-n|-r]).\nmodeb(gteq(+n,#n)).\nmodeb(not(even(+n))).\n",
			PartSize:  2,
			Evaluated: []string{"gteq/2", "'A = [B|C]'/3", "'not(even(A))'/1"},
			Answers: "'A = [B|C]'([3,1],3,[1]).\n'A = [B|C]'([5],5,[]).\ngteq(1,1).\ngteq(3,1).\ngteq(3,3).\ngteq(5,1).\ngteq(5,3).\ngteq(5,5).\n" +
				"'not(even(A))'(3).\n'not(even(A))'(5).\n",
			Clause: "p(A) :- A=[B|C], gteq(B,3), not(even(B)).", Status: "least",
		},
		Evidence: proofs.LGRIEvidence{
			Generalization: proofs.Generalization{Types: map[string]string{"A": "l", "B": "n", "C": "r"}},
			Full:           "p(A) :- 'A = [B|C]'(A,B,C), gteq(B,1), gteq(B,3), 'not(even(A))'(B).",
		},
	}
	c.Claim.Seal()
	return c
}

func TestAnswersAbbreviationsAndThresholds(t *testing.T) {
	require.NoError(t, lists().Check(t.Context()))
	for _, part := range []string{"A = [B|C], gteq(B,3)", "taken on trust", "gteq/2, ", "gteq(5,5).", "further thresholds"} {
		assert.Contains(t, lists().Statement(), part)
	}
	replace := func(text *string, from, to string) { *text = strings.Replace(*text, from, to, 1) }
	for _, forgery := range []struct {
		reason string
		edit   func(c *proofs.LGRIClaim, e *proofs.LGRIEvidence)
	}{
		{"not a threshold", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, "B,3", "B,1") }},
		{"not a threshold", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, ", not(even(B))", "") }},
		{"not a threshold", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Answers += "gteq(7,3)." }},
		{"not in the full clause", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, "B,3", "B,5") }},
		{"not in the full clause", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, "[B|C]", "[C|B]") }},
		{"its head", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, "p(A)", "p(C)") }},
		{"does not follow the modes", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Clause, "A=[B|C], ", "") }},
		{"not least", func(_ *proofs.LGRIClaim, e *proofs.LGRIEvidence) { replace(&e.Full, "gteq(B,1), ", "") }},
		{"not least", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Answers += "gteq(3,5)." }},
		{"example 1 does not follow", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { replace(&c.Answers, "gteq(3,3).", "") }},
		{"not a ground fact of an evaluated", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Answers += "p([5])." }},
		{"not a ground fact of an evaluated", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Answers += "gteq(X,X)." }},
		{"not listed as evaluated", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Modes += "modeb(+n =< #n)." }},
		{"must be ground facts", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Examples += "p(X) :- q(X)." }},
		{"no body mode or rule may use", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Modes += "modeb(p(+r))." }},
		{"depends on it", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Evaluated = append(c.Evaluated, "p/1") }},
		{"depends on it", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Background += "even(X) :- p([X])." }},
		{"depends on it", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) {
			c.Background += "helper(X,_) :- findall(Y, (true, maplist(p,Y)), X)."
		}},
		{"calls gteq/2", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) {
			c.Background, c.Modes = c.Background+"big(X) :- gteq(X,2).", c.Modes+"modeb(big(+n))."
		}},
		{"different literals", func(c *proofs.LGRIClaim, _ *proofs.LGRIEvidence) { c.Modes += "modeh(p([+n|+r]))." }},
	} {
		c := lists()
		forgery.edit(&c.Claim, &c.Evidence)
		c.Claim.Seal()
		assert.ErrorContains(t, c.Check(t.Context()), forgery.reason, "%+v", c.Claim)
	}
}

func TestAnswersAreTiedToTheQuestion(t *testing.T) {
	for _, edit := range []func(c *proofs.LGRIClaim){
		func(c *proofs.LGRIClaim) { c.Background += "gteq(_,_)." },
		func(c *proofs.LGRIClaim) { c.Examples = "p([3,1])." },
		func(c *proofs.LGRIClaim) { c.Modes += "modeb(gteq(+r,#n))." },
		func(c *proofs.LGRIClaim) { c.Depth = 5 },
		func(c *proofs.LGRIClaim) { c.PartSize = 3 },
		func(c *proofs.LGRIClaim) { c.Ignore = []string{"helper/2"} },
		func(c *proofs.LGRIClaim) { c.Evaluated = append(c.Evaluated, "even/1") },
		func(c *proofs.LGRIClaim) { c.Answers += "gteq(0,0)." },
		func(c *proofs.LGRIClaim) { c.AnswersFor = "" },
	} {
		c := lists()
		edit(&c.Claim)
		assert.ErrorContains(t, c.Check(t.Context()), "answers_for")
	}
}

// twoHeads has one tree for each head mode. The clause follows only the second.
func twoHeads() *proofs.LGRI {
	const general, least = "'p([A|B])'(A,B).", "'p([A|B])'(A,B) :- q(A), r(A)."
	path := func(sort, clause, steps string) []proofs.Node {
		image := proofs.Image{Clause: clause, Map: [][4]string{{sort, "a", "a", "A"}, {"l", "[]", "[]", "B"}}}
		split := proofs.Split{Branches: []proofs.Branch{{Head: "'p([A|B])'(a,[])", Saturation: image}}}
		return []proofs.Node{{Split: &split}, {Implies: &proofs.Judgement{Steps: steps}}}
	}
	return &proofs.LGRI{
		Claim: proofs.LGRIClaim{
			Background: "q(a). r(a).\n", Examples: "p([a]).", Language: "definite", Clause: "p([A|B]) :- q(A), r(A).", Status: "least",
			Modes: "modeh(p([+t|+l])). modeh(p([+s|+l])). modeh(p([+s,+s])). modeb(q(+s)). modeb(r(+s)).\n",
		},
		Evidence: proofs.LGRIEvidence{
			Generalization: proofs.Generalization{
				Types: map[string]string{"A": "s", "B": "l"}, Covers: []proofs.Judgement{{Steps: "'p([A|B])'(a,[]) :- q(a), r(a)."}},
			},
			Full: least, Tree: append(path("t", general, general), path("s", least, least)...),
		},
	}
}

func TestEveryHeadModeHasItsCase(t *testing.T) {
	c := twoHeads()
	require.NoError(t, c.Check(t.Context()))
	c.Evidence.Tree = c.Evidence.Tree[:2]
	assert.ErrorContains(t, c.Check(t.Context()), "not mapped")

	c.Evidence.Tree, c.Claim.PartSize = nil, 1
	require.NoError(t, c.Check(t.Context()))
	c.Claim.Background, c.Claim.Modes = c.Claim.Background+"u(a).", c.Claim.Modes+"modeb(u(+t))."
	assert.ErrorContains(t, c.Check(t.Context()), "not least")

	c = twoHeads()
	c.Claim.Background += "p([a])."
	assert.ErrorContains(t, c.Check(t.Context()), "no clause for p/1")

	// Now each head mode has a least clause of its own, and neither implies the other.
	const first, second = "'p([A|B])'(A,B) :- u(A).", "'p([A|B])'(A,B) :- q(A), r(A)."
	c = twoHeads()
	c.Claim.Background, c.Claim.Modes, c.Claim.Status = c.Claim.Background+"u(a).", c.Claim.Modes+"modeb(u(+t)).", "none"
	c.Evidence.Witnesses = []proofs.Witness{{Clause: second, Generalization: c.Evidence.Generalization}, {Clause: first, Generalization: proofs.Generalization{
		Types: map[string]string{"A": "t", "B": "l"}, Covers: []proofs.Judgement{{Steps: "'p([A|B])'(a,[]) :- u(a)."}},
	}}}
	c.Evidence.Tree[0].Split.Branches[0].Saturation.Clause = first
	c.Evidence.Tree[1], c.Evidence.Tree[3] = proofs.Node{Escapes: &proofs.Escape{Witness: 0}}, proofs.Node{Escapes: &proofs.Escape{Witness: 1}}
	require.NoError(t, c.Check(t.Context()))
	c.Evidence.Tree[3].Escapes.Witness = 0
	assert.ErrorContains(t, c.Check(t.Context()), "a witness may imply")
}

func classes() *proofs.Classes {
	c := &proofs.Classes{}
	for _, class := range [][2]string{{"kind(a,fish).", "kind(A,fish) :- swims(A)."}, {"kind(b,bird). kind(c,bird).", "kind(A,bird) :- flies(A)."}} {
		c.Claim.Classes = append(c.Claim.Classes, proofs.LGRIClaim{
			Background: "swims(a). swims(b). flies(b). flies(c).", Examples: class[0], Language: "definite",
			Modes: "modeh(kind(+x,#k)). modeb(swims(+x)). modeb(flies(+x)).", PartSize: 1, Clause: class[1], Status: "least",
		})
		c.Evidence = append(c.Evidence, proofs.LGRIEvidence{Generalization: proofs.Generalization{Types: map[string]string{"A": "x"}}})
	}
	return c
}

func TestEveryClassCounts(t *testing.T) {
	c := classes()
	require.NoError(t, c.Check(t.Context()))
	assert.Contains(t, c.Statement(), "class 2 of 2: relative to")

	text, err := proofs.Marshal(c)
	require.NoError(t, err)
	_, err = proofs.Parse("classes", strings.Replace(string(text), `"status"`, `"clause": "kind(A,fish).", "status"`, 1))
	require.ErrorContains(t, err, "twice")

	c.Claim.Classes[1].Clause = "kind(A,bird)."
	assert.ErrorContains(t, c.Check(t.Context()), "class 2: the clause is not least")
	c.Evidence = c.Evidence[:1]
	assert.ErrorContains(t, c.Check(t.Context()), "evidence for 1")
	assert.ErrorContains(t, new(proofs.Classes).Check(t.Context()), "no classes")
}

// Whatever has the tag a has the tag b here, but that does not follow from the facts, so the clause without b is not least.
func TestAPlainLiteralIsNoThreshold(t *testing.T) {
	const full = "p(A) :- tag(A,a), tag(A,b)."
	c := &proofs.LGRI{
		Claim: proofs.LGRIClaim{
			Background: "tag(x,a). tag(x,b). tag(y,a). tag(y,b).", Examples: "p(x). p(y).", Language: "definite",
			Modes: "modeh(p(+s)). modeb(tag(+s,#t)).", PartSize: 1, Clause: full, Status: "least",
		},
		Evidence: proofs.LGRIEvidence{Generalization: proofs.Generalization{Types: map[string]string{"A": "s"}}, Full: full},
	}
	require.NoError(t, c.Check(t.Context()))
	c.Claim.Clause = "p(A) :- tag(A,a)."
	assert.ErrorContains(t, c.Check(t.Context()), "plain clauses define it")
}
