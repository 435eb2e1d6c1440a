// Package part is the contract between rfc-index and the code that writes each
// group of the library's tables.
//
// A build is either cold, or an update of a copy of the old library. Both must
// leave the same rows. So that an update can keep most of them:
//
//   - A row belongs to the document that its table's first column declared
//     REFERENCES documents or REFERENCES sections leads to. Ids are positions,
//     and an update renumbers every column declared so.
//   - The rows of a Reread document are deleted from every table, and each part
//     prepares it again. A part whose rows depend on more than that is an Updater.
//   - Rows that belong to no document are compared with Build.Old, by a Whole or in a part's Finish.
//
// A subscriber runs the same update with no more in the store than the night's
// new objects, so a part keeps no cache there, and reads documents with Build.Load.
package part

import (
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// An Item is one document on its way into the library.
type Item struct {
	ID       int
	Record   *record.Record
	Document *document.Document // nil without a text
	Pieces   []library.Piece    // of its text; only of a document that is read from the store
	// FirstSection is the id of Document.Sections[0]; the others follow. It
	// depends on all earlier documents, so only a Write may read it.
	FirstSection int
}

// A Writer runs statements in the build's one transaction.
type Writer = library.Writer

// A Write does the work that must happen in order. All Writes run on one
// goroutine, which also feeds FTS5, so they should do little else than insert.
type Write = func(*Writer) error

// A Part computes in parallel and writes in order, so that the file does not
// depend on the number of workers. A nil Write does nothing.
type Part interface {
	// Prepare is called concurrently, once for each document whose rows are
	// missing: in a cold build, for all. A part's Writes run in order of id, but may be
	// some documents ahead of another part's.
	Prepare(ctx context.Context, item *Item) (Write, error)
	// Finish is called after all those Writes, concurrently with the other parts'.
	// The Writes run in the order of the parts.
	Finish(ctx context.Context) (Write, error)
}

// A Whole is like a Part, for rows that need no document's text. It is called once, concurrently
// with the first documents, and not at the end, where the one goroutine that writes has most to do.
type Whole func(ctx context.Context, b *Build) (Write, error)

// An Updater is a Part whose rows depend on more than their own document's text.
type Updater interface {
	Part
	// Stale is called before Prepare, and only in an update.
	Stale(ctx context.Context) (Stale, error)
}

// Stale names the rows that an update must write again, beside those of the Reread
// documents. It must include every row that points at a section of one of those.
type Stale struct {
	Tables []string
	Docs   map[string]bool // their rows are deleted from Tables, and the part prepares them
}
