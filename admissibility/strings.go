package admissibility

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/thetakit/thetakit/prop"
)

// words sorts the constants of some demands by what they ask of a string.
type words struct {
	required, forbidden []string // it must contain these, and must not contain those
	inside, outside     []string // it must be part of these, and must not be part of those
}

func anyOf(words []string, test func(word string) bool) bool { return slices.ContainsFunc(words, test) }

// findString looks for a non-empty string. It is exact, unless the search passes its budget.
func findString(ctx context.Context, s *shape, fresh string, effort *atomic.Int64) (prop.Pattern, verdict) {
	var w words
	for _, d := range s.demands {
		list := &w.outside
		switch {
		case d.Kind == prop.IsMoreSpecific && d.holds:
			list = &w.required
		case d.Kind == prop.IsMoreSpecific:
			list = &w.forbidden
		case d.holds:
			list = &w.inside
		}
		*list = append(*list, d.Constant.Text)
	}
	w.required = maximalWords(w.required)
	for _, word := range append([]string{""}, w.required...) {
		if !w.allows(word, s) {
			return prop.Pattern{}, impossible
		}
	}
	if len(w.inside) > 0 {
		return w.findPart(ctx, s)
	}
	// Overlapping takes quadratic time, so very many words are first just put in a row.
	row := prop.Pattern{Text: strings.Join(w.required, "")}
	if len(w.required) > mostRequiredWords && s.admits(row) {
		return row, possible
	}
	guesses := []prop.Pattern{{Text: overlap(w.required)}, row}
	if s.alphabet == nil {
		guesses = append(guesses, pad(guesses[0], s.length), pad(prop.Pattern{Text: strings.Join(w.required, fresh)}, s.length))
	}
	if i := slices.IndexFunc(guesses, s.admits); i >= 0 {
		return guesses[i], possible
	}
	return newSuperstringSearch(&w, s, fresh).run(ctx, effort)
}

// allows tests the monotone demands: those that no longer string meets if this one does not.
func (w *words) allows(text string, s *shape) bool {
	p := prop.Pattern{Text: text}
	return p.Length() <= s.length.most && within(p, s.alphabet) &&
		!anyOf(w.forbidden, func(word string) bool { return strings.Contains(text, word) }) &&
		!anyOf(w.inside, func(word string) bool { return !strings.Contains(word, text) })
}

// maximalWords drops the empty word, and each word that is part of another.
func maximalWords(words []string) []string {
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var kept []string
	longer := 0 // the kept words before this index are longer than the current one
	for _, word := range words {
		for longer < len(kept) && len(kept[longer]) > len(word) {
			longer++
		}
		if word != "" && !slices.Contains(kept[longer:], word) && !anyOf(kept[:longer], func(whole string) bool { return strings.Contains(whole, word) }) {
			kept = append(kept, word)
		}
	}
	return kept
}

// overlap returns a short common superstring: it always appends the word that overlaps most.
func overlap(words []string) (text string) {
	for words = slices.Clone(words); len(words) > 0; {
		best, shared := 0, 0
		for i, word := range words {
			if n := shares(text, word); n > shared {
				best, shared = i, n
			}
		}
		text += words[best][shared:]
		words = slices.Delete(words, best, best+1)
	}
	return text
}

// shares returns the length in bytes of the longest end of text that begins word.
func shares(text, word string) int {
	n := min(len(word), len(text))
	for !strings.HasSuffix(text, word[:n]) {
		n--
	}
	return n
}

// findPart tries the parts of the shortest word that the string must be part of. From each start
// only one matters: the shortest that meets the anti-monotone demands.
func (w *words) findPart(ctx context.Context, s *shape) (prop.Pattern, verdict) {
	letters := []rune(slices.MinFunc(w.inside, func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
	for start := range letters {
		if ctx.Err() != nil {
			return prop.Pattern{}, unknown
		}
		rest := letters[start:]
		n := sort.Search(len(rest)+1, func(n int) bool {
			text := string(rest[:n])
			return int64(n) >= s.length.least && !w.isInside(text) &&
				!anyOf(w.required, func(word string) bool { return !strings.Contains(text, word) })
		})
		if n > len(rest) {
			break // nor will any shorter rest do
		}
		if text := string(rest[:n]); w.allows(text, s) {
			return prop.Pattern{Text: text}, possible
		}
	}
	return prop.Pattern{}, impossible
}

// isInside reports whether the text is part of a word that it must not be part of.
func (w *words) isInside(text string) bool {
	return anyOf(w.outside, func(word string) bool { return strings.Contains(word, text) })
}
