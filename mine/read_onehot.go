package mine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// amount is what a one-hot cell says about its item.
type amount int

const (
	absent   amount = iota // 0, false, NaN or nothing
	present                // 1 or true
	quantity               // any other positive number
	noAmount               // text, or a negative number
)

// Only whether a number is zero matters, so its points and commas need no meaning.
var numeral = regexp.MustCompile(`^\+?([.,]?[0-9][0-9.,]*)([eE][-+]?[0-9]+)?$`)

func readAmount(cell string) amount {
	switch {
	case cell == "0" || cell == "" || cell == "0.0" || isWord(cell, "false") || isWord(cell, "nan"):
		return absent
	case cell == "1" || cell == "1.0" || isWord(cell, "true"):
		return present
	case len(cell) == 1 && '2' <= cell[0] && cell[0] <= '9': // most quantities, at less cost
		return quantity
	}
	parts := numeral.FindStringSubmatch(cell)
	switch {
	case parts == nil:
		return noAmount
	case strings.Trim(parts[1], "0.,") == "":
		return absent
	}
	return quantity
}

func isWord(cell, word string) bool { return len(cell) == len(word) && strings.EqualFold(cell, word) }

// looksOneHot takes no quantities, since a table of numbers would look the same.
func (r *reader) looksOneHot(s *sheet) bool {
	flags, ids := 0, 0
	for _, column := range s.columns {
		name := s.names[column]
		_, notNumber := strconv.ParseFloat(name, 64)
		switch {
		case r.role(s, column) != holdsItem:
			ids++
		case name != "" && readAmount(name) != noAmount || notNumber == nil || !r.isBoolean(s, column):
			return false
		case slices.ContainsFunc(s.rows, func(row record) bool { return r.cell(row, column) != "" }):
			flags++
		}
	}
	return ids <= 1 && flags > 1
}

func (r *reader) isBoolean(s *sheet, column int) bool {
	return !slices.ContainsFunc(s.rows, func(row record) bool { return readAmount(r.cell(row, column)) > present && r.Step(4) })
}

func (r *reader) readOneHot(s *sheet, out *classes) error {
	if err := r.dropIDs(s); err != nil {
		return err
	}
	if err := r.checkNames(s); err != nil {
		return err
	}
	items := make([]int32, len(s.names))
	for _, column := range s.columns {
		if s.names[column] != "" {
			items[column] = r.items.number(s.names[column])
		}
	}
	r.keepBlank = r.keepsBlankRows(s)
	counted := false
	return out.each(s.rows, func(row record, d *DataSet) error {
		for _, column := range s.columns {
			switch a := readAmount(r.cell(row, column)); {
			case a == absent:
				continue
			case a == noAmount:
				return r.advise(r.file.Errorf(row.offset, "column %q has %.40q, not a count, true, false, NaN or nothing",
					s.names[column], row.cells[column]), r.oneHotRemedies(s)...)
			case a == quantity && !counted:
				counted = true
				r.notice("any quantity above 0 counts as the item once, such as %.40s in column %q", row.cells[column], s.names[column])
			}
			d.cells = append(d.cells, items[column])
		}
		d.endRow()
		return nil
	})
}

// oneHotRemedies returns the ways past all cells that are no amounts.
func (r *reader) oneHotRemedies(s *sheet) []remedy {
	var values dictionary
	var picks []string
	for _, column := range s.columns {
		faulty := false
		for _, row := range s.rows {
			if value := r.cell(row, column); r.advises && r.Step(4) && readAmount(value) == noAmount {
				values.number(value)
				faulty = true
			}
		}
		if faulty {
			picks = append(picks, s.pick(column))
		}
	}
	remedies := []remedy{excluding("", picks...), r.asFormat(Table, "")}
	if len(values.names) <= mostMarks {
		remedies = slices.Insert(remedies, 0, withMissing("", values.names...))
	}
	return remedies
}

// keepsBlankRows reports whether a one-hot row of empty cells is a transaction.
// It is if the other rows, too, leave cells empty and have neither id nor class.
// Otherwise it is a gap in a spreadsheet.
func (r *reader) keepsBlankRows(s *sheet) bool {
	blank, usesNothing := 0, false
	for _, row := range s.rows {
		if row.blank() {
			blank++
		} else if slices.Contains(row.cells[:len(s.names)], "") {
			usesNothing = true
		}
	}
	keep := usesNothing && len(s.columns) == len(s.names)
	if blank > 0 && keep {
		r.notice("rows of empty cells count as transactions with no item: %d", blank)
	}
	return keep
}
