package mine

import (
	"slices"
	"strings"
)

// titleRows returns the number of records above the header: titles, notes and blank rows.
// It is 0 unless they are far emptier than the table, and the row after them can be its header.
func titleRows(records []record, picks []string) int {
	const mostTitles = 20   // a header further down is more likely a row of data
	const enoughRows = 1000 // to see how wide the table is
	records = records[:min(len(records), enoughRows)]
	width := 0
	for _, row := range records {
		width = max(width, row.width())
	}
	for i, row := range records[:min(len(records)-1, mostTitles+1)] {
		if row.isTitle(width) && !row.names(picks) {
			continue
		}
		if row.names(picks) || row.canHead(records[i+1:], width) {
			return i
		}
		break
	}
	return 0
}

// isTitle reports whether a row is too empty to be the header of a table of this width.
// A header may leave its first column unnamed, as pandas does.
func (r record) isTitle(width int) bool {
	filled := 0
	for _, cell := range r.cells {
		filled += min(len(cell), 1)
	}
	return 2*filled <= width && r.width() < width
}

// names reports whether the row has one of the picked names.
func (r record) names(picks []string) bool {
	return slices.ContainsFunc(picks, func(pick string) bool {
		_, _, isNumber := columnRange(pick)
		return !isNumber && slices.ContainsFunc(r.cells, func(cell string) bool { return strings.EqualFold(cell, pick) })
	})
}

// canHead reports whether a row names each column, and does not look like the rows below it.
func (r record) canHead(rows []record, width int) bool {
	if r.width() < width || slices.Contains(r.cells[1:width], "") {
		return false
	}
	numbers := 0
	for column, name := range r.cells[:width] {
		if name != "" && readAmount(name) != noAmount {
			numbers++
		}
		recurs := slices.ContainsFunc(rows, func(row record) bool {
			return column < len(row.cells) && row.cells[column] == name && !slices.Equal(row.cells, r.cells)
		})
		if recurs && name != "" {
			return false
		}
	}
	return 2*numbers < width
}
