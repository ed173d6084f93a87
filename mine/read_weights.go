package mine

import (
	"context"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// ReadWeights loads a CSV file that has a header, and then an item and its weight in each row. If it has more
// columns, the items are in the first one with a name, and the weights in the one that is named as the table is.
// The path "-" is standard input.
func ReadWeights(ctx context.Context, name, path string) (*WeightTable, error) {
	file, err := input.Read(path)
	if err != nil {
		return nil, err
	}
	return readWeights(ctx, name, file)
}

// ParseWeights is ReadWeights for text that is already in memory. The path is for its extension and for messages.
func ParseWeights(ctx context.Context, name, path, text string) (*WeightTable, error) {
	return readWeights(ctx, name, source.New(path, text))
}

var (
	// weightSyntax has short exponents, since exact arithmetic on long ones is costly.
	weightSyntax = regexp.MustCompile(`^[-+]?(\d{1,40}([.,]\d{0,40})?|[.,]\d{1,40})([eE][-+]?\d{1,2})?$`)
	// groupedSyntax is a number whose mark could also set thousands apart.
	groupedSyntax = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

func readWeights(ctx context.Context, name string, file *source.File) (*WeightTable, error) {
	r := &reader{Meter: work.NewMeter(ctx), name: name, file: file}
	_, delimiter, err := r.delimiter()
	if err != nil {
		return nil, fmt.Errorf("%s: its delimiter is unclear; put a line such as sep=; before the header", file.Name)
	}
	r.Delimiter = delimiter
	records, err := r.records()
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, record.blank)
	if len(records) < 2 {
		return nil, fmt.Errorf("%s: a table of weights has a header, and then an item and its weight in each row", file.Name)
	}
	header, rows := records[0], records[1:]
	items, weights, err := r.weightColumns(header)
	if err != nil {
		return nil, err
	}
	t := &WeightTable{Name: name, Source: file.Name, Weights: make(prop.Weights, len(rows))}
	for _, row := range rows {
		cells := slices.Concat(row.cells, make([]string, header.width()))
		item := cells[items]
		weight, fault := readWeight(cells[weights])
		switch {
		case !r.Step(16):
			return nil, r.Err()
		case row.width() > header.width():
			return nil, file.Errorf(row.offset, `this row has more cells than the header; a decimal comma between commas needs quotes, as in "1,50"`)
		case item == "":
			return nil, file.Errorf(row.offset, "this row has no item")
		case fault != "":
			return nil, file.Errorf(row.offset, "the weight of %q %s", item, fault)
		case t.Weights[item] != nil:
			return nil, file.Errorf(row.offset, "the item %q has a weight already", item)
		}
		t.Weights[item] = weight
	}
	if err := r.checkDecimalMarks(rows, weights); err != nil {
		return nil, err
	}
	t.Notices = r.notices
	return t, nil
}

func (r *reader) weightColumns(header record) (items, weights int, err error) {
	names := header.cells[:header.width()]
	if len(names) < 2 {
		return 0, 0, r.file.Errorf(header.offset, "a table of weights has two columns, such as: item,%s", r.name)
	}
	if len(names) > 2 {
		items = slices.IndexFunc(names, func(name string) bool { return name != "" })
	}
	weights = len(names) - 1
	if weights != items+1 {
		weights = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, normalCell(r.name)) })
		if weights <= items {
			return 0, 0, r.file.Errorf(header.offset, "no column after the items is named %s; name the table of weights after its column", r.name)
		}
		r.notice("the items are read from the column %q, and their weights from %q", names[items], names[weights])
	}
	// A header of 0 is what pandas writes for a series without a name.
	if weightSyntax.MatchString(names[weights]) && names[items] != "" {
		return 0, 0, r.file.Errorf(header.offset, "this row has a weight, but must be a header, such as: item,%s", r.name)
	}
	return items, weights, nil
}

// readWeight returns a weight, or the end of a sentence that says what is wrong with it.
func readWeight(cell string) (weight *big.Rat, fault string) {
	if cell == "" {
		return nil, "is missing"
	}
	if weightSyntax.MatchString(cell) {
		weight, _ = new(big.Rat).SetString(strings.Replace(cell, ",", ".", 1))
	}
	switch {
	case weight == nil:
		return nil, fmt.Sprintf("is %.40q; write a number such as 1250.50, without a unit or marks between thousands", cell)
	case weight.Sign() < 0:
		return nil, "is negative, and then a sum would be neither monotone nor anti-monotone"
	}
	return weight, ""
}

// checkDecimalMarks makes sure that no comma or point in a column was meant to set thousands apart.
func (r *reader) checkDecimalMarks(rows []record, column int) error {
	var first *record
	mark, settled := "", false
	for i, row := range rows {
		cell := row.cells[column]
		at := strings.IndexAny(cell, ".,")
		if at < 0 {
			continue
		}
		if first == nil {
			first, mark = &rows[i], cell[at:at+1]
		}
		if cell[at:at+1] != mark {
			return r.file.Errorf(row.offset, "the weights have both commas and points, as in %s and %s; use one decimal mark, and none between thousands", first.cells[column], cell)
		}
		settled = settled || !groupedSyntax.MatchString(cell)
	}
	// Semicolons separate cells where the comma is the decimal mark.
	if first != nil && !settled && mark == "," && r.Delimiter != ';' {
		return r.file.Errorf(first.offset, "the comma in %s could mark decimals or thousands; write a decimal point, or no mark", first.cells[column])
	}
	if first != nil && !settled && mark == "." && r.Delimiter == ';' {
		r.notice("the point in %s is read as a decimal point", first.cells[column])
	}
	return nil
}
