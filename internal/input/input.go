// Package input turns files into text, and compares the names in them as people mean them.
package input

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/thetakit/thetakit/source"
)

// MaxBytes is the limit on the size of an input file. Offsets fit in an int32.
const MaxBytes = 1 << 30

// Ext is the extension that tells what a file holds, in lower case: ".csv" for both a.CSV and a.csv.gz.
func Ext(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Read loads a file of UTF-8, or of UTF-16 with a byte order mark. The path "-" is standard input.
// A file whose name ends in .gz is decompressed.
func Read(path string) (*source.File, error) {
	announce(path)
	name := path
	if path == "-" {
		name = "<stdin>"
	}
	data, err := readBytes(path)
	if err != nil {
		return nil, named(name, err)
	}
	return Decode(name, data)
}

// named puts the name of a file before an error, in place of the call and the path that the system gives.
func named(name string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

var errTooLarge = errors.New("the file is larger than the limit of 1 GiB")

func readBytes(path string) ([]byte, error) {
	in, compressed := os.Stdin, strings.EqualFold(filepath.Ext(path), ".gz")
	if path != "-" {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case info.Size() > MaxBytes:
			return nil, errTooLarge
		case info.Mode().IsRegular() && !compressed:
			return os.ReadFile(path)
		}
		in, err = os.Open(path)
		if err != nil {
			return nil, err
		}
		defer in.Close()
	}
	if !compressed {
		return readAll(in)
	}
	data, err := decompress(in)
	if err != nil {
		return nil, fmt.Errorf("cannot decompress: %w", err)
	}
	return data, nil
}

func decompress(in io.Reader) ([]byte, error) {
	plain, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	return readAll(plain)
}

func readAll(in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	return data, err
}

// Decode is Read for bytes that are already in memory.
func Decode(name string, data []byte) (*source.File, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// Nothing else refers to the decoded bytes, so they need no copy.
	f := source.New(name, unsafe.String(unsafe.SliceData(data), len(data)))
	if utf8.ValidString(f.Text) && !strings.Contains(f.Text, "\x00") {
		return f, nil
	}
	at := strings.IndexFunc(f.Text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
	return nil, f.Errorf(at, "this is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte order mark")
}
