package index

import (
	"os"
	"runtime/debug"
)

// LimitMemory has Go collect garbage more often once its heap is about one and a half times what
// work on a library of so many documents keeps, unless the user has set GOMEMLIMIT. It holds for
// the whole process. It is no hard limit, and SQLite's own memory comes on top.
func LimitMemory(documents int) {
	const (
		fixed       = 170 << 20 // the model, and the documents on their way
		perDocument = 21 << 10  // its line, its terms and its citations
	)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(fixed + perDocument*int64(max(documents, 9000)))
	}
}
