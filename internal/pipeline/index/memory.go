package index

import (
	"os"
	"runtime/debug"

	"rfcpipe/internal/base/parallel"
)

// LimitMemory has Go collect garbage more often once its heap is about one and a half times what
// work on a library of so many documents keeps, unless the user has set GOMEMLIMIT. It holds for
// the whole process. workers is as in Options. It is no hard limit, and SQLite's own memory comes on top.
func LimitMemory(documents, workers int) {
	const (
		fixed       = 154 << 20 // the model, and the documents on their way
		perWorker   = 8 << 20   // its tokenizer and its buffers
		perDocument = 21 << 10  // its line, its terms and its citations
	)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(fixed + perWorker*int64(parallel.Workers(workers)) + perDocument*int64(max(documents, 9000)))
	}
}
