package mine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

func parse(t testing.TB, text string) *prop.Query {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err)
	return q
}

func counted(t testing.TB, text string, data ...*mine.DataSet) *mine.Result {
	t.Helper()
	result, err := mine.Mine(t.Context(), parse(t, text), data, mine.Options{Count: true})
	require.NoError(t, err)
	return result
}

func transactions(name string, rows ...string) *mine.DataSet {
	split := make([][]string, len(rows))
	for i, row := range rows {
		split[i] = strings.Fields(row)
	}
	return mine.NewItemsets(name, split)
}

func written(set *mine.Set, language prop.Language) string {
	if set == nil {
		return "none"
	}
	var members []string
	for p := range set.All() {
		members = append(members, p.Format(language))
	}
	return strings.Join(members, " ")
}

// borders writes each component as "G / S".
func borders(result *mine.Result) []string {
	var parts []string
	for _, c := range result.Components {
		parts = append(parts, written(c.G, result.Language)+" / "+written(c.S, result.Language))
	}
	return parts
}

func numbered(n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprint(i)
	}
	return strings.Join(items, " ")
}

func TestExample123(t *testing.T) {
	d := mine.NewStrings("D", []string{"abc", "abd", "cd", "d", "cd"})
	frequent := counted(t, "minimum_frequency(p, 2, D)", d)
	assert.Equal(t, `"" "a" "b" "c" "d" "ab" "cd"`, written(frequent.Solutions, prop.Strings))
	assert.Equal(t, []string{`"" / "ab" "cd"`}, borders(frequent))

	rare := counted(t, "maximum_frequency(p, 2, D)", d)
	assert.Equal(t, []string{`"a" "b" "cc" "cd" "dc" "dd" / none`}, borders(rare))
	assert.Nil(t, rare.Solutions.Size())
	assert.Empty(t, slices.Collect(rare.Solutions.All()))
	assert.True(t, rare.Solutions.Contains(prop.Pattern{Text: "abcdabcd"}))
	assert.False(t, rare.Solutions.Contains(prop.Pattern{Text: "abx"}), "x is not a letter")
}

func TestExample124(t *testing.T) {
	first := transactions("D1", slices.Repeat([]string{"a i", "a b i", "b"}, 5)...)
	second := transactions("D2", "a b", "a i")
	result := counted(t, "association(p, i, D1) & minimum_frequency(p, 10, D1) & !association(p, i, D2)", first, second)
	assert.Equal(t, []string{"{a} / {a}"}, borders(result))
}

func TestExample133(t *testing.T) {
	result := counted(t, `alphabet "ab"; query length_at_most(p, 1) | is_more_specific(p, "ab") & is_more_general(p, "ab")`)
	assert.Equal(t, []string{`"" / "ab"`}, borders(result))
}

func TestBorderGCanBeInfinite(t *testing.T) {
	result := counted(t, `alphabet "abc"; query is_more_specific(p, "a") & is_more_specific(p, "b")`)
	assert.Equal(t, []string{"none / none"}, borders(result))
	assert.Contains(t, result.Components[0].Reason, "G is infinite")
	result = counted(t, `is_more_specific(p, "a") & is_more_specific(p, "b")`)
	assert.Equal(t, []string{`"ab" "ba" / none`}, borders(result))
}

func TestPercentagesAreExact(t *testing.T) {
	for percent, rows := range map[int]int{7: 100, 28: 25} {
		d := transactions("D", slices.Concat(slices.Repeat([]string{"a b"}, 7), slices.Repeat([]string{"b"}, rows-7))...)
		assert.Equal(t, []string{"{} / {a, b}"}, borders(counted(t, fmt.Sprintf("minimum_frequency(p, %d%%, D)", percent), d)))
		assert.Equal(t, []string{"{a} / {a, b}"}, borders(counted(t, fmt.Sprintf("maximum_frequency(p, %d%%, D)", percent), d)))
	}
}

func TestSubsetsOfALongTransactionAreNotListed(t *testing.T) {
	for items, count := range map[int]string{28: "268435456", 70: "1180591620717411303424"} {
		result := counted(t, "minimum_frequency(p, 1, D)", transactions("D", numbered(items), "0 1"))
		assert.Equal(t, count, result.Solutions.Size().String())
		assert.Equal(t, "1", result.Components[0].S.Size().String())
	}
}

func TestMaximalSetsUnderALengthBound(t *testing.T) {
	result := counted(t, "minimum_frequency(p, 2, D) & length_at_most(p, 2)", transactions("D", "1 2 3", "1 2 3", "1 2 3", "4"))
	assert.Equal(t, []string{"{} / {1, 2} {1, 3} {2, 3}"}, borders(result))
}

func TestHugeBoundsCostNothing(t *testing.T) {
	const huge = " & length_at_most(p, 1000000000000) & maximum_frequency(p, 1000000000000, D)"
	assert.Equal(t, []string{"{} / {a, b}"}, borders(counted(t, "minimum_frequency(p, 1, D)"+huge, transactions("D", "a b"))))
	assert.Equal(t, []string{`"" / "ab"`}, borders(counted(t, "minimum_frequency(p, 1, D)"+huge, mine.NewStrings("D", []string{"ab"}))))
}

// The frequent sets of this data are far too many to find, so each query ends only if its bound is pushed into the search.
func TestBoundsArePushedWhereverTheyAreWritten(t *testing.T) {
	d := denseData(rand.New(rand.NewPCG(1, 8)), "D", 400, 200)
	for bound, want := range map[string]int64{
		"length_at_most(p, 1)":          201,
		"is_more_general(p, {1, 2, 3})": 8,
		"(length_at_most(p, 1) | is_more_specific(p, {7}) & length_at_most(p, 2) & length_at_least(p, 2))": 400,
		"!maximum_frequency(p, 399, D)": 1,
	} {
		assert.Equal(t, want, counted(t, "minimum_frequency(p, 1, D) & "+bound, d).Solutions.Size().Int64())
	}
}

func TestNestedSharingIsNotExponential(t *testing.T) {
	text := "let f0 = length_at_most(p, 20)\n"
	for i := range 60 {
		text += fmt.Sprintf("let f%d = is_more_specific(p, {%d}) & f%d | !is_more_specific(p, {%d}) & f%d\n", i+1, i, i, i, i)
	}
	result, err := mine.Mine(t.Context(), parse(t, text+"query f60"), nil, mine.Options{Minimal: true})
	require.NoError(t, err)
	assert.Equal(t, "4191844505805495", result.Components[0].S.Size().String(), "60 choose 20")
}

func TestShortestPicksFromTheWholeSet(t *testing.T) {
	result := counted(t, "minimum_frequency(p, 1, D) & length_at_least(p, 1)", transactions("D", numbered(12), "1"))
	var got []string
	for p, frequencies := range result.Solutions.Shortest(3) {
		got = append(got, fmt.Sprint(p.Items, frequencies))
	}
	assert.Equal(t, []string{"[0] [1]", "[1] [2]", "[10] [1]"}, got)
}

func TestBadInputGetsItsCause(t *testing.T) {
	items, words := transactions("D", "a"), mine.NewStrings("E", []string{"a"})
	for _, c := range []struct {
		query string
		data  []*mine.DataSet
		want  string
	}{
		{"minimum_frequency(p, 2, Sales)", nil, "q:1:1: there is no data set Sales; give it with [Mine.Data = Sales=FILE]"},
		{"association(p, a, F)", []*mine.DataSet{items}, "or use one of D"},
		{"length_at_most(p, 2) & m1", []*mine.DataSet{items}, "q:1:24: m1 is a bare name"},
		{"length_at_most(p, 2)", nil, "neither the query nor any data tells the language"},
		{"length_at_most(p, 2)", []*mine.DataSet{items, words}, "data set D has itemsets, but data set E has strings"},
		{`covers(p, "a")`, []*mine.DataSet{items}, "the query is about strings, but data set D has itemsets"},
		{"must_link(c, a, b)", nil, "only itemsets, concepts and strings"},
		{"true", []*mine.DataSet{items, items}, "two data sets named D"},
		{"true", []*mine.DataSet{transactions("F")}, "data set F is empty"},
	} {
		result, err := mine.Mine(t.Context(), parse(t, c.query), c.data, mine.Options{})
		assert.ErrorContains(t, err, c.want)
		assert.Nil(t, result)
	}
}

func TestWarnings(t *testing.T) {
	result := counted(t, "rule m1\nquery is_more_specific(p, {bred})", transactions("D", "bread milk"))
	assert.Equal(t, []string{
		"the written rules are ignored, because the data may break them",
		`q:2: the item "bred" is not in the data; the nearest is "bread"`,
	}, result.Notices)
	assert.Equal(t, []string{"{bred} / {bread, bred, milk}"}, borders(result))

	result = counted(t, `alphabet "ab"; query minimum_frequency(p, 1, D)`, mine.NewStrings("D", []string{"abcba"}))
	assert.Equal(t, []string{`"" / "ab" "ba"`}, borders(result))
	assert.Contains(t, result.Notices[0], `"c"`)
}

// hardCases have answers far beyond any budget.
func hardCases() map[string]*mine.DataSet {
	rng := rand.New(rand.NewPCG(1, 8))
	return map[string]*mine.DataSet{
		"minimum_frequency(p, 2, D)":                             denseData(rng, "D", 400, 200),
		"minimum_frequency(p, 1, D) & length_at_least(p, 30000)": sequences(rng, "D", 1, 60000),
	}
}

func TestLimitsStopMiningAndLeaveNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	for text, d := range hardCases() {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		result, err := mine.Mine(ctx, parse(t, text), []*mine.DataSet{d}, mine.Options{})
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Empty(t, result.Components)

		ctx, cancel = limits.WithMemory(t.Context(), 4<<20)
		_, err = mine.Mine(ctx, parse(t, text), []*mine.DataSet{d}, mine.Options{})
		cancel()
		require.ErrorIs(t, err, limits.ErrMemory)
	}
	for wait := 0; runtime.NumGoroutine() > before && wait < 1000; wait++ {
		time.Sleep(10 * time.Millisecond)
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
}

func TestConcurrentCallersShareQueryDataAndResult(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 9))
	for _, d := range []*mine.DataSet{denseData(rng, "D", 200, 12), sequences(rng, "D", 20, 30)} {
		q := parse(t, "minimum_frequency(p, 10%, D) ^ length_at_most(p, 2)")
		shared, err := mine.Mine(t.Context(), q, []*mine.DataSet{d}, mine.Options{})
		require.NoError(t, err)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				own, err := mine.Mine(t.Context(), q, []*mine.DataSet{d}, mine.Options{})
				if assert.NoError(t, err) {
					assert.Equal(t, borders(shared), borders(own))
				}
				for p := range shared.Solutions.Frequencies() {
					assert.True(t, own.Solutions.Contains(p))
				}
			})
		}
		group.Wait()
	}
}
