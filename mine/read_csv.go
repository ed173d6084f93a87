package mine

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode"
)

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
	r.separator = delimiter
	text := r.file.Text
	in := csv.NewReader(strings.NewReader(text[start:]))
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	in.LazyQuotes = true // for 12" pizza
	var records []record
	for {
		offset := start + int(in.InputOffset())
		cells, err := in.Read()
		end := start + int(in.InputOffset())
		for ; offset < end && text[offset] == '\n'; offset++ {
			r.blanks++
		}
		if errors.Is(err, io.EOF) || !r.step(end-offset) {
			return records, r.Err()
		}
		if err != nil {
			return nil, r.file.Errorf(offset, "%v", err)
		}
		if at := brokenQuote(text[offset:end], cells, in.TrimLeadingSpace); at >= 0 {
			return nil, r.file.Errorf(offset+at, "this row has a quote that is not closed, or has text around its quotes; "+
				`within quotes, a quote is doubled, as in "12"" pizza"`)
		}
		for i, cell := range cells {
			cells[i] = normalCell(cell)
		}
		if next := (record{offset, cells}); !next.blank() || len(cells) > 1 && len(records) > 0 {
			records = append(records, next)
		} else {
			r.blanks++
		}
	}
}

// brokenQuote returns the offset in a row of the first cell that opens with a quote and is not
// properly quoted, or -1. A lazy reader takes such a cell, and swallows the rows after it.
func brokenQuote(row string, cells []string, trimmed bool) int {
	if !strings.Contains(row, `"`) {
		return -1
	}
	rest := row
	for _, cell := range cells {
		if trimmed {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		}
		length := len(cell)
		if strings.HasPrefix(rest, `"`) {
			inner := strings.ReplaceAll(cell, `"`, `""`)
			if !strings.HasPrefix(rest[1:], inner) || !strings.HasPrefix(rest[1+len(inner):], `"`) {
				return len(row) - len(rest)
			}
			length = len(inner) + len(`""`)
		} else if strings.HasPrefix(normalCell(cell), `"`) {
			return len(row) - len(rest)
		}
		rest = rest[min(length+1, len(rest)):]
	}
	return -1
}
