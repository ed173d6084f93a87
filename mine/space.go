package mine

import (
	"iter"
	"math/big"

	"github.com/thetakit/thetakit/prop"
)

// space is a pattern language on given data, whose sets of patterns have type S.
//
// Operations that take a set named among return a part of it, and avoid work on
// patterns outside it. After Err, all results are meaningless.
type space[S comparable] interface {
	Err() error

	all() S
	isEmpty(S) bool
	includes(whole, part S) bool
	Union(a, b S) S
	Intersect(a, b S) S
	Difference(a, b S) S
	AtMost(among S, length int) S

	// generalizing returns the patterns that are at least as general as the constant.
	generalizing(among S, constant prop.Pattern) S
	// specializing returns the patterns that are at least as specific as the constant.
	specializing(among S, constant prop.Pattern) S
	// frequent returns the patterns that cover at least threshold of the rows.
	frequent(among S, in rows, threshold int) (S, error)
	// passing returns the patterns that pass a test which the generalizations of a passing pattern pass too.
	passing(among S, passes func(prop.Pattern) bool) (S, error)

	// below returns the patterns that are at least as specific as some member of set.
	below(among, set S) S
	// hull returns a set that has every generalization of the members of set.
	hull(set S) S
	// Minimal and Maximal return the borders G and S of a convex set.
	Minimal(convex S) S
	Maximal(convex S) S

	// first takes a set that is not empty, and returns one of its most general members, the same on every run.
	first(S) prop.Pattern
	isFinite(S) bool
	// Count takes a finite set.
	Count(S) *big.Int
	// walk takes a finite set.
	walk(S, *visitor)
	// view gives read-only access to a set, which stays valid after Err.
	view(S) members
}

// rows selects from a data set.
type rows struct {
	data int // an index into the data sets
	// If lacking is set, only the transactions without item are selected.
	lacking bool
	item    string
}

// members is a set of patterns of any language.
type members interface {
	contains(prop.Pattern) bool
	// all yields the members of a finite set, and reuses their Items. If asked to
	// count, it yields their frequencies too, in a slice of their own.
	all(count bool) iter.Seq2[prop.Pattern, []int]
	// these is like all, for the given members.
	these(patterns []prop.Pattern, count bool) iter.Seq2[prop.Pattern, []int]
}

// counter counts the rows of one data set that cover a pattern, given as a P.
type counter[P any] interface{ Frequency(P) int }

// counted pairs patterns with their frequencies, or with nil unless count is set.
// Patterns yields each pattern in both its forms.
func counted[P any](patterns iter.Seq2[prop.Pattern, P], count bool, dataSets int, newCounter func(data int) counter[P]) iter.Seq2[prop.Pattern, []int] {
	return func(yield func(prop.Pattern, []int) bool) {
		var counters []counter[P]
		for p, encoded := range patterns {
			var frequencies []int
			if count {
				for len(counters) < dataSets {
					counters = append(counters, newCounter(len(counters)))
				}
				frequencies = make([]int, dataSets)
				for i, c := range counters {
					frequencies[i] = c.Frequency(encoded)
				}
			}
			if !yield(p, frequencies) {
				return
			}
		}
	}
}
