package work

import (
	"syscall"
	"unsafe"
)

// hugePage is the size of the large pages of most processors.
const hugePage = 2 << 20

// Table makes a slice that will be read at random. Large pages spare it most page faults and
// address translations, and many Linux systems give them only to memory that asks.
func Table[T any](length, capacity int) []T {
	table := make([]T, length, capacity)
	var element T
	if bytes := capacity * int(unsafe.Sizeof(element)); bytes >= hugePage {
		// It is only advice, so a refusal changes nothing.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), bytes), syscall.MADV_HUGEPAGE)
	}
	return table
}
