package part

import (
	"context"
	"os"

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
	Workers int // 0 is one per processor
	// Scratch is an empty file beside the library, for the postings.
	Scratch *os.File
	// Status starts as that of Old, and is stored last. A part may set its own fields from a Write.
	Status *library.Status

	// Old is the library that is being updated, and nil in a cold build.
	Old        *library.Library
	OldRecords []record.Record
	// Reread holds the documents that are new, are gone, or have another text or other segments.
	Reread map[string]bool

	// FirstSections has the id of each document's first section, by position, and one
	// more that ends the last. It is complete once every Write of Prepare has run.
	FirstSections []int

	positions, oldPositions map[string]int
}

// NewBuild returns a cold build of records, or an update if old is not nil.
func NewBuild(st *store.Store, records []record.Record, old *library.Library, oldRecords []record.Record) *Build {
	b := &Build{Store: st, Records: records, Old: old, OldRecords: oldRecords, Status: &library.Status{}}
	if old != nil {
		*b.Status = old.Status
	}
	b.positions = positionsOf(records)
	b.oldPositions = positionsOf(oldRecords)
	b.Reread = b.Differ(TextKey)
	return b
}

func positionsOf(records []record.Record) map[string]int {
	positions := make(map[string]int, len(records))
	for i := range records {
		positions[records[i].Doc] = i
	}
	return positions
}

// TextKey changes when a document's text or structure does.
func TextKey(rec *record.Record) string {
	return string(rec.Objects.Text) + " " + string(rec.Objects.Segments)
}

// Differ returns the documents that are new, are gone, or have another key than in the old library.
func (b *Build) Differ(key func(*record.Record) string) map[string]bool {
	docs := map[string]bool{}
	known := make([]bool, len(b.Records))
	for i := range b.OldRecords {
		old := &b.OldRecords[i]
		position, kept := b.positions[old.Doc]
		if kept {
			known[position] = true
		}
		if !kept || key(old) != key(&b.Records[position]) {
			docs[old.Doc] = true
		}
	}
	for i := range b.Records {
		if !known[i] {
			docs[b.Records[i].Doc] = true
		}
	}
	return docs
}

// Position returns the index of a document in Records.
func (b *Build) Position(doc string) (position int, ok bool) {
	position, ok = b.positions[doc]
	return position, ok
}

// FirstSection returns the id of the first section of a document of the set. Only Finish may call it.
func (b *Build) FirstSection(doc string) int { return b.FirstSections[b.positions[doc]] }

// Load returns the document of one of Records, or nil if it has no segments. It is safe for concurrent use.
func (b *Build) Load(ctx context.Context, rec *record.Record) (*document.Document, error) {
	return b.load(ctx, rec, nil)
}

// load shows visit, unless that is nil, the text file of a document that it reads from the store.
func (b *Build) load(ctx context.Context, rec *record.Record, visit func(file segment.File, lines int)) (*document.Document, error) {
	switch {
	case rec.Objects.Segments == "":
		return nil, nil
	case b.Reread[rec.Doc]:
		return segment.LoadWithFile(b.Store, rec, visit)
	}
	return b.Old.Uncached(ctx, rec.Doc)
}

// Item loads the document at a position.
func (b *Build) Item(ctx context.Context, position int) (item *Item, err error) {
	item = &Item{ID: position + 1, Record: &b.Records[position]}
	item.Document, err = b.load(ctx, item.Record, func(file segment.File, lines int) {
		item.Pieces = library.PackText(file.Data, file.Packed, lines)
	})
	return item, err
}

// OldPosition returns the index of a document in OldRecords.
func (b *Build) OldPosition(doc string) (position int, ok bool) {
	position, ok = b.oldPositions[doc]
	return position, ok
}

// Replaced returns, in order, the Reread documents of which the old library has a text.
func (b *Build) Replaced() (docs []string) {
	for i := range b.OldRecords {
		if old := &b.OldRecords[i]; b.Reread[old.Doc] && old.Objects.Segments != "" {
			docs = append(docs, old.Doc)
		}
	}
	return docs
}
