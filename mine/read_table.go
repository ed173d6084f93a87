package mine

import (
	"fmt"
	"slices"
)

// table is a file of the layout Table whose values are not yet items, since those depend on the other files of the run.
type table struct {
	columns []*tableColumn
	rows    []*DataSet // the class of each
}

const noValue = -1

// tableColumn has the values of one column of a table.
type tableColumn struct {
	reader     *reader
	name, pick string
	request    request
	values     dictionary
	counts     []int   // by value
	cells      []int32 // by row: a value, or noValue
	binning    binning
}

// request is what the options ask of a column.
type request struct {
	Bins
	// named is set if an option singles out the column, so that it is cut however few values it has.
	named      bool
	thresholds bool
	categories bool
}

func (r *reader) readTable(s *sheet, out *classes) error {
	if err := r.checkNames(s); err != nil {
		return err
	}
	requests, err := r.requests(s)
	if err != nil {
		return err
	}
	t := &r.table
	for _, i := range s.columns {
		t.columns = append(t.columns, &tableColumn{reader: r, name: s.names[i], pick: s.pick(i), request: requests[i], cells: make([]int32, 0, len(s.rows))})
	}
	return out.each(s.rows, func(row record, d *DataSet) error {
		for i, c := range t.columns {
			c.add(r.cell(row, s.columns[i]))
		}
		t.rows = append(t.rows, d)
		return nil
	})
}

func (c *tableColumn) add(value string) {
	n := int32(noValue)
	if value != "" {
		n = c.values.number(value)
		if int(n) == len(c.counts) {
			c.counts = append(c.counts, 0)
		}
		c.counts[n]++
	}
	c.cells = append(c.cells, n)
}

// requests returns what the options ask of each column of the sheet.
func (r *reader) requests(s *sheet) ([]request, error) {
	if !slices.Contains([]rune{0, '.', ','}, r.Decimal) {
		return nil, fmt.Errorf("%s: the decimal mark must be a point or a comma, not %q", r.file.Name, r.Decimal)
	}
	r.found = append(r.found, AllColumns)
	var general request
	for _, bins := range r.Bins {
		if err := bins.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", r.file.Name, err)
		}
		if bins.Column == AllColumns {
			general.Bins = bins
		}
	}
	general.thresholds, general.categories = slices.Contains(r.Thresholds, AllColumns), slices.Contains(r.Categories, AllColumns)
	requests := slices.Repeat([]request{general}, len(s.names))
	ask := func(pick string, change func(*request)) {
		if pick == AllColumns {
			return
		}
		for _, i := range r.findIfThere(s, pick) {
			change(&requests[i])
		}
	}
	for _, bins := range r.Bins {
		ask(bins.Column, func(q *request) { q.Bins, q.named, q.categories = bins, true, false })
	}
	for _, pick := range r.Thresholds {
		ask(pick, func(q *request) { q.thresholds, q.named, q.categories = true, true, false })
	}
	for _, pick := range r.Categories {
		ask(pick, func(q *request) { q.named, q.categories = true, true })
	}
	if s.split != noColumn && requests[s.split].named && !requests[s.split].categories {
		return nil, fmt.Errorf("%s: column %q makes the classes, one for each value, and cannot be cut into bins", r.file.Name, s.names[s.split])
	}
	return requests, nil
}

// fillTable makes the transactions, once each column has its binning.
func (r *reader) fillTable() {
	columns := r.table.columns
	items := make([][][]int32, len(columns)) // by column and value
	for i, c := range columns {
		items[i] = c.binning.items(c)
	}
	for row, d := range r.table.rows {
		if !r.step(4 * len(columns)) {
			return
		}
		for i, c := range columns {
			if value := c.cells[row]; value != noValue {
				d.cells = append(d.cells, items[i][value]...)
			}
		}
		d.endRow()
	}
}
