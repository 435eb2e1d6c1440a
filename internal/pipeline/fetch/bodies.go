package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A body is one of a document's own files.
type body struct {
	extension string
	check     func(data []byte) error
	in        func(rec *record.Record) (*objectname.Name, *record.Origin)
}

var (
	textBody = body{"txt", checkText, func(l *record.Record) (*objectname.Name, *record.Origin) { return &l.Objects.Text, &l.Provenance.Text }}
	xmlBody  = body{"xml", checkXML, func(l *record.Record) (*objectname.Name, *record.Origin) { return &l.Objects.XML, &l.Provenance.XML }}
)

func (b body) attach(rec *record.Record, name objectname.Name, address string) {
	object, origin := b.in(rec)
	*object, *origin = name, record.Origin{URL: address, SHA256: string(name)}
}

// listed reports whether the catalog says that the document has this file.
func (b body) listed(m record.Metadata) bool {
	return slices.Contains(m.Formats, strings.ToUpper(b.extension))
}

func checkText(data []byte) error {
	if catalog.IsHTML(data) {
		return catalog.ErrHTML
	}
	return document.CheckText("it", data)
}

func checkXML(data []byte) error {
	switch {
	case catalog.IsHTML(data):
		return catalog.ErrHTML
	case bytes.LastIndex(usertext.UTF8(data), []byte("</rfc")) < 0:
		return errors.New("it is cut short, or is not RFCXML")
	}
	return nil
}

// maxFailuresInARow tells a source that is down from a few bad files.
const maxFailuresInARow = 24

// fetchBodies stores each line's files. One that cannot be read costs only its document.
func (r *run) fetchBodies(ctx context.Context, records []record.Record) error {
	meter := r.log.Count("documents", len(records))
	defer meter.Close()
	var failures atomic.Int32
	return parallel.Each(ctx, len(records), r.Workers, func(ctx context.Context, i int) error {
		defer meter.Add(1)
		rec := &records[i]
		if _, local := r.files[rec.Doc]; local || !r.wantsBodies(rec.Doc, rec.Metadata) && rec.Title != "" {
			return nil
		}
		outcome, problem, err := r.fetchLine(ctx, rec)
		if err != nil {
			return err
		}
		r.tally.count(outcome)
		switch {
		case problem == nil && outcome == stage.Done:
			failures.Store(0)
		case problem == nil:
		case fault.KindOf(problem) == fault.Unavailable && failures.Add(1) >= maxFailuresInARow:
			return fault.Hint(fmt.Errorf("giving up after %d failures in a row: %w", maxFailuresInARow, problem), "finished work is kept; run it again later to go on")
		case rec.Objects.Text == "":
			rec.Problem = problem.Error()
			r.tally.unreadable(rec.Doc, problem, "going on without its text")
		case rec.Objects.XML == "" && xmlBody.listed(rec.Metadata):
			r.tally.unreadable(rec.Doc, problem, "going on with its text alone")
		default:
			r.tally.unreadable(rec.Doc, problem, "keeping the last good copy")
		}
		return nil
	})
}

// fetchLine adds a document's text and XML. It returns apart a problem with those files, and an error that ends the run.
func (r *run) fetchLine(ctx context.Context, rec *record.Record) (outcome stage.Outcome, problem, err error) {
	bodies := []body{textBody} // even if unlisted, since the index misses some
	if !ref.IsDraft(rec.Doc) && (xmlBody.listed(rec.Metadata) || len(rec.Formats) == 0) {
		bodies = append(bodies, xmlBody)
	}
	for _, b := range bodies {
		o, p, err := r.fetchBody(ctx, rec, b)
		if err != nil {
			return stage.Nothing, nil, err
		}
		if outcome = max(outcome, o); problem == nil {
			problem = p
		}
		if rec.Objects.Text == "" { // XML alone is of no use
			return outcome, problem, nil
		}
	}
	if rec.Title == "" {
		text, err := r.st.Get(rec.Objects.Text)
		if err != nil {
			return stage.Nothing, nil, err
		}
		_, rec.Metadata = catalog.ReadTitlePage(rec.Doc, text)
	}
	return outcome, problem, nil
}

func (r *run) fetchBody(ctx context.Context, rec *record.Record, b body) (outcome stage.Outcome, problem, err error) {
	file, promised := fileOf(rec.Doc, b.extension), r.promised(rec, b)
	known, ok := r.recall(rec.Doc, b, r.source.costly())
	if ok && r.source.costly() && !r.Revalidate && (known.SHA256 != "" || !promised) {
		return r.keep(rec, b, known), nil, nil
	}
	if r.Revalidate && !r.source.costly() {
		known.Validator = ""
	}
	got, problem := r.source.read(ctx, request{file, known.Validator, document.MaxSize, func(data []byte) error {
		return cmp.Or(b.check(data), r.checkNotAMessage(data, rec.Number), r.checkNotCut(data, known.SHA256))
	}})
	switch {
	case ctx.Err() != nil:
		return stage.Nothing, nil, ctx.Err()
	case problem == nil && got.unchanged:
		return r.keep(rec, b, known), nil, nil
	case problem == nil:
		name, err := r.st.PutCompressed(got.data)
		if err != nil {
			return stage.Nothing, nil, err
		}
		if outcome = r.keep(rec, b, entry{File: file, SHA256: name, Validator: got.validator}); name != known.SHA256 {
			outcome = stage.Done
		}
		return outcome, nil, nil
	case promised || !errors.Is(problem, upstream.ErrNotFound):
		if known, _ = r.recall(rec.Doc, b, true); known.SHA256 == "" {
			return stage.Nothing, problem, nil
		}
		return r.keep(rec, b, known), problem, nil
	case r.source.costly():
		r.journal.put(entry{File: file})
	}
	return stage.Nothing, nil, nil
}

// maxMessageSize is more than a proxy's complaint takes.
const maxMessageSize = 1024

// checkNotAMessage tells an RFC from an error that a site sent with status 200: JSON,
// or one line that does not give the RFC's number. Some real RFCs are as short, at two lines.
func (r *run) checkNotAMessage(data []byte, number int) error {
	if !r.source.costly() || number == 0 || len(data) > maxMessageSize {
		return nil
	}
	data = bytes.TrimSpace(data)
	namesIt := slices.Contains(strings.FieldsFunc(string(data), func(c rune) bool { return c < '0' || c > '9' }), strconv.Itoa(number))
	if json.Valid(data) || !bytes.Contains(data, []byte("\n")) && !namesIt {
		return fmt.Errorf("a message came in its place: %.80q", data)
	}
	return nil
}

// checkNotCut tells a file that breaks off in mid-line, well before the end of its last good copy, from a reissue.
func (r *run) checkNotCut(data []byte, last objectname.Name) error {
	if last == "" || bytes.HasSuffix(data, []byte("\n")) {
		return nil
	}
	old, _ := r.st.Get(last) // a damaged copy is as good as none
	if len(data) < len(old)*9/10 && bytes.HasPrefix(old, data) {
		return fmt.Errorf("it is cut short at %d of %d bytes", len(data), len(old))
	}
	return nil
}

// promised reports whether it is a fault for the source to lack the file. A folder may well hold texts only.
func (r *run) promised(rec *record.Record, b body) bool {
	if b.extension == textBody.extension {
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
	file := fileOf(doc, b.extension)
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
	if name, _ := b.in(&old); r.st.Has(*name) {
		return entry{File: file, SHA256: *name}, true
	} else if *name == "" && len(old.Formats) > 0 && !b.listed(old.Metadata) {
		return entry{File: file}, true
	}
	return entry{}, false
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

// writePlainFiles copies the lines' files to PlainDir, leaving alone those that are there already.
func (r *run) writePlainFiles(ctx context.Context, records []record.Record) error {
	if r.PlainDir == "" {
		return nil
	}
	if err := os.MkdirAll(r.PlainDir, 0o777); err != nil {
		return fault.Hint(err, "give --plain-dir a folder that you can write")
	}
	return parallel.Each(ctx, len(records), 0, func(_ context.Context, i int) error {
		for _, b := range []body{textBody, xmlBody} {
			name, _ := b.in(&records[i])
			if *name == "" {
				continue
			}
			path := filepath.Join(r.PlainDir, fileOf(records[i].Doc, b.extension))
			if old, err := os.ReadFile(path); err == nil && objectname.Of(old) == *name {
				continue
			}
			data, err := r.st.Get(*name)
			if err == nil {
				err = atomicfile.WriteBytes(path, data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
