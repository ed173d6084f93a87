package admissibility

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/thetakit/thetakit/prop"
)

// stringBudget limits the states of one search, since it contains the shortest common superstring problem.
const stringBudget = 300_000

// mostRequiredWords is how many words the bits of a state can keep track of.
const mostRequiredWords = 63

// superstringSearch looks for a string that contains the required words, by reachability in an automaton.
type superstringSearch struct {
	*words
	length  interval
	letters []string
	// least is the length that the letters must reach. It is 0 if fresh letters can fill it at the end.
	least int64
	// own has, for each required word, how many of its letters no other required word can supply.
	own []int64

	// The automaton's positions are built on demand.
	positions []position
	numbers   map[place]int32
}

// place is all that the constants can tell about the end of a string.
type place struct {
	tail   string // the longest end that begins a required or forbidden word
	inside bool   // whether the string is still part of a word that it must not be part of
	whole  string // the string, for as long as it is
}

type position struct {
	place
	moves []move
}

type move struct {
	letter, to int32
	completes  uint64 // required words
}

// state is a position, with the required words so far, and the length counted up to least.
type state struct {
	position int32
	seen     uint64
	length   int64
}

type visit struct {
	state
	parent, letter int32
	depth          int64
}

func newSuperstringSearch(w *words, s *shape, fresh string) *superstringSearch {
	search := &superstringSearch{words: w, length: s.length, letters: s.alphabet, least: s.length.least, numbers: map[place]int32{}}
	if s.alphabet == nil {
		// A letter that no required word has is no better than a fresh one.
		search.least = 0
		search.letters = slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(w.required, "")+fresh, "")))
	}
	for _, word := range w.required {
		shared := 0
		for _, before := range w.required {
			if before != word {
				shared = max(shared, shares(before, word))
			}
		}
		search.own = append(search.own, int64(utf8.RuneCountInString(word[shared:])))
	}
	return search
}

// run always goes on from a state with the fewest words missing, which finds most strings at once.
// Under a limit on the length, a state is visited again if it is reached by a shorter string.
func (s *superstringSearch) run(ctx context.Context, effort *atomic.Int64) (prop.Pattern, verdict) {
	if len(s.required) > mostRequiredWords {
		return prop.Pattern{}, unknown
	}
	visits := []visit{{state: state{position: s.number(place{inside: s.isInside("")})}}}
	defer func() { effort.Add(int64(len(visits) * len(s.letters))) }()
	shortest, queues := map[state]int64{visits[0].state: 0}, make([][]int32, len(s.required)+1)
	queues[len(s.required)] = []int32{0}
	for {
		missing := slices.IndexFunc(queues, func(queue []int32) bool { return len(queue) > 0 })
		if missing < 0 {
			return prop.Pattern{}, impossible
		}
		i := queues[missing][0]
		at := visits[i]
		queues[missing] = queues[missing][1:]
		if missing == 0 && !s.positions[at.position].inside && at.length == s.least {
			return s.spell(visits, at), possible
		}
		if len(visits) > stringBudget || ctx.Err() != nil {
			return prop.Pattern{}, unknown
		}
		for _, m := range s.moves(at.position) {
			next := visit{state{m.to, at.seen | m.completes, min(at.length+1, s.least)}, i, m.letter, at.depth + 1}
			depth, reached := shortest[next.state]
			if reached && (depth <= next.depth || s.length.most == math.MaxInt64) || next.depth+s.needed(next.state) > s.length.most {
				continue
			}
			missing := len(s.required) - bits.OnesCount64(next.seen)
			shortest[next.state], queues[missing] = next.depth, append(queues[missing], int32(len(visits)))
			visits = append(visits, next)
		}
	}
}

// needed is a lower bound on the letters to come. No required word is part of another, so each
// ends at a letter of its own. All but the next to end come after another, and add their own letters.
func (s *superstringSearch) needed(at state) int64 {
	var sum, next int64
	begun := int64(len(s.positions[at.position].tail))
	for i, own := range s.own {
		if at.seen>>i&1 == 0 {
			sum, next = sum+own, max(next, min(own-1, begun))
		}
	}
	return sum - next
}

func (s *superstringSearch) spell(visits []visit, last visit) prop.Pattern {
	text := make([]string, last.depth)
	for at := last; at.depth > 0; at = visits[at.parent] {
		text[at.depth-1] = s.letters[at.letter]
	}
	return prop.Pattern{Text: strings.Join(text, ""), Others: max(s.length.least-last.depth, 0)}
}

func (s *superstringSearch) number(p place) int32 {
	n, known := s.numbers[p]
	if !known {
		n = int32(len(s.positions))
		s.numbers[p], s.positions = n, append(s.positions, position{place: p})
	}
	return n
}

// moves returns the letters that complete no forbidden word.
func (s *superstringSearch) moves(from int32) []move {
	p := s.positions[from]
	if p.moves != nil {
		return p.moves
	}
	p.moves = []move{}
	for i, letter := range s.letters {
		next, m := place{tail: p.tail + letter}, move{letter: int32(i)}
		if anyOf(s.forbidden, func(word string) bool { return strings.HasSuffix(next.tail, word) }) {
			continue
		}
		for j, word := range s.required {
			if strings.HasSuffix(next.tail, word) {
				m.completes |= 1 << j
			}
		}
		begins := func(word string) bool { return len(word) > len(next.tail) && strings.HasPrefix(word, next.tail) }
		for next.tail != "" && !anyOf(s.required, begins) && !anyOf(s.forbidden, begins) {
			next.tail = next.tail[1:]
		}
		next.inside = p.inside && s.isInside(p.whole+letter)
		if next.inside {
			next.whole = p.whole + letter
		}
		m.to = s.number(next)
		p.moves = append(p.moves, m)
	}
	s.positions[from] = p
	return p.moves
}
