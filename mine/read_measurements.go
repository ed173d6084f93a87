package mine

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/jobs"
)

const (
	mostCodes  = 12 // different numbers in a column of categories, such as months
	mostMarks  = 5  // different texts among measurements, such as ? and n/a
	mostLabels = 50 // different texts that pass without remark, however rarely they recur
)

// codeName matches the headers of numbers that name things, other than ids.
var codeName = regexp.MustCompile(`(?i)(^|[ _.-])(zip|(zip|post|bar)?code|sku)$`)

// binColumns gives one binning to all columns of a name, so that an item means the same in each file.
func binColumns(readers []*reader) error {
	var names dictionary
	var attributes []attribute
	for _, r := range readers {
		for _, c := range r.table.columns {
			n := int(names.number(c.name))
			if n == len(attributes) {
				attributes = append(attributes, attribute{tableColumn: c})
			}
			a := &attributes[n]
			if c.request.named && !a.request.named {
				a.tableColumn = c
			}
			a.parts = append(a.parts, c)
		}
	}
	var unasked *attribute
	for i := range attributes {
		a := &attributes[i]
		if err := a.settle(); err != nil {
			return err
		}
		if unasked == nil && len(a.binning.cuts) > 0 && !a.request.named && a.request.Column == "" && !a.request.thresholds {
			unasked = a
		}
	}
	if unasked != nil {
		unasked.reader.notice("to cut a column otherwise, give %s, %s or %s; %s keeps its values",
			unasked.option("Bins", "=3"), unasked.option("Cuts", "="+formatNumber(unasked.binning.cuts[0])), unasked.option("Thresholds", ""), unasked.option("Categories", ""))
	}
	return nil
}

// attribute is the columns of one name in the files of a run.
type attribute struct {
	*tableColumn // the one whose options count, and whose file gets the notices
	parts        []*tableColumn

	measurements []measurement
	texts        dictionary // the values that are not numbers
	rows         int
	padded       bool // some number starts with a needless 0
}

func (a *attribute) option(field, suffix string) string {
	if suffix != "" {
		return jobs.Option("ReadOptions."+field, a.pick+suffix)
	}
	return listOption("ReadOptions."+field, []string{a.pick})
}

// orExclude advises leaving the column out, unless it is the last one of a file.
func (a *attribute) orExclude() string {
	if slices.ContainsFunc(a.parts, func(c *tableColumn) bool { return len(c.reader.table.columns) == 1 }) {
		return ""
	}
	return ", and " + a.option("Exclude", "") + " leaves it out"
}

func (a *attribute) notice(format string, args ...any) {
	a.reader.notice("column %q %s", a.name, fmt.Sprintf(format, args...))
}

// settle cuts the attribute if it holds measurements, and says so wherever the choice is not plain.
func (a *attribute) settle() error {
	if a.request.categories {
		return nil
	}
	doubts := a.survey()
	numbers, texts := len(a.measurements), len(a.texts.names)
	switch {
	case a.request.named && numbers == 0:
		return fmt.Errorf("%s: column %q has no numbers to cut", a.reader.file.Name, a.name)
	case a.request.named, numbers > mostCodes && texts <= mostMarks && !a.padded && !idName.MatchString(a.name) && !codeName.MatchString(a.name):
		a.cut()
		for _, remark := range doubts {
			remark()
		}
	case numbers > 0 && texts <= mostMarks && !a.hasSmallCodes():
		a.notice("has numbers, and each is an item of its own, %d in all; %s cuts it%s", numbers, a.option("Bins", "=4"), a.orExclude())
	case a.isScattered():
		a.notice("has %d different values, and each is an item of its own; %s keeps it without this note%s",
			numbers+texts, a.option("Categories", ""), a.orExclude())
	}
	return nil
}

// survey reads the values as numbers. It returns the notices that are due if those are used.
func (a *attribute) survey() (doubts []func()) {
	for _, c := range a.parts {
		numbers, doubtful := c.numbers()
		c.binning.numbers = numbers
		for i, value := range c.values.names {
			a.rows += c.counts[i]
			if math.IsNaN(numbers[i]) {
				a.texts.number(value)
				continue
			}
			a.measurements = append(a.measurements, measurement{numbers[i], c.counts[i]})
			a.padded = a.padded || len(value) > 1 && value[0] == '0' && strings.Trim(value, "0123456789") == ""
		}
		if doubtful != noValue {
			doubts = append(doubts, func() {
				c.reader.notice("in column %q, %s is read as %s; [ReadOptions.Decimal = point] or [ReadOptions.Decimal = comma] settles the decimal mark",
					c.name, c.values.names[doubtful], formatNumber(numbers[doubtful]))
			})
		}
	}
	a.measurements = merged(a.measurements)
	return doubts
}

func (a *attribute) hasSmallCodes() bool {
	return len(a.measurements) <= mostCodes && !slices.ContainsFunc(a.measurements, func(m measurement) bool {
		return m.value != math.Trunc(m.value) || math.Abs(m.value) > mostCodes
	})
}

// isScattered reports whether the values may be measurements with units, dates, ids or free text.
func (a *attribute) isScattered() bool {
	withDigits := len(a.measurements)
	for _, text := range a.texts.names {
		if strings.ContainsAny(text, "0123456789") {
			withDigits++
		}
	}
	return withDigits > mostCodes || len(a.texts.names) > max(mostLabels, a.rows/2)
}

func (a *attribute) cut() {
	cuts := a.request.cuts(a.measurements)
	for _, c := range a.parts {
		c.binning.cuts, c.binning.thresholds = cuts, a.request.thresholds
	}
	if len(a.request.Cuts) == 0 {
		var names []string
		for bin := range len(cuts) + 1 {
			if !a.binning.thresholds || bin == 0 || bin == len(cuts) { // the two ends have all thresholds
				names = append(names, a.binning.names(a.name, bin)...)
			}
		}
		a.notice("is cut into the items %s", strings.Join(names, ", "))
	}
	if texts := a.texts.names; len(texts) > mostMarks {
		a.notice("has %d values that are not numbers, such as %.40q, and each is an item of its own", len(texts), texts[0])
	} else if len(texts) > 0 {
		a.notice("has values that are not numbers, and each is an item of its own; %s leaves them out", listOption("ReadOptions.Missing", texts))
	}
}
