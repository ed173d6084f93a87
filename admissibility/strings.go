package admissibility

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// words sorts the constants of some demands by what they ask of a string.
type words struct {
	required, forbidden []string // it must contain these, and must not contain those
	inside, outside     []string // it must be part of these, and must not be part of those
}

func anyOf(words []string, test func(word string) bool) bool { return slices.ContainsFunc(words, test) }

// findString looks for a non-empty string. It is exact, unless the search passes its budget.
func findString(ctx context.Context, s *shape, fresh string) (prop.Pattern, verdict) {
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
	guesses := []prop.Pattern{{Text: overlap(w.required)}, {Text: strings.Join(w.required, "")}}
	if s.alphabet == nil {
		guesses = append(guesses, pad(guesses[0], s.length), pad(prop.Pattern{Text: strings.Join(w.required, fresh)}, s.length))
	}
	if i := slices.IndexFunc(guesses, s.admits); i >= 0 {
		return guesses[i], possible
	}
	return w.search(ctx, s, fresh)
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
	for _, word := range words {
		if word != "" && !anyOf(kept, func(longer string) bool { return strings.Contains(longer, word) }) {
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
			for n := min(len(word), len(text)); n > shared; n-- {
				if strings.HasSuffix(text, word[:n]) {
					best, shared = i, n
				}
			}
		}
		text += words[best][shared:]
		words = slices.Delete(words, best, best+1)
	}
	return text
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

// stringBudget limits the states of search, since it contains the shortest common superstring problem.
const stringBudget = 300_000

// prefix is all that matters about the letters so far.
type prefix struct {
	tail   string // the longest end that begins a required or forbidden word
	seen   uint64 // the required words so far
	whole  string // all the letters, for as long as isInside holds of them
	inside bool
	length int64 // counted up to the least length
}

// search goes breadth first through the automaton of prefixes, so it finds a shortest string.
func (w *words) search(ctx context.Context, s *shape, fresh string) (prop.Pattern, verdict) {
	if len(w.required) >= 64 {
		return prop.Pattern{}, unknown
	}
	letters, least := s.alphabet, s.length.least
	if letters == nil {
		// Any other letter is no better than a fresh one, with which the length is filled at the end.
		letters, least = strings.Split(strings.Join(w.required, "")+fresh, ""), 0
		slices.Sort(letters)
		letters = slices.Compact(letters)
	}
	type visit struct {
		prefix
		parent, letter int
		depth          int64
	}
	queue := []visit{{prefix: prefix{inside: w.isInside("")}}}
	reached := map[prefix]bool{queue[0].prefix: true}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		missing := int64(len(w.required) - bits.OnesCount64(at.seen))
		if missing == 0 && !at.inside && at.length == least {
			var text []string
			for ; at.depth > 0; at = queue[at.parent] {
				text = append(text, letters[at.letter])
			}
			slices.Reverse(text)
			return prop.Pattern{Text: strings.Join(text, ""), Others: max(s.length.least-int64(len(text)), 0)}, possible
		}
		if len(queue) > stringBudget || ctx.Err() != nil {
			return prop.Pattern{}, unknown
		}
		// No required word ends another, so a letter completes at most one.
		if at.depth+max(missing, 1) > s.length.most {
			continue
		}
		for j, letter := range letters {
			next, allowed := w.extend(at.prefix, letter)
			if next.length = min(at.length+1, least); allowed && !reached[next] {
				reached[next] = true
				queue = append(queue, visit{next, i, j, at.depth + 1})
			}
		}
	}
	return prop.Pattern{}, impossible
}

func (w *words) extend(p prefix, letter string) (next prefix, allowed bool) {
	next = prefix{tail: p.tail + letter, seen: p.seen}
	if anyOf(w.forbidden, func(word string) bool { return strings.HasSuffix(next.tail, word) }) {
		return next, false
	}
	for i, word := range w.required {
		if strings.HasSuffix(next.tail, word) {
			next.seen |= 1 << i
		}
	}
	begins := func(word string) bool { return len(word) > len(next.tail) && strings.HasPrefix(word, next.tail) }
	for next.tail != "" && !anyOf(w.required, begins) && !anyOf(w.forbidden, begins) {
		next.tail = next.tail[1:]
	}
	if next.inside = p.inside && w.isInside(p.whole+letter); next.inside {
		next.whole = p.whole + letter
	}
	return next, true
}
