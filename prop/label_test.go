package prop_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
)

func TestEveryLabelReadsBackAsItsPattern(t *testing.T) {
	for name, text := range map[string]string{
		"bare":     "antimonotone a; query a | größe & m1",
		"strings":  "let rare = maximum_frequency(x, 5%, D); query rare | covers(x, \"a, b})\\\"\") | is_more_specific(x,\t'(,') | m",
		"itemsets": `m | covers(p, {a, "rye, bread"}) | association(p, it's, D) | equivalent(p, {})`,
		"links":    "must_link(c, a, b) | clusters_atmost(c, 2)",
		"q.cnf":    "c 1 Spell, Checker\nc 2 {Editor(\nc 4 A\x1bB\np cnf 4 1\n1 2 0\n",
	} {
		q, err := prop.ParseQuery(name, text)
		require.NoError(t, err)
		var patterns [][]bool
		for mask := range 1 << len(q.Predicates) {
			pattern := make([]bool, len(q.Predicates))
			for v := range pattern {
				pattern[v] = mask>>v&1 == 1
			}
			patterns = append(patterns, pattern)
		}
		for _, pattern := range patterns {
			list, err := json.Marshal(q.Names(pattern))
			require.NoError(t, err)
			for _, printed := range []string{q.Label(pattern), string(list)} {
				wanted, err := q.ReadWanted("w", printed)
				require.NoError(t, err, printed)
				require.Len(t, wanted.Query.Predicates, len(pattern), printed)
				for _, other := range patterns {
					require.Equal(t, slices.Equal(pattern, other), formula.Holds(wanted.Query.Graph, wanted.Formula, other), printed)
				}
			}
		}
	}
}

func TestConcretePatternsAreRead(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        prop.Pattern
	}{
		{`covers(p, "a")`, ` "a\n" `, prop.Pattern{Text: "a\n"}},
		{"length_at_most(p, 1)", `{b, "a c"}`, prop.Itemset("a c", "b")},
		{"a | covers(p, {a})", "itemset {a}", prop.Itemset("a")},
		{"a | covers(p, {a})", "{a, b}", prop.Itemset("a", "b")},
		{"covers(p, {a})", "itemset {}", prop.Pattern{}},
		{"disjoint(p, {a})", "{a, !b}", prop.Pattern{Items: []string{"a"}, Negated: []string{"b"}}},
		{"disjoint(p, {a})", "{a, !a}", prop.Pattern{Nothing: true}},
		{"covers(p, {a})", "{a[i]}", prop.Itemset("a[i]")},
		{"covers(p, {a})", "itemset {i in 1..2: x[i]}", prop.Itemset("x[1]", "x[2]")},
		{"param n = 2; query covers(p, {x[n]})", "{x[n]}", prop.Itemset("x[2]")},
		{`param n = 2; query covers(p, "a")`, `"ab"^n`, prop.Pattern{Text: "abab"}},
	} {
		q, err := prop.ParseQuery("q", c.query)
		require.NoError(t, err)
		wanted, err := q.ReadWanted("w", c.text)
		require.NoError(t, err, c.text)
		assert.Equal(t, &c.want, wanted.Concrete, c.text)
	}
}

func TestACallInALabelSeesTheParameters(t *testing.T) {
	q, err := prop.ParseQuery("q", "param n = 2; query covers(p, {x[n]})")
	require.NoError(t, err)
	wanted, err := q.ReadWanted("w", "{covers(p, {x[n]})}")
	require.NoError(t, err)
	assert.Len(t, wanted.Query.Predicates, 1)
	assert.Equal(t, wanted.Query.Graph.Var(0), wanted.Formula)
}

func TestUnreadablePatternsGetTheirCause(t *testing.T) {
	many := "m0"
	for i := range 41 {
		many += fmt.Sprint(" & m", i+1)
	}
	long, err := prop.ParseQuery("q", many)
	require.NoError(t, err)
	for _, c := range [][3]string{
		{many, long.Label(slices.Repeat([]bool{true}, 42)), "cut short"},
		{"a", "then +a", "step of a chain"},
		{"a | covers(p, {a})", "{a}", "both a predicate and an item"},
		{"m | covers(p, {a})", "{m, a}", `m is a predicate, but "a" is not`},
		{"disjoint(p, {a})", "false", "both a formula and the concept"},
		{"heavy", "{heavi}", "the nearest name is heavy"},
		{"let f = a & b; query f", "{f}", "f stands for a formula"},
		{"covers(p, {a})", `"a"`, "the query is for itemsets"},
		{`alphabet "ab"; query covers(p, "a")`, `"c"`, "not in the alphabet"},
		{"must_link(c, a, b)", "{{a, b}}", "a clustering cannot be read"},
		{"a", `["a", 1]`, "JSON list"},
		{"a", "{a", "must end with }"},
		{`covers(p, "a")`, `"a"^n`, "n has no value here"},
		{"c 1 Same\nc 2 Same\np cnf 2 0\n", "{Same}", "for x1 or for x2"},
	} {
		name := "q"
		if strings.Contains(c[0], "p cnf") {
			name = "q.cnf"
		}
		q, err := prop.ParseQuery(name, c[0])
		require.NoError(t, err)
		_, err = q.ReadWanted("w", c[1])
		assert.ErrorContains(t, err, c[2])
	}
}

func FuzzReadWanted(f *testing.F) {
	for _, seed := range []string{`{m, covers(p, {a})}`, `["m"]`, "concept {a, !b}", `"a"`, "{A, B}"} {
		f.Add(seed)
	}
	calls, err := prop.ParseQuery("q", "m | covers(p, {a})")
	require.NoError(f, err)
	labels, err := prop.ParseQuery("q.cnf", "c 1 A, B\nc 2 A\np cnf 2 0\n")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		for _, q := range []*prop.Query{calls, labels} {
			wanted, err := q.ReadWanted("w", text)
			require.NotEqual(t, wanted == nil, err == nil)
		}
	})
}
