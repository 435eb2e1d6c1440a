package cite

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A finder walks one document in order.
type finder struct {
	d            *document.Document
	bibliography *bibliography
	context      Context
	line         int // where the passage being read starts
	inEntry      map[entryCitation]bool
	citations    []document.Citation
}

type entryCitation struct {
	entry        int
	doc, section string
}

// Find returns the citations of a document that has its lines, sections and
// blocks. Contents lists, indexes and the header of the title page cite
// nothing. A citation in a heading goes with the first block under that heading.
func Find(d *document.Document) []document.Citation {
	f := &finder{d: d, bibliography: readBibliography(d), inEntry: map[entryCitation]bool{}}
	keys := make(map[string]bool, len(d.Sections))
	for _, section := range d.Sections {
		keys[section.Key] = true
	}
	f.context = Context{
		acronyms:   map[string][]string{},
		Labels:     func(label string) ([]string, bool) { return f.bibliography.lookUp(label, f.line) },
		HasSection: func(key string) bool { return keys[key] || keys[key+".0"] || keys[strings.TrimSuffix(key, ".0")] },
	}
	var topics [][]string // of the open section at each depth
	for i, section := range d.Sections {
		topics = topics[:min(len(topics), max(section.Depth-1, 0))]
		f.context.topic = nil
		if len(topics) > 0 {
			f.context.topic = topics[len(topics)-1]
		}
		if section.Role != document.RoleContents && section.Role != document.RoleIndex {
			f.readHeading(section)
			f.context.before = f.context.topic
			for block, end := d.BlocksIn(d.Own(i)); block < end; block++ {
				f.readBlock(block)
			}
		}
		topics = append(topics, f.context.topic)
	}
	return f.citations
}

// readHeading adds the citations of a heading, and makes a single document among them the topic.
func (f *finder) readHeading(section document.Section) {
	block, end := f.d.BlocksIn(section.Span)
	if block == end || section.Body == section.First {
		return
	}
	flow := f.d.Flow(document.Span{First: section.First, Last: section.Body - 1})
	f.line = section.First
	f.context.Verbatim = false
	var docs []string
	for _, m := range Scan(flow.Text, f.context) {
		if m.Doc != "" && m.Doc != f.d.ID { // "Appendix A" in a heading is its own number
			f.add(block, m, flow.Position(m.Start), flow.EndPosition(m.End))
			docs = append(docs, m.Doc)
		}
	}
	docs = slices.Compact(docs)
	if len(docs) == 1 {
		f.context.topic = docs
	}
}

func (f *finder) readBlock(block int) {
	b := f.d.Blocks[block]
	f.line = b.First
	f.context.Verbatim = b.Kind == document.KindCode || b.Kind == document.KindArtwork
	if b.Kind == document.KindTable {
		if rows := tableRows(f.d, b.Span); rows != nil {
			first := len(f.citations)
			scanTable(rows, f.context, func(m Match, start, end document.Position) { f.add(block, m, start, end) })
			slices.SortStableFunc(f.citations[first:], func(a, b document.Citation) int { return a.Start.Compare(b.Start) })
			return
		}
	}
	flow := f.d.Flow(b.Span)
	s := newScanner(withoutCommentLeaders(flow, b.Span), f.context)
	for _, m := range s.bind() {
		f.add(block, m, flow.Position(m.Start), flow.EndPosition(m.End))
	}
	if n := len(s.works); n > 0 {
		f.context.before = s.ownerUpTo(n - 1).docs
	}
}

// withoutCommentLeaders returns a flow's text with spaces for the ";" of ABNF and
// the "--" of ASN.1 that open its lines, since a citation may wrap in a comment.
func withoutCommentLeaders(flow document.Flow, span document.Span) string {
	if !strings.Contains(flow.Text, "; ") && !strings.Contains(flow.Text, "-- ") {
		return flow.Text
	}
	blanked := []byte(flow.Text)
	for n := span.First + 1; n <= span.Last; n++ {
		start := flow.Offset(document.Position{Line: n})
		copy(blanked[start:text(flow.Text).phrase(start, "; ", "-- ")], "   ")
	}
	return string(blanked)
}

func (f *finder) add(block int, m Match, start, end document.Position) {
	c := document.Citation{Block: block, Start: start, End: end, Doc: m.Doc, Section: m.Section}
	if c.Doc == f.d.ID {
		c.Doc = ""
	}
	if f.namesItself(c) || f.repeatsEntry(c) {
		return
	}
	c.Kind = cmp.Or(f.bibliography.kinds[c.Doc], document.Mention)
	f.citations = append(f.citations, c)
}

// namesItself reports whether c is only the document's own name, a line of its
// header, or the number in a heading that runs into its paragraph.
func (f *finder) namesItself(c document.Citation) bool {
	i := f.d.Blocks[c.Block].Section
	section := f.d.Sections[i]
	isOwnHeading := c.Section == section.Number && c.Start.Line == section.First
	if c.Doc == "" && (c.Section == "" || isOwnHeading) {
		return true
	}
	return i == 0 && isHeaderLine(f.d.Line(c.Start.Line))
}

// isHeaderLine reports whether a line of the title page states the document's own name or relations.
func isHeaderLine(line string) bool {
	t := text(line)
	start := t.skip(0, isSpace)
	end := t.phrase(start, "request for comments", "obsoletes", "updates", "replaces", "internet-draft", "internet draft", "category")
	if end == start {
		return false
	}
	hasTwoColumns := start == 0 && ascii.IsUpper(line[0]) && strings.Contains(line, "   ")
	return t.at(t.space(end)) == ':' || hasTwoColumns
}

// repeatsEntry reports whether c stands in an entry that has made the same
// citation before, as one does by label, number, DOI and URL.
func (f *finder) repeatsEntry(c document.Citation) bool {
	key := entryCitation{f.bibliography.entryAt(c.Start.Line), c.Doc, c.Section}
	if key.entry < 0 {
		return false
	}
	seen := f.inEntry[key] || c.Doc == "" && f.bibliography.entries[key.entry].label != ""
	f.inEntry[key] = true
	return seen
}
