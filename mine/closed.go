package mine

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"sync"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/prop"
)

// visitor is what a walk through a finite set of patterns asks and tells.
type visitor struct {
	// counted are the rows whose frequencies the functions get.
	counted []rows
	// closed passes over each member that a more specific one equals in all data sets.
	closed bool
	// promising says whether anything can matter that has at most these frequencies, and at least this length.
	promising func(frequencies []int, length int) bool
	take      func(pattern func() prop.Pattern, frequencies []int, length int)
}

func (s *solver[S]) walkClosed(solutions S, v *visitor) error {
	if s.stopped() == nil && !s.isFinite(solutions) {
		return fmt.Errorf("there are infinitely many solutions, so the closed ones cannot be found; bound them with %s", jobs.Option("Options.MaxLength", "N"))
	}
	s.walk(solutions, v)
	return s.stopped()
}

// closedSet returns the closed solutions. They have no compressed form, so they are kept as a list.
func (s *solver[S]) closedSet(solutions S) (*Set, error) {
	list := &patternList{members: s.view(solutions)}
	err := s.walkClosed(solutions, &visitor{
		closed: true, promising: func([]int, int) bool { return true },
		take: func(pattern func() prop.Pattern, _ []int, _ int) { list.patterns = append(list.patterns, pattern()) },
	})
	if err != nil {
		return nil, err
	}
	list.sorted = sync.OnceValue(func() []prop.Pattern { return slices.SortedFunc(slices.Values(list.patterns), shorter) })
	return &Set{members: list, finite: true, size: big.NewInt(int64(len(list.patterns)))}, nil
}

// patternList is some members of a set, which counts their rows.
type patternList struct {
	members
	patterns []prop.Pattern
	sorted   func() []prop.Pattern
}

func (l *patternList) all(count bool) iter.Seq2[prop.Pattern, []int] {
	return l.these(l.patterns, count)
}

func (l *patternList) contains(p prop.Pattern) bool {
	p.Items, p.Negated = prop.Itemset(p.Items...).Items, prop.Itemset(p.Negated...).Items
	_, found := slices.BinarySearchFunc(l.sorted(), p, shorter)
	return found
}
