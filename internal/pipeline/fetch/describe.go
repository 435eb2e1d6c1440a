package fetch

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"sync"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// describe returns the records of the chosen documents, with all but their own files.
func (r *run) describe(ctx context.Context, f *feeds) ([]record.Record, error) {
	c, err := r.readCatalog(ctx, f.index)
	if err != nil {
		return nil, err
	}
	r.warnOfMissingStatus(c)
	docs, err := r.choose(ctx, c)
	if err != nil {
		return nil, err
	}
	docs = r.withListedFiles(docs, c)
	sourceName, err := set.PutJSON(r.st, r.source.describe())
	if err != nil {
		return nil, err
	}
	records := make([]record.Record, len(docs))
	for i, doc := range docs {
		records[i] = newRecord(doc, c.Documents[doc])
		records[i].Objects.Source = sourceName
	}
	if err := r.addErrata(ctx, records, f.errata); err != nil {
		return nil, err
	}
	return records, r.addCorpus(records, record.Corpus{NotIssued: c.NotIssued, Subjects: r.addSubjects(ctx, records, f)})
}

// warnOfMissingStatus speaks up when upstream has renamed that field. Every real RFC has a status, if only UNKNOWN.
func (r *run) warnOfMissingStatus(c catalog.Catalog) {
	without := 0
	for _, m := range c.Documents {
		if m.Title != "" && m.Status == "" {
			without++
		}
	}
	if without > 0 {
		r.log.Warnf("the source gives no status for %d of its %s; its format may have changed", without, progress.Plural(len(c.Documents), "document"))
	}
}

func newRecord(doc string, m record.Metadata) record.Record {
	return record.Record{Doc: doc, Format: record.Format, Number: ref.Number(doc), Metadata: m}
}

func (r *run) readCatalog(ctx context.Context, index *feed[catalog.Catalog]) (catalog.Catalog, error) {
	if index == nil {
		return r.catalogOfFiles(ctx, r.source.(*folder))
	}
	c, ok := index.value(ctx)
	if !ok {
		return c, indexError(index.err)
	}
	return c, nil
}

// catalogOfFiles describes a folder that has no index: each RFC by its rfcN.json,
// or else by its title page and what rfc-index.txt adds.
func (r *run) catalogOfFiles(ctx context.Context, f *folder) (catalog.Catalog, error) {
	c := catalog.Catalog{Documents: map[string]record.Metadata{}}
	docs := f.documents()
	listing := r.readListing(f)
	if len(docs) == 0 {
		return c, fault.Hint(fault.New(fault.NotFound, "%s holds no RFC", f.source.Location),
			"a source has %s, or files named like rfc9110.txt or draft-name-00.txt, gzipped or not", indexFile)
	}
	var (
		mu        sync.Mutex
		titled    []string
		notIssued = listing.NotIssued()
	)
	err := parallel.Each(ctx, len(docs), 0, func(ctx context.Context, i int) error {
		doc := docs[i]
		m, err := r.readRecord(ctx, doc)
		listed := err == nil
		if !listed && f.has(fileOf(doc, "txt")) {
			m, _ = r.titlePage(f, doc) // fetching the text reports any problem
			m, listed = listing.Amend(doc, m)
		}
		mu.Lock()
		defer mu.Unlock()
		if errors.Is(err, catalog.ErrNotIssued) {
			notIssued = append(notIssued, doc)
			return nil
		}
		c.Documents[doc] = m
		if !listed {
			titled = append(titled, doc)
		}
		return nil
	})
	c.InferSuccessors(titled)
	c.SetNotIssued(notIssued)
	return c, err
}

// documents returns those with a text or a record. Drafts count only where no RFC has a record: in a mirror they are strays.
func (f *folder) documents() []string {
	found, hasRecords := map[string]bool{}, false
	for file := range f.paths {
		if doc := docOf(file); doc != "" && path.Ext(file) != ".xml" {
			found[doc] = true
			hasRecords = hasRecords || path.Ext(file) == ".json"
		}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(found)), func(doc string) bool { return hasRecords && ref.IsDraft(doc) })
}

// readListing only adds to what the title pages say, so its faults cost a warning each.
func (r *run) readListing(f *folder) catalog.Listing {
	if !f.has(listingFile) {
		return nil
	}
	data, err := readStart(f.local(f.paths[listingFile]), maxCatalogSize)
	if err != nil {
		r.log.Warnf("%s: %v; going by the title pages for what it lacks", listingFile, err)
	}
	listing, tooLong := catalog.ParseListing(data)
	if len(tooLong) > 0 {
		r.log.Warnf("%s: leaving out the overlong citation of %s", listingFile, progress.Some(tooLong, maxWarnings))
	}
	return listing
}

// readRecord returns what the document's rfcN.json says, or said when it was last good.
func (r *run) readRecord(ctx context.Context, doc string) (m record.Metadata, err error) {
	_, err = r.source.read(ctx, request{file: fileOf(doc, "json"), limit: maxRecordSize, check: func(data []byte) (err error) {
		m, err = catalog.ParseRecord(doc, data)
		return err
	}})
	if err == nil || errors.Is(err, upstream.ErrNotFound) || errors.Is(err, catalog.ErrNotIssued) {
		return m, err
	}
	if last, ok := r.lastMetadata(doc); ok {
		r.tally.unreadable(doc, err, "keeping its last good metadata")
		return last, nil
	}
	r.tally.unreadable(doc, err, "going by its title page")
	return m, err
}

// titlePage returns what the text says. If that cannot be read, it returns why, and what the text said when it was last good.
func (r *run) titlePage(f *folder, doc string) (record.Metadata, error) {
	start, problem := readStart(f.local(f.paths[textBody.file(doc)]), catalog.TitlePageSize)
	if problem == nil {
		problem = checkText(start)
	}
	if problem != nil {
		m, _ := r.lastMetadata(doc)
		return m, problem
	}
	_, m := catalog.ReadTitlePage(doc, withLineFeeds(start))
	return m, nil
}

// lastMetadata leaves out the subjects, which have files of their own.
func (r *run) lastMetadata(doc string) (record.Metadata, bool) {
	old, ok := r.previous()[doc]
	old.Subjects = nil
	return old.Metadata, ok
}

func (r *run) addErrata(ctx context.Context, records []record.Record, f *feed[catalog.Errata]) error {
	errata, ok := f.value(ctx)
	if !ok {
		r.inherit("errata", records, f.err, func(rec *record.Record, old record.Record) bool {
			if !r.st.Has(old.Objects.Errata) {
				return false
			}
			rec.Objects.Errata = old.Objects.Errata
			return true
		})
		return nil
	}
	if errata.LackStatus() {
		r.log.Warnf("%s gives no erratum a status; its format may have changed", errataFile)
	}
	if errata.Skipped > 0 {
		r.log.Warnf("%s: leaving out %s with no id or no RFC", errataFile, progress.Plural(errata.Skipped, "record"))
	}
	return parallel.Each(ctx, len(records), 0, func(_ context.Context, i int) (err error) {
		if list := errata.ByDoc[records[i].Doc]; len(list) > 0 {
			records[i].Objects.Errata, err = set.PutJSON(r.st, list)
		}
		return err
	})
}

// addSubjects returns the tree to which it tied the lines.
func (r *run) addSubjects(ctx context.Context, records []record.Record, f *feeds) []record.Subject {
	taxonomy, ok := f.taxonomy.value(ctx)
	if tags, tagged := f.tags.value(ctx); ok && tagged {
		slugs := taxonomy.Slugs(tags)
		for i := range records {
			records[i].Subjects = slugs[records[i].Doc]
		}
		return taxonomy
	}
	var (
		from   objectname.Name
		corpus record.Corpus
	)
	r.inherit("subjects", records, f.tags.err, func(rec *record.Record, old record.Record) bool {
		if from == "" && len(old.Subjects) > 0 && r.st.Has(old.Objects.Corpus) {
			from = old.Objects.Corpus
			corpus, _ = set.GetJSON[record.Corpus](r.st, from) // a damaged tree is as good as none
		}
		if old.Objects.Corpus == from && len(corpus.Subjects) > 0 {
			rec.Subjects = old.Subjects
		}
		return len(rec.Subjects) > 0
	})
	return corpus.Subjects
}

// inherit offers each line's earlier self to take, since a feed failed and has no
// last good copy. What another source had, and this one simply lacks, is not offered.
func (r *run) inherit(what string, records []record.Record, cause error, take func(rec *record.Record, old record.Record) bool) {
	taken := 0
	for i := range records {
		old, ok := r.previous()[records[i].Doc]
		isSimplyLacking := old.Objects.Source != records[i].Objects.Source && errors.Is(cause, upstream.ErrNotFound)
		if !ok || isSimplyLacking {
			continue
		}
		took := take(&records[i], old)
		if took {
			taken++
		}
	}
	if taken > 0 {
		r.log.Printf("keeping the %s that the last set gave %s", what, progress.Plural(taken, "document"))
	}
}

func (r *run) addCorpus(records []record.Record, corpus record.Corpus) error {
	corpus.Registries = r.registries
	if len(corpus.NotIssued)+len(corpus.Subjects)+len(corpus.Registries) == 0 {
		return nil
	}
	name, err := set.PutJSON(r.st, corpus)
	for i := range records {
		records[i].Objects.Corpus = name
	}
	return err
}

// readPrevious returns the lines of the output file and of the home's sets, which
// may have come with a published release. Of two for a document, the first with a text counts.
func (r *run) readPrevious() map[string]record.Record {
	previous := map[string]record.Record{}
	paths := filesIn(home.Sets(), ".jsonl")
	if isRegular(r.Output) {
		paths = slices.Insert(slices.DeleteFunc(paths, func(path string) bool { return path == r.Output }), 0, r.Output)
	}
	for _, path := range paths {
		records, _ := set.Read(path) // what is not a set has no lines
		for _, rec := range records {
			if old, ok := previous[rec.Doc]; !ok || old.Objects.Text == "" && rec.Objects.Text != "" {
				previous[rec.Doc] = rec
			}
		}
	}
	return previous
}
