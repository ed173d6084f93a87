package mine

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/mining/itemset"
	"github.com/thetakit/thetakit/internal/mining/zdd"
	"github.com/thetakit/thetakit/prop"
)

// itemsetSpace is the language of itemsets.
type itemsetSpace struct {
	*zdd.Store
	ctx        context.Context
	everything zdd.Family

	// Items have two numbers: an index into names, which is sorted, and a rank
	// from the rarest to the most frequent, which is what the diagrams use.
	names     []string
	ranks     []int32 // by index
	indexes   []int32 // by rank
	allowed   []bool  // by rank: whether patterns may have the item
	databases []func() *itemset.Database
	// literals is nil for itemsets. For concepts it has the ranks that they may have; see conceptSpace.
	literals []int32
	columns  map[string]*column // by the name of the table
	// descending, if set, has weights that fall with the rank.
	descending []zdd.Weight
}

// newItemsetSpace takes the items of the query and of the data. Patterns may have
// all of them, unless there is an alphabet.
func newItemsetSpace(ctx context.Context, data []*DataSet, queried, alphabet []string) (*itemsetSpace, error) {
	s := &itemsetSpace{Store: zdd.NewStore(ctx), ctx: ctx}
	// All items stand in one list, with repeats. The classes of a file share their part of it.
	mentions, starts := slices.Concat(queried, alphabet), map[*string]int{}
	for _, d := range data {
		if _, known := starts[listKey(d)]; !known {
			starts[listKey(d)], mentions = len(mentions), append(mentions, d.items...)
		}
	}
	var group sync.WaitGroup
	mentioned, row := make([]usage, len(mentions)), uint64(0)
	group.Go(func() {
		for _, d := range data {
			addUsages(mentioned[starts[listKey(d)]:], d, row)
			row += uint64(d.Rows())
		}
	})
	var indexes []int32
	s.names, indexes = sortedIndex(mentions)
	group.Wait()
	if len(s.names) > maxItems {
		return nil, fmt.Errorf("the query and the data have %d different items, above the limit of %d", len(s.names), maxItems)
	}

	usages := make([]usage, len(s.names))
	for i, u := range mentioned {
		usages[indexes[i]].total += u.total
		usages[indexes[i]].marks += u.marks
	}
	for _, d := range data {
		own := indexes[starts[listKey(d)]:][:len(d.items)]
		s.databases = append(s.databases, sync.OnceValue(func() *itemset.Database { return s.database(d, own) }))
	}
	s.rank(usages, alphabet)
	return s, s.Err()
}

// addUsages adds the rows of d, which come after so many others, to the usage of each of its items.
func addUsages(usages []usage, d *DataSet, before uint64) {
	start := int32(0)
	for row, end := range d.ends {
		mark := rowMark(before + uint64(row) + 1)
		for _, item := range d.cells[start:end] {
			u := &usages[item]
			u.total, u.marks = u.total+1, u.marks+mark
		}
		start = end
	}
}

// sortedIndex returns the different texts in order, and the index of each text among them.
func sortedIndex(texts []string) (sorted []string, indexes []int32) {
	// The first bytes settle most comparisons, without a look at the texts.
	type entry struct {
		start uint64
		text  int
	}
	entries := make([]entry, len(texts))
	for i, text := range texts {
		var start [8]byte
		copy(start[:], text)
		entries[i] = entry{binary.BigEndian.Uint64(start[:]), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return strings.Compare(texts[a.text], texts[b.text])
	})
	sorted, indexes = make([]string, 0, len(texts)), make([]int32, len(texts))
	for i, e := range entries {
		if i == 0 || texts[e.text] != sorted[len(sorted)-1] {
			sorted = append(sorted, texts[e.text])
		}
		indexes[e.text] = int32(len(sorted) - 1)
	}
	return sorted, indexes
}

func listKey(d *DataSet) *string {
	if len(d.items) == 0 {
		return nil
	}
	return &d.items[0]
}

// index returns the index of an item, or -1.
func (s *itemsetSpace) index(item string) int {
	if i, found := slices.BinarySearchFunc(s.names, item, strings.Compare); found {
		return i
	}
	return -1
}

// usage says how often an item occurs. Items that are in the same rows have the same sum of those rows' marks.
type usage struct {
	total uint64
	marks uint32
	index int32
}

// rowMark scrambles the number of a row, so that different sets of rows rarely have the same sum.
func rowMark(row uint64) uint32 {
	row *= 0x9e3779b97f4a7c15
	return uint32((row ^ row>>32) * 0xd6e8feb86659fd93 >> 32)
}

// rank puts rare items first, and items with the same rows together, where the search takes them as one.
func (s *itemsetSpace) rank(usages []usage, alphabet []string) {
	for i := range usages {
		usages[i].index = int32(i)
	}
	slices.SortFunc(usages, func(a, b usage) int {
		if a.total != b.total {
			return cmp.Compare(a.total, b.total)
		}
		return cmp.Or(cmp.Compare(a.marks, b.marks), cmp.Compare(a.index, b.index))
	})
	s.ranks, s.indexes, s.allowed = make([]int32, len(usages)), make([]int32, len(usages)), make([]bool, len(usages))
	var universe []int32
	for rank, u := range usages {
		index := u.index
		s.ranks[index], s.indexes[rank] = int32(rank), index
		if _, listed := slices.BinarySearch(alphabet, s.names[index]); listed || alphabet == nil {
			s.allowed[rank], universe = true, append(universe, int32(rank))
		}
	}
	s.everything = s.PowerSet(universe)
}

// database lists the rows of each item, given the index of each item of d.
func (s *itemsetSpace) database(d *DataSet, indexes []int32) *itemset.Database {
	// Lists are cut from one array. next has the place of each item's next row.
	cells, next, last := make([]int32, len(d.cells)), make([]int32, len(d.items)), make([]int32, len(d.items))
	start := int32(0)
	for item, count := range d.occurrences() {
		next[item], last[item] = start, -1
		start += int32(count)
	}
	starts := slices.Clone(next)
	start = 0
	for row, end := range d.ends {
		for _, item := range d.cells[start:end] {
			if last[item] != int32(row) {
				last[item], cells[next[item]] = int32(row), int32(row)
				next[item]++
			}
		}
		start = end
	}
	db := &itemset.Database{Size: d.Rows(), Rows: make([][]int32, len(s.indexes))}
	for item, index := range indexes {
		db.Rows[s.ranks[index]] = cells[starts[item]:next[item]]
	}
	return db
}

// set returns, in order, the ranks of those items that patterns may have, and whether that is all of them.
func (s *itemsetSpace) set(items []string) (ranks []int32, complete bool) {
	for _, item := range items {
		if i := s.index(item); i >= 0 && s.allowed[s.ranks[i]] {
			ranks = append(ranks, s.ranks[i])
		}
	}
	complete = len(ranks) == len(items)
	slices.Sort(ranks)
	return slices.Compact(ranks), complete
}

// encode is set for a pattern.
func (s *itemsetSpace) encode(p prop.Pattern) (ranks []int32, complete bool) {
	if s.literals != nil {
		return s.literalSet(p)
	}
	ranks, complete = s.set(p.Items)
	return ranks, complete && len(p.Negated) == 0 && !p.Nothing
}

func (s *itemsetSpace) all() zdd.Family                      { return s.everything }
func (*itemsetSpace) isEmpty(f zdd.Family) bool              { return f == zdd.Empty }
func (*itemsetSpace) isFinite(zdd.Family) bool               { return true }
func (s *itemsetSpace) hull(f zdd.Family) zdd.Family         { return s.Subsets(f) }
func (s *itemsetSpace) below(among, f zdd.Family) zdd.Family { return s.Supersets(among, f) }
func (s *itemsetSpace) view(f zdd.Family) members            { return itemsetView{s, f} }

// includes avoids the difference, which may be far larger than either family.
func (s *itemsetSpace) includes(whole, part zdd.Family) bool { return s.Intersect(whole, part) == part }

func (s *itemsetSpace) generalizing(among zdd.Family, constant prop.Pattern) zdd.Family {
	set, _ := s.encode(constant)
	return s.Intersect(among, s.PowerSet(set))
}

func (s *itemsetSpace) specializing(among zdd.Family, constant prop.Pattern) zdd.Family {
	if set, complete := s.encode(constant); complete {
		return s.Supersets(among, s.Single(set))
	}
	return zdd.Empty
}

// first relies on the order of a family, in which a set comes after its subsets.
func (s *itemsetSpace) first(f zdd.Family) prop.Pattern {
	for p := range s.view(f).all(false) {
		return p
	}
	return prop.Pattern{}
}

func (s *itemsetSpace) frequent(among zdd.Family, in rows, threshold int) (zdd.Family, error) {
	return itemset.Frequent(s.ctx, s.Store, among, s.selected(in), threshold)
}

func (s *itemsetSpace) selected(in rows) *itemset.Database {
	db := s.databases[in.data]()
	if in.lacking {
		return db.Where(nil, []int32{s.ranks[s.index(in.item)]})
	}
	return db
}

type itemsetView struct {
	space  *itemsetSpace
	family zdd.Family
}

func (v itemsetView) contains(p prop.Pattern) bool {
	set, complete := v.space.encode(respellPattern(p, input.Normal))
	return complete && p.Text == "" && v.space.Contains(v.family, set)
}

func (v itemsetView) counted(patterns iter.Seq2[prop.Pattern, []int32], count bool) iter.Seq2[prop.Pattern, []int] {
	databases := v.space.databases
	return counted(patterns, count, len(databases), func(data int) counter[[]int32] { return itemset.NewCounter(databases[data]()) })
}

func (v itemsetView) these(patterns []prop.Pattern, count bool) iter.Seq2[prop.Pattern, []int] {
	return v.counted(func(yield func(prop.Pattern, []int32) bool) {
		for _, p := range patterns {
			if set, _ := v.space.encode(p); !yield(p, set) {
				return
			}
		}
	}, count)
}

func (v itemsetView) all(count bool) iter.Seq2[prop.Pattern, []int] {
	return v.counted(func(yield func(prop.Pattern, []int32) bool) {
		names := namer{space: v.space}
		for set := range v.space.Sets(v.family) {
			if !yield(names.pattern(set), set) {
				return
			}
		}
	}, count)
}
