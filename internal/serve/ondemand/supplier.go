// Package ondemand gets what a library lacks while it is being served: single
// documents, which go through the usual stages into a small overlay library, and
// on request the catalog itself.
package ondemand

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/fetch"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// deadline bounds the fetching of one document, since a caller is waiting.
const deadline = 30 * time.Second

// A Supplier implements shelf.Supplier for the library at one path.
type Supplier struct {
	library string
	overlay string
	set     string // every line ever fetched: a root for gc, and read by the next rfc-fetch
	client  func() *upstream.Client
	tracker func() *datatracker.Client
	catalog atomic.Pointer[error] // how BuildCatalog stands
}

// New returns the supplier for the library at path. Its files are in RFCPIPE_HOME,
// since the library's own folder may be read-only.
func New(path string) *Supplier {
	suffix := ""
	if abs, err := filepath.Abs(path); err == nil && path != home.Library() {
		if standard, _ := filepath.Abs(home.Library()); abs != standard {
			suffix = "-" + string(objectname.Of([]byte(abs))[:12])
		}
	}
	return &Supplier{
		library: path,
		overlay: filepath.Join(home.Dir(), "overlay"+suffix+".db"),
		set:     filepath.Join(home.Sets(), "on-demand"+suffix+".jsonl"),
		client: sync.OnceValue(func() *upstream.Client {
			return upstream.New(upstream.Options{Timeout: 10 * time.Second, Rate: 5, Attempts: 3, Patience: 5 * time.Second})
		}),
		tracker: sync.OnceValue(func() *datatracker.Client {
			return datatracker.New(upstream.Datatracker.URL(), filepath.Join(home.Dir(), "datatracker"))
		}),
	}
}

// Overlay implements shelf.Supplier.
func (s *Supplier) Overlay() string { return s.overlay }

// Tracker implements shelf.Supplier.
func (s *Supplier) Tracker() *datatracker.Client { return s.tracker() }

// LatestRevision asks the Datatracker for the newest revision of a draft.
func (s *Supplier) LatestRevision(ctx context.Context, draft string) (string, error) {
	tracked, err := s.tracker().Draft(ctx, draft)
	if err != nil {
		return "", err
	}
	return tracked.Doc(), nil
}

// Supply implements shelf.Supplier. Callers take turns, across processes too, so a document is fetched once.
func (s *Supplier) Supply(ctx context.Context, main *library.Library, doc string) error {
	st, err := store.Open(ctx, home.Store())
	if err != nil {
		return err
	}
	defer st.Close()
	unlock, err := index.Lock(ctx, s.set)
	if err != nil {
		return err
	}
	defer unlock()
	records, err := set.Read(s.set)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Hint(err, "delete %s; its documents are fetched again when they are read", s.set)
	}
	if err = s.add(ctx, st, main, records, doc); errors.Is(err, store.ErrDamaged) {
		err = s.add(ctx, st, main, records, doc) // the damaged object is gone now
	}
	return err
}

func (s *Supplier) add(ctx context.Context, st *store.Store, main *library.Library, records []record.Record, doc string) error {
	records = slices.DeleteFunc(slices.Clone(records), func(l record.Record) bool {
		return !st.Has(l.Objects.Text) || l.Objects.XML != "" && !st.Has(l.Objects.XML)
	})
	if !slices.ContainsFunc(records, func(l record.Record) bool { return l.Doc == doc }) {
		rec, err := s.fetch(ctx, st, main, doc)
		if err != nil {
			return err
		}
		records = append(records, rec)
		slices.SortFunc(records, func(a, b record.Record) int { return ref.CompareDocs(a.Doc, b.Doc) })
	}
	if _, err := segment.Stage(st).Apply(ctx, records, stage.Options{Strict: true}); err != nil {
		return err
	}
	if err := set.Write(s.set, set.Encode(records)); err != nil {
		return err
	}
	records = slices.DeleteFunc(records, func(l record.Record) bool { // absorbed by a build since
		entry, err := main.Entry(ctx, l.Doc)
		return err == nil && entry.Lines > 0
	})
	model, err := vectors.Model(ctx, main)
	if err != nil {
		return err
	}
	if _, err := embed.Stage(st, model).Apply(ctx, records, stage.Options{Strict: true}); err != nil {
		return err
	}
	if _, _, err := index.Inspect(ctx, s.overlay); errors.Is(err, library.ErrForeign) { // damaged at its start: the name is ours
		_ = os.Remove(s.overlay)
	}
	_, _, err = index.Run(ctx, st, []set.File{{Name: s.set, Data: set.Encode(records)}}, index.Options{Path: s.overlay, AllowShrink: true})
	return err
}

// fetch returns doc's line with its files and no other object. Errata and subjects stay with the library.
func (s *Supplier) fetch(ctx context.Context, st *store.Store, main *library.Library, doc string) (rec record.Record, err error) {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	if ref.IsDraft(doc) {
		rec, err = s.fetchDraft(ctx, st, doc)
	} else {
		rec, err = s.fetchRFC(ctx, st, main, doc)
	}
	rec.Objects = record.Objects{Text: rec.Objects.Text, XML: rec.Objects.XML}
	return rec, err
}

func (s *Supplier) fetchRFC(ctx context.Context, st *store.Store, main *library.Library, doc string) (record.Record, error) {
	known, err := main.Record(ctx, doc)
	if err != nil {
		return record.Record{}, err
	}
	var rec record.Record
	err = errors.New("the library records no source")
	for _, source := range main.Status.Sources {
		if rec, err = fetch.One(ctx, st, s.client(), source, *known); err == nil {
			break
		}
	}
	return rec, err
}

func (s *Supplier) fetchDraft(ctx context.Context, st *store.Store, doc string) (record.Record, error) {
	address := upstream.Drafts.URL() + "/" + doc + ".txt"
	answer, err := s.client().Get(ctx, upstream.Request{URL: address})
	if errors.Is(err, upstream.ErrNotFound) {
		return record.Record{}, fault.New(fault.NotFound, "the archive of Internet-Drafts has no %s", doc)
	} else if err != nil {
		return record.Record{}, fmt.Errorf("fetch %s: %w", doc, err)
	}
	return fetch.FromText(st, doc, upstream.Redact(address), answer.Body)
}
