package prop_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// rebuild gives a builder the values of a query, and nothing that the reader has worked out.
func rebuild(t *testing.T, parsed *prop.Query) *prop.Query {
	b := prop.NewBuilder(parsed.Language)
	if parsed.Alphabet != nil && parsed.Language == prop.Strings {
		b.Alphabet(prop.Pattern{Text: strings.Join(parsed.Alphabet, "")})
	} else if parsed.Alphabet != nil {
		b.Alphabet(prop.Itemset(parsed.Alphabet...))
	}
	var predicates []prop.Formula
	for _, p := range parsed.Predicates {
		switch c := p.Call; {
		case c != nil:
			f := b.Call(prop.Call{
				Kind: c.Kind, Threshold: c.Threshold, Data: c.Data, Constant: c.Constant, N: c.N, Item: c.Item,
				Objects: [2]string{c.Objects[1], c.Objects[0]}, Distance: c.Distance, Weights: c.Weights, Limit: c.Limit,
			})
			if p.Name != c.Text {
				b.Let(p.Name, f)
			}
			predicates = append(predicates, f)
		case p.Antimonotone:
			predicates = append(predicates, b.Antimonotone(p.Name))
		default:
			predicates = append(predicates, b.Monotone(p.Name))
		}
	}
	roots := b.Copy(parsed.Graph, func(v int) prop.Formula { return predicates[v] }, append(parsed.RuleFormulas(), parsed.Formula)...)
	for _, rule := range roots[:len(parsed.Rules)] {
		b.Rule(rule)
	}
	q, err := b.Query(roots[len(parsed.Rules)])
	require.NoError(t, err)
	return q
}

func TestThresholdsOnWeightsAreBuiltAsTheyAreRead(t *testing.T) {
	parsed := parse(t, `sum_at_most(p, price, 12.50) & sum_at_most(p, "price", 12.5) | or(n in {0.1, 2}: min_at_most(p, "net mass", n))`)
	built := rebuild(t, parsed)
	assert.Equal(t, prop.Itemsets, parsed.Language)
	assert.Equal(t, []string{`sum_at_most(p, price, 12.5)`, `min_at_most(p, "net mass", 0.1)`, `min_at_most(p, "net mass", 2)`},
		[]string{built.Predicates[0].Call.Text, built.Predicates[1].Call.Text, built.Predicates[2].Call.Text})
	for _, text := range []string{"sum_at_most(p, W, -1)", "sum_at_most(p, W, 5%)", "language strings; max_at_most(p, W, 1)"} {
		_, err := prop.ParseQuery("q", text)
		assert.Error(t, err, text)
	}
}

func TestBuiltAndParsedQueriesAgree(t *testing.T) {
	rng, kinds := rand.New(rand.NewPCG(3, 3)), map[prop.Kind]bool{}
	for i := range 300 {
		text := oracle.TypedQuery(rng, 1+rng.IntN(5), 8)
		if i%3 == 0 {
			text = oracle.Query(rng, 6, 12, i%2)
		}
		if i%2 == 0 && !strings.Contains(text, "concepts") { // where any constant can be an example
			text = strings.ReplaceAll(text, "is_more_general", "covers")
		}
		parsed := parse(t, text)
		built := rebuild(t, parsed)

		pooled, _, err := prop.Pool(parsed, built)
		require.NoError(t, err)
		require.Len(t, pooled.Predicates, len(parsed.Predicates), text)
		reread := parse(t, built.Text())
		require.Len(t, reread.Predicates, len(built.Predicates))
		for v, p := range built.Predicates {
			require.Equal(t, p.Name, reread.Predicates[v].Name, built.Text())
			require.Equal(t, parsed.Predicates[v].Antimonotone, p.Antimonotone)
			if p.Call != nil {
				kinds[p.Call.Kind] = true
			}
		}

		admissible := oracle.ObeysRules(parsed)
		if parsed.HasCalls() {
			admissible = oracle.Admissible(parsed)
		}
		want, _ := oracle.Components(parsed, admissible)
		result, err := theta.Dimension(t.Context(), built, theta.Options{Certify: true, Scope: proofs.Admissible})
		require.NoError(t, err)
		require.Equal(t, want, result.Upper, text)
		for step := range result.Chain.Len() {
			require.Equal(t, step%2 == 0, oracle.Holds(parsed.Graph, parsed.Formula, result.Chain.Pattern(step)), text)
		}

		givenPlan := func(q *prop.Query) []int64 {
			plans, err := theta.ComparePlans(t.Context(), q, theta.Options{Certify: true})
			require.NoError(t, err)
			return []int64{plans.Given.Calls, plans.Given.Bound, plans.Canonical.Calls}
		}
		require.Equal(t, givenPlan(parsed), givenPlan(built), text)
	}
	assert.Len(t, kinds, int(prop.Registered), "every built-in kind has been built")
}

func TestBuiltCallsAreSpelledAsTheReaderReadsThem(t *testing.T) {
	near := &prop.Definition{Name: "near", Arguments: 2}
	var registry prop.Registry
	require.NoError(t, registry.Register(*near))
	for text, call := range map[string]prop.Call{
		`maximum_frequency(p, 0.1%, "a b")`:      {Kind: prop.MaximumFrequency, Threshold: prop.Percent(0.1), Data: "a b"},
		`covers(p, {a, b, !c})`:                  {Kind: prop.Covers, Constant: prop.Pattern{Items: []string{"b", "a", "b"}, Negated: []string{"c"}}},
		`disjoint(p, false)`:                     {Kind: prop.Disjoint, Constant: prop.Pattern{Items: []string{"a"}, Negated: []string{"a"}}},
		`is_more_general(p, "a\n\"")`:            {Kind: prop.IsMoreGeneral, Constant: prop.Pattern{Text: "a\n\""}},
		`must_link(p, a, b)`:                     {Kind: prop.MustLink, Objects: [2]string{"b", "a"}},
		`within_cluster_distance_atmost(p, 0.5)`: {Kind: prop.WithinClusterDistanceAtMost, Distance: big.NewRat(1, 2)},
		`near(p, x, "y z")`:                      {Kind: prop.Registered, Definition: near, Arguments: []string{"x", "y z"}},
	} {
		b := prop.NewBuilder(prop.AnyLanguage)
		built, err := b.Query(b.Call(call))
		require.NoError(t, err, text)
		assert.Equal(t, text, built.Format(built.Formula))
		parsed, err := registry.ParseQuery("q", text)
		require.NoError(t, err)
		assert.Equal(t, parsed.Predicates[0].Call, built.Predicates[0].Call)
		assert.Equal(t, parsed.Language, built.Language)
	}
}

func TestABuilderRefusesBadValues(t *testing.T) {
	type step func(b *prop.Builder)
	call := func(c prop.Call) step { return func(b *prop.Builder) { b.Call(c) } }
	short := prop.Call{Kind: prop.LengthAtMost, N: 2}
	for want, build := range map[string]step{
		`"a b" cannot be the name`:       func(b *prop.Builder) { b.Monotone("a b") },
		`"rule" cannot be the name`:      func(b *prop.Builder) { b.Let("rule", b.Call(short)) },
		"both monotone and antimonotone": func(b *prop.Builder) { b.Monotone("a"); b.Antimonotone("a") },
		"used before its let":            func(b *prop.Builder) { b.Monotone("a"); b.Let("a", b.Call(short)) },
		"only bare names":                func(b *prop.Builder) { b.Let("a", b.Call(short)); b.Monotone("a") },
		"not a call":                     func(b *prop.Builder) { b.Let("a", b.Monotone("b")) },
		"an alphabet is some letters":    func(b *prop.Builder) { b.Alphabet(prop.Pattern{}) },
		"not made from the predicates":   func(b *prop.Builder) { b.Rule(b.Var(3)) },
		"but the query is for itemsets":  call(prop.Call{Kind: prop.Covers, Constant: prop.Pattern{Text: "ab"}}),
		"expected a number of rows":      call(prop.Call{Threshold: prop.Threshold{Count: -1}, Data: "D"}),
		"or a percentage":                call(prop.Call{Threshold: prop.Percent(math.NaN()), Data: "D"}),
		"at most 100%":                   call(prop.Call{Threshold: prop.Percent(101), Data: "D"}),
		"as a decimal":                   call(prop.Call{Threshold: prop.Threshold{Share: big.NewRat(1, 3)}, Data: "D"}),
		"cannot be empty":                call(prop.Call{}),
		"not valid UTF-8":                call(prop.Call{Data: "\xff"}),
		"above the limit":                call(prop.Call{Kind: prop.LengthAtMost, N: math.MaxInt64}),
		"expected a distance":            call(prop.Call{Kind: prop.WithinClusterDistanceAtMost}),
		"that it does not take":          call(prop.Call{Kind: prop.LengthAtMost, Data: "D"}),
		"a constant has only":            call(prop.Call{Kind: prop.Covers, Constant: prop.Pattern{Others: 1}}),
		"with a Definition":              call(prop.Call{Kind: prop.Registered}),
		"takes 1 Arguments, and has 0":   call(prop.Call{Kind: prop.Registered, Definition: &prop.Definition{Name: "near", Arguments: 1}}),
	} {
		b := prop.NewBuilder(prop.Itemsets)
		build(b)
		_, err := b.Query(prop.True)
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatIsSaidAboutABuiltQueryNamesNoFile(t *testing.T) {
	b := prop.NewBuilder(prop.Itemsets)
	b.Alphabet(prop.Itemset("a"))
	m := b.Monotone("m")
	b.Rule(m)
	b.Rule(m.Not())
	q, err := b.Query(b.Call(prop.Call{Kind: prop.IsMoreSpecific, Constant: prop.Itemset("z")}))
	require.NoError(t, err)
	require.Len(t, q.Warnings, 1)
	require.EqualError(t, q.Warnings[0], `warning: "z" is not in the alphabet, so no pattern contains it`)
	_, err = theta.Dimension(t.Context(), q)
	assert.EqualError(t, err, "no pattern is admissible: the rule !m contradicts the rule m")
}
