// Package conflict shortens a set of demands that cannot all be met.
package conflict

import "slices"

// Minimal returns some of the candidates that conflict and of which none can be left out,
// given that all of them conflict. It halves them, as Junker's QuickXplain does. Once the
// sets that it has tested have effort members in all, it keeps whatever it has not ruled out.
func Minimal[T comparable](candidates []T, effort int, conflict func([]T) bool) []T {
	var shrink func(kept, candidates []T) []T
	shrink = func(kept, candidates []T) []T {
		effort -= len(kept)
		if conflict(kept) {
			return nil
		}
		if len(candidates) <= 1 || effort < 0 {
			return candidates
		}
		left, right := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
		right = shrink(slices.Concat(kept, left), right)
		return slices.Concat(shrink(slices.Concat(kept, right), left), right)
	}
	return shrink(nil, candidates)
}
