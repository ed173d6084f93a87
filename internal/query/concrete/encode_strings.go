package concrete

import (
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// text holds all strings of a chain that are shorter than the horizon, since they are parts of the
// longest of them. Each is a window on it. The window of a longer string is the whole text, which is part of it.
type text struct {
	// letters has a variable for each place and named letter. A place without one has another letter.
	letters [][]sat.Lit
	windows []window
}

// window has, for each place, whether it begins there or earlier, and whether it ends there or later.
type window struct{ begun, lasts []sat.Lit }

// spellStrings ties the length, and the words that a string contains, to its window.
// What it is part of is left to the rules that the search learns.
func (e *encoding) spellStrings() {
	places := e.horizon - 1
	e.text = &text{}
	for range places {
		letters := e.Vars(len(e.items))
		for i, letter := range letters {
			for _, other := range letters[:i] {
				e.Add(-letter, -other)
			}
		}
		if len(letters) > 0 && e.query.Alphabet != nil && len(e.spare) == 0 {
			e.Add(letters...)
		}
		e.text.letters = append(e.text.letters, letters)
	}
	occurs := make([][]sat.Lit, len(e.query.Predicates))
	for v := range occurs {
		if c := e.calls[v]; isWord(c) {
			occurs[v] = e.occurrences(c.Constant.Symbols())
		}
	}
	for pattern := range e.Patterns {
		w, long := window{e.Unary(places), e.Unary(places)}, e.reaches(pattern, e.horizon)
		slices.Reverse(w.begun)
		e.text.windows = append(e.text.windows, w)
		e.Add(-long, w.begun[0])
		e.Add(-long, w.lasts[places-1])
		for n := 1; n <= places; n++ {
			e.Tie(e.reaches(pattern, n), e.shows(w, n, slices.Repeat([]sat.Lit{e.Truth()}, places-n+1)))
		}
		for v, starts := range occurs {
			if c := e.calls[v]; isWord(c) {
				shown := e.shows(w, int(c.Constant.Length()), starts)
				e.Add(-shown, e.facts[pattern][v])
				e.Add(-e.facts[pattern][v], shown, long)
			}
		}
	}
	for place := range places {
		e.keep(func(pattern int) sat.Lit { return e.text.windows[pattern].begun[place] })
		e.keep(func(pattern int) sat.Lit { return e.text.windows[pattern].lasts[place] })
	}
}

func isWord(c *prop.Call) bool {
	return c != nil && c.Kind == prop.IsMoreSpecific && c.Constant.Text != ""
}

// occurrences returns, for each place that leaves room for a word, whether the text has it from there on.
func (e *encoding) occurrences(word []string) (starts []sat.Lit) {
	for start := 0; start+len(word) <= len(e.text.letters); start++ {
		var letters []sat.Lit
		for offset, letter := range word {
			if i, allowed := slices.BinarySearch(e.items, letter); allowed {
				letters = append(letters, e.text.letters[start+offset][i])
			} else {
				letters = append(letters, -e.Truth())
			}
		}
		starts = append(starts, e.And(letters...))
	}
	return starts
}

// shows says that a window has n places, from some start whose literal holds.
func (e *encoding) shows(w window, n int, starts []sat.Lit) sat.Lit {
	var within []sat.Lit
	for start, holds := range starts {
		within = append(within, e.And(holds, w.begun[start], w.lasts[start+n-1]))
	}
	return e.Or(within...)
}

// shortStrings returns the strings that a model spells out for the first of some patterns, which grow.
func (e *encoding) shortStrings(model sat.Model, patterns []int) (short []string) {
	for _, pattern := range patterns {
		if e.text == nil || model.Holds(e.reaches(pattern, e.horizon)) {
			break
		}
		var spelled strings.Builder
		for place, letters := range e.text.letters {
			if w := e.text.windows[pattern]; !model.Holds(w.begun[place]) || !model.Holds(w.lasts[place]) {
				continue
			}
			if i := slices.IndexFunc(letters, model.Holds); i >= 0 {
				spelled.WriteString(e.items[i])
			} else {
				spelled.WriteString(e.otherLetter())
			}
		}
		short = append(short, spelled.String())
	}
	return short
}
