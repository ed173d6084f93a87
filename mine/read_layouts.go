package mine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (r *reader) readCSV() ([]*DataSet, error) {
	records, err := r.records()
	if err != nil || len(records) == 0 {
		return nil, err
	}
	if r.Format == ByExtension {
		if err := r.inferLayout(records); err != nil {
			return nil, err
		}
	}
	s, err := r.sheet(records)
	if err != nil {
		return nil, err
	}
	out := &classes{reader: r, column: s.split, byValue: map[string]*DataSet{}, values: map[string]string{}}
	switch r.Format {
	case Basket:
		err = r.readCells(s, out, func(_ int, value string) string { return value })
	case Table:
		err = r.checkNames(s)
		if err == nil {
			err = r.readCells(s, out, func(column int, value string) string { return s.names[column] + "=" + value })
		}
	case OneHot:
		err = r.readOneHot(s, out)
	default:
		err = r.readLong(s, out)
	}
	if err != nil {
		return nil, err
	}
	return out.finish()
}

// inferLayout settles the format where only one fits, and otherwise asks for it.
func (r *reader) inferLayout(records []record) error {
	trial := *r // its notices are dropped
	s, err := trial.sheet(records)
	switch {
	case err != nil && (r.SplitBy != "" || len(r.Columns) > 0):
		return err
	case err != nil:
		return fmt.Errorf("%s: the rows differ in length; give [ReadOptions.Format = basket] if each is a transaction, "+
			"or [ReadOptions.Format = table], long or onehot to see where the table is ragged", r.file.Name)
	case s.header != nil && trial.looksOneHot(s):
		r.Format = OneHot
	case s.header != nil && s.split != noColumn && len(s.columns) != 2:
		r.Format = Table
	default:
		return fmt.Errorf("%s: the layout is ambiguous; give [ReadOptions.Format = basket] (a transaction a row), "+
			"table (a header; items are column=value), long (a header, then id and item) or onehot (a header, then 0, 1 or counts)", r.file.Name)
	}
	r.notice("read as [ReadOptions.Format = %s]", r.Format)
	return nil
}

// readCells makes an item of each cell, and a transaction of each row.
func (r *reader) readCells(s *sheet, out *classes, item func(column int, value string) string) error {
	return out.each(s.rows, func(row record, d *DataSet) error {
		for _, column := range s.columns {
			if column >= len(row.cells) && len(r.Columns) == 0 {
				break // one long basket must not slow the others
			}
			if value := r.cell(row, column); value != "" {
				d.cells = append(d.cells, r.items.number(item(column, value)))
			}
		}
		d.endRow()
		return nil
	})
}

func (r *reader) readLong(s *sheet, out *classes) error {
	if len(s.columns) != 2 {
		return fmt.Errorf("%s: the long format takes two columns, id and item, not %d; "+
			"pick them with [ReadOptions.Columns], by name or, if there is no header, by number", r.file.Name, len(s.columns))
	}
	idColumn, itemColumn := s.columns[0], s.columns[1]
	if s.header != nil && len(r.Columns) == 0 && r.isData(s, idColumn, itemColumn) {
		return r.file.Errorf(s.header.offset, "this line looks like data, not a header; if the file has none, give [ReadOptions.Columns = %d,%d]",
			idColumn+1, itemColumn+1)
	}
	if len(r.Columns) == 0 && (strings.Contains(strings.ToLower(s.names[idColumn]), "item") || r.isNumeric(s, itemColumn) && !r.isNumeric(s, idColumn)) {
		r.notice("%q is read as the id and %q as the item; [ReadOptions.Columns] sets another order", s.names[idColumn], s.names[itemColumn])
	}
	type transaction struct {
		class *DataSet
		items []int32
	}
	var ids dictionary
	var transactions []transaction
	err := out.each(s.rows, func(row record, class *DataSet) error {
		id := r.cell(row, idColumn)
		if id == "" {
			return r.file.Errorf(row.offset, "this row has no id in column %q", s.names[idColumn])
		}
		n := int(ids.number(id))
		if n == len(transactions) {
			transactions = append(transactions, transaction{class: class})
		}
		t := &transactions[n]
		if t.class != class {
			return r.file.Errorf(row.offset, "transaction %s is in both %s and %s", id, t.class.Name, class.Name)
		}
		if item := r.cell(row, itemColumn); item != "" {
			t.items = append(t.items, r.items.number(item))
		}
		return nil
	})
	for _, t := range transactions {
		t.class.cells = append(t.class.cells, t.items...)
		t.class.endRow()
	}
	return err
}

func (r *reader) isNumeric(s *sheet, column int) bool {
	return !slices.ContainsFunc(s.rows, func(row record) bool { return strings.Trim(r.cell(row, column), "0123456789") != "" })
}

// isData reports whether the header of a long file has a number for its id, or an id that comes again.
func (r *reader) isData(s *sheet, idColumn, itemColumn int) bool {
	id := s.names[idColumn]
	_, err := strconv.ParseUint(id, 10, 64)
	return err == nil && s.names[itemColumn] != "1" || // pandas names unnamed columns 0 and 1
		id != "" && err != nil && slices.ContainsFunc(s.rows, func(row record) bool { return r.cell(row, idColumn) == id })
}
