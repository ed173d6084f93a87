package mine_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// requireSolutions mines a query whose further predicates have the values that own gives them.
func (w *world) requireSolutions(t *testing.T, q *prop.Query, options mine.Options, own func(*prop.Call, prop.Pattern) bool) {
	t.Helper()
	want := w.where(func(p prop.Pattern) bool {
		values := make([]bool, len(q.Predicates))
		for v, predicate := range q.Predicates {
			if c := predicate.Call; c.Kind.Weighs() || c.Kind == prop.Registered {
				values[v] = own(c, p)
			} else {
				values[v] = meaning.Holds(c, w.instance(p))
			}
		}
		return oracle.Holds(q.Graph, q.Formula, values)
	})
	options.Minimal = w.rng.IntN(2) == 0
	result, err := mine.Mine(t.Context(), q, w.data, options)
	require.NoError(t, err, q.Text())
	got := []string{}
	for _, c := range result.Components {
		for p := range c.Members.All() {
			got = append(got, p.Format(w.language))
		}
		members := w.where(c.Members.Contains)
		mostSpecific := slices.DeleteFunc(slices.Clone(members), func(p prop.Pattern) bool {
			return slices.ContainsFunc(members, func(other prop.Pattern) bool { return other.Length() > p.Length() && meaning.MoreGeneral(p, other) })
		})
		require.Equal(t, w.format(mostSpecific), w.format(w.where(c.S.Contains)), q.Text())
		mostGeneral := slices.DeleteFunc(slices.Clone(members), func(p prop.Pattern) bool {
			return slices.ContainsFunc(members, func(other prop.Pattern) bool { return other.Length() < p.Length() && meaning.MoreGeneral(other, p) })
		})
		require.Equal(t, w.format(mostGeneral), w.format(w.where(c.G.Contains)), q.Text())
	}
	require.ElementsMatch(t, w.format(want), got, q.Text())
}

// mixedQuery has the calls of a world, and about as many others.
func (w *world) mixedQuery(other func() string) string {
	leaf := func() string {
		if w.rng.IntN(5) < 2 {
			return w.call()
		}
		return other()
	}
	text := oracle.Formula(w.rng, 1+w.rng.IntN(4), leaf)
	if w.rng.IntN(2) == 0 {
		text = "(" + text + ") & " + other() + " & minimum_frequency(p, 1, D)"
	}
	return "language " + w.language.String() + "\n" + w.preamble + "query " + text
}

func TestWeightsAgreeWithEnumeration(t *testing.T) {
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 17))
		w, table := newWorld(rng, prop.Itemsets), &mine.WeightTable{Name: "W", Weights: prop.Weights{}}
		// Long decimals leave a sum to be bounded roughly first, and pass 64 bits.
		decimal := func(most int) string {
			return fmt.Sprintf("%d.%d%s", rng.IntN(most), rng.IntN(3), []string{"", "", "", "0000000000000000004"}[rng.IntN(3+int(seed%2))])
		}
		for _, item := range strings.Split("abcdef", "") {
			table.Weights[item], _ = new(big.Rat).SetString(decimal(3))
		}
		q, err := prop.ParseQuery("q", w.mixedQuery(func() string {
			name := oracle.WeightNames[rng.IntN(8)%6]
			return fmt.Sprintf("%s(p, W, %s)", name, decimal(3+2*strings.Count(name, "sum")))
		}))
		require.NoError(t, err)
		w.requireSolutions(t, q, mine.Options{Weights: []*mine.WeightTable{table}}, func(c *prop.Call, p prop.Pattern) bool {
			return oracle.Weighs(c, p.Items, table.Weights)
		})
	}
}

// hasFew is monotone: the pattern has at most one of the symbols, or literals, that some letters name.
func hasFew(p prop.Pattern, letters string) bool {
	return !p.Nothing && len(slices.DeleteFunc(p.Symbols(), func(s string) bool { return !strings.Contains(letters, s) })) <= 1
}

func TestRegisteredFunctionsAgreeWithEnumeration(t *testing.T) {
	var registry prop.Registry
	// The second hides a built-in name.
	for name, antimonotone := range map[string]bool{"few": false, "sum_at_least": true} {
		require.NoError(t, registry.Register(prop.Definition{
			Name: name, Antimonotone: antimonotone, Arguments: 1,
			Holds: func(_ context.Context, p prop.Pattern, arguments []string) (bool, error) {
				return hasFew(p, arguments[0]) != antimonotone, nil
			},
		}))
	}
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 18))
		w := newWorld(rng, []prop.Language{prop.Itemsets, prop.Strings, prop.Concepts}[seed%3])
		q, err := registry.ParseQuery("q", w.mixedQuery(func() string {
			return fmt.Sprintf("%s(p, %s)", []string{"few", "sum_at_least"}[rng.IntN(2)], []string{"a", "ab", "bcd", "acef"}[rng.IntN(4)])
		}))
		require.NoError(t, err)
		var options mine.Options
		if w.language == prop.Strings {
			options.MaxLength = new(longestString)
		}
		w.requireSolutions(t, q, options, func(c *prop.Call, p prop.Pattern) bool { return hasFew(p, c.Arguments[0]) == (c.Name == "few") })
	}
}

func TestARegisteredFunctionPrunesFailsAndStops(t *testing.T) {
	var row []string
	for i := range 60 {
		row = append(row, fmt.Sprint("i", i))
	}
	run := func(ctx context.Context, d *mine.DataSet, holds func(prop.Pattern) (bool, error)) (*mine.Result, error) {
		var registry prop.Registry
		require.NoError(t, registry.Register(prop.Definition{
			Name: "own", Holds: func(_ context.Context, p prop.Pattern, _ []string) (bool, error) { return holds(p) },
		}))
		q, err := registry.ParseQuery("q", "own(p)")
		require.NoError(t, err)
		return mine.Mine(ctx, q, []*mine.DataSet{d}, mine.Options{Count: true})
	}
	wide := mine.NewItemsets("D", [][]string{row})
	result, err := run(t.Context(), wide, func(p prop.Pattern) (bool, error) { return len(p.Items) <= 2, nil })
	require.NoError(t, err)
	assert.Len(t, slices.Collect(result.Solutions.All()), 1+60+60*59/2)

	fault := errors.New("no connection")
	_, err = run(t.Context(), wide, func(prop.Pattern) (bool, error) { return false, fault })
	assert.ErrorIs(t, err, fault)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = run(ctx, wide, func(p prop.Pattern) (bool, error) {
		if len(p.Items) == 20 {
			cancel()
		}
		return len(p.Items) <= 30, nil
	})
	assert.True(t, limits.Stopped(err))

	_, err = run(t.Context(), mine.NewStrings("D", []string{"ab"}), func(prop.Pattern) (bool, error) { return true, nil })
	assert.ErrorContains(t, err, "infinitely many strings")
}

func TestReadingWeights(t *testing.T) {
	for _, text := range []string{
		"item,price\na,1.5\nb c,2\n",
		"item;price\na;1,500\nb c;2\n\n",
		"item\tprice\na\t1,50\nb c\t2,0\n",
		"item,price\na,\"1,5\"\nb c,2e0\n",
		",0\na,1.5\nb c,2\n",
		",item,price\n0,a,1.5\n1,b c,2\n",
		"item,Price,mass\na,1.5,7\nb c,2,\n",
	} {
		table, err := mine.ParseWeights(t.Context(), "price", "w.csv", text)
		require.NoError(t, err, text)
		assert.Equal(t, "map[a:3/2 b c:2/1]", fmt.Sprint(table.Weights), text)
	}
	for text, message := range map[string]string{
		"item,price\n":                 "has a header, and then",
		"a,1\nb,2\n":                   "w.csv:1:1: this row has a weight, but must be a header",
		"item,price\na,1\nb,-2\n":      `w.csv:3:1: the weight of "b" is negative`,
		"item,price\na,1\nb,\n":        `w.csv:3:1: the weight of "b" is missing`,
		"item,price\na,1\nb\n":         `w.csv:3:1: the weight of "b" is missing`,
		"item,price\na,1\na,1\n":       `w.csv:3:1: the item "a" has a weight already`,
		"item,price\na,NaN\n":          `the weight of "a" is "NaN"`,
		"item,price\na,1,50\n":         "needs quotes",
		"item,price\na,\"1,250\"\n":    "decimals or thousands",
		"item;price\na;1.250\nb;2,5\n": "both commas and points",
		"item,cost,mass\na,1,2\n":      "no column after the items is named price",
		"item,price\n,1\n":             "no item",
		"item\na\n":                    "two columns",
	} {
		_, err := mine.ParseWeights(t.Context(), "price", "w.csv", text)
		assert.ErrorContains(t, err, message, text)
	}
}

func TestOnlyItemsThatMatterNeedWeights(t *testing.T) {
	data := []*mine.DataSet{mine.NewItemsets("D", [][]string{{"a", "b"}, {"a", "b", "rare"}})}
	table := &mine.WeightTable{Name: "W", Weights: prop.Weights{"a": big.NewRat(1, 10), "b": big.NewRat(2, 10)}}
	for text, message := range map[string]string{
		"sum_at_most(p, W, 0.3) & minimum_frequency(p, 2, D)": "",
		"alphabet {a, b}; max_at_most(p, W, 0.2)":             "",
		"sum_at_most(p, W, 0.3) & minimum_frequency(p, 1, D)": `the item "rare" has no weight in W`,
		"min_at_most(p, W, 0.3)":                              `the item "rare" has no weight in W`,
		"sum_at_most(p, V, 1)":                                "there is no table of weights V",
	} {
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		result, err := mine.Mine(t.Context(), q, data, mine.Options{Weights: []*mine.WeightTable{table}})
		if message != "" {
			assert.ErrorContains(t, err, message, text)
			continue
		}
		require.NoError(t, err, text)
		assert.Len(t, slices.Collect(result.Solutions.All()), 4, text)
	}
}

func TestMiningAWeightedWitnessGivesTheDimension(t *testing.T) {
	rng := rand.New(rand.NewPCG(19, 19))
	for range 60 {
		text := oracle.WeightedQuery(rng, 3+rng.IntN(5))
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		r, err := theta.Dimension(t.Context(), q)
		require.NoError(t, err, text)
		files, err := mine.WitnessFiles(t.Context(), r.Witness)
		require.NoError(t, err, text)
		if r.Upper == 0 {
			continue
		}
		var data []*mine.DataSet
		options := mine.Options{Minimal: true}
		for _, file := range files {
			if file.Weights {
				table, err := mine.ParseWeights(t.Context(), file.DataSet, file.Name, string(file.Text))
				require.NoError(t, err, text)
				options.Weights = append(options.Weights, table)
				continue
			}
			sets, err := mine.Parse(t.Context(), file.DataSet, file.Name, string(file.Text), mine.ReadOptions{})
			require.NoError(t, err, text)
			data = append(data, sets...)
		}
		result, err := mine.Mine(t.Context(), q, data, options)
		require.NoError(t, err, text)
		require.Len(t, result.Components, r.Upper, text)
	}
}
