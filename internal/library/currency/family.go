package currency

import (
	"slices"
	"sync"

	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A catalog is the documents of a build.
type catalog struct {
	lines []set.Line
	byDoc map[string]*set.Line
	load  func(*set.Line) (*document.Document, error)

	updaters sync.Map // see updater
}

func newCatalog(lines []set.Line, load func(*set.Line) (*document.Document, error)) *catalog {
	c := &catalog{lines: lines, byDoc: make(map[string]*set.Line, len(lines)), load: load}
	for i := range lines {
		c.byDoc[lines[i].Doc] = &lines[i]
	}
	return c
}

// line returns an empty line for a document that is not in the build, which thus counts as current.
func (c *catalog) line(doc string) *set.Line {
	if line := c.byDoc[doc]; line != nil {
		return line
	}
	return &set.Line{Doc: doc}
}

// document returns nil for a document without a text.
func (c *catalog) document(doc string) (*document.Document, error) {
	if line := c.line(doc); line.Objects.Segments != "" {
		return c.load(line)
	}
	return nil, nil
}

func (c *catalog) isCurrent(doc string) bool { return len(c.line(doc).ObsoletedBy) == 0 }

// currentDocs returns the ends of all the chains of obsoletion that start at docs.
func (c *catalog) currentDocs(docs ...string) []string {
	reached := slices.Clone(docs)
	for i := 0; i < len(reached); i++ {
		reached = appendNew(reached, c.line(reached[i]).ObsoletedBy...)
	}
	return slices.DeleteFunc(reached, func(doc string) bool { return !c.isCurrent(doc) })
}

// families returns the groups of its documents that obsoletion connects. Each can be traced on its own.
func (c *catalog) families() (families [][]string) {
	relatives := map[string][]string{}
	for _, line := range c.lines {
		for _, later := range line.ObsoletedBy {
			relatives[line.Doc], relatives[later] = append(relatives[line.Doc], later), append(relatives[later], line.Doc)
		}
	}
	for _, line := range c.lines {
		if relatives[line.Doc] == nil {
			continue
		}
		members := []string{line.Doc}
		for i := 0; i < len(members); i++ {
			members = appendNew(members, relatives[members[i]]...)
			delete(relatives, members[i])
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
		if f.profiles[doc] = nil; readings[doc] != nil {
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
	const together, most = 5, 6 // RFC numbers; documents
	line, successors := f.line(doc), f.currentDocs(doc)
	related := slices.Concat(line.UpdatedBy, f.currentDocs(line.Obsoletes...))
	for _, later := range f.profilesOf(line.ObsoletedBy) {
		for _, c := range later.cited {
			distance := ref.Number(c.doc) - ref.Number(later.ID)
			if ref.Number(c.doc) > line.Number && f.isCurrent(c.doc) && !slices.Contains(successors, c.doc) && len(offshoots) < most &&
				(c.asHeir || slices.Contains(related, c.doc) || max(distance, -distance) <= together) {
				offshoots = appendNew(offshoots, c.doc)
			}
		}
	}
	return offshoots
}
