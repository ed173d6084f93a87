//go:build !windows

package main

import (
	"io"

	"github.com/google/renameio/v2"
)

// replaceFile writes a file whole or not at all. A file that exists keeps its permissions.
func replaceFile(path string, data io.Reader) error {
	file, err := renameio.NewPendingFile(path, renameio.WithPermissions(newFilePermissions), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // an error before it says more
	if _, err := io.Copy(file, data); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
