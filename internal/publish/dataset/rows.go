package dataset

import (
	"cmp"
	"math"

	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// An optional column is null where its value is empty.

type documentRow struct {
	Doc          string   `parquet:"doc"`
	Number       int32    `parquet:"number,optional"`
	Title        string   `parquet:"title"`
	Authors      []string `parquet:"authors,list"`
	Date         string   `parquet:"date,optional"`
	Year         int32    `parquet:"year,optional"`
	Pages        int32    `parquet:"pages,optional"`
	Status       string   `parquet:"status,optional,dict"`
	Stream       string   `parquet:"stream,optional,dict"`
	Area         string   `parquet:"area,optional,dict"`
	WorkingGroup string   `parquet:"working_group,optional,dict"`
	Keywords     []string `parquet:"keywords,list"`
	Abstract     string   `parquet:"abstract,optional"`
	Obsolete     bool     `parquet:"obsolete"`
	Obsoletes    []string `parquet:"obsoletes,list"`
	ObsoletedBy  []string `parquet:"obsoleted_by,list"`
	Updates      []string `parquet:"updates,list"`
	UpdatedBy    []string `parquet:"updated_by,list"`
	Series       []string `parquet:"series,list"`
	Subjects     []string `parquet:"subjects,list"`
	Lines        int32    `parquet:"lines,optional"`
	SHA256       string   `parquet:"sha256,optional"`
	URL          string   `parquet:"url"`
}

type sectionRow struct {
	Doc     string `parquet:"doc,dict"`
	Section string `parquet:"section"`
	Ref     string `parquet:"ref"`
	Number  string `parquet:"number,optional"`
	Title   string `parquet:"title"`
	Parent  string `parquet:"parent,optional"`
	Depth   int32  `parquet:"depth"`
	Role    string `parquet:"role,dict"`
	First   int32  `parquet:"first_line"`
	Last    int32  `parquet:"last_line"`
}

type chunkRow struct {
	ID      string    `parquet:"id"`
	Doc     string    `parquet:"doc,dict"`
	Section string    `parquet:"section"`
	Ref     string    `parquet:"ref"`
	Title   string    `parquet:"title"`
	First   int32     `parquet:"first_line"`
	Last    int32     `parquet:"last_line"`
	Text    string    `parquet:"text"`
	Vector  []float32 `parquet:"vector,list" parquet-element:",dict"`
}

type citationRow struct {
	Doc       string `parquet:"doc,dict"`
	Section   string `parquet:"section"`
	Ref       string `parquet:"ref"`
	Role      string `parquet:"role,dict"`
	Line      int32  `parquet:"line"`
	ToDoc     string `parquet:"to_doc,dict"`
	ToSection string `parquet:"to_section,optional"`
	Kind      string `parquet:"kind,dict"`
}

type erratumRow struct {
	ID        int32  `parquet:"id"`
	Doc       string `parquet:"doc"`
	Section   string `parquet:"section,optional"`
	Ref       string `parquet:"ref,optional"`
	Status    string `parquet:"status,dict"`
	Type      string `parquet:"type,dict"`
	Reported  string `parquet:"reported_section"`
	Original  string `parquet:"original"`
	Corrected string `parquet:"corrected"`
	Notes     string `parquet:"notes,optional"`
	Submitter string `parquet:"submitter,optional"`
	Submitted string `parquet:"submitted,optional"`
}

type requirementRow struct {
	Doc     string   `parquet:"doc,dict"`
	Section string   `parquet:"section"`
	Ref     string   `parquet:"ref"`
	Levels  []string `parquet:"levels,list"`
	First   int32    `parquet:"first_line"`
	Last    int32    `parquet:"last_line"`
	Text    string   `parquet:"text"`
}

// An item is all that the rows of one document are made from.
type item struct {
	rec    *record.Record
	text   *document.Document // empty without a text
	errata []errata.Placed
	model  *model2vec.Model // nil without vectors
}

func documentRows(it item) []documentRow {
	l := it.rec
	var year int32
	for _, digit := range l.Date[:min(4, len(l.Date))] {
		year = 10*year + digit - '0'
	}
	return []documentRow{{
		l.Doc, int32(l.Number), l.Title, l.Authors, l.Date, year, int32(l.Pages), l.Status, l.Stream, l.Area, l.WorkingGroup, l.Keywords, l.Abstract,
		len(l.ObsoletedBy) > 0, l.Obsoletes, l.ObsoletedBy, l.Updates, l.UpdatedBy, l.Series, l.Subjects,
		int32(len(it.text.Lines)), string(l.Objects.Text), ref.Ref{Doc: l.Doc}.URL(),
	}}
}

func sectionRows(it item) []sectionRow {
	d := it.text
	rows := make([]sectionRow, len(d.Sections))
	for i, s := range d.Sections {
		rows[i] = sectionRow{d.ID, s.Key, d.SectionRef(i).String(), s.Number, s.Title, "", int32(s.Depth), string(s.Role), int32(s.First), int32(s.Last)}
		if parent := d.Parent(i); parent >= 0 {
			rows[i].Parent = d.Sections[parent].Key
		}
	}
	return rows
}

func chunkRows(it item) []chunkRow {
	d := it.text
	rows := make([]chunkRow, len(d.Chunks))
	for i, c := range d.Chunks {
		s := d.Sections[c.Section]
		rows[i] = chunkRow{segment.ChunkID(c), d.ID, s.Key, d.SectionRef(c.Section).String(), s.Title, int32(c.First), int32(c.Last), d.Text(c.Span), nil}
	}
	if it.model != nil {
		for i, v := range embed.Chunks(it.model, d, nil) {
			rows[i].Vector = unit(v.Values)
		}
	}
	return rows
}

// grid is the number of steps from 0 to 1 in a vector's values. So few distinct
// values take about a byte each in a Parquet dictionary, and still read as floats.
const grid = 512

// unit scales signed bytes to length 1. Zeros stay zeros.
func unit(steps []byte) []float32 {
	squares := 0
	for _, x := range steps {
		squares += int(int8(x)) * int(int8(x))
	}
	vector, factor := make([]float32, len(steps)), grid/math.Sqrt(float64(max(squares, 1)))
	for i, x := range steps {
		vector[i] = float32(int(math.RoundToEven(float64(int8(x))*factor))) / grid // by way of int, which has no negative zero
	}
	return vector
}

func citationRows(it item) []citationRow {
	d := it.text
	rows := make([]citationRow, len(d.Citations))
	for i, c := range d.Citations {
		from := d.Sections[d.SectionAt(c.Start.Line)]
		rows[i] = citationRow{d.ID, from.Key, d.RefAt(c.Start.Line).String(), string(from.Role), int32(c.Start.Line), cmp.Or(c.Doc, d.ID), c.Section, string(c.Kind)}
	}
	return rows
}

func erratumRows(it item) []erratumRow {
	rows := make([]erratumRow, len(it.errata))
	for i, e := range it.errata {
		var place ref.Ref
		if len(e.Places) > 0 {
			place = e.Places[0].Ref
		}
		rows[i] = erratumRow{int32(e.ID), it.rec.Doc, place.Section, place.String(), e.Status, e.Type, e.Section, e.Original, e.Corrected, e.Notes, e.Submitter, e.Submitted}
	}
	return rows
}

func requirementRows(it item) (rows []requirementRow) {
	for _, r := range requirement.Find(it.text, it.text.All()) {
		levels := make([]string, len(r.Levels))
		for i, level := range r.Levels {
			levels[i] = string(level)
		}
		rows = append(rows, requirementRow{it.rec.Doc, r.Ref.Section, r.Ref.String(), levels, int32(r.Lines[0]), int32(r.Lines[1]), r.Text})
	}
	return rows
}
