package cite

import (
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// maxEntry bounds the lines of one entry that are read for its documents.
const maxEntry = 120

// An entry is one item of a bibliography.
type entry struct {
	document.Span
	label  string // "" if it has none
	indent int
	listed bool // it stands in a section of references
	kind   document.CitationKind
	docs   []string
}

// A bibliography is a document's entries, wherever they stand.
type bibliography struct {
	entries []entry
	byLabel map[string][]int // indexes in entries, by labelKey
	kinds   map[string]document.CitationKind
}

func readBibliography(d *document.Document) *bibliography {
	b := &bibliography{byLabel: map[string][]int{}, kinds: map[string]document.CitationKind{}}
	for _, e := range findEntries(d) {
		if !e.listed && !looksBibliographic(d, e) {
			continue
		}
		var series []string
		e.docs, series = entryDocs(d, e)
		for _, doc := range slices.Concat(e.docs, series) {
			if b.kinds[doc] != document.Normative {
				b.kinds[doc] = e.kind
			}
		}
		if key := labelKey(e.label); key != "" {
			b.byLabel[key] = append(b.byLabel[key], len(b.entries))
		}
		b.entries = append(b.entries, e)
	}
	return b
}

// lookUp returns the documents that a label stands for on a line. A label with
// several entries, as footnotes have, means the next one.
func (b *bibliography) lookUp(label string, line int) (docs []string, ok bool) {
	found := b.byLabel[labelKey(label)]
	if len(found) == 0 {
		return nil, false
	}
	next := sort.Search(len(found)-1, func(i int) bool { return b.entries[found[i]].Last >= line })
	return b.entries[found[next]].docs, true
}

// entryAt returns the index of the entry that holds the line, or -1.
func (b *bibliography) entryAt(line int) int {
	i := sort.Search(len(b.entries), func(i int) bool { return b.entries[i].Last >= line })
	if i < len(b.entries) && b.entries[i].First <= line {
		return i
	}
	return -1
}

// findEntries returns all that is laid out as an entry. It goes by lines, since
// one block may hold several entries, and one entry several blocks.
func findEntries(d *document.Document) []entry {
	r := entryReader{d: d, section: -1}
	for _, block := range d.Blocks {
		for r.section < block.Section {
			r.enterNextSection()
		}
		r.readBlock(block)
	}
	return r.entries
}

// An entryReader walks the blocks of a document in order.
type entryReader struct {
	d       *document.Document
	section int
	kind    document.CitationKind   // of the entries that come next
	kinds   []document.CitationKind // of the open section at each depth
	open    bool                    // the last entry may go on
	entries []entry
}

func (r *entryReader) enterNextSection() {
	r.section++
	r.open = false
	section := r.d.Sections[r.section]
	r.kinds = r.kinds[:min(len(r.kinds), max(section.Depth-1, 0))]
	inherited := document.Informative
	if len(r.kinds) > 0 {
		inherited = r.kinds[len(r.kinds)-1]
	}
	r.kind = kindOfTitle(section.Title, inherited)
	r.kinds = append(r.kinds, r.kind)
}

func (r *entryReader) readBlock(block document.Block) {
	mayBeTitle := block.First == block.Last && entryLabel(r.d.Line(block.First), false) == ""
	if mayBeTitle {
		r.kind = kindOfTitle(r.d.Line(block.First), r.kind)
	}
	for n, line := range r.d.Content(block.Span) {
		indent := text(line).skip(0, isSpace)
		if indent == len(line) {
			continue
		}
		r.readLine(n, indent, n == block.First)
		if !r.open {
			break
		}
	}
}

// readLine adds line n to the open entry, opens one with it, or closes the last.
func (r *entryReader) readLine(n, indent int, opensBlock bool) {
	listed := r.d.Sections[r.section].Role == document.RoleReferences
	var last *entry
	if r.open {
		last = &r.entries[len(r.entries)-1]
	}
	label := ""
	if opensBlock || last != nil && indent <= last.indent+1 {
		label = entryLabel(r.d.Line(n), listed && (opensBlock || last.label != ""))
	}
	hangsFromLabel := last != nil && last.label != "" && (indent > last.indent || isLabelAlone(r.d, *last))
	switch {
	case label == "" && last != nil && (!opensBlock || hangsFromLabel):
		last.Last = n
	case label != "" || listed:
		r.entries = append(r.entries, entry{Span: document.Span{First: n, Last: n}, label: label, indent: indent, listed: listed, kind: r.kind})
		r.open = true
	default:
		r.open = false
	}
}

func isLabelAlone(d *document.Document, e entry) bool {
	return e.First == e.Last && len(strings.TrimSpace(d.Line(e.First))) <= len(e.label)+3
}

// kindOfTitle returns the kind of the entries under a title, which is inherited unless the title says.
func kindOfTitle(title string, inherited document.CitationKind) document.CitationKind {
	const longestTitle = 48
	title = strings.TrimSpace(title)
	if len(title) > longestTitle {
		return inherited
	}
	title = strings.ToLower(title)
	switch {
	case strings.Contains(title, "informati"), strings.Contains(title, "non-normative"), strings.Contains(title, "non normative"):
		return document.Informative
	case strings.Contains(title, "normative"):
		return document.Normative
	}
	return inherited
}

// entryLabel returns the label that opens a line: "[HTTP]", or in a section of
// references also "12.", "(12)", "INTERNET:1." and a word alone.
func entryLabel(line string, listed bool) string {
	t := text(line)
	start := t.skip(0, isSpace)
	if t.at(start) == '[' {
		if end := t.find(start, ']', maxLabel+2); end > 0 {
			return strings.TrimSpace(line[start+1 : end])
		}
		return ""
	}
	if !listed {
		return ""
	}
	word := line[start:t.skip(start, func(c byte) bool { return !isSpace(c) })]
	label := strings.TrimRight(strings.TrimPrefix(word, "("), ".)")
	group, number, _ := strings.Cut(label, ":")
	isGrouped := group != "" && isNumeric(number)
	isItemNumber := isNumeric(label) && len(label) <= 3 && label != word
	if isGrouped || isItemNumber {
		return label
	}
	standsAlone := len(word) <= maxLabel && len(word) == len(strings.TrimSpace(line))
	if standsAlone && ascii.IsUpper(word[0]) && !strings.HasSuffix(word, ":") {
		return label
	}
	return ""
}

// looksBibliographic tells an entry outside any section of references from a
// paragraph that opens with a citation: "[RFC2119] defines".
func looksBibliographic(d *document.Document, e entry) bool {
	t := text(d.Flow(document.Span{First: e.First, Last: min(e.Last, e.First+8)}).Text)
	start := t.skip(t.find(0, ']', maxLabel+2)+1, func(c byte) bool { return isOneOf(c, " \t-:") })
	if c := t.at(start); !ascii.IsUpper(c) && c != '"' && c < 0x80 {
		return false
	}
	if t.has(start, "rfc") || strings.Contains(string(t), `", RFC`) || strings.Contains(strings.ToLower(string(t)), "in progress") {
		return true
	}
	for i := start; i < len(t); i++ {
		if end := t.skip(i, ascii.IsDigit); end > i {
			if isYear(string(t[i:end])) && !strings.EqualFold(t.wordBefore(i-1), "rfc") && !ascii.IsLetter(t.at(i-1)) {
				return true
			}
			i = end
		}
	}
	return false
}

// entryDocs returns the documents that an entry stands for, and the series that it says they are in.
func entryDocs(d *document.Document, e entry) (docs, series []string) {
	spelled := docOfLabel(e.label)
	for i, part := range entryParts(d, e) {
		if i > 0 && len(docs) > 0 && !strings.Contains(part, `", `) { // a remark, not one more member of a group
			continue
		}
		named, in := partDocs(part)
		if len(spelled) > 0 && ref.Number(spelled[0]) > 0 { // where the two differ, the entry has the slip more often
			return spelled, in
		}
		series = append(series, in...)
		for _, doc := range named {
			if !slices.Contains(docs, doc) {
				docs = append(docs, doc)
			}
		}
	}
	switch {
	case len(docs) > 0:
		return docs, series
	case len(spelled) > 0:
		return spelled, series
	}
	return series[:min(len(series), 1)], nil
}

// entryParts returns the paragraphs of an entry, flowed, without its label.
func entryParts(d *document.Document, e entry) (parts []string) {
	first, last := e.First, min(e.Last, e.First+maxEntry)
	for n, line := range d.Content(document.Span{First: first, Last: last}) {
		if document.IsBlank(line) {
			parts = append(parts, d.Flow(document.Span{First: first, Last: n}).Text)
			first = n
		}
	}
	parts = append(parts, d.Flow(document.Span{First: first, Last: last}).Text)
	if strings.HasPrefix(parts[0], "[") {
		_, parts[0], _ = strings.Cut(parts[0], "]")
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// partDocs returns the first RFC or draft that a paragraph of an entry names outside
// its title, with those listed right after it, and the series that it names.
func partDocs(part string) (docs, series []string) {
	s := newScanner(part, Context{})
	balanced := strings.Count(part, `"`)%2 == 0
	var quotes, end int
	listEnd := -1
	for _, w := range s.works {
		quotes += strings.Count(part[end:w.Start], `"`)
		end = w.Start
		switch inTitle := balanced && quotes%2 == 1 && !s.isApart(w.Range); {
		case len(w.docs) == 0 || inTitle:
		case ref.IsSeries(w.docs[0]):
			series = append(series, w.docs[0])
		case docs == nil || s.conjunction(listEnd) == w.Start && ref.Number(w.docs[0]) > 0 && ref.Number(docs[0]) > 0:
			docs = append(docs, w.docs[0])
			listEnd = w.End
		}
	}
	return docs, series
}

// isApart reports whether a name is set off from the title that it is quoted with: "RFC 822: Title".
func (t text) isApart(r document.Range) bool {
	return (t.at(r.Start-1) == '"' || t.at(r.Start-2) == ',') && isOneOf(t.at(t.space(r.End)), `:-,"`)
}
