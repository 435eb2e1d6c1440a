// Package libtest builds real stores and libraries, for tests, from documents
// that the tests write.
package libtest

import (
	"os"
	"path/filepath"
	"testing"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Doc is a made-up document. Without Text it is in the catalog only.
type Doc struct {
	ID string
	record.Metadata
	Text, XML string
	Errata    []record.Erratum
}

// A Home is a temporary RFCPIPE_HOME.
type Home struct {
	Dir   string
	Store *store.Store
	// Corpus and Source are named by the records that Records makes.
	Corpus record.Corpus
	Source record.Source
}

// NewHome returns an empty home that ends with the test.
func NewHome(t testing.TB) *Home {
	t.Helper()
	h := &Home{Dir: t.TempDir(), Source: record.Source{Kind: "files"}}
	h.Store = Must(store.Open(t.Context(), filepath.Join(h.Dir, "store")))(t)
	t.Cleanup(func() { _ = h.Store.Close() })
	return h
}

// Library returns the path of the home's library.
func (h *Home) Library() string { return filepath.Join(h.Dir, "library.db") }

// Records stores and segments the documents, and returns their set.
func (h *Home) Records(t testing.TB, docs ...Doc) []record.Record {
	t.Helper()
	put := func(text string) objectname.Name {
		if text == "" {
			return ""
		}
		return Must(h.Store.PutCompressed([]byte(text)))(t)
	}
	corpus, source := Must(set.PutJSON(h.Store, h.Corpus))(t), Must(set.PutJSON(h.Store, h.Source))(t)
	records := make([]record.Record, len(docs))
	for i, doc := range docs {
		records[i] = record.Record{Doc: doc.ID, Format: record.Format, Number: ref.Number(doc.ID), Metadata: doc.Metadata,
			Objects: record.Objects{Text: put(doc.Text), XML: put(doc.XML), Corpus: corpus, Source: source}}
		if doc.Errata != nil {
			records[i].Objects.Errata = Must(set.PutJSON(h.Store, doc.Errata))(t)
		}
	}
	Must(segment.Stage(h.Store).Apply(t.Context(), records, stage.Options{Strict: true}))(t)
	return records
}

// Index builds or replaces the home's library from records.
func (h *Home) Index(t testing.TB, records []record.Record) library.Status {
	t.Helper()
	sets := []set.File{{Name: "test set", Data: set.Encode(records)}}
	status, _, err := index.Run(t.Context(), h.Store, sets, index.Options{Path: h.Library(), AllowShrink: true})
	if err != nil {
		t.Fatal(err)
	}
	return status
}

// Shelf returns a shelf on the home's library, closed with the test.
func (h *Home) Shelf(t testing.TB) *shelf.Shelf {
	s := shelf.New(h.Library())
	t.Cleanup(s.Close)
	return s
}

// Build returns a home with a keyword-only library of the documents.
func Build(t testing.TB, docs ...Doc) *Home {
	t.Helper()
	h := NewHome(t)
	h.Index(t, h.Records(t, docs...))
	return h
}

// File returns the content of a file of test data.
func File(t testing.TB, path string) string {
	t.Helper()
	return string(Must(os.ReadFile(path))(t))
}

// Must takes the results of a call and, given the test, returns the value or ends the test.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
