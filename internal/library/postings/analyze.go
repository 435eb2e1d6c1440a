package postings

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/terms"
)

// An analysis is what one document adds to the index. Its sections and chunks count from 0.
type analysis struct {
	place        int32 // of the document
	info         Document
	sections     []sectionInfo
	chunkLengths []byte
	runs         []run
	words        []wordID // each once; the first titleWords are in its title or keywords
	titleWords   int
	marks        []mark
	targets      []ref.Ref // the sections of other documents that marks name
	mentions     []byte    // see mentionsOf
}

// A run is the part of a term's list of chunks that one document makes, less its first step.
type run struct {
	term               termID
	first, last, count int32
	more               bool // the first chunk has several positions
	data               []byte
}

// A scope says what a mark's place counts.
type scope uint8

const (
	inDocument scope = iota
	inSection
	inTarget // a section of another document, not yet known to exist
)

// A mark puts a term, or a pair of them, in a field of the document or section that place numbers.
type mark struct {
	term, second termID
	place        int32
	scope        scope
	field        Field
}

func compareMarks(a, b mark) int {
	switch {
	case a.term != b.term:
		return cmp.Compare(a.term, b.term)
	case a.second != b.second:
		return cmp.Compare(a.second, b.second)
	case a.place != b.place:
		return cmp.Compare(a.place, b.place)
	}
	return cmp.Or(cmp.Compare(a.scope, b.scope), cmp.Compare(a.field, b.field))
}

// An analyzer makes one analysis after another, and keeps its buffers between them.
type analyzer struct {
	tokenizer // first, which aligns the entries of its cache with the lines of the processor's
	*analysis
	places map[string]int32 // of the library's documents
	d      *document.Document

	occurrences []occurrence
	sorted      []occurrence
	markBuffer  []mark
	freeTokens  []token
	anchors     []mark // marks on other documents, where each counts once
}

type occurrence struct {
	slot, chunk int32
	position    uint8
}

func (a *analyzer) analyze(rec *record.Record, d *document.Document) *analysis {
	a.analysis = &analysis{place: a.places[rec.Doc], marks: a.markBuffer[:0]}
	a.d = d
	a.occurrences = a.occurrences[:0]
	a.anchors = a.anchors[:0]
	a.catalog(rec)
	if d != nil {
		a.headings()
		a.mentions = mentionsOf(d)
		a.countCitations()
		a.chunks()
		a.encodeRuns()
	}
	slices.SortFunc(a.anchors, compareMarks)
	a.words = a.endDocument()
	a.markBuffer = a.marks
	a.marks = slices.Concat(a.marks, slices.Compact(a.anchors))
	done := a.analysis
	a.analysis, a.d = nil, nil
	return done
}

// appendMarks puts the tokens in the field that like names, and with pairs also each two words in a row.
func (a *analyzer) appendMarks(marks []mark, tokens []token, like mark, pairs bool) []mark {
	var previous termID
	for _, t := range tokens {
		like.term, like.second = a.slots[t.slot], 0
		marks = append(marks, like)
		if pairs && t.kind == terms.Word {
			like.term, like.second = previous, like.term
			if previous != 0 {
				marks = append(marks, like)
			}
			previous = like.second
		}
	}
	return marks
}

func countWords(tokens []token) (n int) {
	for _, t := range tokens {
		if t.kind == terms.Word {
			n++
		}
	}
	return n
}

func saturate(n int) uint8 { return uint8(min(n, 255)) }

func (a *analyzer) catalog(rec *record.Record) {
	add := func(field Field, texts ...string) {
		for _, text := range texts {
			a.marks = a.appendMarks(a.marks, a.scan(text, false), mark{place: a.place, field: field}, field != Abstract)
		}
	}
	add(Title, rec.Title)
	a.info = describe(rec, countWords(a.tokens), a.places)
	add(Keywords, slices.Concat(rec.Keywords, rec.Subjects)...)
	a.titleWords = len(a.usedWords)
	draft, _ := ref.SplitDraft(cmp.Or(rec.Draft, rec.Doc))
	if parts := strings.SplitN(draft, "-", 3); len(parts) == 3 { // past "draft-ietf"
		add(Keywords, strings.ReplaceAll(parts[2], "-", " "))
	}
	if !strings.Contains(rec.WorkingGroup, " ") { // "NON WORKING GROUP"
		add(Keywords, rec.WorkingGroup)
	}
	add(Keywords, runningTitle(a.d))
	add(Abstract, rec.Abstract)
	add(Abstract, rec.Authors...)
}

// runningTitle returns the short title between the number and the date at the top of each page.
func runningTitle(d *document.Document) string {
	if d == nil || len(d.Furniture) == 0 {
		return ""
	}
	for n := d.Furniture[0].First; n <= d.Furniture[0].Last; n++ {
		columns := slices.DeleteFunc(strings.Split(d.Line(n), "  "), document.IsBlank)
		if len(columns) == 3 && (strings.HasPrefix(columns[0], "RFC") || columns[0] == "Internet-Draft") {
			return columns[1]
		}
	}
	return ""
}

func (a *analyzer) headings() {
	a.sections = make([]sectionInfo, len(a.d.Sections))
	for i, s := range a.d.Sections {
		info := &a.sections[i]
		info.key, info.depth = strings.Clone(s.Key), saturate(s.Depth)
		if !s.Role.Substantive() {
			continue
		}
		tokens := a.scan(s.Title, true)
		info.headingWords, info.traits = saturate(countWords(tokens)), traitsOf(s)
		if parent := a.d.Parent(i); parent >= 0 {
			info.traits |= a.sections[parent].traits & inherited
		}
		a.marks = a.appendMarks(a.marks, tokens, mark{place: int32(i), scope: inSection, field: Heading}, true)
	}
}

// chunks reads the text of each chunk, a block at a time.
func (a *analyzer) chunks() {
	d := a.d
	a.chunkLengths = make([]byte, len(d.Chunks))
	for i, chunk := range d.Chunks {
		position, section := 0, &a.sections[chunk.Section]
		add := func(tokens []token) {
			for _, t := range tokens {
				a.occurrences = append(a.occurrences, occurrence{t.slot, int32(i), saturate(position)})
				if t.kind == terms.Word {
					position++
				}
			}
		}
		if section.chunks == 0 { // the text under "486 Busy Here" need not say it again
			add(a.scan(d.Sections[chunk.Section].Title, false))
		}
		first, end := d.BlocksIn(chunk.Span)
		for b := first; b < end; b++ {
			block := d.Blocks[b]
			span := document.Span{First: max(block.First, chunk.First), Last: min(block.Last, chunk.Last)}
			flow := d.Flow(span)
			tokens := a.scan(flow.Text, false)
			add(tokens)
			section.words += len(tokens)
			if block.Kind.Flows() {
				section.proseWords += len(tokens)
				section.requirements += strings.Count(flow.Text, "MUST") + strings.Count(flow.Text, "SHOULD") + strings.Count(flow.Text, "SHALL")
			}
			a.definitions(block, span, flow, tokens)
			a.citations(b, span, flow, tokens)
		}
		a.chunkLengths[i] = saturate(position)
		section.chunks++
	}
}

// encodeRuns groups the occurrences by term.
func (a *analyzer) encodeRuns() {
	ends := make([]int32, len(a.slots)+1)
	for _, o := range a.occurrences {
		ends[o.slot+1]++
	}
	for i := range a.slots {
		ends[i+1] += ends[i]
	}
	a.sorted = slices.Grow(a.sorted[:0], len(a.occurrences))[:len(a.occurrences)]
	for _, o := range a.occurrences {
		a.sorted[ends[o.slot]] = o
		ends[o.slot]++
	}
	a.runs = make([]run, 0, len(a.slots))
	data, start := make([]byte, 0, 2*len(a.sorted)), int32(0)
	for slot, term := range a.slots {
		if start < ends[slot] {
			r := run{term: term}
			data = r.encode(data, a.sorted[start:ends[slot]])
			a.runs, start = append(a.runs, r), ends[slot]
		}
	}
}

func (r *run) encode(data []byte, occurrences []occurrence) []byte {
	from := len(data)
	for ; len(occurrences) > 0; r.count++ {
		chunk, n := occurrences[0].chunk, 1
		for n < len(occurrences) && occurrences[n].chunk == chunk {
			n++
		}
		if r.count == 0 {
			r.first, r.more = chunk, n > 1
		} else {
			data = appendStep(data, chunk-r.last, n > 1)
		}
		if n > 1 {
			data = append(data, byte(min(n, maxPositions)))
		}
		for _, o := range occurrences[:min(n, maxPositions)] {
			data = append(data, o.position)
		}
		r.last, occurrences = chunk, occurrences[n:]
	}
	r.data = data[from:]
	return data
}

func appendStep(data []byte, step int32, more bool) []byte {
	if more {
		return appendNumber(data, int(step)<<1|1)
	}
	return appendNumber(data, int(step)<<1)
}
