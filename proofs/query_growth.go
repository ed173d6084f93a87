package proofs

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// stages is what is wanted of strictly nested patterns, from general to specific. The searches of this
// file may wrongly say that there are such patterns, which only rejects evidence.
type stages []wants

// haveNumbers looks at the lengths, at the weights, and at the frequencies in each data set.
func (ss stages) haveNumbers(ctx context.Context) bool {
	least, most, added := make([]int64, len(ss)), make([]int64, len(ss)), make([][]string, len(ss))
	var dataSets []string
	for i, ws := range ss {
		most[i] = endless
		if i > 0 {
			missing := ss[i-1].singleItems(false)
			added[i] = slices.DeleteFunc(ws.singleItems(true), func(item string) bool { return !has(missing, item) })
			least[i] = least[i-1] + max(int64(len(added[i])), 1)
		}
		for _, w := range ws {
			if n, reached := lengthThreshold(w.Call, w.value); reached {
				least[i] = max(least[i], n)
			} else if n >= 0 {
				most[i] = min(most[i], n-1)
			}
			dataSets = append(dataSets, w.Data)
		}
		if least[i] > most[i] {
			return false
		}
	}
	lengths := make([]sizes, len(ss))
	for i := range lengths {
		lengths[i] = sizes{least[i], min(most[i], manyItems)}
	}
	if !ss.haveWeights(slices.Concat(ss...).tables(), lengths, added) {
		return false
	}
	for _, name := range distinct(dataSets) {
		d := frequencies{stages: make(stages, len(ss)), tied: make([]bool, len(ss))}
		for i, ws := range ss {
			d.stages[i] = ws.about(name, most[i] == 0)
			// A step that has no room for more than implied items loses no row.
			if i > 0 {
				implied := slices.DeleteFunc(slices.Clone(added[i]), func(item string) bool { return !d.stages[i-1].associates(item, true) })
				d.tied[i] = most[i]-least[i-1] <= int64(len(implied))
			}
		}
		if name != "" && !d.haveRows(ctx) {
			return false
		}
	}
	return true
}

// singleItems returns the items of which the wants say that the pattern has them, or that it does not.
func (ws wants) singleItems(value bool) (items []string) {
	for _, w := range ws {
		if w.Kind == prop.IsMoreSpecific && w.value == value && patternLength(&w.Constant) == 1 {
			items = append(items, w.Constant.Items...)
		}
	}
	return distinct(items)
}

// about returns the wants for one data set. It adds thresholds for the empty pattern, which covers every row, for the
// concept that covers none, and for an association that fails, which takes a row.
func (ws wants) about(data string, empty bool) (some wants) {
	atLeast := func(t prop.Threshold, value bool) {
		some = append(some, wanted{&prop.Call{Kind: prop.MinimumFrequency, Threshold: t}, value, value})
	}
	if empty {
		atLeast(prop.Threshold{Share: big.NewRat(1, 1)}, true)
	}
	for _, w := range ws {
		if w.Kind == prop.IsMoreSpecific && w.Constant.Nothing && w.value {
			atLeast(prop.Threshold{Count: 1}, false)
		}
		if w.Data == data {
			some = append(some, w)
		}
		if w.Data == data && w.Kind == prop.Association && !w.value {
			atLeast(prop.Threshold{Count: 1}, true)
		}
	}
	return some
}

func (ws wants) associates(item string, value bool) bool {
	return slices.ContainsFunc(ws, func(w wanted) bool { return w.Kind == prop.Association && w.Item == item && w.value == value })
}

// haveStrings goes through the strings by length, adding a letter at either end. It extends only the first of those that
// no letters can tell apart. A string passes a stage as soon as it can, since whatever follows can follow from there too.
func (ss stages) haveStrings(ctx context.Context, alphabet []string) bool {
	var constants []string
	var enough int64
	for i, ws := range ss {
		ss[i] = slices.DeleteFunc(slices.Clone(ws), func(w wanted) bool { return w.Data != "" })
		for _, w := range ss[i] {
			constants = append(constants, w.Constant.Text)
			if n, reached := lengthThreshold(w.Call, w.value); reached {
				enough = max(enough, n)
			}
		}
	}
	constants = distinct(constants)
	type visit struct {
		text  string
		stage int
	}
	letters, seen := lettersFor(constants, alphabet), map[string]bool{}
	for queue := []visit{{}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		p := prop.Pattern{Text: at.text}
		if slices.ContainsFunc(ss[at.stage:], func(ws wants) bool { return !ws.mayMeetIfExtended(p) }) {
			continue
		}
		if at.stage < len(ss) && ss[at.stage].meets(p) {
			at.stage++
		}
		if at.stage == len(ss) || ctx.Err() != nil {
			return true
		}
		key := fmt.Sprint(at.stage, min(patternLength(&p), enough), bothEnds(at.text, constants))
		for i := 0; i < len(letters) && !seen[key]; i++ {
			queue = append(queue, visit{at.text + letters[i], at.stage}, visit{letters[i] + at.text, at.stage})
		}
		seen[key] = true
	}
	return false
}

// lettersFor returns the letters of the constants that the alphabet has, and one for all others, if there are any.
func lettersFor(constants, alphabet []string) []string {
	named := distinct(strings.Split(strings.Join(constants, ""), ""))
	if alphabet == nil {
		fresh := 'a'
		for has(named, string(fresh)) {
			fresh++
		}
		return append(named, string(fresh))
	}
	letters := slices.DeleteFunc(slices.Clone(named), func(letter string) bool { return !has(alphabet, letter) })
	if i := slices.IndexFunc(alphabet, func(letter string) bool { return !has(named, letter) }); i >= 0 {
		letters = append(letters, alphabet[i])
	}
	return letters
}

// bothEnds is equal for two strings if, with the same letters around them, they contain and are part of the same constants.
func bothEnds(text string, constants []string) (key []int) {
	for _, word := range constants {
		right, left := len(word), len(word)
		switch {
		case strings.Contains(word, text):
			key = append(key, -2, strings.Index(word, text), len(text))
		case strings.Contains(text, word):
			key = append(key, -1)
		default:
			for !strings.HasSuffix(text, word[:right]) {
				right--
			}
			for !strings.HasPrefix(text, word[len(word)-left:]) {
				left--
			}
			key = append(key, right, left)
		}
	}
	return key
}
