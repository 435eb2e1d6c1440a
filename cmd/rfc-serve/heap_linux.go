package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// reserveHeap asks for the heap of one call in huge pages. A search fills some 20 MB once, and
// in pages of 4 kB the faults cost as much as all its work: see "as a new process" in `make bench`.
// Go has no setting for this, so the memory is allocated, advised, and left for the collector to free.
func reserveHeap() {
	percent := debug.SetGCPercent(-1) // or the allocation would start a collection of its own
	defer debug.SetGCPercent(percent)

	const size = 32 << 20                                          // untouched, it costs nothing
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without huge pages is only slower
	runtime.GC()
}
