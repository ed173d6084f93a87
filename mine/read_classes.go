package mine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/prop"
)

// classes are the data sets that the values of a column make, or the only one if there is no such column.
type classes struct {
	reader  *reader
	column  int
	sets    []*DataSet
	byValue map[string]*DataSet
	values  map[string]string // by the name of the data set
	seen    dictionary        // the values, in order
	// unclassed has the offsets of the rows that are left out for want of a value.
	unclassed []int
}

// of returns the data set that a row belongs to, or nil if it has no class.
func (c *classes) of(row record) (*DataSet, error) {
	r, value := c.reader, ""
	if c.column != noColumn {
		value = r.cell(row, c.column)
		if value == "" {
			c.unclassed = append(c.unclassed, row.offset)
			return nil, nil
		}
	}
	if d, known := c.byValue[value]; known {
		return d, nil
	}
	d := &DataSet{Name: r.name, language: prop.Itemsets, origin: cellsOfCSV, class: strings.Map(nameLetter, value)}
	if r.Text != "" {
		d.language, d.origin = prop.Strings, textColumn
	}
	if c.column != noColumn {
		d.Name += "_" + d.class
	}
	if other, taken := c.values[d.Name]; taken {
		return nil, r.file.Errorf(row.offset, "the values %q and %q would both make data set %s", other, value, d.Name)
	}
	c.seen.number(value)
	c.sets, c.byValue[value], c.values[d.Name] = append(c.sets, d), d, value
	return d, nil
}

// each visits the rows that are not blank and have a class, until one fails.
func (c *classes) each(rows []record, visit func(record, *DataSet) error) error {
	for _, row := range rows {
		if !c.reader.step(8 * len(row.cells)) {
			break
		}
		if row.blank() && !c.reader.keepBlank {
			c.reader.blanks++
			continue
		}
		d, err := c.of(row)
		if d != nil {
			err = visit(row, d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finish returns the data sets in the order of their names.
func (c *classes) finish() ([]*DataSet, error) {
	r := c.reader
	if len(c.unclassed) > 0 {
		if len(c.sets) == 0 {
			return nil, r.file.Errorf(c.unclassed[0], "no row has a value in column %q to split by", r.SplitBy)
		}
		r.notice("rows with no value in column %q to split by are left out: %d, the first on line %d", r.SplitBy, len(c.unclassed), r.file.Line(c.unclassed[0]))
	}
	r.noticeLookalikes(&c.seen, "classes")
	slices.SortFunc(c.sets, func(a, b *DataSet) int { return strings.Compare(a.Name, b.Name) })
	if c.column == noColumn {
		return c.sets, nil
	}
	whole := &split{r.name, slices.Clone(c.sets)}
	for _, d := range c.sets {
		d.split = whole
		if value, taken := c.values[whole.othersName(d)]; taken && len(c.sets) > 2 {
			r.notice("%s is the class %q, not all rows outside %s", whole.othersName(d), value, d.Name)
		}
	}
	return c.sets, nil
}

// nameLetter replaces what a name in a query cannot have.
func nameLetter(letter rune) rune {
	if unicode.IsLetter(letter) || unicode.IsDigit(letter) || unicode.IsMark(letter) {
		return letter
	}
	return '_'
}
