package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A body is one of a document's own files, by its extension.
type body string

const (
	textBody body = "txt"
	xmlBody  body = "xml"
)

func (b body) isText() bool { return b == textBody }

func (b body) file(doc string) string { return fileOf(doc, string(b)) }

func (b body) check(data []byte) error {
	if b.isText() {
		return checkText(data)
	}
	return checkXML(data)
}

func (b body) object(rec *record.Record) objectname.Name {
	if b.isText() {
		return rec.Objects.Text
	}
	return rec.Objects.XML
}

func (b body) attach(rec *record.Record, name objectname.Name, address string) {
	origin := record.Origin{URL: address, SHA256: string(name)}
	if b.isText() {
		rec.Objects.Text, rec.Provenance.Text = name, origin
	} else {
		rec.Objects.XML, rec.Provenance.XML = name, origin
	}
}

func (b body) put(st *store.Store, data []byte) (objectname.Name, error) {
	if b.isText() {
		data = withLineFeeds(data)
	}
	return st.PutCompressed(data)
}

// listed reports whether the catalog says that the document has this file.
func (b body) listed(m record.Metadata) bool {
	return slices.Contains(m.Formats, strings.ToUpper(string(b)))
}

// expectation returns what the catalog says that the file must be like. When that changes, the stored copy is checked again.
func (b body) expectation(m record.Metadata) string {
	if b.isText() {
		return fmt.Sprintf("%d pages", m.Pages)
	}
	return ""
}

// A result is what came of fetching one file, or all of one document.
type result struct {
	outcome  stage.Outcome
	answered bool  // the source gave the file, or confirmed the copy in hand
	problem  error // costs only this document
}

// maxFailuresInARow tells a source that is down from a few bad files.
const maxFailuresInARow = 24

// fetchBodies stores each document's files. One that cannot be read costs only its document.
func (r *run) fetchBodies(ctx context.Context, records []record.Record) error {
	meter := r.log.Count("documents", len(records))
	defer meter.Close()
	var failures atomic.Int32
	return parallel.Each(ctx, len(records), r.Workers, func(ctx context.Context, i int) error {
		defer meter.Add(1)
		rec := &records[i]
		_, isLocal := r.files[rec.Doc]
		needsTitlePage := rec.Title == ""
		isWanted := needsTitlePage || r.wantsBodies(rec.Doc, rec.Metadata)
		if isLocal || !isWanted {
			return nil
		}
		got, err := r.fetchDocument(ctx, rec)
		if err != nil {
			return err
		}
		r.tally.count(got.outcome)
		if got.problem == nil {
			if got.answered {
				failures.Store(0)
			}
			return nil
		}
		if fault.KindOf(got.problem) == fault.Unavailable {
			inARow := failures.Add(1)
			if inARow >= maxFailuresInARow {
				return fault.Hint(fmt.Errorf("giving up after %d failures in a row: %w", maxFailuresInARow, got.problem), "finished work is kept; run it again later to go on")
			}
		}
		r.noteProblem(rec, got.problem)
		return nil
	})
}

func (r *run) noteProblem(rec *record.Record, problem error) {
	switch {
	case rec.Objects.Text == "":
		rec.Problem = problem.Error()
		r.tally.unreadable(rec.Doc, problem, "going on without its text")
	case rec.Objects.XML == "" && xmlBody.listed(rec.Metadata):
		r.tally.unreadable(rec.Doc, problem, "going on with its text alone")
	default:
		r.tally.unreadable(rec.Doc, problem, "keeping the copy in the store")
	}
}

// fetchDocument adds a document's text and XML. An error ends the run.
func (r *run) fetchDocument(ctx context.Context, rec *record.Record) (result, error) {
	got, err := r.fetchBody(ctx, rec, textBody) // even if unlisted, since the index misses some
	if err != nil || rec.Objects.Text == "" {   // XML alone is of no use
		return got, err
	}
	mayHaveXML := xmlBody.listed(rec.Metadata) || len(rec.Formats) == 0
	if mayHaveXML && !ref.IsDraft(rec.Doc) {
		xml, err := r.fetchBody(ctx, rec, xmlBody)
		if err != nil {
			return result{}, err
		}
		got.outcome = max(got.outcome, xml.outcome)
		got.problem = cmp.Or(got.problem, xml.problem)
	}
	if rec.Title == "" {
		text, err := r.st.Get(rec.Objects.Text)
		if err != nil {
			return result{}, err
		}
		_, rec.Metadata = catalog.ReadTitlePage(rec.Doc, text)
	}
	return got, nil
}

func (r *run) fetchBody(ctx context.Context, rec *record.Record, b body) (result, error) {
	known, isKnown := r.recall(rec.Doc, b, r.source.costly())
	known, isSound := r.recheck(rec, b, known)
	isMissed := known.SHA256 == "" && r.promised(rec, b)
	isDue := r.Revalidate || r.share.includes(rec.Number)
	if r.source.costly() && isKnown && isSound && !isMissed && !isDue {
		return result{outcome: r.keep(rec, b, known)}, nil
	}
	validator := known.Validator
	if !isSound || r.Revalidate && !r.source.costly() {
		validator = ""
	}
	got, problem := r.source.read(ctx, request{b.file(rec.Doc), validator, document.MaxSize, func(data []byte) error {
		return r.checkBody(rec, b, data, known.SHA256)
	}})
	switch {
	case ctx.Err() != nil:
		return result{}, ctx.Err()
	case problem != nil:
		return r.doWithout(rec, b, problem), nil
	case got.unchanged:
		return result{outcome: r.keep(rec, b, known), answered: true}, nil
	}
	name, err := b.put(r.st, got.data)
	if err != nil {
		return result{}, err
	}
	outcome := r.keep(rec, b, entry{File: b.file(rec.Doc), SHA256: name, Validator: got.validator, Checked: b.expectation(rec.Metadata)})
	if name != known.SHA256 {
		outcome = stage.Done
	}
	return result{outcome: outcome, answered: true}, nil
}

// recheck reads a stored copy that was not checked against what the index says now, and reports whether it is still good.
func (r *run) recheck(rec *record.Record, b body, known entry) (entry, bool) {
	expectation := b.expectation(rec.Metadata)
	if known.SHA256 == "" || known.Checked == expectation {
		return known, true
	}
	data, err := r.st.Get(known.SHA256)
	if err != nil || endsLinesWithCR(data) || r.checkBody(rec, b, data, "") != nil {
		return known, false
	}
	known.Checked = expectation
	return known, true
}

// doWithout falls back on the stored copy of a file that the source did not give.
func (r *run) doWithout(rec *record.Record, b body, problem error) result {
	isSimplyAbsent := errors.Is(problem, upstream.ErrNotFound) && !r.promised(rec, b)
	if isSimplyAbsent && !r.source.costly() {
		return result{}
	}
	known, _ := r.recall(rec.Doc, b, true)
	switch {
	case known.SHA256 != "":
		return result{outcome: r.keep(rec, b, known), problem: problem}
	case isSimplyAbsent:
		r.journal.put(entry{File: b.file(rec.Doc)}) // so that it is not asked for again
		return result{}
	}
	return result{problem: problem}
}

// promised reports whether it is a fault for the source to lack the file. A folder may well hold texts only.
func (r *run) promised(rec *record.Record, b body) bool {
	if b.isText() {
		return b.listed(rec.Metadata) || rec.Title == ""
	}
	return b.listed(rec.Metadata) && r.source.costly()
}

// keep attaches what is known of a file, and remembers it.
func (r *run) keep(rec *record.Record, b body, known entry) stage.Outcome {
	r.journal.put(known)
	if known.SHA256 == "" {
		return stage.Nothing
	}
	b.attach(rec, known.SHA256, r.source.address(known.File))
	return stage.Skipped
}

// recall returns what is known of a file, provided that its object is still in the store.
func (r *run) recall(doc string, b body, searchSets bool) (entry, bool) {
	file := b.file(doc)
	if e, ok := r.journal.get(file); ok && (e.SHA256 == "" || r.st.Has(e.SHA256)) {
		return e, true
	}
	if !searchSets {
		return entry{}, false
	}
	old, ok := r.previous()[doc]
	if !ok || !r.published(old.Objects.Source) {
		return entry{}, false
	}
	name := b.object(&old)
	if r.st.Has(name) {
		return entry{File: file, SHA256: name, Checked: b.expectation(old.Metadata)}, true
	}
	neverHadOne := name == "" && len(old.Formats) > 0 && !b.listed(old.Metadata)
	return entry{File: file}, neverHadOne
}

// published reports whether texts from the named Source can stand for the RFC
// Editor's. A user's own file may be edited, and Debian's snapshot is years old.
func (r *run) published(source objectname.Name) bool {
	verdict, _ := r.sources.LoadOrStore(source, sync.OnceValue(func() bool {
		if !r.st.Has(source) {
			return false
		}
		s, err := set.GetJSON[record.Source](r.st, source)
		return err == nil && s.Kind != filesKind && s.Kind != Debian
	}))
	return verdict.(func() bool)()
}
