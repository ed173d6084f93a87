package mine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// role is what a column of a one-hot table holds. Ids and quantities can both be distinct numbers.
type role int

const (
	holdsItem role = iota
	holdsID
	holdsEither
)

// idName matches the headers that people and pandas give to ids.
var idName = regexp.MustCompile(`^(?i:|unnamed.*|index|order|transaction|invoice|(.*[ _.-])?t?id)$|[a-z]I[dD]$`)

// dropIDs leaves the columns that stand for items.
func (r *reader) dropIDs(s *sheet) error {
	var kept []int
	for _, column := range s.columns {
		switch r.role(s, column) {
		case holdsItem:
			kept = append(kept, column)
		case holdsID:
			r.notice("column %d, %q, is an id and is left out", column+1, s.names[column])
		case holdsEither:
			var all []string
			for _, other := range s.columns {
				all = append(all, s.pick(other))
			}
			return r.doubt(r.file.Errorf(s.header.offset, "column %d, %q, could hold ids or quantities", column+1, s.names[column]),
				excluding("if it is an id", s.pick(column)), withColumns("if it is an item", all...))
		}
	}
	s.columns = kept
	return nil
}

func (r *reader) role(s *sheet, column int) role {
	name := s.names[column]
	values, namedID := r.distinctValues(s, column), idName.MatchString(name)
	switch {
	case values == nil && !namedID:
		return holdsItem
	case values != nil && namedID:
		return holdsID
	case r.isBoolean(s, column):
		return holdsItem
	case isText(values, column):
		return holdsID
	case slices.ContainsFunc(r.Columns, func(pick string) bool { return strings.EqualFold(pick, name) }):
		return holdsItem
	case namedID && name != "":
		return holdsEither
	}
	return numbersRole(values, column)
}

// distinctValues returns the values of a column, or nil if one is repeated.
func (r *reader) distinctValues(s *sheet, column int) []string {
	var values dictionary
	for _, row := range s.rows {
		if row.blank() {
			continue
		}
		known := len(values.names)
		if int(values.number(row.cells[column])) < known || !r.Step(16) {
			return nil
		}
	}
	return values.names
}

// isText reports whether distinct values are text. Past the first column, where ids may be
// of mixed kinds, text among flags is more likely a slip, and must not pass for an id.
func isText(values []string, column int) bool {
	text := slices.ContainsFunc(values, func(value string) bool { return readAmount(value) == noAmount })
	return text && (column == 0 || !slices.ContainsFunc(values, func(value string) bool { return readAmount(value) <= present }))
}

// numbersRole judges distinct values by whether they number the rows. With gaps, they can do that only in
// the first column, and only if they are too many or too large for quantities to be distinct by chance.
func numbersRole(values []string, column int) role {
	const many = 20    // rows; fewer quantities may well all differ by chance
	const large = 1000 // a number that is seldom a quantity in a basket
	numbers := make([]uint64, len(values))
	for i, value := range values {
		n, err := strconv.ParseUint(strings.TrimSuffix(value, ".0"), 10, 64)
		if err != nil {
			return holdsItem
		}
		numbers[i] = n
	}
	count, ascending := len(numbers), slices.IsSorted(numbers)
	switch {
	case count < 2:
		return holdsItem
	case ascending && numbers[count-1]-numbers[0] == uint64(count-1) && (numbers[0] <= 1 || count > 2):
		return holdsID
	case column > 0 || count < many && slices.Min(numbers) < large:
		return holdsItem
	case ascending:
		return holdsID
	}
	return holdsEither
}
