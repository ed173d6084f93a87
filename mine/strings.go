package mine

import (
	"context"
	"iter"
	"math/big"
	"sync"

	"github.com/thetakit/thetakit/internal/mining/substring"
	"github.com/thetakit/thetakit/prop"
)

// stringSpace is the language of strings.
type stringSpace struct {
	*substring.Space
	script
	everything *substring.Set
	corpora    []func() *substring.Corpus
	censuses   []census // the latest of each data set
	spell      func(string) string
}

// census is a count of substrings, which serves any higher threshold on the same candidates or fewer.
type census struct {
	*substring.Census
	candidates *substring.Set
	floor      int
	frequent   *substring.Set // at the floor
}

// newStringSpace takes the letters of the query and of the data, unless there is an alphabet.
func newStringSpace(ctx context.Context, data []*DataSet, queried, alphabet []string) (*stringSpace, error) {
	letters, err := newScript(data, queried, alphabet)
	if err != nil {
		return nil, err
	}
	s := &stringSpace{Space: substring.NewSpace(ctx, letters.size()), script: letters, censuses: make([]census, len(data)), spell: spelling(data)}
	s.everything = s.All()
	for _, d := range data {
		s.corpora = append(s.corpora, sync.OnceValue(func() *substring.Corpus { return s.corpus(d.strings) }))
	}
	return s, s.Err()
}

func (s *stringSpace) corpus(rows []string) *substring.Corpus {
	size := len(rows)
	for _, row := range rows {
		size += len(row)
	}
	c := &substring.Corpus{Text: make([]substring.Letter, 0, size), Ends: make([]int32, len(rows))}
	for i, row := range rows {
		c.Text = append(s.appendWord(c.Text, row), substring.Separator)
		c.Ends[i] = int32(len(c.Text))
	}
	return c
}

func (s *stringSpace) all() *substring.Set            { return s.everything }
func (*stringSpace) isEmpty(a *substring.Set) bool    { return a.IsEmpty() }
func (s *stringSpace) isFinite(a *substring.Set) bool { return s.IsFinite(a) }
func (s *stringSpace) view(a *substring.Set) members  { return stringView{s, a} }

// hull is every string, unless the alphabet is so large that an edge for each letter in each state costs more than listing the set.
func (s *stringSpace) hull(a *substring.Set) *substring.Set {
	const fewLetters, mostMembers = 256, 5_000_000
	if s.size() <= fewLetters {
		return s.everything
	}
	members := s.Count(a)
	if members == nil || members.Cmp(big.NewInt(mostMembers)) > 0 {
		return s.everything
	}
	var longest substring.Corpus
	for word := range s.Maximal(a).Words() {
		if !s.Step(len(word)) || !s.Fits(len(longest.Text), 4) {
			break
		}
		longest.Text = append(append(longest.Text, word...), substring.Separator)
		longest.Ends = append(longest.Ends, int32(len(longest.Text)))
	}
	return s.Census(s.everything, &longest, 1).Frequent(1)
}

func (s *stringSpace) below(among, a *substring.Set) *substring.Set { return s.Superstrings(among, a) }

func (s *stringSpace) includes(whole, part *substring.Set) bool {
	return s.Difference(part, whole).IsEmpty()
}

func (s *stringSpace) generalizing(among *substring.Set, constant prop.Pattern) *substring.Set {
	return s.Census(among, s.corpus([]string{constant.Text}), 1).Frequent(1)
}

func (s *stringSpace) specializing(among *substring.Set, constant prop.Pattern) *substring.Set {
	return s.Intersect(among, s.Superstrings(s.everything, s.Word(s.appendWord(nil, constant.Text))))
}

func (s *stringSpace) first(a *substring.Set) prop.Pattern {
	return s.pattern(s.appendText(nil, a.Shortest()))
}

func (s *stringSpace) frequent(among *substring.Set, in rows, threshold int) (*substring.Set, error) {
	c := &s.censuses[in.data]
	if c.Census != nil && c.floor <= threshold {
		if among == c.frequent {
			return c.Frequent(threshold), s.Err()
		}
		if s.includes(c.candidates, among) {
			return s.Intersect(among, c.Frequent(threshold)), s.Err()
		}
	}
	counts := s.Census(among, s.corpora[in.data](), threshold)
	*c = census{counts, among, threshold, counts.Frequent(threshold)}
	return c.frequent, s.Err()
}

type stringView struct {
	space *stringSpace
	set   *substring.Set
}

func (v stringView) contains(p prop.Pattern) bool {
	return len(p.Items) == 0 && v.set.Contains(v.space.appendWord(nil, v.space.spell(p.Text)))
}

func (v stringView) counted(patterns iter.Seq2[prop.Pattern, []substring.Letter], count bool) iter.Seq2[prop.Pattern, []int] {
	corpora := v.space.corpora
	return counted(patterns, count, len(corpora), func(data int) counter[[]substring.Letter] { return substring.NewCounter(corpora[data]()) })
}

func (v stringView) these(patterns []prop.Pattern, count bool) iter.Seq2[prop.Pattern, []int] {
	return v.counted(func(yield func(prop.Pattern, []substring.Letter) bool) {
		for _, p := range patterns {
			if !yield(p, v.space.appendWord(nil, p.Text)) {
				return
			}
		}
	}, count)
}

func (v stringView) all(count bool) iter.Seq2[prop.Pattern, []int] {
	return v.counted(func(yield func(prop.Pattern, []substring.Letter) bool) {
		var text []byte
		for word := range v.set.Words() {
			text = v.space.appendText(text[:0], word)
			if !yield(v.space.pattern(text), word) {
				return
			}
		}
	}, count)
}
