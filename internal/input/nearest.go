package input

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first candidate at the least edit distance from word, ignoring case, and
// that distance. A candidate that has word as one of its words, as "whole milk" has "milk", is at
// distance 1. It returns "" if there are no candidates.
func Nearest(word string, candidates []string) (nearest string, distance int) {
	const longest = 200 // the distance takes quadratic time, and no name is this long
	fold := func(s string) string { return strings.ToLower(s[:min(len(s), longest)]) }
	word = fold(word)
	for i, candidate := range candidates {
		d := levenshtein.ComputeDistance(word, fold(candidate))
		if slices.Contains(strings.Fields(fold(candidate)), word) {
			d = min(d, 1)
		}
		if i == 0 || d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}
