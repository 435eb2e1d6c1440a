package postings

import (
	"context"
	"errors"
	"slices"
	"strings"

	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Builder writes the postings of a library: of all its documents, or, in an
// update, of the stale ones among those that the old index holds already.
type Builder struct {
	records []record.Record
	added   *batch
	old     *oldIndex // nil in a cold build

	// Only writes touch the rest. Each grows by a document at a time.
	layout   Layout
	keys     map[int32]string // of the sections of each analyzed document, a line each
	mentions [][]byte
}

// NewBuilder returns a Builder that must be given every one of the records.
func NewBuilder(records []record.Record, scratch Scratch) *Builder {
	b := &Builder{records: records, added: newBatch(records), layout: Layout{FirstChunk: []int32{0}}, keys: map[int32]string{}}
	b.added.scratch = scratch
	return b
}

// Prepare analyzes a document, and may be called concurrently. Its results must be run in the order of the library.
func (b *Builder) Prepare(rec *record.Record, d *document.Document) func(*library.Writer) error {
	a := b.added.analyze(rec, d)
	var spans []byte
	if d != nil {
		chunks := make([]document.Span, len(d.Chunks))
		for i, chunk := range d.Chunks {
			chunks[i] = chunk.Span
		}
		spans = appendSpans(appendSpans(nil, chunks), d.Furniture)
	}
	return func(w *library.Writer) error {
		b.keepUntil(a.place)
		b.added.add(a, int32(len(b.layout.Depth)), int32(len(b.layout.Words)))
		b.addLayout(a)
		if err := b.added.spillIfFull(); err != nil || spans == nil {
			return err
		}
		return w.Exec(`INSERT INTO search_spans VALUES (?, ?)`, a.place+1, spans)
	}
}

func (b *Builder) addLayout(a *analysis) {
	l := &b.layout
	info := a.info
	info.FirstSection = int32(len(l.Depth))
	info.EndSection = info.FirstSection + int32(len(a.sections))
	keys := make([]string, len(a.sections))
	for i, s := range a.sections {
		keys[i] = s.key
		l.Depth = append(l.Depth, s.depth)
		l.HeadingWords = append(l.HeadingWords, s.headingWords)
		l.Traits = append(l.Traits, s.traits)
		l.Requirements = append(l.Requirements, saturate(s.requirements))
		l.Prose = append(l.Prose, byte(255*s.proseWords/max(s.words, 1)))
		l.FirstChunk = append(l.FirstChunk, l.FirstChunk[len(l.FirstChunk)-1]+int32(s.chunks))
	}
	l.Words = append(l.Words, a.chunkLengths...)
	l.Documents = append(l.Documents, info)
	b.keys[a.place] = strings.Join(keys, "\n")
	b.mentions = append(b.mentions, a.mentions)
}

// findSection returns the section of the new library that a citation leads to, or -1.
func (b *Builder) findSection(ctx context.Context, r ref.Ref) (int32, error) {
	place := b.added.places[r.Doc]
	keys, analyzed := b.keys[place]
	if analyzed {
		return b.layout.citable(place, strings.Split(keys, "\n"), r.Section), nil
	}
	oldKeys, err := b.old.sectionKeys(ctx, r.Doc)
	return b.layout.citable(place, oldKeys, r.Section), err
}

// citable returns the section of a document that has the key, or -1 if there is none that can be a hit.
func (l *Layout) citable(doc int32, keys []string, key string) int32 {
	i := slices.Index(keys, key)
	section := l.Documents[doc].FirstSection + int32(i)
	if i < 0 || l.Traits[section]&Substantive == 0 {
		return -1
	}
	return section
}

// Finish returns the last write, which replaces the arrays and the terms. The terms
// are merged in the background from now on, until that write has run or ctx ends.
func (b *Builder) Finish(ctx context.Context) (func(*library.Writer) error, error) {
	b.keepUntil(int32(len(b.records)))
	past := &remainder{removed: newBatch(nil), citers: make([]int32, len(b.layout.Depth))}
	if b.old != nil {
		var err error
		past, err = b.old.remainder(ctx, &b.layout, b.added.places)
		if err != nil {
			return nil, err
		}
	}
	targets, err := b.added.resolve(func(r ref.Ref) (int32, error) { return b.findSection(ctx, r) }, past.citers, +1)
	if err != nil {
		return nil, err
	}
	arrays := b.arrays(past)

	const waitingRows = 8192 // lets the merge go on while other parts write
	rows := make(chan insertion, waitingRows)
	m := newMerger(past.index, past.removed, b.added, past.numbers, func(row insertion) {
		select {
		case rows <- row:
		case <-ctx.Done():
		}
	})
	var mergeErr error
	go func() {
		defer close(rows)
		mergeErr = m.run(ctx, past.removed.entries(past.targets), b.added.entries(targets))
	}()
	return func(w *library.Writer) error {
		if err := writeRows(w, arrays, rows); err != nil {
			return err
		}
		return errors.Join(mergeErr, b.added.err)
	}, nil
}

func writeRows(w *library.Writer, arrays []array, rows <-chan insertion) error {
	for _, statement := range []string{rankedTerms.clear, spareTerms.clear, `DELETE FROM search_lists`} {
		if err := w.Exec(statement); err != nil {
			return err
		}
	}
	for _, a := range arrays {
		if err := w.Exec(`INSERT OR REPLACE INTO search_arrays VALUES (?, coalesce(?, x''))`, a.name, *a.data); err != nil {
			return err
		}
	}
	for row := range rows {
		if err := w.Exec(row.statement, row.key, row.data); err != nil {
			return err
		}
	}
	return nil
}

// arrays returns the rows of search_arrays.
func (b *Builder) arrays(past *remainder) []array {
	l := &b.layout
	var documents, sectionChunks, citerCounts, mentions []byte
	for i := range l.Documents {
		documents = l.Documents[i].appendTo(documents)
		mentions = appendString(mentions, b.mentions[i])
	}
	l.Citers = make([]byte, len(l.Depth))
	for section, count := range past.citers {
		l.Citers[section] = saturate(int(count))
		citerCounts = appendNumber(citerCounts, int(count))
		sectionChunks = appendNumber(sectionChunks, int(l.FirstChunk[section+1]-l.FirstChunk[section]))
	}
	changes := map[string]int32{}
	past.removed.takeUses(changes, -1)
	b.added.takeUses(changes, +1)
	uses := changeUses(past.uses, changes)
	spellings := spellingsOf(uses, len(b.records))

	packed := func(name string, data []byte) array {
		data = zstdcodec.CompressFast(data)
		return array{name, &data}
	}
	return append(l.arrays(),
		array{"documents", &documents}, array{"section_chunks", &sectionChunks}, array{"spellings", &spellings},
		packed(usesArray, uses), packed(citersArray, citerCounts), packed(mentionsArray, mentions))
}
