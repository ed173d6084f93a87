package mine

import (
	"slices"

	"github.com/thetakit/thetakit/internal/mining/itemset"
	"github.com/thetakit/thetakit/internal/mining/zdd"
	"github.com/thetakit/thetakit/prop"
)

// itemsetWalk goes through a family depth first, and leaves out what follows a prefix that cannot matter.
type itemsetWalk struct {
	*itemsetSpace
	*visitor
	family      zdd.Family
	prefix      []int32
	counters    []*itemset.Counter
	frequencies []int
	// everyRow has a counter for each data set, if the walk is for closed sets.
	everyRow []*itemset.Counter
}

func (s *itemsetSpace) walk(f zdd.Family, v *visitor) {
	w := itemsetWalk{itemsetSpace: s, visitor: v, family: f, frequencies: make([]int, len(v.counted))}
	for _, in := range v.counted {
		w.counters = append(w.counters, itemset.NewCounter(s.selected(in)))
	}
	for i := 0; v.closed && i < len(s.databases); i++ {
		w.everyRow = append(w.everyRow, itemset.NewCounter(s.databases[i]()))
	}
	if f != zdd.Empty {
		w.visit(f)
	}
}

// visit takes the prefix with each set of rest.
func (w *itemsetWalk) visit(rest zdd.Family) {
	for i, c := range w.counters {
		w.frequencies[i] = c.Frequency(w.prefix)
	}
	if !w.Step(50) || !w.promising(w.frequencies, len(w.prefix)) {
		return
	}
	isMember, last := w.HasEmptySet(rest), int32(zdd.NoItem)
	if w.closed {
		closure := w.closure()
		last = w.lastNeeded(closure, rest)
		isMember = isMember && last == zdd.NoItem && !w.HasBetween(w.family, w.prefix, closure)
	}
	if isMember {
		w.take(func() prop.Pattern { return w.pattern(w.prefix) }, w.frequencies, len(w.prefix))
	}
	// Frequent items come last, and tend to give the better scores, which then prune the rest.
	for _, branch := range slices.Backward(w.Branches(rest, last)) {
		w.prefix = append(w.prefix, branch.Item)
		w.visit(branch.Rest)
		w.prefix = w.prefix[:len(w.prefix)-1]
	}
}

// closure returns the items that every row with the prefix has.
func (w *itemsetWalk) closure() (common []int32) {
	covered := false
	for _, c := range w.everyRow {
		items, some := c.Closure(w.prefix)
		if some && covered {
			common = slices.DeleteFunc(common, func(item int32) bool { return !contains(items, item) })
		} else if some {
			common, covered = items, true
		}
	}
	for item := int32(0); !covered && int(item) < len(w.allowed); item++ {
		common = append(common, item)
	}
	return common
}

func contains(sorted []int32, item int32) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

// lastNeeded returns the last item that can follow the prefix in a closed set, or -1 if there is none. An item of the closure
// changes no frequency, so sets that pass it over are not closed if they are members with it too.
func (w *itemsetWalk) lastNeeded(closure []int32, rest zdd.Family) int32 {
	for _, item := range closure {
		place, taken := slices.BinarySearch(w.prefix, item)
		switch {
		case taken || !w.allowed[item]:
		case place < len(w.prefix):
			if w.includes(w.After(w.family, slices.Insert(slices.Clone(w.prefix), place, item)), rest) {
				return -1
			}
		default:
			if without, with := w.Split(rest, item); w.includes(with, without) {
				return item
			}
		}
	}
	return zdd.NoItem
}
