package postings

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// pieceSize is the length at which a list of chunks leaves memory for search_lists.
const pieceSize = 32 << 10

// A Builder writes the postings of a library.
type Builder struct {
	dictionary *dictionary
	places     map[string]int32
	analyzers  sync.Pool

	// Only Writes touch the rest.
	pages         []*[pageSize]termState // by termID, in pages so that growing copies nothing
	pieces        map[termID][]int       // the ids in search_lists of each list of chunks so far
	uses          []usage                // by wordID
	lastPiece     int
	layout        Layout
	documents     []byte
	sectionChunks []byte
	keys          []string // by section
	firstSections []int32  // by document, with one more
	targets       map[ref.Ref]*target
}

const pageSize = 4096

// A termState is what has been gathered of one term.
type termState struct {
	chunkList                    []byte
	marks                        []byte // see addMark
	lastChunk, chunks, documents int32
	lastSection                  int32
}

// A target is a section as other documents cite it.
type target struct{ id, citers int }

// NewBuilder returns a Builder for the documents of a library, in order.
func NewBuilder(records []record.Record) *Builder {
	b := &Builder{
		dictionary: newDictionary(), places: make(map[string]int32, len(records)),
		pieces: map[termID][]int{}, targets: map[ref.Ref]*target{}, firstSections: []int32{0},
	}
	for i := range records {
		b.places[records[i].Doc] = int32(i)
	}
	b.analyzers.New = func() any {
		return &analyzer{dictionary: b.dictionary, places: b.places, slotOfTerm: map[termID]int32{}}
	}
	return b
}

// Prepare analyzes a document, and may be called concurrently. Its results must be run in order of id.
func (b *Builder) Prepare(id int, rec *record.Record, d *document.Document) func(*library.Writer) error {
	analyzer := b.analyzers.Get().(*analyzer)
	defer b.analyzers.Put(analyzer)
	a := analyzer.analyze(id-1, rec, d)
	var spans []byte
	if d != nil {
		chunks := make([]document.Span, len(d.Chunks))
		for i, chunk := range d.Chunks {
			chunks[i] = chunk.Span
		}
		spans = appendSpans(appendSpans(nil, chunks), d.Furniture)
	}
	return func(w *library.Writer) error {
		b.addUses(a, int32(id))
		b.addMarks(a)
		if err := b.addRuns(w, a.runs); err != nil {
			return err
		}
		b.addLayout(a)
		err := w.Exec(`INSERT INTO catalog_text (rowid, title, content) VALUES (?, ?, ?)`, id, rec.Title, strings.Join(rec.Keywords, " ")+" "+rec.Abstract)
		if err != nil || spans == nil {
			return err
		}
		return w.Exec(`INSERT INTO search_spans VALUES (?, ?)`, id, spans)
	}
}

func (b *Builder) state(term termID) *termState {
	for int(term)/pageSize >= len(b.pages) {
		b.pages = append(b.pages, new([pageSize]termState))
	}
	return &b.pages[term/pageSize][term%pageSize]
}

func (b *Builder) addRuns(w *library.Writer, runs []run) error {
	firstChunk := int32(len(b.layout.Words))
	for _, r := range runs {
		t := b.state(r.term)
		t.chunkList = append(appendStep(t.chunkList, firstChunk+r.first-t.lastChunk, r.more), r.data...)
		t.lastChunk, t.chunks, t.documents = firstChunk+r.last, t.chunks+r.count, t.documents+1
		if len(t.chunkList) >= pieceSize && !b.dictionary.isCapitals(r.term) {
			b.lastPiece++
			if err := w.Exec(`INSERT INTO search_lists VALUES (?, ?)`, b.lastPiece, t.chunkList); err != nil {
				return err
			}
			t.chunkList, b.pieces[r.term] = nil, append(b.pieces[r.term], b.lastPiece)
		}
	}
	return nil
}

func (b *Builder) addUses(a *analysis, document int32) {
	for i, word := range a.words {
		if int(word) >= len(b.uses) {
			b.uses = append(b.uses, make([]usage, 1+int(word)-len(b.uses))...)
		}
		if u := &b.uses[word]; u.lastDocument != document {
			if u.count, u.lastDocument = u.count+1, document; i < a.titleWords {
				u.count += titleUses - 1
			}
		}
	}
}

func (b *Builder) addMarks(a *analysis) {
	ids := make([]int, len(a.targets))
	for i, r := range a.targets {
		t := b.targets[r]
		if t == nil {
			t = &target{id: len(b.targets)}
			b.targets[ref.Ref{Doc: strings.Clone(r.Doc), Section: strings.Clone(r.Section)}] = t
		}
		t.citers++
		ids[i] = t.id
	}
	for _, m := range a.marks {
		switch m.scope {
		case inSection:
			m.place += int32(len(b.keys))
		case inTarget:
			m.place = int32(ids[m.place])
		}
		b.state(m.term).addMark(m)
	}
}

const hasSecond = 1 << 6

// addMark keeps a mark in about three bytes, since marks are most of a build's
// memory: hasSecond|scope<<3|field, the place or the step to a section, and any second.
func (t *termState) addMark(m mark) {
	kind, place := byte(m.scope)<<fieldBits|byte(m.field), m.place
	if m.scope == inSection {
		place, t.lastSection = place-t.lastSection, place
	}
	if m.second == 0 {
		t.marks = binary.AppendVarint(append(t.marks, kind), int64(place))
	} else {
		t.marks = appendNumber(binary.AppendVarint(append(t.marks, kind|hasSecond), int64(place)), int(m.second))
	}
}

// eachMark visits the marks that were added, which lack their term.
func (t *termState) eachMark(visit func(mark)) {
	var section int32
	for d := (decoder{data: t.marks}); d.more(); {
		kind, zigzag := d.number(), int32(d.number())
		m := mark{place: zigzag>>1 ^ -(zigzag & 1), scope: scope(kind &^ hasSecond >> fieldBits), field: Field(kind % Fields)}
		if m.scope == inSection {
			section += m.place
			m.place = section
		}
		if kind&hasSecond != 0 {
			m.second = termID(d.number())
		}
		visit(m)
	}
}

func (b *Builder) addLayout(a *analysis) {
	l := &b.layout
	for _, s := range a.sections {
		b.keys, b.sectionChunks = append(b.keys, s.key), appendNumber(b.sectionChunks, s.chunks)
		l.Depth, l.HeadingWords, l.Traits = append(l.Depth, s.depth), append(l.HeadingWords, s.headingWords), append(l.Traits, s.traits)
		l.Requirements = append(l.Requirements, saturate(s.requirements))
		l.Prose = append(l.Prose, byte(255*s.proseWords/max(s.words, 1)))
	}
	l.Words = append(l.Words, a.chunkLengths...)
	b.documents, b.firstSections = a.info.appendTo(b.documents, len(a.sections)), append(b.firstSections, int32(len(b.keys)))
}

// resolveTargets returns the section of each target, or -1, and counts each section's citers.
func (b *Builder) resolveTargets() []int32 {
	sections := make([]int32, len(b.targets))
	b.layout.Citers = make([]byte, len(b.keys))
	for r, t := range b.targets {
		first, end := b.firstSections[b.places[r.Doc]], b.firstSections[b.places[r.Doc]+1]
		sections[t.id] = -1
		if i := int32(slices.Index(b.keys[first:end], r.Section)); i >= 0 && b.layout.Traits[first+i]&Substantive != 0 {
			sections[t.id], b.layout.Citers[first+i] = first+i, saturate(t.citers)
		}
	}
	return sections
}

// Finish returns the last write.
func (b *Builder) Finish() func(*library.Writer) error {
	spellings := b.dictionary.spellings(b.uses, len(b.places))
	rows := b.packTerms(b.resolveTargets())
	arrays := append(b.layout.arrays(), array{"documents", &b.documents}, array{"section_chunks", &b.sectionChunks}, array{"spellings", &spellings})
	return func(w *library.Writer) error {
		for _, a := range arrays {
			if err := w.Exec(`INSERT INTO search_arrays VALUES (?, coalesce(?, x''))`, a.name, *a.data); err != nil {
				return err
			}
		}
		return rows.write(w)
	}
}
