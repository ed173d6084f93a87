package mine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/prop"
)

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for cell, want := range map[string]float64{
		"12": 12, "-1.5": -1.5, "−2": -2, "+.5": 0.5, "1,234.5": 1234.5, "1 234": 1234, "1'234.5": 1234.5, "$5": 5, "-$5": -5, "12 %": 12, "3 €": 3, "1e3": 1000,
	} {
		assert.InDelta(t, want, readNumber(cell, '.'), 0, cell)
		assert.InDelta(t, want, readNumber(strings.NewReplacer(".", ",", ",", ".").Replace(cell), ','), 0, cell)
	}
	for _, cell := range []string{"", "-", ".", "$", "NaN", "inf", "1,5", "0,123", "1.2.3", "2024-01-02", "0x10", "1_000", "1e999", "12 kg", "--1"} {
		assert.True(t, math.IsNaN(readNumber(cell, '.')), cell)
	}
}

func TestWhichColumnsAreCut(t *testing.T) {
	for _, c := range []struct {
		name, cell   string
		values       int
		item, notice string
	}{
		{"month", "%d", 12, "month=1", ""},
		{"year", "20%02d", 5, "year=2001", "each is an item of its own"},
		{"age", "%d", 16, "age<5", "is cut into the items age<5, 5<=age<9, 9<=age<13, age>=13"},
		{"price", "%d,25", 16, "price<5", "is cut"},
		{"price", "%d.250", 16, "price<5000", "1.250 is read as 1250"},
		{"store_id", "%d", 16, "store_id=1", "each is an item of its own"},
		{"area", "%03d", 16, "area=001", "each is an item of its own"},
		{"load", "%d kg", 16, "load=1 kg", "has 16 different values"},
	} {
		text := c.name + ";k\n"
		for i := range c.values {
			text += fmt.Sprintf(c.cell+";a\n", i+1)
		}
		sets, err := Parse(t.Context(), "D", "d.csv", text, format(Table))
		require.NoError(t, err)
		assert.Contains(t, sets[0].items, c.item)
		assert.Contains(t, strings.Join(sets[0].Notices, "\n"), c.notice)
		assert.Equal(t, c.notice == "", len(sets[0].Notices) == 0)
	}
}

var itemOfX = regexp.MustCompile(`^(?:(.*)<=)?x(?:<(.*)|>=(.*))$`)

// bounds reads an item as a user would.
func bounds(t *testing.T, item string) (low, high float64) {
	t.Helper()
	parts := itemOfX.FindStringSubmatch(item)
	require.NotNil(t, parts, item)
	number := func(text string, otherwise float64) float64 {
		if text == "" {
			return otherwise
		}
		x, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		return x
	}
	return number(parts[1]+parts[3], math.Inf(-1)), number(parts[2], math.Inf(1))
}

func minedFrequencies(t *testing.T, text string, data []*DataSet, options Options) (*Result, map[string][]int) {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err)
	result, err := Mine(t.Context(), q, data, options)
	require.NoError(t, err, text)
	found := map[string][]int{}
	for _, c := range result.Components {
		for p, frequencies := range c.Members.Frequencies() {
			key := p.Text + strings.Join(p.Items, " ")
			require.NotContains(t, found, key)
			require.EqualValues(t, len(strings.Fields(key)), p.Length())
			found[key] = frequencies
		}
	}
	return result, found
}

func TestItemsOfNumbersMeanWhatTheySayInEachClass(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		spread, count, thresholds := []int{3, 40, 100_000}[rng.IntN(3)], 2+rng.IntN(5), rng.IntN(2) == 0
		text, values, all := "k;x\n", map[string][]float64{}, []float64{}
		for i := range 6 + rng.IntN(60) {
			class, x := "abc"[i%3:][:1], float64(rng.IntN(spread)-spread/3)/100
			if i > 0 && rng.IntN(8) == 0 {
				text += class + ";?\n"
				continue
			}
			text += class + ";" + strings.Replace(fmt.Sprintf("%.2f\n", x), ".", ",", 1)
			values[class], all = append(values[class], x), append(all, x)
		}
		options := ReadOptions{SplitBy: "k", Missing: []string{"?"}, Bins: []Bins{{Column: "x", Count: count}}}
		if thresholds {
			options.Thresholds = []string{"x"}
		}
		sets, err := Parse(t.Context(), "D", "d.csv", text, options)
		require.NoError(t, err)
		result, found := minedFrequencies(t, "length_at_most(p, 1) & minimum_frequency(p, 0, D) & minimum_frequency(p, 0, D_not_b)", sets, Options{})
		delete(found, "")
		members := map[string][]float64{"D": all, "D_not_b": slices.Concat(values["a"], values["c"]), "D_a": values["a"], "D_b": values["b"], "D_c": values["c"]}
		require.Len(t, result.Data, len(members))
		covered, cuts := 0, map[float64]bool{}
		for item, frequencies := range found {
			low, high := bounds(t, item)
			outside := func(x float64) bool { return x < low || x >= high }
			for i, d := range result.Data {
				require.Len(t, slices.DeleteFunc(slices.Clone(members[d.Name]), outside), frequencies[i], "seed %d: %s in %s", seed, item, d.Name)
			}
			inside := len(slices.DeleteFunc(slices.Clone(all), outside))
			if !thresholds && len(slices.Compact(slices.Sorted(slices.Values(all)))) == len(all) && len(all) >= count {
				require.InDelta(t, float64(len(all))/float64(count), inside, 0.999, "seed %d: %s", seed, item)
			}
			covered, cuts[high] = covered+inside, true
		}
		delete(cuts, math.Inf(1))
		require.Less(t, len(cuts), count)
		require.Equal(t, len(all)*map[bool]int{false: 1, true: len(cuts)}[thresholds], covered, "seed %d", seed)
	}
}

func TestWordsAreSplitAtBlanksAndPunctuation(t *testing.T) {
	const want = "don't re-use 1,200.5 café b c x_y"
	assert.Equal(t, want, spellWords(" “Don’t re-use” 1,200.5... CAFE\u0301,b -- 'c' (x_y)"))
	assert.Equal(t, want, spellWords(want))
}

// The words contain each other, so any reasoning about their letters goes wrong.
// Large vocabularies take other paths through counting and through the borders.
func TestRunsOfWordsAgreeWithEnumeration(t *testing.T) {
	for seed := range uint64(120) {
		rng := rand.New(rand.NewPCG(seed, 2))
		vocabulary, rows := 1, 10
		if seed%8 == 0 {
			vocabulary, rows = 500, 300
		}
		run := func(length int) string {
			words := make([]string, length)
			for i := range words {
				words[i] = []string{"a", "ab", "bab", "w" + strconv.Itoa(rng.IntN(vocabulary))}[min(3, rng.IntN(3+min(vocabulary, 6)))]
			}
			return strings.Join(words, " ")
		}
		contains := func(whole, part string) bool { return part == "" || strings.Contains(" "+whole+" ", " "+part+" ") }
		text, counts := "k,t\n", map[string][3]int{}
		for i := range rows {
			row := run(rng.IntN(7))
			text += fmt.Sprintf("%c,%s\n", "abc"[i%3], strings.ToUpper(row))
			words, seen := strings.Fields(row), map[string]bool{"": true}
			for from := range words {
				for to := from; to < len(words); to++ {
					seen[strings.Join(words[from:to+1], " ")] = true
				}
			}
			for part := range seen {
				n := counts[part]
				n[i%3]++
				counts[part] = n
			}
		}
		first, second, upper, length := run(1), run(1+rng.IntN(2)), run(4), 1+rng.IntN(3)
		query := fmt.Sprintf("minimum_frequency(p, 1, D) & (is_more_specific(p, %q) ^ is_more_specific(p, %q) ^ length_at_most(p, %d) ^ "+
			"(is_more_general(p, %q) | minimum_frequency(p, 2, D_not_a)))", first, second, length, upper)
		want := map[string][]int{}
		for p, n := range counts {
			if contains(p, first) != contains(p, second) != (len(strings.Fields(p)) <= length) != (contains(upper, p) || n[1]+n[2] >= 2) {
				want[p] = []int{n[0], n[1], n[2], n[0] + n[1] + n[2], n[1] + n[2]}
			}
		}
		sets, err := Parse(t.Context(), "D", "d.csv", text, ReadOptions{SplitBy: "k", Text: "t", Words: true})
		require.NoError(t, err)
		for _, minimal := range []bool{false, true} {
			result, found := minedFrequencies(t, query, sets, Options{Minimal: minimal})
			require.Equal(t, want, found, "seed %d: %s", seed, query)
			for _, c := range result.Components {
				general, specific := slices.Collect(c.G.All()), slices.Collect(c.S.All())
				for p := range counts {
					between := slices.ContainsFunc(general, func(g prop.Pattern) bool { return contains(p, g.Text) }) &&
						slices.ContainsFunc(specific, func(s prop.Pattern) bool { return contains(s.Text, p) })
					require.Equal(t, between, c.Members.Contains(prop.Pattern{Text: p}), "seed %d: %q", seed, p)
				}
				for i, s := range specific {
					require.False(t, slices.ContainsFunc(specific[i+1:], func(o prop.Pattern) bool { return contains(o.Text, s.Text) || contains(s.Text, o.Text) }))
				}
			}
		}
	}
}

func TestTooManyWordsAreRefused(t *testing.T) {
	rows := make([]string, 65_536)
	for i := range rows {
		rows[i] = strconv.Itoa(i)
	}
	q, err := prop.ParseQuery("q", "minimum_frequency(p, 2, D)")
	require.NoError(t, err)
	_, err = Mine(t.Context(), q, []*DataSet{NewWords("D", rows)})
	require.ErrorContains(t, err, "65536 different words, above the limit of 65535")
}
