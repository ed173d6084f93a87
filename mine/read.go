package mine

import (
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
	maxLetters = 65_535    // different letters in a run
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

// ReadOptions say how to read a data file. All but Format are for CSV alone.
type ReadOptions struct {
	Format Format
	// Delimiter is ',', ';' or '\t'. If it is zero, it is a tab in a .tsv file, and any other must leave no doubt.
	Delimiter rune
	// Columns picks columns by name, in any case. Numbers, from 1, and ranges such as "2-5"
	// pick them in a file without a header.
	Columns []string
	// Missing lists values to treat as empty cells.
	Missing []string
	// SplitBy is a column. Each of its values v makes a data set NAME_v of the
	// rows that have it, without that column. A query may also name NAME for all
	// rows, and NAME_not_v for those of the other classes.
	SplitBy string
}

// ForCSV reports whether the options ask for anything that only CSV has.
func (o ReadOptions) ForCSV() bool {
	return o.Format.IsCSV() || o.Delimiter != 0 || len(o.Columns)+len(o.Missing) > 0 || o.SplitBy != ""
}

// normal returns the options with their words spelled as cells are.
func (o ReadOptions) normal() ReadOptions {
	o.Columns, o.Missing, o.SplitBy = spellAll(o.Columns, normalCell), spellAll(o.Missing, normalCell), normalCell(o.SplitBy)
	return o
}

// Read loads a data file under the given name. The result is one data set,
// unless the options split it. The path "-" is standard input.
func Read(ctx context.Context, name, path string, options ReadOptions) ([]*DataSet, error) {
	file, err := input.Read(path)
	if err != nil {
		return nil, err
	}
	return read(ctx, name, file, options)
}

// Parse is Read for text that is already in memory. The path is for its extension and for messages.
func Parse(ctx context.Context, name, path, text string, options ReadOptions) ([]*DataSet, error) {
	return read(ctx, name, source.New(path, text), options)
}

// reader is the state of reading one file.
type reader struct {
	ReadOptions
	*work.Meter
	name    string
	file    *source.File
	items   dictionary
	notices []string
	// blanks counts the blank lines, and the rows of empty cells, that are left out.
	blanks int
	// keepBlank makes a row of empty cells a transaction.
	keepBlank bool
}

func read(ctx context.Context, name string, file *source.File, options ReadOptions) ([]*DataSet, error) {
	r := &reader{ReadOptions: options.normal(), Meter: work.NewMeter(ctx), name: name, file: file}
	sets, err := r.read()
	switch {
	case r.Err() != nil:
		return nil, r.Err()
	case err != nil:
		return nil, err
	case len(r.items.names) > maxItems:
		return nil, fmt.Errorf("%s: there are more different items than the limit of %d", file.Name, maxItems)
	case len(sets) == 0 || sets[0].Rows() == 0:
		return nil, r.errEmpty()
	}
	if r.blanks > 0 {
		r.notice("blank rows are left out: %d", r.blanks)
	}
	r.noticeLookalikes(&r.items, "items")
	if r.Err() != nil {
		return nil, r.Err()
	}
	for _, d := range sets {
		d.Source, d.items = file.Name, r.items.names
	}
	sets[0].Notices = r.notices
	return sets, nil
}

func (r *reader) read() ([]*DataSet, error) {
	if r.Format == ByExtension {
		r.Format = FormatOf(r.file.Name)
	}
	switch extension := input.Ext(r.file.Name); {
	case r.Format.IsCSV(), r.Format == ByExtension && (extension == ".csv" || extension == ".tsv" || r.ForCSV()):
		return r.readCSV()
	case r.Format == ByExtension:
		return nil, fmt.Errorf("%s: the extension does not tell the format; give [ReadOptions.Format], one of %s",
			r.file.Name, strings.Join(formatNames[1:], ", "))
	case r.ForCSV():
		return nil, fmt.Errorf("%s: [ReadOptions.Columns], [ReadOptions.Delimiter], [ReadOptions.Missing] and [ReadOptions.SplitBy] are for CSV, but this file is read as %s; give [ReadOptions.Format = basket], long, onehot or table",
			r.file.Name, r.Format)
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
