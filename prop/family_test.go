package prop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// Certificates refer to nodes by number, so the shape is part of the format.
func TestFamiliesHaveTheGraphOfTheirExpansion(t *testing.T) {
	for text, expansion := range map[string]string{
		"and(i in 1..3: x[i])":                                                  "x[1] & x[2] & x[3]",
		"a | ∨(i in {2, 1}: x[i], b)":                                           "a | (x[2] | x[1] | b)",
		"xor(i in 1..3: x[i])":                                                  "x[1] ^ x[2] ^ x[3]",
		"and(i in 1..0: [x[1/i]])":                                              "true",
		"or(i in {}: covers(p, {i}))":                                           "false",
		"at_least(1, a, b, c)":                                                  "a | b | c",
		"at_least(3, a, b, c)":                                                  "a & b & c",
		"at_least(2, a, b, c)":                                                  "a & (b | c) | b & c",
		"at_most(1, a, b, c)":                                                   "!(a & (b | c) | b & c)",
		"exactly(1, a, b, c)":                                                   "(a | b | c) & !(a & (b | c) | b & c)",
		"at_least(2, a, b, c, d)":                                               "a & (b | (c | d)) | (b & (c | d) | c & d)",
		"x[2^3^2, -2^2, -7/2, 7%-2, 2*3+1]":                                     "x[512,-4,-4,-1,7]",
		"let f[0] = a; let i in 1..2: f[i] = f[i-1] ^ x[i]; f[2]":               "a ^ x[1] ^ x[2]",
		"let g = a & b; or(v in {g, c}: !v)":                                    "!(a & b) | !c",
		"or(t in {2.5%, 3}: minimum_frequency(p, t, D))":                        "minimum_frequency(p, 2.5%, D) | minimum_frequency(p, 3, D)",
		"or(v in {milk, 'rye bread'}: covers(p, {v, jam, \"v\", v=1}))":         `covers(p, {jam, milk, v, "v=1"}) | covers(p, {jam, "rye bread", v, "v=1"})`,
		"param n = 2; covers(p, {i in 1..n: !a[i], i in 1..0: b, i in {7}: i})": `covers(p, {7, !"a[1]", !"a[2]"})`,
		"param n = 2; covers(p, {n, a[n+1]})":                                   `covers(p, {"a[3]", n})`,
		`and(s in {"ab", c}: is_more_specific(p, s))`:                           `is_more_specific(p, "ab") & is_more_specific(p, "c")`,
	} {
		pooled, second, err := prop.Pool(parse(t, text), parse(t, expansion))
		require.NoError(t, err)
		assert.Equal(t, second, pooled.Formula, text)
		assert.Len(t, pooled.Predicates, len(parse(t, expansion).Predicates), text)
	}
}

func TestTheWordsOfFamiliesAreNotReserved(t *testing.T) {
	for text, want := range map[string]string{
		"param": "param",
		"param and in | if ^ for & at_least & exactly": "param & in | if ^ for & at_least & exactly",
		"monotone param, in\nquery param":              "param",
		"let param = min & max rule param query param": "min & max",
		"let in = a let if = in query if":              "a",
		"x and[a] or not[b]":                           "x & a | !b",
		"a &&(b) or(c)":                                "a & b | c",
		"monotone x;[a]":                               "a",
		"length_at_most(param, 2)":                     "length_at_most(param, 2)",
	} {
		q := parse(t, text)
		assert.Equal(t, want, q.Format(q.Formula), text)
		assert.Equal(t, text, q.Text())
	}
	call := parse(t, "covers(p, {a[i], b[1+1], c[1,2], in, i, n+1, x^2, 1..3, i:})").Predicates[0].Call
	assert.ElementsMatch(t, []string{"a[i]", "b[1+1]", "c[1", "2]", "in", "i", "n+1", "x^2", "1..3", "i:"}, call.Constant.Items)

	var registry prop.Registry
	require.NoError(t, registry.Register(prop.Definition{Name: "at_least", Arguments: 1}))
	q, err := registry.ParseQuery("q", "at_least(p, 3) & at_most(0, a)")
	require.NoError(t, err)
	assert.Equal(t, "at_least(p, 3) & !a", q.Format(q.Formula))
}

func TestFaultsOfFamilies(t *testing.T) {
	for text, want := range map[string]string{
		"param n; x[n]":                            "q:1:7: the parameter n has no value",
		"and(i in 1..2: x[i], y[i])":               "q:1:24: i has no value here",
		"and(i in 1..0: x[j])":                     "q:1:18: j has no value here",
		"and(i in 1..0: x[i] &)":                   "q:1:22: expected a predicate",
		"length_at_most(p, n)":                     "q:1:19: expected a length such as 3; n has no value",
		"param n = 1, n = 1; a":                    "a second time",
		"query covers(p, {a[n]}) param n = 1":      "q:1:20: n is used before its param",
		"and(i in 0..1:\n x[1/i])":                 "q:2:5: division by zero",
		"x[1%0]":                                   "q:1:4: division by zero",
		"x[2^64]":                                  "q:1:4: the number is beyond the limit",
		"x[10^18 + 1]":                             "limit",
		"x[99999999999999999999]":                  "limit",
		"x[2^-1]":                                  "exponent",
		"x[1.5]":                                   "q:1:4: expected an operator, a comma or ]",
		"x[log(2)]":                                "unknown function log",
		"and i in 1..2: x[i]":                      "indices go in parentheses",
		"at_least(2, x[1..3])":                     "a subscript is one value",
		"at_least(2, {a, b})":                      "without braces",
		"at_least(a, b)":                           "q:1:10: a has no value here; a number comes first",
		"x [1]":                                    "expected an operator",
		"i in 1..2: x[i]":                          "needs an operator around it",
		"and(i in 1..2 x[i])":                      "a colon",
		"and(i in 3: x[i])":                        "a range such as",
		"and(i in {1..3}: x[i])":                   "without braces",
		"and(i in 1..2: i)":                        "not a name",
		"and(i in {a}: x[1+i])":                    "not a whole number",
		"and(i in 1..2, i in 1..2: a)":             "an index here already",
		"and(i in {5%}: length_at_most(p, i))":     "expected a length",
		"and(i in 0..1: length_at_most(p, i - 1))": "expected a length",
		"let i in 1..2: f = a; f":                  "a second time",
		"atleast(1, a)":                            "nearest known name is at_least",
		"at_least(1, a":                            "never closed",
		"at_least(5000, i in 1..10000: x[i])":      "limit",
		"and(i in 1..10^18: a)":                    "limit",
		"and(i in 1..10^4, j in 1..10^4: a)":       "limit",
		`covers(p, "ab"^10^18)`:                    "limit",
		"x[" + strings.Repeat("(", 100_001):        "limit",
		strings.Repeat("and(", 100_001):            "limit",
		"or(i in 1..10^5:" + strings.Repeat(" ", 1000) + "a)": "limit",
	} {
		_, err := prop.ParseQuery("q", text)
		assert.ErrorContains(t, err, want)
		assert.ErrorAs(t, err, new(*source.Error))
	}
}

func TestIndexedStatements(t *testing.T) {
	q := parse(t, "param n = 2 antimonotone i in 1..n: a[i], b rule i in 2..n: a[i] -> a[i-1] query a[n+1] & a[n+2] & other[1]")
	assert.Equal(t, "param n = 2\nmonotone a[3], a[4], other[1]\nantimonotone a[1], a[2], b\n", q.Preamble())
	require.Len(t, q.Rules, 1)
	assert.Equal(t, "!a[2] | a[1]", q.Rules[0].Text)
	require.Len(t, q.Warnings, 1)
	assert.Contains(t, q.Warnings[0].Error(), "a[3] is not declared")
	assert.Empty(t, parse(t, "antimonotone a[10]; b[10]").Warnings)
}

func TestAllTextsOfAQuestionSeeTheSameValues(t *testing.T) {
	parameters := prop.NewParameters(prop.Values{{Name: "n", Integer: -5}, {Name: "m", Integer: 1}})
	first, err := parameters.Query(prop.NewFamily("a", "param n = 3 # a default\nparam k = n + 7\nquery x[k]"))
	require.NoError(t, err)
	assert.Equal(t, "param n = -5 # a default\nparam k = n + 7\nquery x[k]", first.Text())
	second, err := parameters.Query(prop.NewFamily("b", "param n; x[k, n]"))
	require.NoError(t, err)
	assert.Equal(t, "param k = 2;\nparam n = -5; x[k, n]", second.Text())
	_, err = parameters.Query(prop.NewFamily("c", "param k = 3; a"))
	assert.ErrorContains(t, err, "c:1:7: k is 3 here, and 2 at a:2")

	assert.ErrorContains(t, parameters.CheckUsed(), "m is set, but is no parameter of the query, which has k, n")
	sum, err := parameters.Integer(prop.NewExpression("e", "k + m"))
	require.NoError(t, err)
	assert.EqualValues(t, 3, sum)
	assert.NoError(t, parameters.CheckUsed())
}

func TestCountersAreSmallNearBothEnds(t *testing.T) {
	for _, k := range []int{2, 9999} {
		assert.Less(t, parse(t, fmt.Sprintf("at_least(%d, i in 1..10000: x[i])", k)).Graph.Len(), 50_000)
	}
}

func TestTheBuilderTakesSubscriptsInOneSpelling(t *testing.T) {
	for name, valid := range map[string]bool{`x[-1,"a"]`: true, "x[1, 2]": false, "x[i]": false, "x[1]y": false, "[": false, "x[1": false} {
		b := prop.NewBuilder(prop.AnyLanguage)
		_, err := b.Query(b.Monotone(name))
		assert.Equal(t, valid, err == nil, name)
	}
}

func ExampleFamily() {
	family := prop.NewFamily("q.query", "or(i in 1..n: x[i] & !x[i+1])")
	q, err := family.Query(prop.Value{Name: "n", Integer: 2})
	if err != nil {
		panic(err)
	}
	fmt.Println(q.Format(q.Formula))
	fmt.Println(q.Text())
	// Output:
	// x[1] & !x[2] | x[2] & !x[3]
	// param n = 2;
	// or(i in 1..n: x[i] & !x[i+1])
}
