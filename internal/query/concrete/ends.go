package concrete

import "slices"

// ends is Aho and Corasick's automaton for some words, built on demand. Its state is the longest end of a
// string that begins a word. The left end of a string has an automaton of its own, for the reversed words.
type ends struct {
	letters []string
	words   map[string]int
	// states numbers the proper beginnings of the words, and texts lists them. State 0 is the empty one.
	states map[string]int32
	texts  []string
	moves  map[int32][]move
}

// move is the effect of one more letter.
type move struct {
	to        int32
	completes []int
}

func newEnds(words, letters []string) *ends {
	e := &ends{letters: letters, words: map[string]int{}, states: map[string]int32{"": 0}, texts: []string{""}, moves: map[int32][]move{}}
	for i, word := range words {
		e.words[word] = i
		for n := range word {
			if _, known := e.states[word[:n]]; !known {
				e.states[word[:n]], e.texts = int32(len(e.texts)), append(e.texts, word[:n])
			}
		}
	}
	return e
}

// state returns the state after a text.
func (e *ends) state(text string) int32 {
	for n := range text {
		if state, known := e.states[text[n:]]; known {
			return state
		}
	}
	return 0
}

// from returns a move for each letter.
func (e *ends) from(state int32) []move {
	if e.moves[state] != nil {
		return e.moves[state]
	}
	moves := make([]move, len(e.letters))
	for i, letter := range e.letters {
		text := e.texts[state] + letter
		moves[i].to = e.state(text)
		for n := range text {
			if word, found := e.words[text[n:]]; found {
				moves[i].completes = append(moves[i].completes, word)
			}
		}
	}
	e.moves[state] = moves
	return moves
}

func reversed(text string) string {
	letters := []rune(text)
	slices.Reverse(letters)
	return string(letters)
}
