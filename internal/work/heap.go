package work

import (
	"runtime"
	"runtime/debug"
)

// PrepareHeap asks for large pages for the next so many bytes that the process allocates. In a
// run of some milliseconds, the faults of small pages take a third of the time.
//
// Advice can be given only for memory that the runtime has mapped, so this allocates a table and
// frees it untouched. That takes a collection, so it is for a command's start, not for a library.
func PrepareHeap(bytes int) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or the table itself would start a collection
	Table[byte](0, bytes)
	runtime.GC()
}
