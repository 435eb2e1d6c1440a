// Package part is the contract between rfc-index and the packages that each
// write a group of the library's tables.
package part

import (
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A Build is one run of rfc-index.
type Build struct {
	Store *store.Store
	// Records is the whole set, with relations completed. The id of Records[i] is i+1.
	Records []record.Record
	Workers int
	// Status is stored last. A part may fill in its own fields from a Write.
	Status *library.Status
}

// An Item is one document on its way into the library.
type Item struct {
	ID       int
	Record   *record.Record
	Document *document.Document // nil without a text
	File     segment.File
	// FirstSection is the id of Document.Sections[0]; the others follow. It
	// depends on all earlier documents, so only a Write may read it.
	FirstSection int
}

// A Write does the work that must happen in order. All Writes run on one
// goroutine, which also feeds FTS5, so they should do little else than insert.
type Write = func(*Writer) error

// A Part computes in parallel and writes in order, so that the file does not
// depend on the number of workers. A nil Write does nothing.
type Part interface {
	// Prepare is called concurrently, once for each document. The Writes run in order of id.
	Prepare(ctx context.Context, item *Item) (Write, error)
	// Finish is called after all those Writes, concurrently with the other parts'.
	// The Writes run in the order of the parts.
	Finish(ctx context.Context) (Write, error)
}

// A Writer runs statements in the build's one transaction.
type Writer = library.Writer
