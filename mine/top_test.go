package mine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

func (w *world) covered(p prop.Pattern, data string) int {
	return int(w.instance(p).Data[data].Frequency)
}

// closedAmong applies the definition to each pair of solutions.
func (w *world) closedAmong(solutions []prop.Pattern) []prop.Pattern {
	frequencies := make([][2]int, len(solutions))
	for i, p := range solutions {
		frequencies[i] = [2]int{w.covered(p, "D"), w.covered(p, "E")}
	}
	var closed []prop.Pattern
	for i, p := range solutions {
		equalled := false
		for j, other := range solutions {
			equalled = equalled || i != j && frequencies[i] == frequencies[j] && meaning.MoreGeneral(p, other)
		}
		if !equalled {
			closed = append(closed, p)
		}
	}
	return closed
}

// textbookScore works from the two-by-two table.
func (w *world) textbookScore(by mine.Score, p prop.Pattern) float64 {
	a, rowsA := float64(w.covered(p, by.A)), float64(len(w.rows[by.A]))
	if by.Measure == mine.Frequency {
		return a
	}
	if by.Item != "" {
		return float64(w.covered(prop.Itemset(append(slices.Clone(p.Items), by.Item)...), by.A)) / max(a, 1)
	}
	b, rowsB := float64(w.covered(p, by.B)), float64(len(w.rows[by.B]))
	rows := rowsA + rowsB
	switch {
	case a+b == 0 || by.Measure == mine.ChiSquare && a+b == rows:
		return 0
	case by.Measure == mine.Growth:
		return (a / rowsA) / (b / rowsB)
	case by.Measure == mine.WRAcc:
		return (a + b) / rows * (a/(a+b) - rowsA/rows)
	case by.Measure == mine.Confidence:
		return a / (a + b)
	}
	var sum float64
	for _, cell := range [][3]float64{{a, rowsA, a + b}, {b, rowsB, a + b}, {rowsA - a, rowsA, rows - a - b}, {rowsB - b, rowsB, rows - a - b}} {
		expected := cell[1] * cell[2] / rows
		sum += (cell[0] - expected) * (cell[0] - expected) / expected
	}
	return sum
}

func labels(patterns []prop.Pattern, language prop.Language) (texts []string) {
	for _, p := range patterns {
		texts = append(texts, p.Format(language))
	}
	return texts
}

func TestClosedSolutionsAgreeWithEnumeration(t *testing.T) {
	rng, fewer := rand.New(rand.NewPCG(17, 1)), 0
	for i := range 400 {
		w := newWorld(rng, []prop.Language{prop.Itemsets, prop.Concepts, prop.Strings}[i%3])
		text := w.query()
		q, solutions := w.solutions(t, text)
		options := mine.Options{Closed: true}
		if w.language == prop.Strings {
			options.MaxLength = new(longestString)
		}
		result, err := mine.Mine(t.Context(), q, w.data, options)
		require.NoError(t, err, text)
		want := w.closedAmong(solutions)
		require.ElementsMatch(t, labels(want, w.language), labels(slices.Collect(result.Solutions.All()), w.language), text)
		for _, p := range solutions[:min(len(solutions), 5)] {
			require.Equal(t, slices.Contains(labels(want, w.language), p.Format(w.language)), result.Solutions.Contains(p))
		}
		if len(want) < len(solutions) {
			fewer++
		}
	}
	require.Greater(t, fewer, 100)
}

func TestTheBestSolutionsAgreeWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 2))
	for i := range 900 {
		w := newWorld(rng, []prop.Language{prop.Itemsets, prop.Concepts, prop.Strings}[i%3])
		scores := []string{"frequency:E", "chi2:D,E", "growth:D,E", "wracc:E,D", "confidence:D,E", "confidence:D->a"}
		if w.language != prop.Itemsets {
			scores = scores[:5]
		}
		by, err := mine.ParseScore(scores[rng.IntN(len(scores))])
		require.NoError(t, err)
		text := w.query()
		q, solutions := w.solutions(t, text)
		options := mine.Options{Top: 1 + rng.IntN(1<<rng.IntN(7)), By: by, Closed: rng.IntN(3) == 0}
		if w.language == prop.Strings {
			options.MaxLength = new(longestString)
		}
		solutions = slices.DeleteFunc(solutions, func(p prop.Pattern) bool { return slices.Contains(p.Items, by.Item) })
		if options.Closed {
			solutions = w.closedAmong(solutions)
		}
		result, err := mine.Mine(t.Context(), q, w.data, options)
		text += fmt.Sprint(options, w.rows)
		require.NoError(t, err, text)

		var want []float64
		for _, p := range solutions {
			want = append(want, -w.textbookScore(by, p))
		}
		slices.Sort(want)
		require.Len(t, result.Top, min(options.Top, len(want)), text)
		unused := labels(solutions, w.language)
		for j, r := range result.Top {
			place := slices.Index(unused, r.Pattern.Format(w.language))
			require.GreaterOrEqual(t, place, 0, text)
			unused[place] = ""
			for _, score := range []float64{-want[j], w.textbookScore(by, r.Pattern)} {
				require.True(t, score == r.Score || math.Abs(score-r.Score) < 1e-9, "%v, not %v, at %d of\n%s", r.Score, score, j, text)
			}
			require.Equal(t, []int{w.covered(r.Pattern, "D"), w.covered(r.Pattern, "E")}, r.Frequencies)
		}
	}
}

func TestARankingOfInfinitelyManyStrings(t *testing.T) {
	q, err := prop.ParseQuery("q", "length_at_least(p, 2)")
	require.NoError(t, err)
	data := []*mine.DataSet{mine.NewStrings("A", []string{"ab"}), mine.NewStrings("B", []string{"aa"})}
	result, err := mine.Mine(t.Context(), q, data, mine.Options{Top: 3, By: mine.Score{Measure: mine.WRAcc, A: "A", B: "B"}})
	require.NoError(t, err)
	require.Equal(t, []mine.Ranked{
		{Pattern: prop.Pattern{Text: "ab"}, Score: 0.25, Frequencies: []int{1, 0}},
		{Pattern: prop.Pattern{Text: "ba"}, Frequencies: []int{0, 0}}, {Pattern: prop.Pattern{Text: "bb"}, Frequencies: []int{0, 0}},
	}, result.Top)
}

func TestBadScoresAreRefused(t *testing.T) {
	for _, text := range []string{"", "chi2", "chi2:A", "lift:A,B", "frequency:A,B", "frequency:A,", "growth:A->x", "confidence:A->"} {
		_, err := mine.ParseScore(text)
		require.ErrorContains(t, err, "is not a score", text)
	}
}
