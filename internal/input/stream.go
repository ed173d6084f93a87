package input

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Stream is an input that may be too large to load. Its errors name it.
type Stream struct {
	Name  string
	plain io.Reader
	file  *os.File
}

// Open is Read for a caller that takes the bytes as they come, whatever their number and encoding.
func Open(path string) (*Stream, error) {
	announce(path)
	if path == "-" {
		return &Stream{Name: "<stdin>", plain: os.Stdin}, nil
	}
	file, err := os.Open(path)
	s := &Stream{Name: path, plain: file, file: file}
	if err != nil {
		return nil, named(s.Name, err)
	}
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		s.plain, err = gzip.NewReader(file)
		if err != nil {
			s.Close()
			return nil, named(s.Name, fmt.Errorf("cannot decompress: %w", err))
		}
	}
	return s, nil
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.plain.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = named(s.Name, err)
	}
	return n, err
}

// Close releases the file. Nothing was written to it, so nothing can be lost.
func (s *Stream) Close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}

// Spool keeps what is written in a temporary file without a name, which no stop can leave behind. Its space is
// freed with the reader. Where an open file cannot lose its name, as on Windows, the bytes stay in memory.
func Spool(write func(io.Writer) error) (*io.SectionReader, error) {
	file, err := os.CreateTemp("", "theta-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		var kept bytes.Buffer
		err = errors.Join(file.Close(), os.Remove(file.Name()), write(&kept))
		return io.NewSectionReader(bytes.NewReader(kept.Bytes()), 0, int64(kept.Len())), err
	}
	if err := write(file); err != nil {
		_ = file.Close() // its content is given up
		return nil, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	return io.NewSectionReader(file, 0, size), err
}
