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
	if r.Text != "" {
		if len(r.Columns) > 0 || r.forNumbers() {
			r.notice("only column %q is read, so the options for other columns have no effect", r.Text)
		}
		r.Format, r.Columns = Table, []string{r.Text}
	}
	if r.Format == ByExtension && r.forNumbers() {
		r.Format = Table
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
	if r.Format != Table {
		for _, pick := range r.numberPicks() {
			r.strays = append(r.strays, stray{pick, fmt.Errorf("%s: bins, thresholds and categories are for the items of a table, which this file is not read as", r.file.Name)})
		}
	}
	switch {
	case r.Text != "":
		err = r.readText(s, out)
	case r.Format == Basket:
		err = r.readBaskets(s, out)
	case r.Format == Table:
		err = r.readTable(s, out)
	case r.Format == OneHot:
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
	case err != nil:
		return err
	case s.header != nil && trial.looksOneHot(s):
		r.Format = OneHot
	case s.header != nil && s.split != noColumn && (len(s.columns) != 2 || len(r.Exclude) > 0 && len(s.names) > 3):
		r.Format = Table
	default:
		return r.doubtLayout()
	}
	r.notice("read as [ReadOptions.Format = %s]", r.Format)
	return nil
}

// doubtLayout asks for one of the layouts that the file can be read in. If there is none, the fault is another.
func (r *reader) doubtLayout() error {
	advice := r.advice(r.layouts()...)
	if advice == "" && r.advises {
		r.given.Format = Table
		if err := newReader(r.ctx, r.name, r.file, r.given).scan(); err != nil {
			return err
		}
	}
	return doubt{fmt.Errorf("%s: the layout is ambiguous%s", r.file.Name, advice), r.asFormat(Table, "")}
}

// readBaskets makes an item of each cell, and a transaction of each row.
func (r *reader) readBaskets(s *sheet, out *classes) error {
	return out.each(s.rows, func(row record, d *DataSet) error {
		for _, column := range s.columns {
			if column >= len(row.cells) && len(r.Columns) == 0 {
				break // one long basket must not slow the others
			}
			if value := r.cell(row, column); value != "" {
				d.cells = append(d.cells, r.items.number(value))
			}
		}
		d.endRow()
		return nil
	})
}

func (r *reader) readLong(s *sheet, out *classes) error {
	if len(s.columns) != 2 {
		return r.errLongColumns(s)
	}
	idColumn, itemColumn := s.columns[0], s.columns[1]
	if s.header != nil && len(r.Columns) == 0 && r.isData(s, idColumn, itemColumn) {
		return r.doubt(r.file.Errorf(s.header.offset, "this line looks like data, not a header"),
			withColumns("if the file has none", strconv.Itoa(idColumn+1), strconv.Itoa(itemColumn+1)))
	}
	if len(r.Columns) == 0 && (strings.Contains(strings.ToLower(s.names[idColumn]), "item") || r.isNumeric(s, itemColumn) && !r.isNumeric(s, idColumn)) {
		r.notice("%q is read as the id and %q as the item%s", s.names[idColumn], s.names[itemColumn],
			r.advice(withColumns("for the other order", s.pick(itemColumn), s.pick(idColumn))))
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

// errLongColumns leaves the choice of the two columns to the user, since only their meaning tells.
func (r *reader) errLongColumns(s *sheet) error {
	fault := fmt.Errorf("%s: the long format takes two columns, id and item, not %d", r.file.Name, len(s.columns))
	if len(s.columns) < 2 || len(r.Columns) > 0 {
		return fault
	}
	choice := withColumns("", s.pick(s.columns[0]), s.pick(s.columns[1]))
	choice.option = "[ReadOptions.Columns = ID,ITEM]"
	return doubt{fmt.Errorf("%w; pick them with %s, by name or, if there is no header, by number", fault, choice.option), choice}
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
