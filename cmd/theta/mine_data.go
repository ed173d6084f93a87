package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/mine"
)

// dataFlags say which data files to read, and how.
type dataFlags struct {
	files, formats     []string
	bins, cuts         []string
	delimiter, decimal string
	csv                mine.ReadOptions
}

func addDataFlags(cmd *cobra.Command, f *dataFlags) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.files, "data", nil, "a data set, as `NAME=FILE`; a FILE alone is named D")
	flags.StringArrayVar(&f.formats, "format", nil, "the `format` of the data: basket, long, onehot, table, dat, txt or fasta; NAME=FORMAT sets it for one data set")
	flags.StringVar(&f.delimiter, "delimiter", "", "the `character` between CSV cells: ',', ';' or tab")
	flags.StringSliceVar(&f.csv.Columns, "columns", nil, "the CSV `columns` to read: by name, or by number (3,4 or 2-9) if there is no header")
	flags.StringSliceVar(&f.csv.Missing, "missing", nil, "CSV `values` that stand for an empty cell, such as ?")
	flags.StringVar(&f.csv.SplitBy, "split-by", "", "make a data set NAME_v of the rows with each value v of this CSV `column`")
	flags.StringSliceVar(&f.csv.Exclude, "exclude", nil, "CSV `columns` to leave out")
	flags.StringArrayVar(&f.bins, "bins", nil, "cut a numeric column into N bins of about equal size, as `COLUMN=N`; N alone is for all (default 4)")
	flags.StringArrayVar(&f.cuts, "cuts", nil, "cut a numeric column at given numbers, as `COLUMN=30,45`")
	flags.StringSliceVar(&f.csv.Thresholds, "thresholds", nil, "numeric `columns` that get nested items such as age>=30 in place of bins; '*' is all")
	flags.StringSliceVar(&f.csv.Categories, "categories", nil, "numeric `columns` that keep an item for each value; '*' is all")
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `mark` of numbers such as 1,234: point or comma")
	flags.StringVar(&f.csv.Text, "text", "", "mine the strings in this CSV `column`")
	flags.BoolVar(&f.csv.Words, "words", false, "read strings as sequences of words, not of letters")
}

// options returns what the flags ask of a file, apart from its format.
func (f *dataFlags) options() (mine.ReadOptions, error) {
	shared := f.csv
	switch strings.ToLower(f.delimiter) {
	case "":
	case ",", "comma":
		shared.Delimiter = ','
	case ";", "semicolon":
		shared.Delimiter = ';'
	case "\t", `\t`, "tab":
		shared.Delimiter = '\t'
	default:
		return shared, fmt.Errorf("--delimiter must be ',', ';' or tab, not %q", f.delimiter)
	}
	switch strings.ToLower(f.decimal) {
	case "":
	case ".", "point":
		shared.Decimal = '.'
	case ",", "comma":
		shared.Decimal = ','
	default:
		return shared, fmt.Errorf("--decimal must be point or comma, not %q", f.decimal)
	}
	for _, word := range f.bins {
		column, value := columnAndValue(word)
		count, err := strconv.Atoi(value)
		if err != nil {
			return shared, fmt.Errorf("--bins takes a number of bins, as COLUMN=N or N, not %q; --cuts takes the places to cut at", word)
		}
		shared.Bins = append(shared.Bins, mine.Bins{Column: column, Count: count})
	}
	for _, word := range f.cuts {
		column, values := columnAndValue(word)
		bins := mine.Bins{Column: column}
		for value := range strings.SplitSeq(values, ",") {
			cut, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
			if err != nil {
				return shared, fmt.Errorf("--cuts takes a column and numbers, as in weight=2.5,10, not %q", word)
			}
			bins.Cuts = append(bins.Cuts, cut)
		}
		shared.Bins = append(shared.Bins, bins)
	}
	return shared, nil
}

// columnAndValue splits COLUMN=VALUE. A value alone is for all columns.
func columnAndValue(word string) (column, value string) {
	at := strings.LastIndexByte(word, '=')
	if at < 0 {
		return mine.AllColumns, word
	}
	return word[:at], word[at+1:]
}

// resolve gives each file its options. If the extensions tell some files'
// formats and leave others' open, the options are meant for the open ones.
func (f *dataFlags) resolve() ([]mine.File, error) {
	shared, err := f.options()
	if err != nil {
		return nil, err
	}
	var files []mine.File
	for _, word := range f.files {
		name, path, named := strings.Cut(word, "=")
		if !named {
			name, path = "D", word
		}
		if name == "" || path == "" {
			return nil, fmt.Errorf("--data takes NAME=FILE, not %q", word)
		}
		if path == "-" && slices.ContainsFunc(files, func(other mine.File) bool { return other.Path == path }) {
			return nil, errors.New("only one data set can come from standard input")
		}
		files = append(files, mine.File{Name: name, Path: path})
	}

	own := map[string]mine.Format{}
	for _, word := range f.formats {
		at := strings.IndexByte(word, '=')
		format, err := mine.ParseFormat(word[at+1:])
		switch {
		case err != nil:
			return nil, err
		case at < 0:
			shared.Format = format
		case !slices.ContainsFunc(files, func(file mine.File) bool { return file.Name == word[:at] }):
			return nil, fmt.Errorf("--format %s names no data set of --data", word)
		default:
			own[word[:at]] = format
		}
	}
	isOpen := func(file mine.File) bool { return mine.FormatOf(file.Path) == mine.ByExtension }
	someOpen := slices.ContainsFunc(files, isOpen)
	for i, file := range files {
		switch format, given := own[file.Name]; {
		case given && !format.IsCSV():
			files[i].Options.Format = format
		case given:
			files[i].Options = shared
			files[i].Options.Format = format
		case isOpen(file) || !someOpen:
			files[i].Options = shared
		}
		files[i].Options.Words = shared.Words
	}
	return files, nil
}

// readData loads the data files side by side, and prints their notices.
func (a *app) readData(ctx context.Context, f *dataFlags) ([]*mine.DataSet, error) {
	files, err := f.resolve()
	if err != nil {
		return nil, err
	}
	a.prepareHeap(files)
	limits.Report(ctx, "reading the data")
	sets, err := mine.ReadFiles(ctx, files...)
	if err != nil {
		return nil, err
	}
	for _, d := range sets {
		for _, notice := range d.Notices {
			a.notice("note: %s", notice)
		}
	}
	return sets, nil
}

// prepareHeap spends a millisecond on making memory cheaper, if some file is large enough to repay that.
func (a *app) prepareHeap(files []mine.File) {
	const largeFile, heap = 200 << 10, 64 << 20
	if slices.ContainsFunc(files, func(f mine.File) bool {
		info, err := os.Stat(f.Path)
		return err == nil && info.Size() >= largeFile
	}) {
		work.PrepareHeap(int(min(int64(a.memory)/4, heap)))
	}
}
