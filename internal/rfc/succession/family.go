package succession

import (
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A catalog is the documents of a build.
type catalog struct {
	records []record.Record
	byDoc   map[string]*record.Record
	load    func(*record.Record) (*document.Document, error)
}

func newCatalog(records []record.Record, load func(*record.Record) (*document.Document, error)) *catalog {
	c := &catalog{records: records, byDoc: make(map[string]*record.Record, len(records)), load: load}
	for i := range records {
		c.byDoc[records[i].Doc] = &records[i]
	}
	return c
}

// recordOf returns an empty record for a document that is not in the build, which thus counts as current.
func (c *catalog) recordOf(doc string) *record.Record {
	if rec := c.byDoc[doc]; rec != nil {
		return rec
	}
	return &record.Record{Doc: doc}
}

// document returns nil for a document without a text.
func (c *catalog) document(doc string) (*document.Document, error) {
	if rec := c.recordOf(doc); rec.Objects.Segments != "" {
		return c.load(rec)
	}
	return nil, nil
}

func (c *catalog) isCurrent(doc string) bool { return len(c.recordOf(doc).ObsoletedBy) == 0 }

func (c *catalog) currentDocs(docs ...string) []string {
	return record.Lookup(c.recordOf).CurrentDocs(docs...)
}

func (c *catalog) replacements(doc string) []string {
	return record.Lookup(c.recordOf).Replacements(doc)
}

// Families returns the groups of documents that obsoletion connects. A retirement connects none.
func Families(records []record.Record) [][]string { return newCatalog(records, nil).families() }

// families returns the groups of its documents that obsoletion connects. Each can be traced on its own.
func (c *catalog) families() (families [][]string) {
	relatives := map[string][]string{}
	for _, rec := range c.records {
		for _, later := range c.replacements(rec.Doc) {
			relatives[rec.Doc] = append(relatives[rec.Doc], later)
			relatives[later] = append(relatives[later], rec.Doc)
		}
	}
	for _, rec := range c.records {
		if relatives[rec.Doc] == nil {
			continue
		}
		members := lists.Reach([]string{rec.Doc}, func(doc string) []string { return relatives[doc] })
		for _, doc := range members {
			delete(relatives, doc)
		}
		families = append(families, slices.DeleteFunc(members, func(doc string) bool { return c.byDoc[doc] == nil }))
	}
	return families
}

// A family is documents that are traced together.
type family struct {
	*catalog
	comparer
	words    *lexicon
	profiles map[string]*profile // nil for a document without a reading
	trails   map[string][]trail  // by section, of the obsolete ones traced so far
}

func (c *catalog) newFamily(members []string, readings map[string]*reading) *family {
	f := &family{catalog: c, words: newLexicon(), profiles: map[string]*profile{}, trails: map[string][]trail{}}
	var present []*reading
	for _, doc := range members {
		f.profiles[doc] = nil
		if readings[doc] != nil {
			present = append(present, readings[doc])
		}
	}
	for _, p := range f.words.profiles(present) {
		f.profiles[p.ID] = p
	}
	return f
}

// adopt makes the profiles of documents from outside the family.
func (f *family) adopt(docs []string) error {
	for _, doc := range docs {
		if _, known := f.profiles[doc]; known {
			continue
		}
		d, err := f.document(doc)
		if err != nil {
			return err
		}
		f.profiles[doc] = nil
		if r := read(d); r != nil {
			f.profiles[doc] = f.words.profiles([]*reading{r})[0]
		}
	}
	return nil
}

// offshoots returns the current documents that may have taken over a part of doc
// without obsoleting it. They are newer than it and cited by a successor; and they
// update it, succeed its predecessors, came out with that successor, or are cited as heirs.
func (f *family) offshoots(doc string) (offshoots []string) {
	const (
		together = 5 // RFC numbers between documents of one set
		most     = 6 // each must be loaded and compared
	)
	rec := f.recordOf(doc)
	successors := f.currentDocs(doc)
	related := slices.Concat(rec.UpdatedBy, f.currentDocs(rec.Obsoletes...))
	for _, later := range f.profilesOf(f.replacements(doc)) {
		for _, c := range later.cited {
			distance := ref.Number(c.doc) - ref.Number(later.ID)
			isCompanion := max(distance, -distance) <= together
			couldInherit := ref.Number(c.doc) > rec.Number && f.isCurrent(c.doc) && !slices.Contains(successors, c.doc)
			isAkin := c.asHeir || isCompanion || slices.Contains(related, c.doc)
			if couldInherit && isAkin && len(offshoots) < most {
				offshoots = lists.AppendNew(offshoots, c.doc)
			}
		}
	}
	return offshoots
}
