package postings

import (
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/terms"
)

const (
	rowSize    = 2000 // of search_terms: four to a page
	inlineSize = 400  // a longer list gets a row of search_lists
)

// termRows are the rows of search_terms, and those of search_lists that are still to be written.
type termRows struct {
	firsts     []string
	rows       [][]byte
	firstPiece int
	pieces     [][]byte
	last       string // term
	record     []byte
}

// A posting is a mark on its way into a list, packed so that postings sort as numbers:
// the rank of its second term from 1, or 0; whether it is in a section; place<<3|field.
type posting uint64

const sectionBit = 1 << 31

func newPosting(second uint32, m mark) posting {
	p := posting(second)<<32 | posting(m.place)<<fieldBits | posting(m.field)
	if m.scope != inDocument {
		p |= sectionBit
	}
	return p
}

func (p posting) second() uint32  { return uint32(p >> 32) }
func (p posting) inSection() bool { return p&sectionBit != 0 }
func (p posting) key() uint32     { return uint32(p) &^ sectionBit }

// packTerms turns what was gathered into rows, and lets go of it.
func (b *Builder) packTerms(targets []int32) *termRows {
	type named struct {
		text string
		id   termID
	}
	count := len(b.dictionary.ids)
	sorted := make([]named, 0, count)
	for text, id := range b.dictionary.ids {
		if !terms.IsCapitals(text) || b.isUnusual(text) {
			sorted = append(sorted, named{text, id})
		}
	}
	b.dictionary.ids, b.dictionary.words = nil, nil
	slices.SortFunc(sorted, func(a, b named) int { return strings.Compare(a.text, b.text) })
	ranks := make([]uint32, count+1)
	for rank, e := range sorted {
		ranks[e.id] = uint32(rank + 1)
	}

	rows := &termRows{firstPiece: b.lastPiece + 1}
	var all []posting
	for _, e := range sorted {
		t := b.state(e.id)
		all = appendPostings(all[:0], t, ranks, targets)
		slices.Sort(all)
		own, rest := cutPostings(all, 0)
		rows.add(e.text, t, own, b.pieces[e.id])
		for len(rest) > 0 { // a space sorts before any byte of a term, so the pairs come next
			second := rest[0].second()
			if own, rest = cutPostings(rest, second); !isChance(own) {
				rows.add(Pair(e.text, sorted[second-1].text), &termState{}, own, nil)
			}
		}
		*t = termState{}
	}
	return rows
}

// isUnusual reports whether a word in capitals is mostly written otherwise, so that the capitals say something.
func (b *Builder) isUnusual(capitals string) bool {
	own, all := b.state(b.dictionary.ids[capitals]), b.state(b.dictionary.ids[terms.Stem(strings.ToLower(capitals))])
	return 2*own.chunks < all.chunks
}

func appendPostings(all []posting, t *termState, ranks []uint32, targets []int32) []posting {
	t.eachMark(func(m mark) {
		if m.scope == inTarget {
			m.place = targets[m.place]
		}
		if m.place >= 0 {
			all = append(all, newPosting(ranks[m.second], m))
		}
	})
	return all
}

func cutPostings(all []posting, second uint32) (leading, rest []posting) {
	n := 0
	for n < len(all) && all[n].second() == second {
		n++
	}
	return all[:n], all[n:]
}

// isChance reports whether a pair was only seen once before a citation, as most pairs are.
func isChance(pair []posting) bool {
	return len(pair) == 1 && !pair[0].inSection() && Field(pair[0].key()%Fields) == Name
}

func (r *termRows) add(term string, t *termState, postings []posting, pieces []int) {
	if r.record = appendNumber(r.record[:0], int(t.chunks)); t.chunks > 0 {
		r.record = appendNumber(r.record, int(t.documents))
		r.appendList(pieces, t.chunkList)
	}
	if r.record = appendNumber(r.record, len(postings)); len(postings) > 0 {
		split := sort.Search(len(postings), func(i int) bool { return postings[i].inSection() })
		r.record = appendNumber(r.record, countPlaces(postings[:split]))
		r.appendList(nil, encodeList(postings[:split]))
		r.appendList(nil, encodeList(postings[split:]))
	}
	if n := len(r.rows); n == 0 || len(r.rows[n-1])+2+len(term)+len(r.record) > rowSize {
		r.firsts, r.rows, r.last = append(r.firsts, term), append(r.rows, make([]byte, 0, rowSize)), ""
	}
	shared := 0
	for shared < min(len(term), len(r.last)) && term[shared] == r.last[shared] {
		shared++
	}
	row := &r.rows[len(r.rows)-1]
	*row, r.last = append(appendString(appendNumber(*row, shared), term[shared:]), r.record...), term
}

func countPlaces(postings []posting) (n int) {
	for i, p := range postings {
		if i == 0 || p.key()>>fieldBits != postings[i-1].key()>>fieldBits {
			n++
		}
	}
	return n
}

func encodeList(postings []posting) (data []byte) {
	for previous := uint32(0); len(postings) > 0; {
		key, n := postings[0].key(), 1
		for n < len(postings) && postings[n].key() == key {
			n++
		}
		data, previous, postings = appendNumber(appendNumber(data, int(key-previous)), n), key, postings[n:]
	}
	return data
}

func (r *termRows) appendList(pieces []int, rest []byte) {
	if len(pieces) == 0 && len(rest) <= inlineSize {
		r.record = append(appendNumber(r.record, len(rest)<<1), rest...)
		return
	}
	if len(rest) > 0 {
		pieces, r.pieces = append(pieces, r.firstPiece+len(r.pieces)), append(r.pieces, rest)
	}
	r.record = appendNumber(r.record, len(pieces)<<1|1)
	for _, id := range pieces {
		r.record = appendNumber(r.record, id)
	}
}

func (r *termRows) write(w *library.Writer) error {
	for i, piece := range r.pieces {
		if err := w.Exec(`INSERT INTO search_lists VALUES (?, ?)`, r.firstPiece+i, piece); err != nil {
			return err
		}
	}
	for i, row := range r.rows {
		if err := w.Exec(`INSERT INTO search_terms VALUES (?, ?)`, r.firsts[i], row); err != nil {
			return err
		}
	}
	return nil
}
