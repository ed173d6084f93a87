//go:build !windows

package main

import "github.com/google/renameio/v2"

// replaceFile writes a file whole or not at all. A file that exists keeps its permissions.
func replaceFile(path string, data []byte) error {
	return renameio.WriteFile(path, data, newFilePermissions)
}
