package mine

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
)

// Result is the solution set of a query, as disjoint version spaces.
// It is safe for concurrent use.
type Result struct {
	// Outcome has Yes unless mining was stopped. Its scope is the data.
	job.Outcome
	Data []*DataSet
	// Language is prop.Itemsets, prop.Concepts or prop.Strings.
	Language prop.Language
	// Components are convex, disjoint and not empty. The most general comes first.
	Components []Component
	// Definitions explain the names in the components' queries, in dependency order.
	Definitions []prop.Let
	// Solutions is the union of the components. It is nil if mining stopped before it was known, or if only Top was asked for.
	Solutions *Set
	// Chain shows that no fewer components will do. For k of them it has 2k-1 nested patterns, from specific
	// to general, of which the first, third, … are solutions. It needs Options.Minimal, and is nil after a stop.
	Chain []Link
	// Top has the best solutions, the best first. Of equal scores, the one with more rows comes first, and then the
	// shorter one. It needs Options.Top, and is nil after a stop.
	Top []Ranked

	options Options
	stop    error
}

// HasComponents reports whether the options asked for components: all do but a ranking alone, and closed solutions.
func (r *Result) HasComponents() bool {
	return !r.options.Closed && (r.options.Top == 0 || r.options.Count || r.options.Minimal)
}

// Parts yields the members of each component with its number, from 1, or closed solutions with the number 0.
func (r *Result) Parts() iter.Seq2[int, *Set] {
	return func(yield func(int, *Set) bool) {
		if r.options.Closed && r.Solutions != nil {
			yield(0, r.Solutions)
		}
		for i, c := range r.Components {
			if !yield(i+1, c.Members) {
				return
			}
		}
	}
}

// Component is a version space: the patterns that are at least as specific as a
// member of G, and at least as general as a member of S.
type Component struct {
	Members *Set
	// G has the most general members, and S the most specific. For strings either
	// may be nil, since no finite set may do the job; Reason then says why.
	G, S   *Set
	Reason string
	// Formula is a query for the component. It is empty if
	// the component is cut out by borders and not by the query's own predicates.
	Formula string

	query func() string
}

// Query returns a formula whose solutions on this data are the component. It is
// Formula, or else is built from the borders G and is as long as they are. It
// is empty if that would take a border of over 100,000 members, or an infinite one.
func (c Component) Query() string {
	if c.query == nil {
		return c.Formula
	}
	return c.query()
}

// mostSorted is the size up to which a set is listed in order.
const mostSorted = 1000

// Set is a set of patterns. It is held in a compressed form, and listed on demand.
type Set struct {
	members members
	finite  bool
	size    *big.Int
}

// Finite reports whether the set has finitely many members.
func (s *Set) Finite() bool { return s.finite }

// Size returns the number of members. It is nil if the set is infinite, and, for
// a set that is not a border, unless Options.Count was set.
func (s *Set) Size() *big.Int {
	if s.size == nil {
		return nil
	}
	return new(big.Int).Set(s.size)
}

// Contains reports whether a pattern is a member.
func (s *Set) Contains(p prop.Pattern) bool { return s.members.contains(p) }

// All yields the members of a finite set, and nothing for an infinite one. The
// order is the same on every run. If Size is known and at most 1,000, it is by
// length and then alphabetical; larger sets are streamed as they are stored.
func (s *Set) All() iter.Seq[prop.Pattern] { return patternsOf(owned(s.Stream(false))) }

// Frequencies is like All, and also yields the number of rows that each member
// covers in each data set, in the order in which Mine was given them.
func (s *Set) Frequencies() iter.Seq2[prop.Pattern, []int] { return owned(s.Stream(true)) }

// Stream is a faster Frequencies for callers that keep no pattern: the Items of one
// are overwritten by the next. Unless count is set, the frequencies are nil.
func (s *Set) Stream(count bool) iter.Seq2[prop.Pattern, []int] {
	switch {
	case !s.finite:
		return s.members.these(nil, false)
	case s.size == nil || s.size.Cmp(big.NewInt(mostSorted)) > 0:
		return s.members.all(count)
	}
	return s.members.these(slices.SortedFunc(patternsOf(owned(s.members.all(false))), shorter), count)
}

// Shortest yields the first n members of a finite set by length and then
// alphabetically, with their frequencies. In a set of over about half a
// million members, it looks only at the first part.
func (s *Set) Shortest(n int) iter.Seq2[prop.Pattern, []int] {
	const budget = 10_000_000 // items or letters, which take some tens of milliseconds to go through
	var best []prop.Pattern
	if s.finite && n > 0 {
		seen, cutOff := int64(0), false
		for p := range s.members.all(false) {
			if !cutOff || shorter(p, best[n-1]) < 0 {
				p.Items, p.Negated = slices.Clone(p.Items), slices.Clone(p.Negated)
				best = append(best, p)
			}
			if len(best)/2 >= n {
				slices.SortFunc(best, shorter)
				best, cutOff = best[:n], true
			}
			seen += p.Length() + 8
			if seen > budget && len(best) >= n {
				break
			}
		}
	}
	slices.SortFunc(best, shorter)
	return s.members.these(best[:min(len(best), max(n, 0))], true)
}

func shorter(a, b prop.Pattern) int {
	if byLength := cmp.Compare(a.Length(), b.Length()); byLength != 0 {
		return byLength
	}
	return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(len(a.Negated), len(b.Negated)), slices.Compare(a.Items, b.Items), slices.Compare(a.Negated, b.Negated))
}

func patternsOf(members iter.Seq2[prop.Pattern, []int]) iter.Seq[prop.Pattern] {
	return func(yield func(prop.Pattern) bool) {
		members(func(p prop.Pattern, _ []int) bool { return yield(p) })
	}
}

// owned gives each pattern Items of its own.
func owned(members iter.Seq2[prop.Pattern, []int]) iter.Seq2[prop.Pattern, []int] {
	return func(yield func(prop.Pattern, []int) bool) {
		members(func(p prop.Pattern, frequencies []int) bool {
			p.Items, p.Negated = slices.Clone(p.Items), slices.Clone(p.Negated)
			return yield(p, frequencies)
		})
	}
}
