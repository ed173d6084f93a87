package mine

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const delimiters = ",;\t"

// record is a row of a CSV file, with its cells trimmed.
type record struct {
	offset int // in the file
	cells  []string
}

func (r record) blank() bool { return r.width() == 0 }

// width is the number of cells up to the last one that is not empty.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// records returns the rows of the file, from the first that is not blank.
// It keeps rows of empty cells, but not empty lines.
func (r *reader) records() ([]record, error) {
	start, delimiter, err := r.delimiter()
	if err != nil {
		return nil, err
	}
	in := csv.NewReader(strings.NewReader(r.file.Text[start:]))
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	var records []record
	for {
		offset := start + int(in.InputOffset())
		cells, err := in.Read()
		if errors.Is(err, io.EOF) || !r.step(start+int(in.InputOffset())-offset) {
			return records, r.Err()
		}
		for r.file.Text[offset] == '\n' {
			offset++
		}
		if err != nil {
			return nil, r.quoteError(offset, err)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if next := (record{offset, cells}); !next.blank() || len(cells) > 1 && len(records) > 0 {
			records = append(records, next)
		}
	}
}

func (r *reader) quoteError(offset int, err error) error {
	if quote := strings.IndexByte(r.file.Text[offset:], '"'); quote >= 0 {
		offset += quote
	}
	if errors.Is(err, csv.ErrBareQuote) {
		return r.file.Errorf(offset, `this row has a quote inside a cell; put the cell in quotes and double the inner one, as in "12"" pizza"`)
	}
	return r.file.Errorf(offset, "this row has a quote that is not closed, or has text after its closing quote")
}

// delimiter returns where the rows start and what separates their cells.
func (r *reader) delimiter() (start int, delimiter rune, err error) {
	text := r.file.Text
	if line, _, _ := strings.Cut(text, "\n"); len(line) == len("sep=;") && strings.HasPrefix(line, "sep=") {
		start, delimiter = len(line), rune(line[len(line)-1]) // Excel's way to say it
	}
	if r.Delimiter != 0 {
		delimiter = r.Delimiter
	}
	if delimiter != 0 {
		if !strings.ContainsRune(delimiters, delimiter) {
			return 0, 0, fmt.Errorf("%s: the delimiter must be a comma, a semicolon or a tab, not %q", r.file.Name, delimiter)
		}
		return start, delimiter, nil
	}

	// Every row of a table has the delimiter, so the first one settles it.
	found := r.separators(r.Format != Basket)
	switch len(found) {
	case 0:
		return 0, ',', nil
	case 1:
		return 0, rune(text[found[0]]), nil
	}
	return 0, 0, r.file.Errorf(found[1], "both %q and %q could separate the cells; say which with --delimiter", text[found[0]], text[found[1]])
}

// separators returns the first offset of each possible delimiter outside quotes,
// in the whole file or in the first row that has any.
func (r *reader) separators(firstRow bool) []int {
	var found []int
	text := r.file.Text
	note := func(at int) {
		if !slices.ContainsFunc(found, func(other int) bool { return text[other] == text[at] }) {
			found = append(found, at)
		}
	}
	// A tab counts only between two cells' text: beside a comma or a line end it is padding.
	quoted, inCell, tab := false, false, -1
	for at := 0; at < len(text) && r.Step(1); at++ {
		switch c := text[at]; {
		case quoted:
			quoted = c != '"'
		case c == '\n' && firstRow && len(found) > 0:
			return found
		case c == '\n':
			inCell, tab = false, -1
		case c == ',' || c == ';':
			note(at)
			inCell, tab = false, -1
		case c == '\t' && inCell:
			tab = at
		case c > ' ':
			if tab >= 0 {
				note(tab)
			}
			quoted, inCell, tab = c == '"', true, -1
		}
	}
	return found
}
