package itemset

import (
	"slices"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// endOfRow is the cell after a row. Any other cell is one more than an index into the tail.
const endOfRow = 0

// stretch is how many cells are copied at a time. Most rows then take one copy, whatever their
// length, which spares the processor a wrong guess about where each ends.
const stretch = 16

// rowTable holds the rows that cover a prefix. Its rare extensions are listed in each row, which
// suits sparse data, where most pairs of them never meet. The common ones are in blocks.
// Perfect extensions are in neither.
type rowTable struct {
	tail []extension
	rows func(i int) []int32 // that have extension i
	// cells has the rows one after another, in the order of tail, and then room for a stretch.
	cells []int32
	ends  []int32 // by row, the place of its endOfRow
	// after lists for each rare extension the cells that follow its occurrences.
	after   [][]int32
	blocks  []block // of the extensions from len(after) on, from the last to the first
	perfect []int32 // as cells
}

// newRowTable lays out so many rows, given those that have each extension.
func newRowTable(tail []extension, size int, rowsOf func(i int) []int32) *rowTable {
	t := &rowTable{tail: tail, rows: rowsOf}
	for i, e := range tail {
		if e.perfect() {
			t.perfect = append(t.perfect, int32(i+1))
		}
	}
	rare := len(tail)
	// A block pays once the average row has a bit in it.
	for ; rare > 0 && occurrences(tail[max(rare-64, 0):rare]) >= size; rare = max(rare-64, 0) {
		t.blocks = append(t.blocks, newBlock(t, max(rare-64, 0), rare, size))
	}
	if rare > 0 {
		t.list(tail[:rare], size)
	}
	return t
}

// occurrences adds the supports of the extensions that are not perfect.
func occurrences(tail []extension) (sum int) {
	for _, e := range tail {
		if !e.perfect() {
			sum += int(e.support)
		}
	}
	return sum
}

// list fills in the cells of the rare extensions.
func (t *rowTable) list(rare []extension, size int) {
	next := make([]int32, size) // first the length of each row, then its next free cell
	for i, e := range rare {
		if !e.perfect() {
			for _, row := range t.rows(i) {
				next[row]++
			}
		}
	}
	start := int32(0)
	for row, length := range next {
		next[row] = start
		start += length + 1
	}
	cells, after := make([]int32, int(start)+stretch), make([]int32, int(start)-size)
	t.cells, t.ends, t.after = cells, next, make([][]int32, len(rare))
	for i, e := range rare {
		if e.perfect() {
			continue
		}
		list := after[:e.support]
		for k, row := range t.rows(i) {
			place := next[row]
			cells[place], next[row], list[k] = int32(i+1), place+1, place+1
		}
		t.after[i], after = list, after[e.support:]
	}
}

// below returns what may follow extension i of the table.
func (s *search) below(t *rowTable, i int) zdd.Family {
	size := int(t.tail[i].support)
	met := s.collect(t, i)
	met = s.transpose(t, i, met)
	firstPerfect, _ := slices.BinarySearch(t.perfect, int32(i+1))
	for _, cell := range t.perfect[firstPerfect:] {
		met, s.counts[cell] = append(met, cell), int32(size)
	}
	slices.Sort(met)

	tail := make([]extension, 0, len(met))
	wanted, rare := t.tail[i].wanted, 0
	var common []column
	for _, cell := range met {
		e, ok := s.extension(t.tail[cell-1].item, s.counts[cell], int32(size), &wanted)
		if !ok {
			continue
		}
		switch {
		case e.perfect():
		case int(cell) <= len(t.after):
			s.places[cell] = int32(len(tail) + 1)
			rare++
		default:
			common = append(common, column{len(tail), s.transposed(t, int(cell-1), size)})
		}
		tail = append(tail, e)
	}
	s.forgetCounts(t, i, met)
	if rare == 0 {
		s.collected = s.collected[:0]
	}
	forgetPlaces := func() {
		for _, cell := range met {
			s.places[cell] = 0
		}
	}

	// Bit vectors win once the average word holds a bit.
	if (rare+len(common))*wordsFor(size) <= occurrences(tail) && s.found.Fits(len(tail)*wordsFor(size), wordBytes) {
		m := s.fillBitmap(tail, size, common)
		forgetPlaces()
		return s.bitmap(m, 0)
	}
	lists := s.fillLists(tail, common)
	forgetPlaces()
	return s.table(newRowTable(tail, size, func(i int) []int32 { return lists[i] }))
}

// collect copies the rare extensions that follow extension i in its rows to s.collected, so that the
// passes over them are sequential. It leaves in s.counts how many rows have each, and returns the frequent ones.
func (s *search) collect(t *rowTable, i int) (frequent []int32) {
	s.collected = s.collected[:0]
	if i >= len(t.after) {
		return nil
	}
	s.collected = t.appendRows(s.collected, i)
	s.found.Step(len(s.collected))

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

// appendRows appends what follows a rare extension in each of its rows, with the row's end.
func (t *rowTable) appendRows(out []int32, i int) []int32 {
	cells, ends, starts := t.cells, t.ends, t.after[i]
	for k, row := range t.rows(i) {
		rest := cells[starts[k] : ends[row]+1]
		if n := len(out); len(rest) <= stretch && n+stretch <= cap(out) {
			copied := [stretch]int32(rest[:stretch])
			*(*[stretch]int32)(out[n : n+stretch]) = copied
			out = out[:n+len(rest)]
		} else {
			out = append(out, rest...)
		}
	}
	return out
}

// forgetCounts clears s.counts after those that follow extension i were counted.
func (s *search) forgetCounts(t *rowTable, i int, frequent []int32) {
	const cellsInAStore = 8 // that clear writes at a time, at least
	if later := s.counts[i+1 : len(t.tail)+1]; len(later) <= cellsInAStore*len(s.collected) {
		clear(later)
		return
	}
	for _, cells := range [...][]int32{s.collected, frequent} {
		for _, cell := range cells {
			s.counts[cell] = 0
		}
	}
}

// fillLists returns the rows of each extension, from s.collected and the common ones.
func (s *search) fillLists(tail []extension, common []column) [][]int32 {
	lists, room := make([][]int32, len(tail)), make([]int32, occurrences(tail))
	for i, e := range tail {
		if !e.perfect() {
			lists[i], room = room[:0], room[e.support:]
		}
	}
	row := int32(0)
	for _, cell := range s.collected {
		if place := s.places[cell]; place > 0 {
			lists[place-1] = append(lists[place-1], row)
		}
		row += int32(uint32(cell-1) >> 31) // 1 at the end of a row
	}
	for _, c := range common {
		lists[c.extension] = c.appendRows(lists[c.extension])
	}
	return lists
}

// table returns what may follow the prefix of the table.
func (s *search) table(t *rowTable) zdd.Family {
	return s.join(s.found, t.tail, len(t.tail), func(i int) zdd.Family { return s.below(t, i) })
}
