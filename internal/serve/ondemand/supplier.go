// Package ondemand gets what a library lacks while it is being served: single
// documents, which go through the usual stages into an overlay of small libraries, and
// on request the catalog itself.
package ondemand

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	overlay overlay
	set     string // every record ever fetched: a root for gc, and read by the next rfc-fetch
	client  func() *upstream.Client
	tracker func() *datatracker.Client
	catalog atomic.Pointer[error] // how BuildCatalog stands
	busy    sync.Map              // document → a channel that is closed when it has been supplied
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
		overlay: overlay{filepath.Join(home.Dir(), "overlay"+suffix)},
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
func (s *Supplier) Overlay() []string {
	live, _ := s.overlay.layers()
	paths := make([]string, len(live))
	for i, l := range live {
		paths[i] = l.path
	}
	return paths
}

// Tracker returns the client of the Datatracker, which the tools share.
func (s *Supplier) Tracker() *datatracker.Client { return s.tracker() }

// LatestRevision asks the Datatracker for the newest revision of a draft.
func (s *Supplier) LatestRevision(ctx context.Context, draft string) (string, error) {
	tracked, err := s.tracker().Draft(ctx, draft)
	if err != nil {
		return "", err
	}
	return tracked.Doc(), nil
}

// Supply implements shelf.Supplier. Callers that want one document take turns, so it is fetched once.
func (s *Supplier) Supply(ctx context.Context, main *library.Library, doc string) error {
	st, err := store.Open(ctx, home.Store())
	if err != nil {
		return err
	}
	defer st.Close()
	waiting, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	release, err := s.claim(waiting, doc)
	if err != nil {
		return err
	}
	defer release()
	supply := func() error {
		rec, err := s.obtain(waiting, st, main, doc) // outside the overlay's lock, so that a slow document delays no other
		if err != nil {
			return err
		}
		return s.add(ctx, st, main, rec)
	}
	err = supply()
	if errors.Is(err, store.ErrDamaged) {
		return supply() // the damaged object is gone now
	}
	return err
}

// claim waits until no other call of this process is supplying doc.
func (s *Supplier) claim(ctx context.Context, doc string) (release func(), err error) {
	done := make(chan struct{})
	for {
		other, taken := s.busy.LoadOrStore(doc, done)
		if !taken {
			return func() {
				s.busy.Delete(doc)
				close(done)
			}, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// obtain returns doc's record: the one fetched before, if its files are still in the store.
func (s *Supplier) obtain(ctx context.Context, st *store.Store, main *library.Library, doc string) (record.Record, error) {
	records, err := s.readSet()
	if err != nil {
		return record.Record{}, err
	}
	for _, rec := range records {
		if rec.Doc == doc && isStored(st, &rec) {
			return rec, nil
		}
	}
	return s.fetch(ctx, st, main, doc)
}

func (s *Supplier) readSet() ([]record.Record, error) {
	records, err := set.Read(s.set)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return records, fault.Hint(err, "delete %s; its documents are fetched again when they are read", s.set)
}

func isStored(st *store.Store, rec *record.Record) bool {
	return st.Has(rec.Objects.Text) && (rec.Objects.XML == "" || st.Has(rec.Objects.XML))
}

// add puts a document into the set and the overlay. Callers take turns, across processes too.
func (s *Supplier) add(ctx context.Context, st *store.Store, main *library.Library, added record.Record) error {
	unlock, err := index.Lock(ctx, s.set)
	if err != nil {
		return err
	}
	defer unlock()
	plan := s.overlay.plan(ctx, main.Status.Model)
	if plan.held[added.Doc] {
		return nil
	}
	records, err := s.readSet()
	if err != nil {
		return err
	}
	var rest []record.Record
	inLayer := []record.Record{added}
	for _, rec := range records {
		switch {
		case rec.Doc == added.Doc:
		case plan.kept[rec.Doc] || hasText(ctx, main, rec.Doc): // a build may have taken it over
			rest = append(rest, rec)
		case isStored(st, &rec):
			inLayer = append(inLayer, rec)
		}
	}
	if _, err := segment.Stage(st).Apply(ctx, inLayer, stage.Options{Strict: true}); err != nil {
		return err
	}
	records = slices.Concat(rest, inLayer)
	slices.SortFunc(records, func(a, b record.Record) int { return ref.CompareDocs(a.Doc, b.Doc) })
	if err := set.Write(s.set, set.Encode(records)); err != nil {
		return err
	}
	defer s.overlay.tidy()
	return s.writeLayer(ctx, st, main, inLayer, plan.path)
}

func hasText(ctx context.Context, lib *library.Library, doc string) bool {
	entry, err := lib.Entry(ctx, doc)
	return err == nil && entry.Lines > 0
}

func (s *Supplier) writeLayer(ctx context.Context, st *store.Store, main *library.Library, records []record.Record, path string) error {
	model, err := vectors.Model(ctx, main)
	if err != nil {
		return err
	}
	if _, err := embed.Stage(st, model).Apply(ctx, records, stage.Options{Strict: true}); err != nil {
		return err
	}
	_, _, err = index.Run(ctx, st, []set.File{{Name: s.set, Data: set.Encode(records)}}, index.Options{Path: path})
	return err
}

// fetch returns doc's record with its files and no other object. Errata and subjects stay with the library.
func (s *Supplier) fetch(ctx context.Context, st *store.Store, main *library.Library, doc string) (rec record.Record, err error) {
	if ref.IsDraft(doc) {
		rec, err = s.fetchDraft(ctx, st, main, doc)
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
		if source.Kind == record.DraftsKind {
			continue
		}
		rec, err = fetch.One(ctx, st, s.client(), source, *known)
		if err == nil {
			break
		}
	}
	return rec, err
}

func (s *Supplier) fetchDraft(ctx context.Context, st *store.Store, main *library.Library, doc string) (record.Record, error) {
	for _, source := range main.Status.Sources {
		if source.Kind != record.DraftsKind {
			continue
		}
		rec, err := fetch.LocalDraft(ctx, st, source, doc)
		if err == nil {
			return rec, nil
		}
	}
	address := upstream.Drafts.URL() + "/" + doc + ".txt"
	answer, err := s.client().Get(ctx, upstream.Request{URL: address})
	if errors.Is(err, upstream.ErrNotFound) {
		return record.Record{}, fault.New(fault.NotFound, "the archive of Internet-Drafts has no %s", doc)
	} else if err != nil {
		return record.Record{}, fmt.Errorf("fetch %s: %w", doc, err)
	}
	return fetch.FromText(st, doc, upstream.Redact(address), answer.Body)
}
