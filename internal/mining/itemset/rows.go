package itemset

import (
	"slices"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// endOfRow is the cell after a row. Any other cell is one more than an index into the tail.
const endOfRow = 0

// rowTable holds the rows that cover a prefix, as lists of its extensions. It
// suits sparse data, where most pairs of extensions never meet.
type rowTable struct {
	tail []extension
	// cells has the rows one after another, in the order of tail, without the perfect extensions.
	cells []int32
	// after lists for each extension the cells that follow its occurrences.
	after   [][]int32
	perfect []int32 // as cells
}

// newRowTable lays out so many rows, given those that have each extension.
func newRowTable(tail []extension, size int, rowsOf func(i int) []int32) *rowTable {
	t := &rowTable{tail: tail, after: make([][]int32, len(tail))}
	next := make([]int32, size) // first the length of each row, then its next free cell
	occurrences := 0
	for i, e := range tail {
		if e.perfect() {
			t.perfect = append(t.perfect, int32(i+1))
			continue
		}
		occurrences += int(e.support)
		for _, row := range rowsOf(i) {
			next[row]++
		}
	}
	t.cells = make([]int32, occurrences+size)
	start := int32(0)
	for row, length := range next {
		next[row] = start
		start += length + 1
	}
	after := make([]int32, occurrences)
	for i, e := range tail {
		if e.perfect() {
			continue
		}
		list := after[:e.support]
		for k, row := range rowsOf(i) {
			t.cells[next[row]] = int32(i + 1)
			next[row]++
			list[k] = next[row]
		}
		t.after[i], after = list, after[e.support:]
	}
	return t
}

// below returns what may follow extension i of the table.
func (s *search) below(t *rowTable, i int) zdd.Family {
	size := len(t.after[i])
	met := s.collect(t, t.after[i])
	firstPerfect, _ := slices.BinarySearch(t.perfect, int32(i+1))
	for _, cell := range t.perfect[firstPerfect:] {
		met, s.counts[cell] = append(met, cell), int32(size)
	}
	slices.Sort(met)

	tail := make([]extension, 0, len(met))
	wanted, occurrences, columns := t.tail[i].wanted, 0, 0
	for _, cell := range met {
		e, ok := s.extension(t.tail[cell-1].item, s.counts[cell], int32(size), &wanted)
		if ok {
			tail = append(tail, e)
		}
		if ok && !e.perfect() {
			s.places[cell] = int32(len(tail))
			occurrences += int(e.support)
			columns++
		}
	}
	forget := func() {
		for _, cell := range met {
			s.counts[cell], s.places[cell] = 0, 0
		}
	}

	// Bit vectors win once the average word holds a bit.
	if columns*wordsFor(size) <= occurrences && s.found.Fits(len(tail)*wordsFor(size), wordBytes) {
		m := s.fillBitmap(tail, size)
		forget()
		return s.bitmap(m, 0)
	}
	lists, row := make([][]int32, len(tail)), int32(0)
	for _, cell := range s.collected {
		s.counts[cell] = 0
		if place := s.places[cell]; place > 0 {
			lists[place-1] = append(lists[place-1], row)
		} else if cell == endOfRow {
			row++
		}
	}
	forget()
	return s.table(newRowTable(tail, size, func(i int) []int32 { return lists[i] }))
}

// collect copies the rest of each row to s.collected, so that the second pass
// over them is sequential. It leaves in s.counts how many rows have each
// extension, and returns the frequent ones.
func (s *search) collect(t *rowTable, starts []int32) []int32 {
	if s.collected == nil {
		// Room that is never written costs nothing, and growing would copy.
		s.collected = make([]int32, 0, min(len(t.cells), 1<<20))
	}
	s.collected = t.appendRows(s.collected[:0], starts)
	s.found.Step(len(s.collected))

	var frequent []int32
	counts, threshold := s.counts, s.threshold
	counts[endOfRow] = threshold // so that it never reaches it
	for _, cell := range s.collected {
		counts[cell]++
		if counts[cell] == threshold {
			frequent = append(frequent, cell)
		}
	}
	return frequent
}

// appendRows appends the rest of each row from the given cell, with its end.
func (t *rowTable) appendRows(out, starts []int32) []int32 {
	for _, start := range starts {
		for _, cell := range t.cells[start:] {
			out = append(out, cell)
			if cell == endOfRow {
				break
			}
		}
	}
	return out
}

// table returns what may follow the prefix of the table.
func (s *search) table(t *rowTable) zdd.Family {
	return s.join(s.found, t.tail, len(t.tail), func(i int) zdd.Family { return s.below(t, i) })
}
