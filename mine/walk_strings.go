package mine

import (
	"encoding/binary"

	"github.com/thetakit/thetakit/internal/mining/substring"
	"github.com/thetakit/thetakit/prop"
)

// walk offers each string of a finite set. The frequent strings are at most quadratically many, so none is skipped.
func (s *stringSpace) walk(set *substring.Set, v *visitor) {
	counters := make([]*substring.Counter, len(s.corpora))
	frequency := func(data int, word []substring.Letter) int {
		if counters[data] == nil {
			counters[data] = substring.NewCounter(s.corpora[data]())
		}
		return counters[data].Frequency(word)
	}
	var equalled map[string]bool
	if v.closed {
		equalled = s.equalled(set, frequency)
	}
	frequencies := make([]int, len(v.counted))
	for word := range set.Words() {
		if !s.Step(50 + len(word)) {
			return
		}
		if v.closed && equalled[wordKey(word)] {
			continue
		}
		for i, in := range v.counted {
			frequencies[i] = frequency(in.data, word)
		}
		v.take(func() prop.Pattern { return s.pattern(s.appendText(nil, word)) }, frequencies, len(word))
	}
}

// equalled returns the strings that have the frequencies of a longer member of the set, which contains them.
// All strings between the two have those frequencies too, so they are found by dropping one letter at a time.
func (s *stringSpace) equalled(set *substring.Set, frequency func(data int, word []substring.Letter) int) map[string]bool {
	// No frequency rises as a string grows, so equal sums mean that all are equal.
	sums := map[string]int{}
	sum := func(word []substring.Letter) (total int) {
		total, known := sums[wordKey(word)]
		for data := 0; !known && data < len(s.corpora); data++ {
			total += frequency(data, word)
		}
		return total
	}
	for word := range set.Words() {
		if !s.Step(50 + len(word)) {
			return nil
		}
		sums[wordKey(word)] = sum(word)
	}
	equalled := map[string]bool{}
	var mark func(word []substring.Letter, total int)
	mark = func(word []substring.Letter, total int) {
		for _, part := range [...][]substring.Letter{word[min(1, len(word)):], word[:max(len(word)-1, 0)]} {
			if len(word) > 0 && s.Step(50+len(word)) && !equalled[wordKey(part)] && sum(part) == total {
				equalled[wordKey(part)] = true
				mark(part, total)
			}
		}
	}
	for word := range set.Words() {
		if s.Err() != nil {
			return nil
		}
		mark(word, sum(word))
	}
	return equalled
}

func wordKey(word []substring.Letter) string {
	key := make([]byte, 0, len(word))
	for _, letter := range word {
		key = binary.AppendUvarint(key, uint64(letter))
	}
	return string(key)
}
