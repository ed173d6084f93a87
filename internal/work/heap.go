package work

import (
	"runtime"
	"runtime/debug"
)

// PrepareHeap makes the first so many bytes that the process allocates cheap: they get large pages, and
// start no collection. In a run of some milliseconds, page faults and collections take a third of the time.
// It changes the whole process, so it is for the start of a command, not for a library.
func PrepareHeap(bytes int) {
	const smallestGoal = 4 << 20 // of the collector, at 100 percent
	// On one processor the collection below waits for no other thread, which a busy machine may not run for milliseconds.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	percent := debug.SetGCPercent(-1)
	// Advice can be given only for memory that the runtime has mapped, so a table is made and freed untouched.
	Table[byte](0, bytes)
	runtime.GC()
	debug.SetGCPercent(max(percent, bytes/smallestGoal*100))
	// The next collection finds this object dead, and the usual pace returns.
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, percent)
}
