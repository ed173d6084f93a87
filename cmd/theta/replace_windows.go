package main

import (
	"bytes"

	"github.com/natefinch/atomic"
)

// replaceFile writes a file whole or not at all. Package renameio does not do that on Windows.
func replaceFile(path string, data []byte) error {
	return atomic.WriteFile(path, bytes.NewReader(data))
}
