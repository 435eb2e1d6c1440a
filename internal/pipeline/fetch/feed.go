package fetch

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
)

// A feed is a catalog file, which each run asks for. It is parsed only if it is new or needed.
type feed[T any] struct {
	file    string
	from    reader
	journal *journal
	parse   func([]byte) (T, error)
	parsed  *T
	err     error // why this run has no fresh copy
}

// poll asks whether the file has changed, and keeps it if it has and is good.
func (f *feed[T]) poll(ctx context.Context) {
	known, _ := f.journal.get(f.file)
	f.ask(ctx, known)
}

func (f *feed[T]) ask(ctx context.Context, known entry) {
	var name objectname.Name
	got, err := f.from.read(ctx, request{f.file, known.Validator, maxCatalogSize, func(data []byte) error {
		name = objectname.Of(data)
		if name == known.SHA256 {
			return nil
		}
		value, err := f.parse(data)
		if err == nil {
			f.parsed = &value
			warnOfEncoding(ctx, f.file, data)
		}
		return err
	}})
	switch fresh := (entry{File: f.file, SHA256: name, Validator: got.validator}); {
	case err != nil || got.unchanged:
	case name == known.SHA256:
		f.journal.put(fresh)
	default:
		f.journal.keepCopy(fresh, got.data)
	}
	f.err = err
}

func warnOfEncoding(ctx context.Context, file string, data []byte) {
	if !utf8.Valid(data) && !utf8.Valid(usertext.UTF8(data)) {
		progress.From(ctx).Warnf("%s is not UTF-8, so some of its letters are lost; save it as UTF-8", file)
	}
}

// hadCopy reports whether some run has read the file.
func (f *feed[T]) hadCopy() bool {
	_, ok := f.journal.get(f.file)
	return ok
}

// value returns the content of the fresh copy, or else of the last good one.
func (f *feed[T]) value(ctx context.Context) (value T, ok bool) {
	if f.parsed == nil {
		if data, intact := f.journal.lastCopy(f.file); intact {
			value, err := f.parse(data)
			return value, err == nil
		}
		if f.err == nil {
			f.ask(ctx, entry{})
		}
	}
	if f.parsed == nil {
		return value, false
	}
	return *f.parsed, true
}

type feeds struct {
	index    *feed[catalog.Catalog] // nil for a folder that has none
	errata   *feed[catalog.Errata]
	taxonomy *feed[catalog.Taxonomy]
	tags     *feed[catalog.Tags]
}

// pollFeeds fails without a fresh index, since a night that saw nothing must not pass for a quiet one.
func (r *run) pollFeeds(ctx context.Context) (*feeds, error) {
	f := &feeds{
		errata:   &feed[catalog.Errata]{file: errataFile, from: r.errataReader(), journal: r.journal},
		taxonomy: &feed[catalog.Taxonomy]{file: taxonomyFile, from: r.subjectReader(upstream.Taxonomy), journal: r.journal, parse: catalog.ParseTaxonomy},
		tags:     &feed[catalog.Tags]{file: tagsFile, from: r.subjectReader(upstream.Tags), journal: r.journal, parse: catalog.ParseTags},
	}
	f.errata.parse = r.errataParser(f.errata.hadCopy())
	if local, isFolder := r.source.(*folder); !isFolder || local.has(indexFile) {
		f.index = &feed[catalog.Catalog]{file: indexFile, from: r.source, journal: r.journal, parse: catalog.ParseIndex}
		f.index.poll(ctx)
		if f.index.err != nil {
			return nil, indexError(f.index.err)
		}
	}
	var group sync.WaitGroup
	group.Go(func() { f.errata.poll(ctx) })
	f.taxonomy.poll(ctx)
	if f.taxonomy.err == nil {
		f.tags.poll(ctx)
	} else {
		f.tags.err = f.taxonomy.err
	}
	group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.warnOfFeed("errata", f.errata.err, f.errata.hadCopy())
	r.warnOfFeed("subjects", f.tags.err, f.tags.hadCopy())
	return f, nil
}

func indexError(err error) error {
	err = fmt.Errorf("read the index: %w", err)
	if fault.HintOf(err) != "" {
		return err
	}
	return fault.Hint(err, "the source must hold the RFC Editor's whole %s; nothing was changed", indexFile)
}

// errataParser refuses, in place of earlier errata, a list that is empty or has
// no statuses: that is an outage or a new format, and not news.
func (r *run) errataParser(hadCopy bool) func([]byte) (catalog.Errata, error) {
	return func(data []byte) (catalog.Errata, error) {
		errata, err := catalog.ParseErrata(data)
		if err != nil {
			return errata, err
		}
		var suspicion error
		if len(errata.ByDoc) == 0 {
			suspicion = errors.New("it lists no erratum")
		} else if errata.LackStatus() {
			suspicion = errors.New("it gives no erratum a status; its format may have changed")
		}
		if suspicion != nil && (hadCopy || r.hadErrata()) {
			return errata, suspicion
		}
		return errata, nil
	}
}

// hadErrata reports whether an earlier set has errata, as on a machine that was seeded from a release.
func (r *run) hadErrata() bool {
	for _, old := range r.previous() {
		if old.Objects.Errata != "" {
			return true
		}
	}
	return false
}

func (r *run) warnOfFeed(what string, err error, hadCopy bool) {
	switch {
	case err == nil:
	case hadCopy:
		r.log.Warnf("keeping the last good %s: %v", what, err)
	default:
		r.log.Warnf("no %s from this source: %v", what, err)
	}
}

// errataReader turns to the RFC Editor's site for what its rsync modules lack.
func (r *run) errataReader() reader {
	if local, ok := r.source.(*folder); ok && isRFCEditor(local.source.Location) && !local.has(errataFile) {
		return newSite(r.Client, upstream.RFCEditor.URL())
	}
	return r.source
}

// subjectReader leaves the default hosts alone unless the source is the RFC Editor.
func (r *run) subjectReader(service upstream.Service) reader {
	if service.Override() != "" || isRFCEditor(r.source.describe().Location) {
		return link{r.Client, service.URL()}
	}
	return r.source
}
