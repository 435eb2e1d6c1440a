package fetch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

const filesKind = "files"

var fileExtension = lazy.Regexp(`(?i)\.(txt|xml|json)(\.gz)?$`)

// readFiles stores the local files, each with the XML and rfcN.json beside it.
func (r *run) readFiles() error {
	r.files = map[string]record.Record{}
	if len(r.Files) == 0 {
		return nil
	}
	source, err := set.PutJSON(r.st, record.Source{Kind: filesKind})
	if err != nil {
		return err
	}
	for _, path := range r.Files {
		rec, problem, err := r.readFile(path)
		old, twice := r.files[rec.Doc]
		switch {
		case err != nil:
			return err
		case problem != nil:
			r.tally.unreadable(filepath.Base(path), problem, "leaving it out")
		case twice && old.Objects.Text != rec.Objects.Text:
			return fault.Hint(fmt.Errorf("%s and %s are different texts of %s", pathOf(old.Provenance.Text.URL), path, rec.Doc), "name only one of them")
		case !twice:
			rec.Objects.Source = source
			r.files[rec.Doc] = rec
			r.tally.count(stage.Done)
		}
	}
	return nil
}

// readFile returns apart a problem with the file, and an error that ends the run.
func (r *run) readFile(path string) (rec record.Record, problem, err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return rec, nil, err
	}
	if m := fileExtension().FindStringSubmatch(path); m != nil && !strings.EqualFold(m[1], "txt") {
		text := sibling(path, "txt")
		if text == "" {
			return rec, fault.Hint(fmt.Errorf("%s has no .txt file beside it", path), "the text is what gets quoted: save it in the same folder"), nil
		}
		path = text
	}
	text, problem := readWhole(path, document.MaxSize, checkText)
	if problem != nil {
		return rec, problem, nil
	}
	doc, m := catalog.ReadTitlePage(docOf(plainName(filepath.Base(path))), withLineFeeds(text))
	if doc == "" {
		return rec, fault.Hint(fmt.Errorf("neither the name of %s nor its title page says which document it is", path), "name it like rfc9110.txt or draft-name-00.txt"), nil
	}
	rec = newRecord(doc, m)
	if err := storeBody(r.st, &rec, textBody, fileURL(path), text); err != nil || ref.IsDraft(doc) {
		return rec, nil, err
	}
	return rec, nil, r.addSiblings(&rec, path)
}

// addSiblings takes the rfcN.json and the XML that lie beside a text.
func (r *run) addSiblings(rec *record.Record, text string) error {
	if path := sibling(text, "json"); path != "" {
		_, problem := readWhole(path, maxRecordSize, func(data []byte) error {
			m, err := catalog.ParseRecord(rec.Doc, data)
			if err == nil {
				rec.Metadata = m
			}
			return err
		})
		if problem != nil {
			r.tally.unreadable(rec.Doc, problem, "going by its title page")
		}
	}
	if path := sibling(text, "xml"); path != "" {
		data, problem := readWhole(path, document.MaxSize, checkXML)
		if problem == nil {
			return storeBody(r.st, rec, xmlBody, fileURL(path), data)
		}
		r.tally.unreadable(rec.Doc, problem, "going on with its text alone")
	}
	return nil
}

// sibling returns the file like path that has another extension, or "".
func sibling(path, extension string) string {
	stem := fileExtension().ReplaceAllString(path, "") + "." + extension
	for _, candidate := range []string{stem, stem + ".gz"} {
		if isRegular(candidate) {
			return candidate
		}
	}
	return ""
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func storeBody(st *store.Store, rec *record.Record, b body, address string, data []byte) error {
	name, err := b.put(st, data)
	b.attach(rec, name, address)
	return err
}

// withListedFiles adds to docs those of the local files that the catalog describes.
func (r *run) withListedFiles(docs []string, c catalog.Catalog) []string {
	for doc := range r.files {
		if _, listed := c.Documents[doc]; listed && !slices.Contains(docs, doc) {
			docs = append(docs, doc)
		}
	}
	return docs
}

// addFiles returns the whole set. A local file replaces the source's own, under the source's metadata.
func (r *run) addFiles(records []record.Record) []record.Record {
	described := map[string]bool{}
	for i := range records {
		rec := &records[i]
		file, isLocal := r.files[rec.Doc]
		if !isLocal {
			continue
		}
		described[rec.Doc] = true
		if rec.Title == "" {
			*rec = file
			continue
		}
		file.Objects.Errata, file.Objects.Corpus = rec.Objects.Errata, rec.Objects.Corpus
		rec.Objects, rec.Provenance = file.Objects, file.Provenance
	}
	for doc, file := range r.files {
		if !described[doc] {
			records = append(records, file)
		}
	}
	slices.SortFunc(records, func(a, b record.Record) int { return ref.CompareDocs(a.Doc, b.Doc) })
	return records
}
