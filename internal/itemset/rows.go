package itemset

import (
	"slices"

	"github.com/thetakit/thetakit/internal/zdd"
)

const endOfRow = -1

// rowTable holds the rows that cover a prefix, as lists of its extensions. It
// suits sparse data, where most pairs of extensions never meet.
type rowTable struct {
	tail []extension
	// cells has the rows one after another, as ascending indexes into tail,
	// without the perfect extensions.
	cells []int32
	// after lists for each extension the cells that follow its occurrences.
	after   [][]int32
	perfect []int32 // indexes into tail
}

// newRowTable lays out so many rows, given those that have each extension.
func newRowTable(tail []extension, size int, rowsOf func(i int) []int32) *rowTable {
	t := &rowTable{tail: tail, after: make([][]int32, len(tail))}
	next := make([]int32, size) // first the length of each row, then its next free cell
	occurrences := 0
	for i, e := range tail {
		if e.perfect() {
			t.perfect = append(t.perfect, int32(i))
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
		t.cells[start-1] = endOfRow
	}
	after := make([]int32, occurrences)
	for i, e := range tail {
		if e.perfect() {
			continue
		}
		list := after[:e.support]
		for k, row := range rowsOf(i) {
			t.cells[next[row]] = int32(i)
			next[row]++
			list[k] = next[row]
		}
		t.after[i], after = list, after[e.support:]
	}
	return t
}

// below returns what may follow extension i of the table.
func (s *search) below(t *rowTable, i int) zdd.Family {
	rows := t.after[i]
	met := s.countAfter(t, rows)
	firstPerfect, _ := slices.BinarySearch(t.perfect, int32(i))
	met = append(met, t.perfect[firstPerfect:]...)
	slices.Sort(met)

	tail := make([]extension, 0, len(met))
	wanted, occurrences, columns := t.tail[i].wanted, 0, 0
	for _, j := range met {
		support := s.counts[j]
		if t.tail[j].perfect() {
			support = int32(len(rows))
		}
		e, ok := s.extension(t.tail[j].item, support, int32(len(rows)), &wanted)
		if !ok {
			continue
		}
		tail = append(tail, e)
		if !e.perfect() {
			s.places[j] = int32(len(tail))
			occurrences += int(support)
			columns++
		}
	}
	forget := func() {
		for _, j := range met {
			s.places[j] = 0
		}
	}

	// Bit vectors win once the average word holds a bit.
	if columns*wordsFor(len(rows)) <= occurrences {
		m := s.fillBitmap(tail, t, rows)
		forget()
		return s.bitmap(m, 0)
	}
	lists := make([][]int32, len(tail))
	for r, start := range rows {
		for _, j := range t.row(start) {
			s.counts[j] = 0
			if place := s.places[j]; place > 0 {
				lists[place-1] = append(lists[place-1], int32(r))
			}
		}
	}
	forget()
	return s.table(newRowTable(tail, len(rows), func(i int) []int32 { return lists[i] }))
}

// countAfter leaves in s.counts how many of the rows have each extension, and
// returns the frequent ones.
func (s *search) countAfter(t *rowTable, rows []int32) []int32 {
	var frequent []int32
	counts, threshold := s.counts, s.threshold
	for _, start := range rows {
		for _, j := range t.cells[start:] {
			if j == endOfRow {
				break
			}
			counts[j]++
			if counts[j] == threshold {
				frequent = append(frequent, j)
			}
		}
	}
	s.found.Step(len(rows))
	return frequent
}

// row returns the rest of a row from the given cell.
func (t *rowTable) row(start int32) []int32 {
	rest := t.cells[start:]
	return rest[:slices.Index(rest, endOfRow)]
}

// table returns what may follow the prefix of the table.
func (s *search) table(t *rowTable) zdd.Family {
	found := zdd.Unit
	for i, e := range slices.Backward(t.tail) {
		if !s.found.Step(1) {
			break
		}
		found = join(s.found, e, found, func() zdd.Family { return s.below(t, i) })
	}
	return found
}
