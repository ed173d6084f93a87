package input

import (
	"io/fs"
	"os"
	"sync/atomic"
)

var observer atomic.Pointer[func(fs.FileInfo)]

// Observe has Read report each file that it is about to read, with links followed. It is for a
// program that must not write over its input, and holds for the whole process, so no library calls it.
func Observe(report func(fs.FileInfo)) { observer.Store(&report) }

func announce(path string) {
	report := observer.Load()
	if report == nil {
		return
	}
	stat := func() (fs.FileInfo, error) { return os.Stat(path) }
	if path == "-" {
		stat = os.Stdin.Stat
	}
	// A file that cannot be found cannot be read either, and Read says why.
	info, err := stat()
	if err == nil {
		(*report)(info)
	}
}
