package itemset

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// Frequent returns the sets of candidates that at least threshold transactions
// cover. It looks only at subsets of the candidates.
func Frequent(ctx context.Context, store *zdd.Store, candidates zdd.Family, d *Database, threshold int) (zdd.Family, error) {
	if threshold <= 0 {
		return candidates, nil
	}
	// Rows that lack an item of every candidate cover none of them.
	d = d.Where(store.Core(candidates), nil)
	if d.Size < threshold {
		return zdd.Empty, store.Err()
	}
	wanted := store.Subsets(candidates)
	if err := store.Err(); err != nil {
		return zdd.Empty, err
	}

	root := search{candidates: store, threshold: int32(threshold), twins: d.twins()}
	var tail []extension
	for item, rows := range d.Rows {
		// A perfect extension that no candidate has would be in what is found.
		if len(rows) == d.Size && !store.Contains(wanted, []int32{int32(item)}) {
			continue
		}
		if e, ok := root.extension(int32(item), int32(len(rows)), int32(d.Size), &wanted); ok {
			tail = append(tail, e)
		}
	}
	found, err := root.inParallel(ctx, newRowTable(tail, d.Size, func(i int) []int32 { return d.Rows[tail[i].item] }))
	if err != nil {
		return zdd.Empty, err
	}
	if !store.IsPowerSet(candidates) {
		found = store.Intersect(candidates, found)
	}
	return found, store.Err()
}

// extension is an item that extends the current prefix to a frequent set.
type extension struct {
	item    int32
	support int32
	// wanted holds what may follow the prefix and this item in a candidate.
	// It is Empty for a perfect extension, which is never branched on.
	wanted zdd.Family
	// following is the result for the prefix and this item, or Empty until that is known.
	following zdd.Family
}

// perfect reports whether every row that covers the prefix has the item, which
// can then be added to any set below the prefix without changing its frequency.
func (e extension) perfect() bool { return e.wanted == zdd.Empty }

// search is the state of one goroutine.
//
// Its result has only frequent sets, and all the frequent ones among the subsets
// of the candidates. It may have others, where taking them is cheaper than asking.
type search struct {
	candidates *zdd.Store // read only
	found      *zdd.Store
	threshold  int32
	twins      []int32   // by item, as Database.twins
	levels     []*bitmap // one for each depth, reused
	// Scratch for below, by cell and all zero between calls: the rows that have
	// an extension, and one more than its index in the new tail.
	counts, places []int32
	collected      []int32
	vectors        []uint64 // see transpose
}

// extension decides whether an item with the given support extends a prefix that
// has so many rows. Items must be offered in order, as wanted moves past each.
func (s *search) extension(item, support, rows int32, wanted *zdd.Family) (extension, bool) {
	if support < s.threshold {
		return extension{}, false
	}
	e := extension{item: item, support: support}
	if support == rows {
		return e, true
	}
	*wanted, e.wanted = s.candidates.Split(*wanted, item)
	if e.wanted == zdd.Unit {
		e.following = zdd.Unit // no candidate goes on, so nothing needs counting
	}
	return e, e.wanted != zdd.Empty
}

// hasTwin reports whether what may follow extension i is what may follow the next one, with or
// without that one. It is so if the two have the same rows, and the candidates treat them alike.
func (s *search) hasTwin(tail []extension, i int) bool {
	if i+1 == len(tail) || s.twins[tail[i].item] != s.twins[tail[i+1].item] {
		return false
	}
	without, _ := s.candidates.Split(tail[i].wanted, tail[i+1].item)
	return without == tail[i+1].wanted
}

// join returns what may follow a prefix that has the given extensions, and of which those from
// free on are frequent all together. Below is what may follow the prefix and extension i. It is not
// asked of a twin, which keeps a few long rows from taking time quadratic in their length.
func (s *search) join(store *zdd.Store, tail []extension, free int, below func(i int) zdd.Family) zdd.Family {
	found, following := zdd.Unit, zdd.Unit
	for i := len(tail) - 1; i >= 0 && store.Step(1); i-- {
		switch {
		case i >= free || tail[i].perfect():
			following = found
		case tail[i].following != zdd.Empty:
			following = tail[i].following
		case s.hasTwin(tail, i):
			following = store.Node(tail[i+1].item, following, following)
		default:
			following = below(i)
		}
		found, tail[i].following = store.Node(tail[i].item, found, following), following
	}
	return found
}

// inParallel shares the extensions of the empty prefix among the processors.
// Each builds in a store of its own; the result is in the candidates' store.
func (s *search) inParallel(ctx context.Context, table *rowTable) (zdd.Family, error) {
	type branch struct {
		worker int
		family zdd.Family
	}
	branches := make([]branch, len(table.tail))
	stores := make([]*zdd.Store, min(runtime.GOMAXPROCS(0), len(branches)))
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for w := range stores {
		group.Go(func() error {
			stores[w] = zdd.NewStore(ctx) // made here, it shares no cache line with another worker's
			worker := search{candidates: s.candidates, found: stores[w], threshold: s.threshold, twins: s.twins}
			worker.counts, worker.places = make([]int32, len(branches)+1), make([]int32, len(branches)+1)
			for i := int(next.Add(1) - 1); i < len(branches) && worker.found.Err() == nil; i = int(next.Add(1) - 1) {
				if !table.tail[i].perfect() && table.tail[i].following == zdd.Empty && !s.hasTwin(table.tail, i) {
					branches[i] = branch{w, worker.below(table, i)}
				}
			}
			return worker.found.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return zdd.Empty, err
	}

	importers := make([]func(zdd.Family) zdd.Family, len(stores))
	for w, store := range stores {
		importers[w] = s.candidates.Importer(store)
	}
	return s.join(s.candidates, table.tail, len(table.tail), func(i int) zdd.Family {
		return importers[branches[i].worker](branches[i].family)
	}), nil
}
