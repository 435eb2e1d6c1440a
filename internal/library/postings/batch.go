package postings

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A batch gathers, by term, what some documents add to the index of a library.
// Only analyze is safe for concurrent use.
type batch struct {
	dictionary *dictionary
	places     map[string]int32 // of all the library's documents
	analyzers  parallel.Spares[analyzer]

	pages      []*[pageSize]termState // by termID, in pages so that growing copies nothing
	chunkLists pieceLog
	marks      pieceLog // see addMark
	uses       []int32  // by wordID: counts the documents that have it, other than as a compound
	targets    map[ref.Ref]*target

	scratch Scratch
	spills  []spill
	err     error // what ended entries early
}

const pageSize = 4096

// A termState counts what has been gathered of one term, and says where its lists have got to.
type termState struct {
	chunks, documents      int32
	lastChunk, lastSection int32
}

// A target is a section as other documents cite it.
type target struct{ id, citers int }

func newBatch(records []record.Record) *batch {
	b := &batch{dictionary: newDictionary(), places: make(map[string]int32, len(records)), targets: map[ref.Ref]*target{}}
	for i := range records {
		b.places[records[i].Doc] = int32(i)
	}
	return b
}

func (b *batch) analyze(rec *record.Record, d *document.Document) *analysis {
	analyzer := b.analyzers.Take()
	defer b.analyzers.Put(analyzer)
	analyzer.dictionary = b.dictionary
	analyzer.places = b.places
	return analyzer.analyze(rec, d)
}

// add takes the analyses of documents in the order of the library.
func (b *batch) add(a *analysis, firstSection, firstChunk int32) {
	b.addUses(a)
	b.addMarks(a, firstSection)
	log := &b.chunkLists
	for _, r := range a.runs {
		t := b.state(r.term)
		log.data = appendStep(log.data, firstChunk+r.first-t.lastChunk, r.more)
		log.data = append(log.data, r.data...)
		log.endPiece(r.term)
		t.lastChunk = firstChunk + r.last
		t.chunks += r.count
		t.documents++
	}
}

func (b *batch) state(term termID) *termState {
	for int(term)/pageSize >= len(b.pages) {
		b.pages = append(b.pages, new([pageSize]termState))
	}
	return &b.pages[term/pageSize][term%pageSize]
}

func (b *batch) addMarks(a *analysis, firstSection int32) {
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
			m.place += firstSection
		case inTarget:
			m.place = int32(ids[m.place])
		}
		b.addMark(m)
	}
}

const hasSecond = 1 << 6

// addMark keeps a mark in about four bytes:
// hasSecond|scope<<3|field, the place or the step to a section, and any second.
func (b *batch) addMark(m mark) {
	t := b.state(m.term)
	kind := byte(m.scope)<<fieldBits | byte(m.field)
	if m.second != 0 {
		kind |= hasSecond
	}
	place := m.place
	if m.scope == inSection {
		place -= t.lastSection
		t.lastSection = m.place
	}
	log := &b.marks
	log.data = binary.AppendVarint(append(log.data, kind), int64(place))
	if m.second != 0 {
		log.data = appendNumber(log.data, int(m.second))
	}
	log.endPiece(m.term)
}

// eachMark visits the marks that addMark kept for one term, which they lack.
func eachMark(marks []byte, visit func(mark)) {
	var section int32
	for d := (decoder{data: marks}); d.more(); {
		kind := d.number()
		zigzag := int32(d.number())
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

// resolve returns, by id, the section of each target, or -1 where find gives none. It adds
// each target's citers to that section's, times sign.
func (b *batch) resolve(find func(ref.Ref) (int32, error), citers []int32, sign int32) ([]int32, error) {
	sections := make([]int32, len(b.targets))
	for r, t := range b.targets {
		section, err := find(r)
		if err != nil {
			return nil, err
		}
		sections[t.id] = section
		if section >= 0 {
			citers[section] += sign * int32(t.citers)
		}
	}
	return sections, nil
}

// chunksWith returns how many chunks of the batch hold a term.
func (b *batch) chunksWith(term string) int {
	id := termID(b.dictionary.terms.find([]byte(term)))
	if id == 0 {
		return 0
	}
	return int(b.state(id).chunks)
}

// entries yields the batch's terms and pairs in order. It can run only once.
// An entry is valid until the next. targets is the result of resolve. The caller checks b.err after.
func (b *batch) entries(targets []int32) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		spills, err := b.readSpills()
		if err != nil {
			b.err = err
			return
		}
		sorted := b.dictionary.sorted(func(termID) bool { return true })
		ranks := make([]uint32, len(sorted.terms)+1)
		for rank, term := range sorted.terms {
			ranks[term.id] = uint32(rank + 1)
		}

		latest := b.takeGathered()
		b.analyzers = parallel.Spares[analyzer]{}
		b.chunkLists = pieceLog{}
		b.marks = pieceLog{}
		var (
			e     entry
			whole termData
			all   []posting
		)
		for i, term := range sorted.terms {
			if err := whole.join(term.id, spills, latest); err != nil {
				b.err = err
				return
			}
			all = appendPostings(all[:0], whole.marks, ranks, targets)
			slices.Sort(all)
			e.term = append(e.term[:0], sorted.text(i)...)
			t := b.state(term.id)
			e.chunkPart = chunkPart{int(t.chunks), int(t.documents), whole.chunkList}
			rest := e.takeMarks(all, 0)
			if !e.isEmpty() && !yield(&e) {
				return
			}
			e.chunkPart = chunkPart{}
			for len(rest) > 0 { // a space sorts before any byte of a term, so the pairs come next
				second := rest[0].second()
				e.term = append(append(e.term[:len(sorted.text(i))], ' '), sorted.text(int(second-1))...)
				rest = e.takeMarks(rest, second)
				if !yield(&e) {
					return
				}
			}
		}
	}
}

// A posting is a mark on its way into a list, packed so that postings sort as numbers:
// the rank of its second term from 1, or 0; whether it is in a section; place<<3|field.
type posting uint64

const sectionBit = 1 << 31

func (p posting) second() uint32  { return uint32(p >> 32) }
func (p posting) inSection() bool { return p&sectionBit != 0 }
func (p posting) key() int32      { return int32(uint32(p) &^ sectionBit) }

func appendPostings(all []posting, marks []byte, ranks []uint32, targets []int32) []posting {
	eachMark(marks, func(m mark) {
		if m.scope == inTarget {
			m.place = targets[m.place]
		}
		if m.place < 0 {
			return
		}
		p := posting(ranks[m.second])<<32 | posting(m.place)<<fieldBits | posting(m.field)
		if m.scope != inDocument {
			p |= sectionBit
		}
		all = append(all, p)
	})
	return all
}

// takeMarks makes the entry's marks those of the leading postings with this second term, and returns the others.
func (e *entry) takeMarks(sorted []posting, second uint32) (rest []posting) {
	e.ofDocuments = e.ofDocuments[:0]
	e.ofSections = e.ofSections[:0]
	for len(sorted) > 0 && sorted[0].second() == second {
		count := 1
		for count < len(sorted) && sorted[count] == sorted[0] {
			count++
		}
		m := Mark{sorted[0].key(), int32(count)}
		if sorted[0].inSection() {
			e.ofSections = append(e.ofSections, m)
		} else {
			e.ofDocuments = append(e.ofDocuments, m)
		}
		sorted = sorted[count:]
	}
	return sorted
}
