package mine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/source"
)

// Limits on the size of data. Larger input is refused.
const (
	maxItems   = 1_000_000 // different items, in a file and in a run
	maxLetters = 65_535    // different letters or words in a run
)

// Format is the layout of a data file.
type Format int

// The formats. The last four are layouts of CSV.
const (
	ByExtension  Format = iota
	Transactions        // .dat: a transaction a line, split at blanks
	Lines               // .txt: a string a line
	FASTA               // .fa, .fasta: a string a record, in which case does not matter
	Basket              // a transaction a row
	Long                // a header, then an id and an item a row
	OneHot              // a header of items, then counts, true, false, NaN or nothing
	Table               // a header, then values; the items are column=value
)

var formatNames = [...]string{"", "dat", "txt", "fasta", "basket", "long", "onehot", "table"}

func (f Format) String() string { return formatNames[f] }

// IsCSV reports whether f is a layout of CSV.
func (f Format) IsCSV() bool { return f >= Basket }

// ParseFormat returns the format with the given name, as Format.String gives it.
func ParseFormat(name string) (Format, error) {
	if i := slices.Index(formatNames[:], strings.ToLower(name)); i > 0 {
		return Format(i), nil
	}
	return ByExtension, fmt.Errorf("unknown format %q; the formats are %s", name, strings.Join(formatNames[1:], ", "))
}

// FormatOf returns the format that the extension of a file implies. That is
// ByExtension for a CSV file, whose layout is open, and for an unknown extension.
func FormatOf(path string) Format {
	switch input.Ext(path) {
	case ".dat":
		return Transactions
	case ".txt":
		return Lines
	case ".fa", ".fasta", ".fna", ".faa":
		return FASTA
	}
	return ByExtension
}

// ReadOptions say how to read a data file. All but Format and Words are for CSV alone.
type ReadOptions struct {
	Format Format
	// Delimiter is ',', ';' or '\t'. If it is zero, it is a tab in a .tsv file, and any other must leave no doubt.
	Delimiter rune
	// Columns picks columns by name, in any case. Numbers, from 1, and ranges such as "2-5"
	// pick them in a file without a header.
	Columns []string
	// Exclude leaves columns out. Here and in the options for numbers, a number is the place of a column, with or without a header.
	Exclude []string
	// Missing lists values to treat as empty cells.
	Missing []string
	// SplitBy is a column. Each of its values v makes a data set NAME_v of the
	// rows that have it, without that column. A query may also name NAME for all
	// rows, and NAME_not_v for those of the other classes.
	SplitBy string

	// Bins cut numeric columns of a Table into items such as age<30, 30<=age<45 and age>=45.
	// By default, a column of more than 12 different numbers is cut into four.
	Bins []Bins
	// Thresholds are columns that get an item for each cut, age<30 or age>=30, in place of one for their bin.
	Thresholds []string
	// Categories are columns that keep an item for each value. This overrides Bins and Thresholds.
	Categories []string
	// Decimal is '.' or ','. It settles numbers such as 1,234.
	Decimal rune

	// Text is a column to read as strings, in place of all others.
	Text string
	// Words reads Text, or Lines, as NewWords does.
	Words bool
}

// ForCSV reports whether the options ask for anything that only CSV has.
func (o ReadOptions) ForCSV() bool {
	return o.Format.IsCSV() || o.Delimiter != 0 || len(o.Columns)+len(o.Exclude)+len(o.Missing) > 0 || o.SplitBy != "" || o.Text != "" || o.forNumbers()
}

func (o ReadOptions) forNumbers() bool { return len(o.numberPicks()) > 0 || o.Decimal != 0 }

// numberPicks returns the columns that the options for numbers name.
func (o ReadOptions) numberPicks() []string {
	picks := slices.Concat(o.Thresholds, o.Categories)
	for _, bins := range o.Bins {
		picks = append(picks, bins.Column)
	}
	return picks
}

// normal returns the options with their words spelled as cells are.
func (o ReadOptions) normal() ReadOptions {
	for _, list := range []*[]string{&o.Columns, &o.Exclude, &o.Missing, &o.Thresholds, &o.Categories} {
		*list = spellAll(*list, normalCell)
	}
	o.SplitBy, o.Text, o.Bins = normalCell(o.SplitBy), normalCell(o.Text), slices.Clone(o.Bins)
	for i, bins := range o.Bins {
		o.Bins[i].Column = normalCell(bins.Column)
	}
	return o
}

// reader is the state of reading one file.
type reader struct {
	ReadOptions // with the format as far as it is known
	*work.Meter
	ctx   context.Context
	given ReadOptions
	name  string
	file  *source.File
	// inCompany is set if the run has other files.
	inCompany bool
	// advises is not set in a reading that only tests some advice.
	advises bool

	sets      []*DataSet
	table     table
	items     dictionary
	notices   []string
	separator rune
	// found and strays are the columns that the file has and lacks, of those that may be in another file.
	found  []string
	strays []stray
	// blanks counts the blank lines, and the rows of empty cells, that are left out.
	blanks int
	// keepBlank makes a row of empty cells a transaction.
	keepBlank bool
}

func newReader(ctx context.Context, name string, file *source.File, options ReadOptions) *reader {
	options = options.normal()
	return &reader{ReadOptions: options, given: options, Meter: work.NewMeter(ctx), ctx: ctx, name: name, file: file, advises: true}
}

// scan does all that needs no other file.
func (r *reader) scan() error {
	sets, err := r.read()
	r.sets = sets
	if err == nil && (len(sets) == 0 || sets[0].Rows()+len(r.table.rows) == 0) {
		err = r.errEmpty()
	}
	return cmp.Or(r.stopped(), err)
}

// stopped returns the limit that cut the reading short, if any.
func (r *reader) stopped() error {
	if r.Err() == nil && len(r.items.names) > maxItems {
		return fmt.Errorf("%s: there are more different items than the limit of %d", r.file.Name, maxItems)
	}
	return r.Err()
}

// finish completes the data sets, once the columns of a table have their binnings.
func (r *reader) finish() error {
	r.fillTable()
	if r.blanks > 0 {
		r.notice("blank rows are left out: %d", r.blanks)
	}
	r.noticeLookalikes(&r.items, "items")
	if r.Words {
		r.notice("words are read in lower case, and without punctuation")
	}
	for _, d := range r.sets {
		d.Source, d.items, d.words = r.file.Name, r.items.names, r.Words
		for i := 0; r.Words && i < len(d.strings) && r.step(4*len(d.strings[i])); i++ {
			d.strings[i] = spellWords(d.strings[i])
		}
	}
	r.sets[0].Notices = r.notices
	return r.stopped()
}

func (r *reader) read() ([]*DataSet, error) {
	if r.Format == ByExtension {
		r.Format = FormatOf(r.file.Name)
	}
	extension := input.Ext(r.file.Name)
	isCSV := r.Format.IsCSV() || r.Format == ByExtension && (extension == ".csv" || extension == ".tsv" || r.ForCSV())
	switch {
	case isCSV && r.Words && r.Text == "":
		return nil, fmt.Errorf("%s: [ReadOptions.Words] needs a column of text; name it with [ReadOptions.Text = COLUMN]", r.file.Name)
	case isCSV:
		return r.readCSV()
	case r.Format == ByExtension:
		return nil, r.advise(fmt.Errorf("%s: the extension does not tell the format", r.file.Name), append(r.layouts(),
			r.asFormat(Transactions, "(a transaction a line, split at blanks)"), r.asFormat(Lines, "(a string a line)"), r.asFormat(FASTA, ""))...)
	case r.ForCSV():
		return nil, r.advise(fmt.Errorf("%s: the options for columns and cells are for CSV, but this file is read as %s", r.file.Name, r.Format), r.layouts()...)
	case r.Words && r.Format != Lines:
		return nil, r.advise(fmt.Errorf("%s: a file that is read as %s has no words", r.file.Name, r.Format), r.asFormat(Lines, "for a string a line"))
	case r.Format == Transactions:
		return []*DataSet{r.readTransactions()}, nil
	case r.Format == Lines:
		return []*DataSet{r.readLines()}, nil
	}
	d, err := r.readFASTA()
	return []*DataSet{d}, err
}

// noticeLookalikes points out the first two names that were probably meant to be one.
func (r *reader) noticeLookalikes(d *dictionary, kind string) {
	variants := map[string]string{} // by their plain form
	for _, item := range d.names {
		plain := strings.ToLower(norm.NFKC.String(item))
		if !r.Step(16) || plain == item {
			continue
		}
		other, found := variants[plain]
		if _, exists := d.numbers[plain]; exists {
			other, found = plain, true
		}
		if found {
			r.notice("%q and %q differ only in case or Unicode form, and are different %s", other, item, kind)
			return
		}
		variants[plain] = item
	}
}

// step accounts for reading so many bytes, and reports whether reading may go on.
func (r *reader) step(bytes int) bool { return r.Step(bytes) && len(r.items.names) <= maxItems }

func (r *reader) errEmpty() error {
	return fmt.Errorf("%s: data set %s is empty: the file has no rows of data", r.file.Name, r.name)
}

func (r *reader) notice(format string, args ...any) {
	r.notices = append(r.notices, r.file.Name+": "+fmt.Sprintf(format, args...))
}
