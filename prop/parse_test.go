package prop_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

func parse(t *testing.T, text string) *prop.Query {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	return q
}

func TestSpellingsAndPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"a | b ^ c & !d":                "a | b ^ c & !d",
		"((a | b) ^ c) & !(d & e)":      "((a | b) ^ c) & (!d | !e)",
		"a -> b -> c":                   "!a | !b | c",
		"(a => b) → c":                  "a & !b | c",
		"a <-> b":                       "a ^ !b",
		"a <=> b ↔ c":                   "a ^ b ^ c",
		`a \/ b /\ ~c`:                  "a | b & !c",
		"a OR b And NOT c xor d":        "a | b & !c ^ d",
		"a ∨ b ∧ ¬c ⊕ d":                "a | b & !c ^ d",
		"True && (false || a)":          "a",
		"true ^ true":                   "false",
		"größe | gro\u0308ße\u00a0& 長さ": "größe | größe & 長さ",
		"let g = a & b; g | c # note":   "a & b | c",
		"[a & !b] | [c]":                "a & !b | c",
		"let f = covers(p, {b,a}) query f & covers( p , {a, \"b\", a} )": "f & f",
		"equivalent(p, “ab”)":                      "is_more_general(p, “ab”) & is_more_specific(p, “ab”)",
		"must_link(c, a, b) & must_link(c, b, a)":  "must_link(c, a, b) & must_link(c, a, b)",
		"minimum_frequency(p, # why\n 07.50 %, D)": "minimum_frequency(p, 7.5%, D)",
	} {
		q := parse(t, text)
		assert.Equal(t, want, q.Format(q.Formula), text)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "q:1:1: expected a query",
		"a &\n(b | \n":                              "q:2:5: expected a predicate",
		"a & (b | c":                                "q:1:5: this bracket is never closed",
		"a b":                                       "q:1:3: expected an operator",
		"a -> b <-> c":                              "add parentheses",
		"a; b":                                      "q:1:4: a second query",
		"monotone a\nantimonotone a\n; a":           "q:2:14: a is declared both",
		"let g = a let g = b query g":               "a second time",
		"query g\nlet g = a":                        "q:1:7: g is used before its let at q:2",
		"let g = g | a query g":                     "used before its let",
		"a // note":                                 "a comment starts with #",
		"p cnf 1 1":                                 "ends in .cnf",
		"minimun_frequency(p, 3, D)":                "nearest known name is minimum_frequency",
		"minimum_frequency(p, 3)":                   "takes 3 arguments",
		"minimum_frequency(p, 0.3, D)":              "q:1:22: expected a number of rows",
		"minimum_frequency(p, 101%, D)":             "at most 100%",
		"length_at_most(3)":                         "the first argument is the pattern variable",
		"length_at_most(p, -1)":                     "expected a length",
		"covers(p, {whole milk})":                   "in quotes",
		`covers(p, "ab)`:                            "not closed",
		`covers(p, "a") & covers(q, "a")`:           "about one pattern",
		`covers(p, "a") & covers(p, {a})`:           "q:1:18: covers(p, {a}) is for itemsets or concepts, but covers(p, \"a\") at q:1 is for strings",
		"language strings; association(p, a, D)":    "not anti-monotone",
		"language itemsets; disjoint(p, {a})":       "!is_more_specific(p, {a})",
		"length_at_most(c, 1) & must_link(c, a, b)": "is for clusterings",
		"language graphs; a":                        "strings, itemsets, concepts",
		strings.Repeat("(", 100_000+1):              "limit",
		strings.Repeat("!", 100_000+1):              "limit",
		"b" + strings.Repeat("^a", 1_000_000+1):     "limit",
	} {
		_, err := prop.ParseQuery("q", text)
		assert.ErrorContains(t, err, want)
		assert.ErrorAs(t, err, new(*source.Error))
	}
}

func TestTheCallsDecideTheLanguage(t *testing.T) {
	for text, want := range map[string]prop.Language{
		"length_at_most(p, 1) & minimum_frequency(p, 1, D)": prop.AnyLanguage,
		`alphabet "ab"; a`:                   prop.Strings,
		"covers(p, {cap-shape=x, 12, rule})": prop.Itemsets,
		"covers(p, {a}) & covers(p, {!a})":   prop.Concepts,
		"disjoint(p, {a})":                   prop.Concepts,
		"clusters_atmost(c, 2)":              prop.Clusterings,
	} {
		assert.Equal(t, want, parse(t, text).Language, text)
	}
}

func TestMisspellingsGetAWarning(t *testing.T) {
	q := parse(t, "antimonotone rare, a1, item1\nquery rrae & a2 & item2 & A1")
	require.Len(t, q.Warnings, 2)
	assert.Contains(t, q.Warnings[0].Error(), "q:2:7: warning: rrae is not declared")
	assert.Contains(t, q.Warnings[1].Error(), "did you mean a1?")
}

func TestOnlyNamesInCommentsLabelVariables(t *testing.T) {
	for comments, want := range map[string][2]string{
		"c 2 variables and 1 clause":               {"", ""},
		"c 2 variables\nc 1 clause":                {"", ""},
		"c 2 Variables, 1 Clause":                  {"", ""},
		"c 2 pigeons in 1 hole":                    {"", ""},
		"c 1 Editor\nc 2 Variables\nc 2 variables": {"Editor", "Variables"},
		"c 2 Spell Checker":                        {"", "Spell Checker"},
		"c 1 variant\nc 2$ spell checker":          {"variant", "spell checker"},
	} {
		q, err := prop.ParseQuery("f.cnf.gz", comments+"\np cnf 2 1\n1 -2 0\n")
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{q.Predicates[0].Label, q.Predicates[1].Label}, comments)
	}
}

func TestDIMACS(t *testing.T) {
	for text, want := range map[string]string{
		"c 1 Root\np cnf 3 2\n1 2\n0\nc between\n1 -3 0\n%\n0\n": "(x1 | x2) & (x1 | !x3)",
		"p cnf 2 2\r\n1 1 0 2 -2 0":                              "(x1 | x1) & (x2 | !x2)",
		"p cnf 1 2\n1 0\n0\n":                                    "false",
		"p cnf 0 0\n":                                            "true",
	} {
		q, err := prop.ParseQuery("f.CNF", text)
		require.NoError(t, err)
		assert.Equal(t, want, q.Format(q.Formula))
	}
	for text, want := range map[string]string{
		"p cnf 2 1\n1 x 0\n":   "f.cnf:2:3: expected a literal",
		"p cnf 2 3\n1 2 0\n":   "cut short",
		"p cnf 2 1\n1 2":       "does not end in 0",
		"p cnf 2 1\n1 3 0":     "past the 2 variables",
		"p cnf 2 1\n1 2 0\n0":  "f.cnf:3:1: clause 2 ends here",
		"1 2 0":                "expected the header",
		"p cnf 2000000000 1\n": "limit",
	} {
		_, err := prop.ParseQuery("f.cnf", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestPool(t *testing.T) {
	a := parse(t, "let g = x & y; rule x -> y; query g")
	q, second, err := prop.Pool(a, parse(t, "antimonotone y; rule z; query g | z"))
	require.NoError(t, err)
	assert.Equal(t, "x & y | z", q.Format(second))
	assert.Len(t, q.Rules, 2)
	assert.True(t, q.Predicates[1].Antimonotone)
	assert.False(t, a.Predicates[1].Antimonotone)

	for _, conflict := range [][2]string{
		{"monotone a; a", "antimonotone a; a"},
		{"language strings; a", "covers(p, {a})"},
		{`alphabet "ab"; a`, `alphabet "a"; a`},
		{"g", "let g = a; g"},
	} {
		_, _, err := prop.Pool(parse(t, conflict[0]), parse(t, conflict[1]))
		assert.ErrorAs(t, err, new(*source.Error), conflict)
	}
}

func TestThresholdsAreExact(t *testing.T) {
	for _, c := range []struct {
		percent           string
		rows, floor, ceil int64
	}{{"7", 100, 7, 7}, {"28", 25, 7, 7}, {"2.5", 100, 2, 3}} {
		threshold := parse(t, "minimum_frequency(p, "+c.percent+"%, D)").Predicates[0].Call.Threshold
		assert.Equal(t, []int64{c.floor, c.ceil}, []int64{meaning.Floor(threshold, c.rows), meaning.Ceil(threshold, c.rows)})
	}
}

// sameMeaning compares a query with the one that its printed text gives, on some random patterns.
func sameMeaning(t *testing.T, q *prop.Query) {
	t.Helper()
	negated := q.With(q.Formula.Not())
	pooled, second, err := prop.Pool(q, parse(t, negated.Text()))
	require.NoError(t, err)
	require.Len(t, pooled.Predicates, len(q.Predicates))
	rng := rand.New(rand.NewPCG(1, 1))
	variables := make([]uint64, len(q.Predicates))
	for i := range variables {
		variables[i] = rng.Uint64()
	}
	values := (&circuit.Circuit{Graph: pooled.Graph}).Evaluate(variables, nil)
	require.Equal(t, values.Of(pooled.Formula), ^values.Of(second))
}

func TestPrintedQueriesReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		sameMeaning(t, parse(t, oracle.Query(rng, 3, 1+rng.IntN(60), rng.IntN(2))))
	}
	doubling := "let d0 = a ^ b\n"
	for i := range 200 {
		doubling += fmt.Sprintf("let d%d = d%d & x%d | !d%d & y%d\n", i+1, i, i, i, i)
	}
	sameMeaning(t, parse(t, doubling+"query d200"))
	sameMeaning(t, parse(t, strings.Repeat("(", 5000)+"a"+strings.Repeat(" & b | c)", 5000)))
}

func FuzzParseQuery(f *testing.F) {
	f.Add(`alphabet "ab"; antimonotone a; let r = maximum_frequency(p, 5%, D) rule a -> r query [a] ^ equivalent(p, 'a\n')`)
	f.Add(`language concepts; disjoint(p, {a, !"b c"}) <-> length_at_least(p, 2)`)
	f.Add(`param n = 3, k = ceil(n/2); antimonotone i in 1..n: a[i]; rule i in 1..n, j in 1..n if i < j: a[i] -> a[j]; exactly(k, i in 1..n: a[i%n+1], b)`)
	f.Add(`let s in {a, "b c"}: f[s] = covers(p, s^2); xor(t in {1%, 2}, i in 0..-1: minimum_frequency(p, t, D[i]), f["a"])`)
	f.Add(`param n = 2; or(i in {1, n}: is_more_specific(p, {j in 1..i: a[j], i}) & length_at_most(p, min(n, 2^i)))`)
	f.Fuzz(func(t *testing.T, text string) {
		if q, err := prop.ParseQuery("q", text); err != nil {
			require.ErrorAs(t, err, new(*source.Error))
		} else {
			sameMeaning(t, q)
		}
	})
}

func FuzzParseDIMACS(f *testing.F) {
	f.Add("c 1 Name\np cnf 3 2\n1 -2 0 3\n0\n%\n0")
	f.Fuzz(func(t *testing.T, text string) {
		if q, err := prop.ParseQuery("f.cnf", text); err != nil {
			require.ErrorAs(t, err, new(*source.Error))
		} else if len(q.Predicates) < 1000 {
			sameMeaning(t, q)
		}
	})
}

func BenchmarkParseQuery(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		text := oracle.Query(rand.New(rand.NewPCG(1, 1)), size, size, 0)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				_, err := prop.ParseQuery("q", text)
				require.NoError(b, err)
			}
		})
	}
}

func ExampleParseQuery() {
	q, err := prop.ParseQuery("q.query", `
		let rare = maximum_frequency(p, 5%, Inactive)
		query is_more_specific(p, "ab") -> rare`)
	if err != nil {
		panic(err)
	}
	fmt.Println(q.Format(q.Formula))
	fmt.Println(q.Language, q.Predicates[0].Antimonotone)
	// Output:
	// !is_more_specific(p, "ab") | rare
	// strings true
}
