package segment_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

func TestAnObjectHoldsTheStructureWhateverWasEncodedBefore(t *testing.T) {
	first := map[string][]byte{}
	for range 2 {
		for _, doc := range append(libtest.KettleDocs(t)[1:], libtest.Doc{ID: "RFC1", Text: "One line.\n", XML: "<broken"}) {
			var xml []byte
			if doc.XML != "" {
				xml = []byte(doc.XML)
			}
			want := segment.Parse(doc.ID, []byte(doc.Text), xml).Structure
			object := libtest.Must(segment.Encode(&want))(t)
			if got := libtest.Must(segment.Decode(object))(t); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s decodes to\n%+v\nwant\n%+v", doc.ID, got, want)
			}
			if earlier, ok := first[doc.ID]; ok && !bytes.Equal(earlier, object) {
				t.Errorf("%s was encoded in two ways", doc.ID)
			}
			first[doc.ID] = object
		}
	}
}

func TestLoadChunksGivesWhatLoadDoesOfEachChunk(t *testing.T) {
	describe := func(d *document.Document) (chunks []string) {
		for _, c := range d.Chunks {
			chunks = append(chunks, fmt.Sprint(c, d.Sections[c.Section].Title, d.Text(c.Span)))
		}
		return chunks
	}
	h := libtest.NewHome(t)
	count := 0
	pageBreak := "\nSpout                                                   [Page %d]\n\f\nRFC 1                    Lids                    May 2020\n\n"
	paged := libtest.Doc{ID: "RFC1", Text: "1.  Lids\n\n   A lid keeps the heat in.\n" + fmt.Sprintf(pageBreak, 1) +
		"   A second paragraph starts on a new page, and its one sentence goes\n" + fmt.Sprintf(pageBreak, 2) + "   on over the next.\n"}
	for _, rec := range h.Records(t, append(libtest.KettleDocs(t)[1:], paged)...) {
		whole, err := segment.Load(h.Store, &rec)
		want := describe(libtest.Must(whole, err)(t))
		if got := describe(libtest.Must(segment.LoadChunks(h.Store, &rec))(t)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has the chunks\n%q\nwant\n%q", rec.Doc, got, want)
		}
		count += len(want)
	}
	if count == 0 {
		t.Error("no document had a chunk")
	}
}

func TestBadXMLFallsBackToTheTextWithAWarning(t *testing.T) {
	text := []byte(libtest.KettleDocs(t)[2].Text)
	plain, fallen := segment.Parse("RFC5200", text, nil), segment.Parse("RFC5200", text, []byte("<rfc><unclosed>"))
	if len(fallen.Warnings) != 1 || !reflect.DeepEqual(fallen.Sections, plain.Sections) || !reflect.DeepEqual(fallen.Citations, plain.Citations) {
		t.Errorf("warnings %q, sections %v", fallen.Warnings, fallen.Sections)
	}
}

func TestChunksCoverTheBodyWithinOneSectionEach(t *testing.T) {
	line := "   The quick brown kettle boils over the lazy stove again and again.\n"
	text := "1.  Long Paragraph\n\n" + strings.Repeat(line, 100) + "\n2.  Many Paragraphs\n\n" + strings.Repeat(line+line+"\n", 40) + "3.  References\n\n   [1] A book.\n"
	d := segment.Parse("RFC1", []byte(text), nil)
	covered := 0
	for _, c := range d.Chunks {
		words := d.Flow(c.Span).Text
		if own := d.Own(c.Section); !own.Contains(c.First) || !own.Contains(c.Last) || len(words) > 1600 || d.Sections[c.Section].Role != document.RoleBody {
			t.Errorf("chunk %v of section %v has %d characters", c.Span, own, len(words))
		}
		covered += strings.Count(words, "quick")
	}
	if covered != 180 {
		t.Errorf("the chunks hold %d lines, want each of 180 once", covered)
	}
}

func TestOnlyANewTextIsSegmentedAgain(t *testing.T) {
	h := libtest.NewHome(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	records[1].Title, records[1].Objects.Errata = "Retitled", libtest.Must(set.PutJSON(h.Store, []record.Erratum{{ID: 1}}))(t)
	records[2].Objects.Text = libtest.Must(h.Store.PutCompressed([]byte("Reissued.\n")))(t)
	records[3].Objects.Text = libtest.Must(h.Store.PutCompressed([]byte("%PDF-1.4")))(t)
	got := libtest.Must(segment.Stage(h.Store).Apply(t.Context(), records, stage.Options{}))(t)
	if want := (stage.Summary{Documents: 4, Done: 1, Skipped: 1, Unreadable: []string{"RFC10200"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("summary = %+v, want %+v", got, want)
	}
}
