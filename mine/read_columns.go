package mine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
)

const noColumn = -1

// sheet is a CSV file with the columns that the options pick.
type sheet struct {
	// names has the header, or the numbers of the columns if there is none.
	names   []string
	header  *record
	rows    []record
	columns []int // without split
	split   int
}

func (r *reader) sheet(records []record) (*sheet, error) {
	s := &sheet{rows: records, split: noColumn}
	picks := slices.Clone(r.Columns)
	if r.SplitBy != "" {
		picks = append(picks, r.SplitBy)
	}
	if r.Format == Basket { // which has a header only if an option names one of its cells
		picks = append(picks, slices.DeleteFunc(slices.Clone(r.Exclude), func(pick string) bool { return !records[0].names([]string{pick}) })...)
	}
	top := titleRows(records, picks)
	width := len(records[top].cells)
	if r.Format == Basket {
		width = len(slices.MaxFunc(records, func(a, b record) int { return len(a.cells) - len(b.cells) }).cells)
	}
	if r.hasHeader(records[top], picks, width) {
		s.header, s.rows = &records[top], records[top+1:]
		if top > 0 {
			r.notice("line %d is read as the header, and the title above it is left out: %.40q",
				r.file.Line(s.header.offset), strings.TrimSpace(strings.Join(records[0].cells, " ")))
		}
		s.names = s.header.cells[:s.header.width()]
		if r.Format == Basket {
			s.names = append(slices.Clone(s.names), make([]string, width-len(s.names))...)
		}
	} else {
		if r.Format != Basket {
			width = len(records[0].cells)
		}
		for i := range width {
			s.names = append(s.names, strconv.Itoa(i+1))
		}
		if r.Format != Basket {
			r.notice("columns are picked by number, so line %d is read as data, not as a header", r.file.Line(records[0].offset))
		}
	}

	if r.SplitBy != "" {
		columns, err := r.find(s, r.SplitBy)
		if err != nil {
			return nil, err
		}
		if len(columns) != 1 {
			return nil, fmt.Errorf("%s: [ReadOptions.SplitBy] takes one column, not %s", r.file.Name, r.SplitBy)
		}
		s.split = columns[0]
	}
	picked := make([]bool, len(s.names))
	for _, pick := range r.Exclude {
		for _, column := range r.findIfThere(s, pick) {
			picked[column] = true
		}
	}
	take := func(column int) {
		if column != s.split && !picked[column] {
			picked[column], s.columns = true, append(s.columns, column)
		}
	}
	for _, pick := range r.Columns {
		columns, err := r.find(s, pick)
		if err != nil {
			return nil, err
		}
		for _, column := range columns {
			take(column)
		}
	}
	if len(r.Columns) == 0 {
		for column := range s.names {
			take(column)
		}
	}
	if len(s.columns) == 0 && len(r.Exclude) > 0 && r.Text == "" {
		return nil, fmt.Errorf("%s: all columns are excluded", r.file.Name)
	}
	return s, r.checkShape(s)
}

// hasHeader reports whether the first row names the columns. It does unless they are all picked by number.
func (r *reader) hasHeader(first record, picks []string, width int) bool {
	if len(picks) == 0 || r.Format == OneHot {
		return r.Format != Basket
	}
	return slices.ContainsFunc(picks, func(pick string) bool {
		_, last, isNumber := columnRange(pick)
		return !isNumber || last > width && slices.Contains(first.cells, pick)
	})
}

// columnRange reads a pick such as "3" or "2-5".
func columnRange(pick string) (first, last int, ok bool) {
	from, to, isRange := strings.Cut(pick, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	return first, last, firstErr == nil && lastErr == nil
}

// find returns the columns that a pick stands for. A name matches in any case, unless one matches exactly.
func (r *reader) find(s *sheet, pick string) ([]int, error) {
	exact := slices.Contains(s.names, pick)
	matches := func(name string) bool { return name == pick || !exact && strings.EqualFold(name, pick) }
	if i := slices.IndexFunc(s.names, matches); i >= 0 {
		if slices.ContainsFunc(s.names[i+1:], matches) {
			return nil, r.errSameName(s, pick)
		}
		return []int{i}, nil
	}
	first, last, isNumber := columnRange(pick)
	if !isNumber && s.header == nil {
		return nil, fmt.Errorf("%s: there is no column %q, since the file is read without a header; the columns are 1 to %d", r.file.Name, pick, len(s.names))
	}
	if !isNumber {
		nearest, _ := input.Nearest(pick, s.names)
		return nil, r.file.Errorf(s.header.offset, "the header has no column %q; the nearest is %q", pick, nearest)
	}
	if first < 1 || first > last || last > len(s.names) {
		return nil, fmt.Errorf("%s: there is no column %s; the columns are 1 to %d", r.file.Name, pick, len(s.names))
	}
	var columns []int
	for column := first - 1; column < last; column++ {
		columns = append(columns, column)
	}
	return columns, nil
}

// findIfThere is find for a column that may be in another file of the run.
func (r *reader) findIfThere(s *sheet, pick string) []int {
	columns, err := r.find(s, pick)
	if err != nil {
		r.strays = append(r.strays, stray{pick, err})
	} else {
		r.found = append(r.found, pick)
	}
	return columns
}

func (r *reader) errSameName(s *sheet, name string) error {
	return r.file.Errorf(s.header.offset, "two columns are named %q", name)
}

// checkShape refuses ragged rows, and drops repetitions of the header, as left by joining files.
func (r *reader) checkShape(s *sheet) error {
	if r.Format == Basket {
		return nil
	}
	first := s.header
	if first == nil {
		first = &s.rows[0]
	}
	kept := make([]record, 0, len(s.rows))
	for _, row := range s.rows {
		switch {
		case row.blank():
		case len(row.cells) < len(s.names) || row.width() > len(s.names):
			return r.advise(r.file.Errorf(row.offset, "the table is ragged: this row has %d cells, but line %d has %d; a title or a note around the table can cause that",
				len(row.cells), r.file.Line(first.offset), len(s.names)), r.asFormat(Basket, "for rows of any length"))
		case s.header != nil && slices.Equal(row.cells[:len(s.names)], s.names):
			continue
		}
		kept = append(kept, row)
	}
	if repeats := len(s.rows) - len(kept); repeats > 0 {
		r.notice("rows that repeat the header are left out: %d", repeats)
	}
	s.rows = kept
	return nil
}

// checkNames makes sure that the picked columns can be told apart by name.
func (r *reader) checkNames(s *sheet) error {
	seen := map[string]bool{}
	var fault error
	var unfit []string
	for _, column := range s.columns {
		switch name := s.names[column]; {
		case name == "" && slices.ContainsFunc(s.rows, func(row record) bool { return r.cell(row, column) != "" }):
			fault = cmp.Or(fault, error(r.file.Errorf(s.header.offset, "column %d has values but no name", column+1)))
		case name != "" && seen[name]:
			fault = cmp.Or(fault, r.errSameName(s, name))
		default:
			seen[name] = true
			continue
		}
		unfit = append(unfit, strconv.Itoa(column+1))
	}
	if fault != nil {
		return r.doubt(fault, excluding("", unfit...))
	}
	return nil
}

// cell returns the value of a row in a column, or "" if it is missing.
func (r *reader) cell(row record, column int) string {
	if column >= len(row.cells) || slices.Contains(r.Missing, row.cells[column]) {
		return ""
	}
	return row.cells[column]
}
