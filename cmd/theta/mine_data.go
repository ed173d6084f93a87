package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/mine"
)

// dataFlags say which data files to read, and how.
type dataFlags struct {
	files, formats []string
	delimiter      string
	csv            mine.ReadOptions
}

func addDataFlags(cmd *cobra.Command, f *dataFlags) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.files, "data", nil, "a data set, as `NAME=FILE`; a FILE alone is named D")
	flags.StringArrayVar(&f.formats, "format", nil, "the `format` of the data: basket, long, onehot, table, dat, txt or fasta; NAME=FORMAT sets it for one data set")
	flags.StringVar(&f.delimiter, "delimiter", "", "the `character` between CSV cells: ',', ';' or tab")
	flags.StringSliceVar(&f.csv.Columns, "columns", nil, "the CSV `columns` to read: by name, or by number (3,4 or 2-9) if there is no header")
	flags.StringSliceVar(&f.csv.Missing, "missing", nil, "CSV `values` that stand for an empty cell, such as ?")
	flags.StringVar(&f.csv.SplitBy, "split-by", "", "make a data set NAME_v of the rows with each value v of this CSV `column`")
}

// dataFile is one --data, with the options that apply to it.
type dataFile struct {
	name, path string
	options    mine.ReadOptions
}

// resolve gives each file its options. If the extensions tell some files'
// formats and leave others' open, the options are meant for the open ones.
func (f *dataFlags) resolve() ([]dataFile, error) {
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
		return nil, fmt.Errorf("--delimiter must be ',', ';' or tab, not %q", f.delimiter)
	}
	var files []dataFile
	for _, word := range f.files {
		name, path, named := strings.Cut(word, "=")
		if !named {
			name, path = "D", word
		}
		if name == "" || path == "" {
			return nil, fmt.Errorf("--data takes NAME=FILE, not %q", word)
		}
		if path == "-" && slices.ContainsFunc(files, func(other dataFile) bool { return other.path == path }) {
			return nil, errors.New("only one data set can come from standard input")
		}
		files = append(files, dataFile{name: name, path: path})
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
		case !slices.ContainsFunc(files, func(file dataFile) bool { return file.name == word[:at] }):
			return nil, fmt.Errorf("--format %s names no data set of --data", word)
		default:
			own[word[:at]] = format
		}
	}
	isOpen := func(file dataFile) bool { return mine.FormatOf(file.path) == mine.ByExtension }
	someOpen := slices.ContainsFunc(files, isOpen)
	for i, file := range files {
		switch format, given := own[file.name]; {
		case given && !format.IsCSV():
			files[i].options.Format = format
		case given:
			files[i].options = shared
			files[i].options.Format = format
		case isOpen(file) || !someOpen:
			files[i].options = shared
		}
	}
	return files, nil
}

// readData loads the data files side by side, and prints their notices.
func (a *app) readData(ctx context.Context, f *dataFlags) ([]*mine.DataSet, error) {
	files, err := f.resolve()
	if err != nil {
		return nil, err
	}
	limits.Report(ctx, "reading the data")
	loaded, faults := make([][]*mine.DataSet, len(files)), make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			loaded[i], faults[i] = mine.Read(ctx, file.name, file.path, file.options)
			return faults[i]
		})
	}
	if group.Wait() != nil {
		// The first file's fault is reported, whichever came first in time.
		return nil, faults[slices.IndexFunc(faults, func(err error) bool { return err != nil })]
	}
	sets := slices.Concat(loaded...)
	for _, d := range sets {
		for _, notice := range d.Notices {
			a.notice("note: %s", notice)
		}
	}
	return sets, nil
}
