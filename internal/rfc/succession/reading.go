package succession

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A reading is what tracing needs of one document, which is far less than the
// document. Its slices are by section, unless they say otherwise.
type reading struct {
	*document.Document // with ID and Sections only
	outline
	headings []heading
	terms    [][]term // of its own text, if that is substantive
	remarks  []remark // in order
	cited    []cited  // in order of their first citation
}

// A cited is an RFC that a document cites.
type cited struct {
	doc string
	// asHeir means that the document cites it where it tells what it moved or took out.
	asHeir bool
}

// maxSections bounds the documents that are read, and so the tables that compare two of them.
const maxSections = 2000

// read returns nil for a document without a text, or with too many sections.
func read(d *document.Document) *reading {
	if d == nil || len(d.Sections) > maxSections {
		return nil
	}
	r := &reading{Document: &document.Document{ID: d.ID}, outline: outlineOf(d), terms: make([][]term, len(d.Sections))}
	r.Sections = d.Sections
	r.headings = headingsOf(d, r.parent)
	var (
		terms     = make([]term, 0, termsPerLine*len(d.Lines))
		ends      = make([]int, len(d.Sections))
		handsOver = make([]bool, len(d.Blocks))
	)
	for b, block := range d.Blocks {
		if d.Sections[block.Section].Role.Substantive() {
			start := len(terms)
			terms = appendBlockTerms(terms, d, b)
			inHistory := r.headings[block.Section].genre == history
			r.remarks = appendRemarks(r.remarks, d, b, terms[start:], inHistory)
			handsOver[b] = inHistory && slices.ContainsFunc(terms[start:], handOverTerms.has)
			ends[block.Section] = len(terms)
		}
	}
	terms = slices.Clone(terms) // without spare capacity: a reading is held until its family is complete
	start := 0
	for i, end := range ends {
		end = max(start, end)
		r.terms[i] = terms[start:end]
		start = end
	}
	r.noteCited(d, handsOver)
	return r
}

var handOverTerms = newTermSet("moved split separate removed relocated extracted")

func appendBlockTerms(terms []term, d *document.Document, block int) []term {
	for _, line := range d.Content(d.Blocks[block].Span) {
		terms = appendTerms(terms, line)
	}
	return terms
}

func (r *reading) noteCited(d *document.Document, handsOver []bool) {
	index := map[string]int{}
	for _, c := range d.Citations {
		if ref.Number(c.Doc) == 0 {
			continue
		}
		i, ok := index[c.Doc]
		if !ok {
			i = len(r.cited)
			index[c.Doc] = i
			r.cited = append(r.cited, cited{doc: strings.Clone(c.Doc)})
		}
		r.cited[i].asHeir = r.cited[i].asHeir || handsOver[c.Block]
	}
}

// An outline holds each section's relatives; -1 for none.
type outline struct {
	parent, previous, next []int
	end                    []int // the index after its last subsection
}

func outlineOf(d *document.Document) outline {
	n := len(d.Sections)
	o := outline{make([]int, n), slices.Repeat([]int{-1}, n), slices.Repeat([]int{-1}, n), make([]int, n)}
	for i, s := range d.Sections {
		o.parent[i] = d.Parent(i)
		o.end[i] = max(d.SectionAt(s.Last), i) + 1
	}
	for i, end := range o.end {
		if end < n && o.parent[end] == o.parent[i] {
			o.next[i] = end
			o.previous[end] = i
		}
	}
	return o
}

// holds reports whether section j is section i or one of its subsections.
func (o outline) holds(i, j int) bool { return i <= j && j < o.end[i] }

func (o outline) nested(i, j int) bool { return o.holds(i, j) || o.holds(j, i) }

func (o outline) isLeaf(i int) bool { return o.end[i] == i+1 }
