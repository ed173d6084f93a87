package main

import (
	"io"

	"github.com/natefinch/atomic"
)

// replaceFile writes a file whole or not at all. Package renameio does not do that on Windows.
func replaceFile(path string, data io.Reader) error {
	return atomic.WriteFile(path, data)
}
