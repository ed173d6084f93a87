package syntax_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

// readings pairs Prolog text with how it is printed.
var readings = [][2]string{
	{"p(X):-q(X),r(X).", "p(X) :- q(X), r(X)."},
	{"a ; b :- c, d.", "a ; b :- c, d."},
	{"a | b :- true.", "a ; b."},
	{"false :- (a, b), c.", "false :- a, b, c."},
	{"false.", "false."},
	{"/* **/p(a).", "p(a)."},
	{"p(a).% note\n/* two\nlines */ q. ", "p(a).\nq."},
	{"'plant'('a', 'A b', 'it''s', '\\x41\\', '\\n', '').", `plant(a,'A b','it\'s','A','\n','').`},
	{`p("a", a, '1', 1, 1.0).`, `p("a",a,'1',1,1.0).`},
	{"p(007, 0x1F, 0b11, 0'a, 1.50, 1e3, 2.5E-7, -0, -3, - 3, 1-3).", "p(7,31,3,97,1.5,1000.0,2.5e-07,0,-3,'-'(3),1 - 3)."},
	{"p(123456789012345678901234567890).", "p(123456789012345678901234567890)."},
	{"p([], [a], [a,b|T], '[]', {x}).", "p([],[a],[a,b|T],'[]','{}'(x))."},
	{"p(1_000, 16'ff, 2r4, 4r2, -1.0Inf, `a`, (a|b), a:b+c, a xor b + c, f(a;b:-c)).", "p(1000,255,1r2,2,-1.0Inf,[97],'|'(a,b),':'(a,b + c),xor(a,b) + c,f((a ; b :- c)))."},
	{"p(_, _, _G1).", "p(_GG1,_GG2,_G1)."},
	{"p(a+b*c, (a+b)*c, a-(b-c), a-b-c, 2^3^4, (a,b), (a:-b)).", "p(a + b * c,(a + b) * c,a - (b - c),a - b - c,2 ^ 3 ^ 4,(a, b),(a :- b))."},
	{"p(X) :- X \\= a, \\+ q(X), X >= -1.", `p(X) :- X \= a, \+(q(X)), X >= -1.`},
	{"p(*, - = mod, +a, #b).", "p('*',('-') = (mod),'+'(a),'#'(b))."},
	{"pos(h(X) :- b(X)).", "pos((h(X) :- b(X)))."},
	{"größe(Ärger, 長さ).", "'größe'(Ärger,'長さ')."},
	{"p(a,\u00a0b).\r\nq.\r", "p(a,b).\nq."},
	{":- op(700, xfx, likes).\nann likes bob.", "likes(ann,bob)."},
	{":- use_module(library(clpfd)).\np(X) :- [X] ins 1..3, X #> 1.", "p(X) :- ins([X],'..'(1,3)), '#>'(X,1)."},
	{":- dynamic p/1, q/2.\n:- use_module(library(lists)).\np(a).\nend_of_file.\n(", "p(a)."},
}

func TestReadings(t *testing.T) {
	for _, reading := range readings {
		clauses, err := syntax.Parse(t.Context(), "f.pl", reading[0])
		require.NoError(t, err, reading[0])
		assert.Equal(t, reading[1]+"\n", syntax.Format(clauses))
	}
}

// faults pairs bad text with the start of its message.
var faults = [][2]string{
	{"p(a).\n/* never ends", "f.pl:2:1: this comment never ends"},
	{"p(X) :- r(X)\np(a).", "f.pl:2:1: expected a comma or a full stop before p"},
	{"p(a)\n\n", "f.pl:1:5: expected a comma or a full stop, but the text ends"},
	{"p(a.", "f.pl:1:4: expected a comma or ) before the full stop"},
	{"p(a).q(b).", "f.pl:1:5: a full stop needs a space"},
	{"p (a).", "f.pl:1:3: expected a comma or a full stop: no space may come"},
	{"cap-shape(14,s).", "f.pl:1:1: this is not an atom of cap-shape/2, because Prolog reads - as an operator: quote the name, as in 'cap-shape'"},
	{"p :- stalk-root-kind(X).", "f.pl:1:1: this is not an atom of stalk-root-kind/1"},
	{"P(a).", "f.pl:1:1: P is a variable, so it cannot have arguments"},
	{"p(2nd).", "f.pl:1:3: a name that starts with a digit needs quotes: '2nd'"},
	{"p(‘a’).", "f.pl:1:3: ‘ is a typographic quote"},
	{"p ← q.", "f.pl:1:3: ← is not Prolog"},
	{"p('a).\nq.", "f.pl:1:3: this quote is not closed"},
	{`p('C:\data').`, "f.pl:1:6: unknown escape"},
	{"p(a), p(b).", "f.pl:1:1: a comma cannot join the atoms of a head"},
	{"3.", "f.pl:1:1: 3 is not an atom"},
	{"p([a,]).", "f.pl:1:6: expected a term"},
	{":- assertz(p(a)).", "f.pl:1:1: directives are never executed"},
	{":- if(x).\np.\n:- endif.", "f.pl:2:1: this clause depends on :- if"},
	{"p(1 2).", "f.pl:1:5: expected a comma or ) before 2"},
	{"p('.'(a,[])).", "f.pl:1:3: '.'/2 is a list in older Prologs"},
	{`p :- a = \+ b.`, "f.pl:1:10: the operator \\+ is too loose"},
	{"p(1e999).", "f.pl:1:3: this number is too large"},
}

func TestFaults(t *testing.T) {
	for _, fault := range faults {
		_, err := syntax.Parse(t.Context(), "f.pl", fault[0])
		assert.ErrorContains(t, err, fault[1])
	}
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return strings.Repeat("f(", n) + "a" + strings.Repeat(")", n) + "." }
	for _, text := range []string{nested(syntax.MaxNesting - 1), "p :- q" + strings.Repeat(", q", 100_000) + "."} {
		clauses, err := syntax.Parse(t.Context(), "f.pl", text)
		require.NoError(t, err)
		assert.Equal(t, text, clauses[0].String())
	}
	for _, text := range []string{
		nested(syntax.MaxNesting), strings.Repeat(`\+ `, 20_000), strings.Repeat("a->b*->", 20_000),
		"p([a" + strings.Repeat(",a", syntax.MaxLinks) + "]).", "p(" + strings.Repeat("9", syntax.MaxDigits+1) + ").",
	} {
		_, err := syntax.Parse(t.Context(), "f.pl", text)
		assert.ErrorContains(t, err, "limit")
	}
}

func TestLoadFollowsEachIncludeOnce(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"main.pl": "a.\n:- [one, 'two.pl'].\nd.\n:- set(i,3).", "one.pl": "b.\n:- consult(two).", "two.pl": "c.\n:- [main]."} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	program, err := syntax.Load(t.Context(), filepath.Join(folder, "main.pl"))
	require.NoError(t, err)
	assert.Equal(t, "a.\nb.\nc.\nd.\n", syntax.Format(program.Clauses))
	assert.Equal(t, filepath.Join(folder, "two.pl")+":1", program.Clauses[2].At.String())
	require.Len(t, program.Directives, 1)
	assert.Equal(t, 4, program.Directives[0].After)

	require.NoError(t, os.Remove(filepath.Join(folder, "two.pl")))
	_, err = syntax.Load(t.Context(), filepath.Join(folder, "main.pl"))
	assert.ErrorContains(t, err, "one.pl:2:1: cannot include")
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := syntax.Parse(ctx, "f.pl", "p.")
	assert.True(t, limits.Stopped(err))
}

// FuzzParse holds the reader to two things: it never panics, and what it reads is printed so that it reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range slices.Concat(readings, faults) {
		f.Add(seed[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		clauses, err := syntax.Parse(t.Context(), "f.pl", strings.ToValidUTF8(text, "?"))
		if err != nil {
			return
		}
		again, err := syntax.Parse(t.Context(), "printed.pl", syntax.Format(clauses))
		require.NoError(t, err)
		require.Len(t, again, len(clauses))
		for i, c := range clauses {
			require.True(t, len(c.Head) == len(again[i].Head) && slices.EqualFunc(c.Atoms(), again[i].Atoms(), syntax.Term.Equal), "%s reads back as %s", c, again[i])
		}
		_, _ = theory.Prepare(syntax.Task{Background: clauses, Examples: clauses})
		_, _ = theory.ForGoals(syntax.Implication{Clauses: clauses, Goals: clausetest.Program("p(a).")})
	})
}

func BenchmarkParseFacts(b *testing.B) {
	text := strings.Repeat("has_load(t1000_c2,t1000_c2_l3).\nweight(t1000_c2_l3,2.5).\n", 50_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := syntax.Parse(b.Context(), "f.pl", text)
		require.NoError(b, err)
	}
}
