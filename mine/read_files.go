package mine

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/source"
)

// File is a data file, with the name and the options to read it under. The path "-" is standard input.
type File struct {
	Name, Path string
	Options    ReadOptions
}

// Read loads a data file under the given name. The result is one data set,
// unless the options split it. The path "-" is standard input.
func Read(ctx context.Context, name, path string, options ReadOptions) ([]*DataSet, error) {
	return ReadFiles(ctx, File{name, path, options})
}

// Parse is Read for text that is already in memory. The path is for its extension and for messages.
func Parse(ctx context.Context, name, path, text string, options ReadOptions) ([]*DataSet, error) {
	r := newReader(ctx, name, source.New(path, text), options)
	if err := r.scan(); err != nil {
		return nil, err
	}
	return finishAll([]*reader{r})
}

// ReadFiles loads the files of one run side by side. Numeric columns of one name get the same cuts in all of them,
// as the first file that has options for the column asks. A column to exclude or to cut need be in only one file.
func ReadFiles(ctx context.Context, files ...File) ([]*DataSet, error) {
	readers, faults := make([]*reader, len(files)), make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range files {
		group.Go(func() error {
			text, err := input.Read(f.Path)
			if err == nil {
				readers[i] = newReader(ctx, f.Name, text, f.Options)
				readers[i].inCompany = len(files) > 1
				err = readers[i].scan()
			}
			faults[i] = err
			return err
		})
	}
	if group.Wait() != nil {
		// Each file's advice is for that file, so all of it is given at once.
		first := cmp.Or(faults...)
		if limits.Stopped(first) {
			return nil, first
		}
		return nil, errors.Join(slices.DeleteFunc(faults, limits.Stopped)...)
	}
	return finishAll(readers)
}

// stray is the name of a column that an option has, but a file lacks.
type stray struct {
	pick  string
	fault error
}

// finishAll does what has to wait until all files are known.
func finishAll(readers []*reader) ([]*DataSet, error) {
	for _, r := range readers {
		for _, s := range r.strays {
			if !slices.ContainsFunc(readers, func(other *reader) bool { return slices.Contains(other.found, s.pick) }) {
				return nil, s.fault
			}
		}
	}
	if err := binColumns(readers); err != nil {
		return nil, err
	}
	var sets []*DataSet
	for _, r := range readers {
		if err := r.finish(); err != nil {
			return nil, err
		}
		sets = append(sets, r.sets...)
	}
	return sets, nil
}
