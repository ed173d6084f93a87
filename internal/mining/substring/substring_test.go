package substring

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const letters = 3

func wordOf(text string) []Letter { return wordOver(letters, text) }

func wordOver(size int, text string) []Letter {
	word := make([]Letter, len(text))
	for i := range word {
		word[i] = Letter(text[i] - 'a')
		if int(word[i]) >= size {
			word[i] = Separator
		}
	}
	return word
}

// everyString lists the strings up to a length, shortest first.
func everyString(length int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < length; i++ {
		all = append(all, all[i]+"a", all[i]+"b", all[i]+"c")
	}
	return all
}

func randomText(rng *rand.Rand, alphabet string, most int) string {
	text := make([]byte, rng.IntN(most+1))
	for i := range text {
		text[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(text)
}

// described is a set, with a test of membership that does not use it.
type described struct {
	*Set
	has func(string) bool
}

func randomSet(t *testing.T, rng *rand.Rand, s *Space, depth int) described {
	if depth == 0 {
		word := randomText(rng, "abc", 3)
		if rng.IntN(2) == 0 {
			return described{s.Word(wordOf(word)), func(p string) bool { return p == word }}
		}
		return described{s.Superstrings(s.All(), s.Word(wordOf(word))), func(p string) bool { return strings.Contains(p, word) }}
	}
	a, b := randomSet(t, rng, s, depth-1), randomSet(t, rng, s, rng.IntN(depth))
	switch rng.IntN(7) {
	case 0:
		return described{s.Intersect(a.Set, b.Set), func(p string) bool { return a.has(p) && b.has(p) }}
	case 1:
		return described{s.Difference(a.Set, b.Set), func(p string) bool { return a.has(p) && !b.has(p) }}
	case 2:
		return described{s.Difference(s.All(), a.Set), func(p string) bool { return !a.has(p) }}
	case 3:
		length := rng.IntN(6) - 1
		return described{s.AtMost(a.Set, length), func(p string) bool { return a.has(p) && len(p) <= length }}
	case 4:
		return randomFrequent(t, rng, s, a)
	}
	return described{s.Union(a.Set, b.Set), func(p string) bool { return a.has(p) || b.has(p) }}
}

func randomFrequent(t *testing.T, rng *rand.Rand, s *Space, candidates described) described {
	corpus, rows := new(Corpus), make([]string, 1+rng.IntN(6))
	for i := range rows {
		rows[i] = randomText(rng, "aaabbcx", 12)
		corpus.Text = append(append(corpus.Text, wordOf(rows[i])...), Separator)
		corpus.Ends = append(corpus.Ends, int32(len(corpus.Text)))
	}
	frequency := func(p string) (n int) {
		for _, row := range rows {
			if strings.Contains(row, p) {
				n++
			}
		}
		return n
	}
	counter := NewCounter(corpus)
	for range 10 {
		p := randomText(rng, "aabc", 4)
		require.Equal(t, frequency(p), counter.Frequency(wordOf(p)))
	}
	floor := 1 + rng.IntN(2)
	threshold := floor + rng.IntN(2)
	return described{
		s.census(candidates.Set, corpus, floor, rng.IntN(2) == 0).Frequent(threshold),
		func(p string) bool { return candidates.has(p) && frequency(p) >= threshold },
	}
}

func TestOperationsAgreeWithTheirDefinitions(t *testing.T) {
	rng, all := rand.New(rand.NewPCG(1, 4)), everyString(5)
	for range 600 {
		s := NewSpace(t.Context(), letters)
		a, b := randomSet(t, rng, s, 3), randomSet(t, rng, s, 2)
		check := func(name string, got *Set, want func(string) bool) {
			for _, p := range all {
				if got.Contains(wordOf(p)) != want(p) {
					t.Fatalf("%s is wrong about %q", name, p)
				}
			}
		}
		check("the set", a.Set, a.has)
		small := s.minimize(a.Set)
		check("minimize", small, a.has)
		require.Len(t, s.minimize(s.Union(s.Difference(a.Set, b.Set), s.Intersect(a.Set, b.Set))).states, len(small.states))
		check("Minimal", s.Minimal(a.Set), func(p string) bool {
			for end := range len(p) {
				if a.has(p[:end]) || a.has(p[1:end+1]) {
					return false
				}
			}
			return a.has(p)
		})
		check("Maximal", s.Maximal(a.Set), func(p string) bool {
			return a.has(p) && !slices.ContainsFunc([]string{"a", "b", "c"}, func(c string) bool { return a.has(c+p) || a.has(p+c) })
		})
		above := map[string]bool{}
		for _, p := range all {
			above[p] = b.has(p) || p != "" && (above[p[1:]] || above[p[:len(p)-1]])
		}
		check("Superstrings", s.Superstrings(a.Set, b.Set), func(p string) bool { return a.has(p) && above[p] })

		short := s.AtMost(a.Set, 5)
		var want, got [][]Letter
		for _, p := range slices.Sorted(slices.Values(all)) {
			if a.has(p) {
				want = append(want, wordOf(p))
			}
		}
		for word := range short.Words() {
			got = append(got, append([]Letter{}, word...))
		}
		require.Equal(t, want, got)
		require.EqualValues(t, len(want), s.Count(short).Int64())
		// A set is infinite exactly if it has a member as long as it has states.
		require.Equal(t, !s.Difference(a.Set, s.AtMost(a.Set, len(a.states))).IsEmpty(), s.Count(a.Set) == nil)
		require.NoError(t, s.Err())
	}
}

func TestCensusOfALargeCorpusAgreesWithCountingEachSubstring(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	for _, alphabet := range []string{"ab", "abcdefg", "abcdefgh"} {
		corpus, frequencies := new(Corpus), map[string]int{}
		for range 80 {
			row, seen := randomText(rng, alphabet, 1200), map[string]bool{}
			for start := range len(row) + 1 {
				for end := start; end <= min(start+6, len(row)); end++ {
					seen[row[start:end]] = true
				}
			}
			for p := range seen {
				frequencies[p]++
			}
			corpus.Text = append(append(corpus.Text, wordOver(len(alphabet), row)...), Separator)
			corpus.Ends = append(corpus.Ends, int32(len(corpus.Text)))
		}
		s := NewSpace(t.Context(), len(alphabet))
		census := s.Census(s.AtMost(s.All(), 6), corpus, 2)
		for _, threshold := range []int{2, 30, frequencies["a"], frequencies["a"] + 1} {
			found, want := census.Frequent(threshold), int64(0)
			for p, frequency := range frequencies {
				if frequency >= threshold {
					want++
					require.True(t, found.Contains(wordOver(len(alphabet), p)), p)
				}
			}
			require.Equal(t, want, s.Count(found).Int64())
		}
	}
}

func TestCensusIsLinearWhereSubstringsAreQuadratic(t *testing.T) {
	rng, corpus := rand.New(rand.NewPCG(1, 5)), new(Corpus)
	for range 5000 {
		corpus.Text = append(corpus.Text, Letter(rng.IntN(letters)))
	}
	corpus.Text = append(corpus.Text, Separator)
	corpus.Ends = []int32{int32(len(corpus.Text))}
	s := NewSpace(t.Context(), letters)
	substrings := s.Census(s.All(), corpus, 1).Frequent(1)
	require.Greater(t, s.Count(substrings).Int64(), int64(12_000_000))
	require.Less(t, len(substrings.states), 2*len(corpus.Text))
	require.Equal(t, int64(1), s.Count(s.Maximal(substrings)).Int64())
}
