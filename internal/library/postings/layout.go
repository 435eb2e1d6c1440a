package postings

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A Layout is what ranking knows of every document, section and chunk, whatever the query.
//
// Each slice of bytes is the row of search_arrays that arrays names. The row
// "documents" has for each document its sections, Standing, Year, TitleWords, 1 if
// Obsolete, 1 if Updated, and Successors and Cites, each as a count and the values. The row
// "section_chunks" has each section's number of chunks.
type Layout struct {
	Documents []Document

	// By section. Counts stop at 255.
	Depth        []byte
	HeadingWords []byte
	Traits       []byte  // of type Trait
	Citers       []byte  // other documents that cite it
	Requirements []byte  // MUST, SHALL and SHOULD
	Prose        []byte  // the share of its words in running text, of 255
	FirstChunk   []int32 // with one more, to end the last section
	DocumentOf   []int32

	// By chunk.
	Words []byte // not counting stop words
}

func (l *Layout) arrays() []array {
	return []array{
		{"section_depth", &l.Depth}, {"section_heading_words", &l.HeadingWords}, {"section_traits", &l.Traits},
		{"section_citers", &l.Citers}, {"section_requirements", &l.Requirements},
		{"section_prose", &l.Prose}, {"chunk_words", &l.Words},
	}
}

type array struct {
	name string
	data *[]byte
}

// A Document is the part of a Layout that describes one document.
type Document struct {
	FirstSection, EndSection int32 // the same for a document without text
	Standing                 Standing
	Year                     int
	TitleWords               int
	Obsolete, Updated        bool
	Draft                    bool
	Successors               []int32 // that obsolete it directly, and are in the library
	Cites                    []int32
	Citers                   int
	Words                    int
}

// A Standing is a class of statuses.
type Standing uint8

// The standings.
const (
	Unrated  Standing = iota // informational, experimental or not known
	Standard                 // on the standards track, or a best current practice
	Historic
)

// A Trait is a set of things that a heading says of its section.
type Trait = byte

// The traits.
const (
	Substantive Trait = 1 << iota // can be a hit
	Overview                      // an abstract or introduction
	Example
	Registry
	Security
	Appendix

	inherited = Example | Registry | Security | Appendix // by subsections
)

var traitWords = []struct {
	trait Trait
	words []string
}{
	{Overview, []string{"abstract", "introduction"}},
	{Example, []string{"example", "test vector", "sample"}},
	{Registry, []string{"iana"}},
	{Security, []string{"security consideration"}},
}

func traitsOf(s document.Section) Trait {
	traits, title := Substantive, strings.ToLower(s.Title)
	for _, t := range traitWords {
		for _, word := range t.words {
			if strings.Contains(title, word) {
				traits |= t.trait
			}
		}
	}
	if s.Number != "" && s.Number[0] >= 'A' && (len(s.Number) == 1 || s.Number[1] == '.') {
		traits |= Appendix
	}
	return traits
}

// sectionInfo is a section while it is analyzed.
type sectionInfo struct {
	key                                     string
	depth, headingWords, traits             byte
	chunks, requirements, words, proseWords int
}

func describe(rec *record.Record, titleWords int, places map[string]int32) Document {
	d := Document{TitleWords: titleWords, Obsolete: len(rec.ObsoletedBy) > 0, Updated: len(rec.UpdatedBy) > 0}
	if year, err := strconv.ParseUint(rec.Date[:min(4, len(rec.Date))], 10, 16); err == nil {
		d.Year = int(year)
	}
	switch status := strings.ToUpper(rec.Status); {
	case strings.Contains(status, "STANDARD") || strings.Contains(status, "PRACTICE"):
		d.Standing = Standard
	case status == "HISTORIC":
		d.Standing = Historic
	}
	for _, doc := range rec.ObsoletedBy {
		if place, ok := places[doc]; ok {
			d.Successors = append(d.Successors, place)
		}
	}
	return d
}

func (d *Document) appendTo(data []byte) []byte {
	for _, n := range []int{int(d.EndSection - d.FirstSection), int(d.Standing), d.Year, d.TitleWords} {
		data = appendNumber(data, n)
	}
	data = appendFlag(data, d.Obsolete)
	data = appendFlag(data, d.Updated)
	for _, places := range [][]int32{d.Successors, d.Cites} {
		data = appendNumber(data, len(places))
		for _, place := range places {
			data = appendNumber(data, int(place))
		}
	}
	return data
}

// Array returns a row of search_arrays.
func Array(ctx context.Context, lib *library.Library, name string) (data []byte, err error) {
	err = lib.Row(ctx, `SELECT data FROM search_arrays WHERE name = ?`, name).Scan(library.Keep(&data))
	return data, err
}

var errNonsense = errors.New("its search index cannot be read")

func readLayout(ctx context.Context, lib *library.Library) (l *Layout, err error) {
	l = &Layout{}
	var documents, chunks []byte
	for _, a := range append(l.arrays(), array{"documents", &documents}, array{"section_chunks", &chunks}) {
		*a.data, err = Array(ctx, lib, a.name)
		if err != nil {
			return nil, err
		}
		hasBytePerSection := strings.HasPrefix(a.name, "section_") && a.data != &chunks
		if hasBytePerSection && len(*a.data) != lib.Status.Sections {
			return nil, lib.Damaged(errNonsense)
		}
	}
	if !l.decodeChunks(decoder{data: chunks}) || !l.decodeDocuments(decoder{data: documents}, lib.Status.Documents) {
		return nil, lib.Damaged(errNonsense)
	}
	return l, l.readDrafts(ctx, lib)
}

// readDrafts relies on the order of a library: its drafts follow all its RFCs.
func (l *Layout) readDrafts(ctx context.Context, lib *library.Library) error {
	var drafts int
	err := lib.Row(ctx, `SELECT count(*) FROM documents WHERE doc >= 'draft-'`).Scan(&drafts)
	for i := max(len(l.Documents)-drafts, 0); i < len(l.Documents); i++ {
		l.Documents[i].Draft = true
	}
	return err
}

func (l *Layout) decodeChunks(d decoder) bool {
	l.FirstChunk = make([]int32, len(l.Depth)+1)
	chunk := 0
	for section := range l.Depth {
		if len(d.data) > 0 && d.data[0] < 0x80 { // nearly always, and a call for each section would slow every start
			chunk += int(d.data[0])
			d.data = d.data[1:]
		} else {
			chunk += d.number()
		}
		if chunk > len(l.Words) {
			return false
		}
		l.FirstChunk[section+1] = int32(chunk)
	}
	return !d.bad && chunk == len(l.Words)
}

func (l *Layout) decodeDocuments(d decoder, count int) bool {
	l.Documents, l.DocumentOf = make([]Document, count), make([]int32, len(l.Depth))
	all := make([]int32, 0, len(d.data)/2)
	places := func() []int32 {
		from := len(all)
		for range d.count() {
			all = append(all, int32(min(d.number(), count-1)))
		}
		return all[from:]
	}
	section := 0
	for i := range l.Documents {
		doc, end := &l.Documents[i], section+d.number()
		if end > len(l.Depth) {
			return false
		}
		doc.FirstSection, doc.EndSection = int32(section), int32(end)
		doc.Standing = Standing(d.number())
		doc.Year = d.number()
		doc.TitleWords = d.number()
		doc.Obsolete = d.number() == 1
		doc.Updated = d.number() == 1
		doc.Successors = places()
		doc.Cites = places()
		for _, cited := range doc.Cites {
			l.Documents[cited].Citers++
		}
		words := 0
		for _, n := range l.Words[l.FirstChunk[section]:l.FirstChunk[end]] {
			words += int(n)
		}
		doc.Words = words
		owners := l.DocumentOf[section:end]
		for j := range owners {
			owners[j] = int32(i)
		}
		section = end
	}
	return !d.bad && section == len(l.Depth)
}

// SectionOf returns the section of a chunk.
func (l *Layout) SectionOf(chunk int32) int32 {
	next, _ := slices.BinarySearch(l.FirstChunk, chunk+1)
	return int32(next - 1)
}

// Parent returns the section that holds a section, or -1.
func (l *Layout) Parent(section int32) int32 {
	first := l.Documents[l.DocumentOf[section]].FirstSection
	for s := section - 1; s >= first && l.Depth[section] > 1; s-- {
		if l.Depth[s] < l.Depth[section] {
			return s
		}
	}
	return -1
}
