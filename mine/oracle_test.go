package mine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// world is random data, with every pattern that is short enough to try.
type world struct {
	rng      *rand.Rand
	language prop.Language
	preamble string
	symbols  int
	rows     map[string][]prop.Pattern
	data     []*mine.DataSet
	patterns []prop.Pattern // shortest first
}

const longestString = 5

func newWorld(rng *rand.Rand, language prop.Language) *world {
	w := &world{rng: rng, language: language, rows: map[string][]prop.Pattern{}}
	symbols := strings.Split("abcdef", "")
	if language == prop.Strings {
		symbols = symbols[:3]
	}
	if language == prop.Concepts {
		symbols = symbols[:4]
	}
	w.symbols = len(symbols)
	for _, name := range []string{"D", "E"} {
		w.rows[name] = []prop.Pattern{w.pattern(symbols[:2]), w.pattern(symbols[2:])} // so that every symbol occurs
		for range rng.IntN(10) {
			w.rows[name] = append(w.rows[name], w.row(7))
		}
		var texts []string
		var transactions [][]string
		for _, row := range w.rows[name] {
			texts, transactions = append(texts, row.Text), append(transactions, slices.Concat(row.Items, row.Items))
		}
		if language == prop.Strings {
			w.data = append(w.data, mine.NewStrings(name, texts))
		} else {
			w.data = append(w.data, mine.NewItemsets(name, transactions))
		}
	}
	if rng.IntN(5) == 0 {
		symbols = symbols[1:]
		w.preamble = "alphabet " + w.pattern(symbols).Format(language) + "\n"
	}
	for queue := [][]string{nil}; len(queue) > 0; queue = queue[1:] {
		word := queue[0]
		w.patterns = append(w.patterns, w.pattern(word))
		for _, symbol := range symbols {
			if language == prop.Strings && len(word) < longestString || language != prop.Strings && (word == nil || symbol > word[len(word)-1]) {
				queue = append(queue, append(slices.Clone(word), symbol))
			}
		}
	}
	if language == prop.Concepts {
		w.patterns = withSigns(w.patterns)
	}
	return w
}

// withSigns returns every concept over the given sets of items, in the order of a listing.
func withSigns(sets []prop.Pattern) (concepts []prop.Pattern) {
	for _, set := range sets {
		for signs := range 1 << len(set.Items) {
			concepts = append(concepts, signed(set, signs))
		}
	}
	key := func(p prop.Pattern) string { return fmt.Sprint(p.Length(), len(p.Negated), p.Items, p.Negated) }
	slices.SortFunc(concepts, func(a, b prop.Pattern) int { return strings.Compare(key(a), key(b)) })
	return append(concepts, prop.Pattern{Nothing: true})
}

// signed negates the items whose bits are set.
func signed(set prop.Pattern, signs int) (concept prop.Pattern) {
	for i, item := range set.Items {
		if signs>>i&1 == 1 {
			concept.Negated = append(concept.Negated, item)
		} else {
			concept.Items = append(concept.Items, item)
		}
	}
	return concept
}

func (w *world) pattern(symbols []string) prop.Pattern {
	if w.language == prop.Strings {
		return prop.Pattern{Text: strings.Join(symbols, "")}
	}
	return prop.Pattern{Items: slices.Compact(slices.Sorted(slices.Values(symbols)))}
}

func (w *world) random(most int) prop.Pattern {
	switch {
	case w.language != prop.Concepts:
		return w.row(most)
	case w.rng.IntN(8) == 0:
		return prop.Pattern{Nothing: true}
	}
	return signed(w.row(most), w.rng.Int())
}

func (w *world) row(most int) prop.Pattern {
	symbols := make([]string, w.rng.IntN(most+1))
	for i := range symbols {
		symbols[i] = string(rune('a' + w.rng.IntN(w.symbols)))
	}
	return w.pattern(symbols)
}

func (w *world) call() string {
	data, threshold := "DE"[w.rng.IntN(2)], fmt.Sprint(w.rng.IntN(6))
	if w.rng.IntN(3) == 0 {
		threshold = fmt.Sprintf("%d%%", w.rng.IntN(101))
	}
	switch kind := w.rng.IntN(12); {
	case kind < 5:
		return fmt.Sprintf("%s_frequency(p, %s, %c)", []string{"minimum", "maximum"}[kind%2], threshold, data)
	case kind < 7:
		return fmt.Sprintf("length_at_%s(p, %d)", []string{"most", "least"}[kind%2], w.rng.IntN(6))
	case kind == 7 && w.language == prop.Itemsets:
		return fmt.Sprintf("association(p, %c, %c)", 'a'+w.rng.IntN(6), data)
	case kind < 9 && w.language == prop.Concepts:
		return fmt.Sprintf("%s(p, %s)", []string{"disjoint", "exhausts"}[kind%2], w.random(2).Format(w.language))
	case kind < 10:
		return fmt.Sprintf("is_more_specific(p, %s)", w.random(2).Format(w.language))
	}
	name, constant := []string{"is_more_general", "covers", "equivalent"}[w.rng.IntN(3)], w.random(5)
	if name == "covers" && constant.Nothing {
		name = "is_more_general" // false is no example
	}
	return fmt.Sprintf("%s(p, %s)", name, constant.Format(w.language))
}

// query has formulas that share parts, through let.
func (w *world) query() string {
	text, names := "language "+w.language.String()+"\n"+w.preamble, 0
	operand := func() string {
		return fmt.Sprintf("%sf%d", "!"[w.rng.IntN(2):], max(w.rng.IntN(names), w.rng.IntN(names)))
	}
	for calls := 2 + w.rng.IntN(4); names < calls; names++ {
		text += fmt.Sprintf("let f%d = %s\n", names, w.call())
	}
	for range w.rng.IntN(9) {
		text += fmt.Sprintf("let f%d = %s %s %s\n", names, operand(), []string{"&", "|", "^", "&", "|", "<->"}[w.rng.IntN(6)], operand())
		names++
	}
	return text + fmt.Sprintf("query f%d\n", names-1)
}

func (w *world) instance(p prop.Pattern) prop.Instance {
	at := prop.Instance{Pattern: p, Data: map[string]prop.Counts{}}
	for name, rows := range w.rows {
		counts := prop.Counts{Rows: int64(len(rows)), Implied: strings.Split("abcdef", "")}
		for _, row := range rows {
			row.Negated = slices.DeleteFunc(strings.Split("abcdef", ""), func(item string) bool { return slices.Contains(row.Items, item) })
			if meaning.MoreGeneral(p, row) {
				counts.Frequency++
				counts.Implied = slices.DeleteFunc(counts.Implied, func(item string) bool { return !slices.Contains(row.Items, item) })
			}
		}
		at.Data[name] = counts
	}
	return at
}

func (w *world) solutions(t *testing.T, text string) (*prop.Query, []prop.Pattern) {
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	return q, w.where(func(p prop.Pattern) bool { return w.satisfies(q, p) })
}

func (w *world) satisfies(q *prop.Query, p prop.Pattern) bool {
	at, values := w.instance(p), make([]bool, len(q.Predicates))
	for i, predicate := range q.Predicates {
		values[i] = meaning.Holds(predicate.Call, at)
	}
	return formula.Holds(q.Graph, q.Formula, values)
}

func (w *world) where(test func(prop.Pattern) bool) []prop.Pattern {
	return slices.DeleteFunc(slices.Clone(w.patterns), func(p prop.Pattern) bool { return !test(p) })
}

func (w *world) format(patterns []prop.Pattern) []string {
	texts := []string{}
	for _, p := range patterns {
		texts = append(texts, p.Format(w.language))
	}
	return texts
}

// layers is equation (1.5): a solution belongs to the layer of the longest alternating chain down to it.
func (w *world) layers(solutions []prop.Pattern) [][]prop.Pattern {
	var layers [][]prop.Pattern
	members, changes := w.format(solutions), make([]int, len(w.patterns))
	for i, p := range w.patterns {
		for j, above := range w.patterns[:i] {
			if changes[j] > changes[i] && meaning.MoreGeneral(above, p) {
				changes[i] = changes[j]
			}
		}
		member := slices.Contains(members, p.Format(w.language))
		if member != (changes[i]%2 == 1) {
			changes[i]++
		}
		if member {
			if changes[i]/2 == len(layers) {
				layers = append(layers, nil)
			}
			layers[changes[i]/2] = append(layers[changes[i]/2], p)
		}
	}
	return layers
}

func (w *world) checkComponent(t *testing.T, result *mine.Result, c mine.Component) []prop.Pattern {
	members, g, s := slices.Collect(c.Members.All()), slices.Collect(c.G.All()), slices.Collect(c.S.All())
	require.NotEmpty(t, members)
	require.EqualValues(t, len(members), c.Members.Size().Int64())
	between := w.where(func(p prop.Pattern) bool {
		return slices.ContainsFunc(g, func(x prop.Pattern) bool { return meaning.MoreGeneral(x, p) }) && slices.ContainsFunc(s, func(x prop.Pattern) bool { return meaning.MoreGeneral(p, x) })
	})
	require.Equal(t, w.format(between), w.format(members), "the borders bound the component")
	for _, border := range [][]prop.Pattern{g, s} {
		for i, p := range border {
			require.True(t, c.Members.Contains(p))
			require.False(t, slices.ContainsFunc(border[i+1:], func(x prop.Pattern) bool { return meaning.MoreGeneral(p, x) }), "a border is an antichain")
		}
	}
	for p, frequencies := range c.S.Frequencies() {
		counts := w.instance(p).Data
		require.Equal(t, []int{int(counts["D"].Frequency), int(counts["E"].Frequency)}, frequencies)
	}
	text := "language " + w.language.String() + "\n"
	for _, let := range result.Definitions {
		text += fmt.Sprintf("let %s = %s\n", let.Name, let.Formula)
	}
	_, again := w.solutions(t, text+"query "+c.Query())
	require.Equal(t, w.format(members), w.format(again), "the component's query has its members")
	return members
}

// checkChain takes the value of the query on each link from the rows, and so allows strings of any length.
func (w *world) checkChain(t *testing.T, q *prop.Query, result *mine.Result) {
	require.Len(t, result.Chain, max(2*len(result.Components)-1, 0))
	for i, link := range result.Chain {
		require.Equal(t, i%2 == 0, link.Solution)
		require.Equal(t, link.Solution, w.satisfies(q, link.Pattern))
		require.True(t, i == 0 || meaning.MoreGeneral(link.Pattern, result.Chain[i-1].Pattern))
		if q.Alphabet != nil {
			require.Subset(t, q.Alphabet, link.Pattern.Symbols())
		}
		counts := w.instance(link.Pattern).Data
		require.Equal(t, []int{int(counts["D"].Frequency), int(counts["E"].Frequency)}, link.Frequencies)
	}
}

func TestMineAgreesWithTryingEveryPattern(t *testing.T) {
	for seed := range uint64(600) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(rand.New(rand.NewPCG(seed, 6)), []prop.Language{prop.Itemsets, prop.Strings, prop.Concepts}[seed%3])
			text := w.query()
			t.Log(text)
			q, want := w.solutions(t, text)
			for _, minimal := range []bool{false, true} {
				options, length := mine.Options{Count: true, Minimal: minimal}, longestString
				if w.language == prop.Strings {
					options.MaxLength = &length
				}
				result, err := mine.Mine(t.Context(), q, w.data, options)
				require.NoError(t, err)
				require.Equal(t, w.format(want), w.format(slices.Collect(result.Solutions.All())))
				var found []prop.Pattern
				layers := w.layers(want)
				if minimal {
					require.Len(t, result.Components, len(layers))
					w.checkChain(t, q, result)
				} else {
					require.Nil(t, result.Chain)
				}
				for i, c := range result.Components {
					members := w.checkComponent(t, result, c)
					found = append(found, members...)
					if minimal {
						require.Equal(t, w.format(layers[i]), w.format(members))
					}
				}
				require.Equal(t, slices.Sorted(slices.Values(w.format(want))), slices.Sorted(slices.Values(w.format(found))))
			}
		})
	}
}

// Whether a string is in a layer or in G depends only on its substrings, so
// short strings can be judged without a bound on length.
func TestInfiniteSetsAgreeOnShortStrings(t *testing.T) {
	for seed := range uint64(150) {
		w := newWorld(rand.New(rand.NewPCG(seed, 7)), prop.Strings)
		text := w.query()
		q, want := w.solutions(t, text)
		result, err := mine.Mine(t.Context(), q, w.data, mine.Options{Minimal: true})
		require.NoError(t, err, text)
		w.checkChain(t, q, result)
		for i, layer := range w.layers(want) {
			c := result.Components[i]
			require.Equal(t, w.format(layer), w.format(w.where(c.Members.Contains)), text)
			require.Equal(t, c.Members.Finite(), c.S != nil, text)
			require.Equal(t, c.S == nil, c.Reason != "", text)
			if c.G != nil {
				general := slices.DeleteFunc(slices.Clone(layer), func(p prop.Pattern) bool {
					return slices.ContainsFunc(layer, func(x prop.Pattern) bool { return x.Text != p.Text && meaning.MoreGeneral(x, p) })
				})
				require.Equal(t, w.format(general), w.format(w.where(c.G.Contains)), text)
			}
		}
	}
}
