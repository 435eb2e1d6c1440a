package postings

import (
	"context"
	"reflect"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// The index is a sum over the documents. So an update analyzes each stale document
// twice, as the old library has it and as it is now, takes the first from the sum and
// adds the second. These rows of search_arrays, each a zstd frame, keep the parts of
// the sum that ranking has no use for.
const (
	usesArray     = "word_uses"            // as "spellings", however rare the word
	citersArray   = "section_citer_counts" // as "section_citers", in numbers that do not stop at 255
	mentionsArray = "mentions"             // a string for each document: see mentionsOf
)

// An oldIndex is the index that an update starts from.
type oldIndex struct {
	*Index
	records  []record.Record
	removed  *batch // of the stale documents, in the old numbers
	mentions [][]byte
	reread   map[string]bool
	stale    map[string]bool
	keys     map[string][]string // see sectionKeys
}

// NewUpdate returns a Builder that must be given only the stale documents, among which
// are those that are gone. reread has the documents that are new, are gone, or have another text.
func NewUpdate(ctx context.Context, lib *library.Library, oldRecords, records []record.Record, reread map[string]bool, scratch Scratch) (b *Builder, stale map[string]bool, err error) {
	index, err := Open(ctx, lib)
	if err != nil {
		return nil, nil, err
	}
	old := &oldIndex{Index: index, records: oldRecords, removed: newBatch(oldRecords), reread: reread, keys: map[string][]string{}}
	mentions, err := old.unpack(ctx, mentionsArray)
	if err != nil {
		return nil, nil, err
	}
	d := decoder{data: mentions}
	for range oldRecords {
		old.mentions = append(old.mentions, d.string())
	}
	b = NewBuilder(records, scratch)
	b.old = old
	old.findStale(records, b.added.places)
	return b, old.stale, nil
}

func (o *oldIndex) unpack(ctx context.Context, name string) ([]byte, error) {
	data, err := Array(ctx, o.lib, name)
	if err != nil {
		return nil, err
	}
	return zstdcodec.Decompress(data)
}

// findStale finds the documents whose analysis may differ now.
func (o *oldIndex) findStale(records []record.Record, places map[string]int32) {
	// What a document says of another counts only while that one is in the
	// library, and what it says of a section only while the section is there.
	isAffected := func(mentions []byte) bool {
		for d := (decoder{data: mentions}); d.more(); {
			doc := d.string()
			citesSection := d.number() == 1
			if !o.reread[string(doc)] {
				continue
			}
			_, was := o.removed.places[string(doc)]
			_, is := places[string(doc)]
			if citesSection || was != is {
				return true
			}
		}
		return false
	}
	o.stale = map[string]bool{}
	for doc := range o.reread {
		o.stale[doc] = true
	}
	for i := range o.records {
		old := &o.records[i]
		if o.stale[old.Doc] {
			continue
		}
		if isAffected(o.mentions[i]) || !reflect.DeepEqual(&old.Metadata, &records[places[old.Doc]].Metadata) {
			o.stale[old.Doc] = true
		}
	}
}

// keepUntil extends the layout to a document with those before it, which are not stale.
func (b *Builder) keepUntil(end int32) {
	for place := int32(len(b.layout.Documents)); place < end; place++ {
		rec := &b.records[place]
		oldPlace := b.old.removed.places[rec.Doc]
		old := &b.old.Documents[oldPlace]
		info := describe(rec, old.TitleWords, b.added.places)
		for _, cited := range old.Cites {
			info.Cites = append(info.Cites, b.added.places[b.old.records[cited].Doc])
		}
		b.layout.appendKept(info, b.old.Layout, old.FirstSection, old.EndSection)
		b.mentions = append(b.mentions, b.old.mentions[oldPlace])
	}
}

// appendKept adds a document that has the sections of another layout from first up to end.
func (l *Layout) appendKept(info Document, from *Layout, first, end int32) {
	info.FirstSection = int32(len(l.Depth))
	info.EndSection = info.FirstSection + end - first
	l.Documents = append(l.Documents, info)
	l.Depth = append(l.Depth, from.Depth[first:end]...)
	l.HeadingWords = append(l.HeadingWords, from.HeadingWords[first:end]...)
	l.Traits = append(l.Traits, from.Traits[first:end]...)
	l.Requirements = append(l.Requirements, from.Requirements[first:end]...)
	l.Prose = append(l.Prose, from.Prose[first:end]...)
	shift := int32(len(l.Words)) - from.FirstChunk[first]
	for _, chunk := range from.FirstChunk[first+1 : end+1] {
		l.FirstChunk = append(l.FirstChunk, chunk+shift)
	}
	l.Words = append(l.Words, from.Words[from.FirstChunk[first]:from.FirstChunk[end]]...)
}

// sectionKeys returns the keys of a document's sections in the old library.
func (o *oldIndex) sectionKeys(ctx context.Context, doc string) (keys []string, err error) {
	keys, known := o.keys[doc]
	if known {
		return keys, nil
	}
	info := &o.Documents[o.removed.places[doc]]
	keys, err = library.Column[string](ctx, o.lib, `SELECT key FROM sections WHERE id > ? AND id <= ? ORDER BY id`, info.FirstSection, info.EndSection)
	o.keys[doc] = keys
	return keys, err
}

// A remainder is the old index, with what must be taken from it. That of a cold build is empty.
type remainder struct {
	index   *Index
	removed *batch
	targets []int32 // of removed
	numbers renumbering
	citers  []int32 // of each section of the new library, without the stale documents
	uses    []byte  // the old array
}

func (o *oldIndex) remainder(ctx context.Context, layout *Layout, places map[string]int32) (*remainder, error) {
	if err := o.analyzeStale(ctx); err != nil {
		return nil, err
	}
	r := &remainder{index: o.Index, removed: o.removed, numbers: o.renumber(layout, places), citers: make([]int32, len(layout.Depth))}
	counts, err := o.unpack(ctx, citersArray)
	if err != nil {
		return nil, err
	}
	citers := make([]int32, len(o.Depth))
	d := decoder{data: counts}
	for section := range citers {
		citers[section] = int32(d.number())
	}
	r.targets, err = o.removed.resolve(func(target ref.Ref) (int32, error) {
		keys, err := o.sectionKeys(ctx, target.Doc)
		return o.citable(o.removed.places[target.Doc], keys, target.Section), err
	}, citers, -1)
	if err != nil {
		return nil, err
	}
	for section, count := range citers {
		if renumbered := r.numbers.sections[section]; renumbered != gone {
			r.citers[renumbered] = count
		}
	}
	r.uses, err = o.unpack(ctx, usesArray)
	return r, err
}

// analyzeStale gathers what the stale documents added to the old index.
func (o *oldIndex) analyzeStale(ctx context.Context) error {
	var stale []*record.Record
	for i := range o.records {
		if o.stale[o.records[i].Doc] {
			stale = append(stale, &o.records[i])
		}
	}
	return parallel.InOrder(ctx, len(stale), 0, func(ctx context.Context, i int) (_ *analysis, err error) {
		var d *document.Document
		if stale[i].Objects.Segments != "" {
			d, err = o.lib.Uncached(ctx, stale[i].Doc)
			if err != nil {
				return nil, err
			}
		}
		return o.removed.analyze(stale[i], d), nil
	}, func(a *analysis) error {
		first := o.Documents[a.place].FirstSection
		o.removed.add(a, first, o.FirstChunk[first])
		return nil
	})
}

func (o *oldIndex) renumber(layout *Layout, places map[string]int32) renumbering {
	numbers := renumbering{make([]int32, len(o.Documents)), make([]int32, len(o.Depth)), make([]int32, len(o.Words))}
	countFrom := func(numbers []int32, first int32, isGone bool) {
		for i := range numbers {
			numbers[i] = first + int32(i)
			if isGone {
				numbers[i] = gone
			}
		}
	}
	for i := range o.records {
		doc := o.records[i].Doc
		old := &o.Documents[i]
		place, stays := places[doc]
		first := layout.Documents[place].FirstSection
		countFrom(numbers.documents[i:i+1], place, !stays)
		countFrom(numbers.sections[old.FirstSection:old.EndSection], first, o.reread[doc])
		countFrom(numbers.chunks[o.FirstChunk[old.FirstSection]:o.FirstChunk[old.EndSection]], layout.FirstChunk[first], o.stale[doc])
	}
	return numbers
}
