package concrete

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

const (
	// stringBudget is how many strings one search extends. The problem contains that of the shortest common superstring.
	stringBudget = 60_000
	// longestPadding is the most letters that are added one by one just to reach a length, if there is a quicker way.
	longestPadding = 1000
	// longestString is how many letters of an alphabet such a way spells out, in all stages together.
	longestString = 20_000_000
)

// nestStrings returns nested strings for as many of the first stages as it can.
func (s *space) nestStrings(meter *work.Meter, chain []stage, short []string) (best []prop.Pattern) {
	g := s.newGrowing(growthOf(chain))
	var given []prop.Pattern
	for i, text := range short {
		if !g.suits(i, text) {
			break
		}
		given = append(given, prop.Pattern{Text: text})
	}
	for len(best) < len(chain) {
		patterns, _ := g.run(meter, given)
		if len(patterns) > len(best) {
			best = patterns
		}
		if len(given) == 0 {
			break
		}
		given = nil
	}
	return best
}

// otherLetter returns a letter that patterns may have and no constant has, or "".
func (s *space) otherLetter() string {
	if s.query.Alphabet == nil {
		return meaning.FreshLetter(s.query)
	}
	return strings.Join(s.spare[:min(len(s.spare), 1)], "")
}

// goal is what a string must be like to end a stage, and on the way there.
type goal struct {
	// length.most, forbidden and inside hold for later stages too, since a longer string cannot make up for them.
	length              interval
	required, forbidden []int
	inside, outside     []string
	// matters marks the words that this stage or a later one requires, and enough is the most length that they ask for.
	matters []byte
	enough  int64
}

// growing looks for nested strings by adding a letter at either end. A string ends a stage as soon as it can,
// since the next stage allows all that this one does.
type growing struct {
	goals []goal
	// backwards has each of the words reversed.
	words, backwards, letters []string
	// constants are all words, and the texts that a string must or must not be part of.
	constants   []string
	left, right *ends
	pads        bool
}

func (s *space) newGrowing(growth proofs.Growth) *growing {
	g := &growing{goals: make([]goal, len(growth)), pads: s.query.Alphabet == nil}
	numbers := map[string]int{}
	for i, literals := range growth {
		goal := &g.goals[i]
		goal.length = s.length(literals)
		for _, l := range literals {
			c := s.calls[l.Predicate]
			word := c.Constant.Text
			if _, known := numbers[word]; !known && isWord(c) {
				numbers[word], g.words = len(g.words), append(g.words, word)
			}
			switch {
			case isWord(c) && l.Holds:
				goal.required = append(goal.required, numbers[word])
			case isWord(c):
				goal.forbidden = append(goal.forbidden, numbers[word])
			case c.Kind == prop.IsMoreSpecific && !l.Holds:
				goal.length.most = -1 // every string contains the empty one
			case confines(c) && l.Holds:
				goal.inside = append(goal.inside, word)
			case confines(c):
				goal.outside = append(goal.outside, word)
			}
		}
		g.constants = append(append(g.constants, goal.inside...), goal.outside...)
	}
	g.constants = sortedSet(append(g.constants, g.words...))
	// One letter that these constants do not have stands for all of them.
	named := sortedSet(strings.Split(strings.Join(g.constants, ""), ""))
	g.letters = slices.DeleteFunc(slices.Clone(named), func(letter string) bool { return !has(s.items, letter) })
	unnamed := slices.DeleteFunc(append([]string{s.otherLetter()}, s.items...), func(letter string) bool { return letter == "" || has(named, letter) })
	g.letters = append(g.letters, unnamed[:min(len(unnamed), 1)]...)
	for _, word := range g.words {
		g.backwards = append(g.backwards, reversed(word))
	}
	g.left, g.right = newEnds(g.backwards, g.letters), newEnds(g.words, g.letters)
	g.lookAhead()
	return g
}

// lookAhead gives each goal what the later ones ask of it.
func (g *growing) lookAhead() {
	later := goal{length: interval{0, unbounded}, matters: make([]byte, len(g.words)/8+1)}
	for i := range slices.Backward(g.goals) {
		goal := &g.goals[i]
		if later.length.most < unbounded {
			goal.length.require(later.length.most, false)
		}
		goal.forbidden = slices.Compact(slices.Sorted(slices.Values(slices.Concat(goal.forbidden, later.forbidden))))
		goal.inside, goal.enough = sortedSet(slices.Concat(goal.inside, later.inside)), max(goal.length.least, later.enough)
		goal.matters = slices.Clone(later.matters)
		for _, word := range goal.required {
			goal.matters[word/8] |= 1 << (word % 8)
		}
		later = *goal
	}
}

// suits reports whether a string can end a stage.
func (g *growing) suits(stage int, text string) bool {
	goal, length := g.goals[stage], int64(utf8.RuneCountInString(text))
	contains := func(word int) bool { return strings.Contains(text, g.words[word]) }
	return goal.length.least <= length && length <= goal.length.most && !slices.ContainsFunc(goal.forbidden, contains) &&
		!slices.ContainsFunc(goal.required, func(word int) bool { return !contains(word) }) &&
		partOf(text, goal.inside) == len(goal.inside) && partOf(text, goal.outside) == 0
}

// partOf counts the constants that a text is part of.
func partOf(text string, constants []string) (n int) {
	for _, constant := range constants {
		if strings.Contains(constant, text) {
			n++
		}
	}
	return n
}
