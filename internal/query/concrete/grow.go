package concrete

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

// state is all that the stages to come can tell about a string.
type state struct {
	stage       int
	left, right int32
	// contained has a bit for each word that the string contains, and that still matters.
	contained string
	// whole is the string itself, for as long as it is short: part of some constant.
	whole string
	short bool
	// padded says that it ends in unnamed letters that are only counted. Then only those can follow them.
	padded bool
	// counted is the length, up to what is enough.
	counted int64
}

// visit is a string, and the letter that was added to its parent. Padding has no letter.
type visit struct {
	state
	parent *visit
	letter string
	atLeft bool
	length int64
	// missing estimates the letters that it takes to end the stage.
	missing int64
}

// frontier puts the string first that has come furthest.
type frontier []*visit

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	return cmp.Or(f[j].stage-f[i].stage, cmp.Compare(f[i].missing, f[j].missing), cmp.Compare(f[i].length, f[j].length)) < 0
}
func (f *frontier) Push(v any) { *f = append(*f, v.(*visit)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// run returns strings for as many stages as it can, beginning with the given ones.
func (g *growing) run(meter *work.Meter, given []prop.Pattern) ([]prop.Pattern, verdict) {
	if len(given) == len(g.goals) {
		return given, possible
	}
	text := ""
	if len(given) > 0 {
		text = given[len(given)-1].Text
	}
	first := g.start(text, len(given))
	if len(given) == 0 && g.suits(0, "") {
		return g.run(meter, []prop.Pattern{{}})
	}
	best, open, shortest := first, frontier{first}, map[state]int64{}
	for budget := stringBudget + 20*len(g.goals); len(open) > 0 && best.stage < len(g.goals); budget-- {
		if budget == 0 || !meter.Step(200*len(g.letters)) {
			return g.spell(given, text, best), unknown
		}
		for _, next := range g.extensions(heap.Pop(&open).(*visit)) {
			if next.stage > best.stage {
				best = next
			}
			// Past what is enough, a length only matters under a limit, and there the shorter string is better.
			length, known := shortest[next.state]
			if next.stage < len(g.goals) && (!known || next.length < length && g.goals[next.stage].length.most < unbounded) {
				shortest[next.state] = next.length
				heap.Push(&open, next)
			}
		}
	}
	if best.stage < len(g.goals) {
		return g.spell(given, text, best), impossible
	}
	return g.spell(given, text, best), possible
}

func (g *growing) start(text string, stage int) *visit {
	v := &visit{length: int64(utf8.RuneCountInString(text))}
	v.stage, v.left, v.right = stage, g.left.state(reversed(text)), g.right.state(text)
	if text == "" || partOf(text, g.constants) > 0 {
		v.whole, v.short = text, true
	}
	contained := make([]byte, len(g.words)/8+1)
	for i, word := range g.words {
		if strings.Contains(text, word) {
			contained[i/8] |= 1 << (i % 8)
		}
	}
	v.contained = string(contained)
	return v
}

// extensions returns the strings with one more letter that break nothing, and those that reach a far length at once:
// with unnamed letters, or with a letter that changes nothing.
func (g *growing) extensions(from *visit) (all []*visit) {
	goal := &g.goals[from.stage]
	add := func(next visit, completes []int) {
		if g.advance(&next, completes) {
			all = append(all, &next)
		}
	}
	gap := goal.length.least - from.length
	onlyShort := gap > longestPadding && from.missing <= gap
	for i, letter := range g.letters {
		if m := g.right.from(from.right)[i]; !from.padded {
			next := visit{state: from.state, parent: from, letter: letter, length: from.length + 1}
			next.right = m.to
			add(next, m.completes)
			if onlyShort && !g.pads && !from.short && m.to == from.right && goal.length.least <= longestString/int64(len(g.goals)) {
				next.letter, next.length = strings.Repeat(letter, int(gap)), goal.length.least
				add(next, m.completes)
			}
		}
		// The first string can be written from left to right.
		if m := g.left.from(from.left)[i]; from.stage > 0 {
			next := visit{state: from.state, parent: from, letter: letter, atLeft: true, length: from.length + 1}
			next.left = m.to
			add(next, m.completes)
		}
	}
	if g.pads && (from.padded || onlyShort) {
		next := visit{state: from.state, parent: from, length: from.length + max(gap, 1)}
		next.right, next.padded = 0, true
		add(next, nil)
	}
	return all
}

// advance completes a visit that has its new letter and the end on that side. It reports whether the string is still allowed.
func (g *growing) advance(v *visit, completes []int) bool {
	goal := &g.goals[v.stage]
	if v.short && !v.padded {
		if v.atLeft {
			v.whole = v.letter + v.whole
		} else {
			v.whole += v.letter
		}
		v.left, v.right = g.left.state(reversed(v.whole)), g.right.state(v.whole)
	}
	if v.short && (v.padded || partOf(v.whole, g.constants) == 0) {
		v.whole, v.short = "", false
	}
	isForbidden := func(word int) bool {
		_, found := slices.BinarySearch(goal.forbidden, word)
		return found
	}
	if v.length > goal.length.most || slices.ContainsFunc(completes, isForbidden) || len(goal.inside) > 0 && (!v.short || partOf(v.whole, goal.inside) < len(goal.inside)) {
		return false
	}
	contained := []byte(v.contained)
	for _, word := range completes {
		contained[word/8] |= 1 << (word % 8)
	}
	v.missing = g.missing(v, contained)
	if v.missing == 0 && (!v.short || partOf(v.whole, goal.outside) == 0) {
		v.stage++
		if v.stage == len(g.goals) {
			return true
		}
		goal, v.missing = &g.goals[v.stage], g.missing(v, contained)
	}
	for i := range contained {
		contained[i] &= goal.matters[i]
	}
	if len(g.goals) == 1 {
		v.left = 0
	}
	v.contained, v.counted = string(contained), min(v.length, goal.enough)
	return true
}

// missing is 0 iff a string has the words and the length for its stage.
func (g *growing) missing(v *visit, contained []byte) int64 {
	goal := &g.goals[v.stage]
	var letters, begunLeft, begunRight int
	for _, i := range goal.required {
		if word := g.words[i]; contained[i/8]>>(i%8)&1 == 0 {
			letters += 2 * len(word)
			begunRight = max(begunRight, overlap(g.right.texts[v.right], word))
			if v.stage > 0 {
				begunLeft = max(begunLeft, overlap(g.left.texts[v.left], g.backwards[i]))
			}
		}
	}
	return int64(letters-begunLeft-begunRight) + max(goal.length.least-v.length, 0)
}

// overlap returns the length in bytes of the longest end of a text that begins a word, and is not all of it.
func overlap(text, word string) int {
	n := min(len(text), len(word)-1)
	for !strings.HasSuffix(text, word[:n]) {
		n--
	}
	return n
}

// spell adds, to the given strings, those that end a stage on the way from a text to a visit.
func (g *growing) spell(given []prop.Pattern, text string, last *visit) []prop.Pattern {
	var path []*visit
	for v := last; v.parent != nil; v = v.parent {
		path = append(path, v)
	}
	patterns, front, back, others := slices.Clone(given), []byte(nil), []byte(text), int64(0)
	for _, v := range slices.Backward(path) {
		switch {
		case v.letter == "":
			others += v.length - v.parent.length
		case v.atLeft:
			front = append(front, v.letter...)
		default:
			back = append(back, v.letter...)
		}
		if v.stage > v.parent.stage {
			patterns = append(patterns, prop.Pattern{Text: reversed(string(front)) + string(back), Others: others})
		}
	}
	return patterns
}
