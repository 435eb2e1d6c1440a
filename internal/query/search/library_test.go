package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/modeltest"
)

// rfc lays out a made-up RFC. Each section is its heading, a newline and its paragraphs, one a line.
func rfc(number int, meta record.Metadata, sections ...string) libtest.Doc {
	text := fmt.Sprintf("Example Working Group%51s\nRequest for Comments: %d\n\n\n%*s\n", "Example Editor", number, 36+len(meta.Title)/2, meta.Title)
	text += "\nStatus of This Memo\n\n   Distribution of this memorandum is unlimited.\n"
	for _, section := range sections {
		heading, body, _ := strings.Cut(section, "\n")
		text += "\n" + heading + "\n"
		for paragraph := range strings.Lines(body) {
			line := "\n  "
			for word := range strings.FieldsSeq(paragraph) {
				if len(line)+len(word) > 70 {
					text, line = text+line, "\n  "
				}
				line += " " + word
			}
			text += line + "\n"
		}
	}
	return libtest.Doc{ID: fmt.Sprint("RFC", number), Metadata: meta, Text: text}
}

var documents = []libtest.Doc{
	rfc(100, record.Metadata{Title: "The Dovecote Protocol", Status: "HISTORIC", Date: "1990-04", ObsoletedBy: []string{"RFC200"}},
		"1.  Introduction\nA pigeon carries each datagram from one loft to another.",
		"2.  Whistles\nA keeper calls the flock home with a whistle. The whistle has two notes."),
	rfc(200, record.Metadata{Title: "Avian Transport", Status: "PROPOSED STANDARD", Stream: "IETF", Date: "2010-01", WorkingGroup: "birds", Area: "int",
		Authors: []string{"E. Editor"}, Series: []string{"STD5"}, Subjects: []string{"pigeons"}, Obsoletes: []string{"RFC100"}, Abstract: "How datagrams travel by wing."},
		"1.  Introduction\nA pigeon carries each datagram from one loft to another. It may send a PERCH_FULL frame, as Section 3.1 says, among other things.",
		"2.  Size Limits\nThe maximum length of a scroll is 256 octets. A loft MUST NOT fragment a scroll.\nThe Wing-Span field was new in 802.11 and needs SHA-256.",
		"3.  Frames\nEach frame is tied to one leg of the pigeon.",
		"3.1.  PERCH_FULL\nThis frame reports congestion.",
		"4.  Feeding\nA keeper feeds grain to each pigeon that arrives. Café crumbs will do.",
		"5.  Moulting\nA pigeon that moults stays at the loft.",
		"6.  Retransmission\nA loft retransmits a scroll that a hawk took from its pigeon."),
	rfc(300, record.Metadata{Title: "Loft Management", Status: "INFORMATIONAL", Stream: "IRTF", Date: "2015-06", WorkingGroup: "lofts", Authors: []string{"O. Other"}, Subjects: []string{"buildings"}},
		"1.  Introduction\nA loft that speaks Featherlink [RFC200] counts each pigeon. It logs PERCH_FULL frames, and it drops a PERCH_FULL frame that is late.",
		"2.  Cleaning\nA keeper sweeps the grain. A fragment of shell is no scroll, and there is a limit to the size of a broom.",
		"3.  References\n[RFC200] Editor, E., \"Avian Transport\", RFC 200, Ornithological Press."),
	{ID: "RFC400", Metadata: record.Metadata{Title: "Semaphore Flags", Date: "2020-02", Abstract: "Signals are waved from towers."}},
}

// build returns a library of the documents, with vectors if there are groups of words for a model.
func build(t testing.TB, docs []libtest.Doc, groups ...string) *library.Library {
	t.Helper()
	h := libtest.NewHome(t)
	h.Corpus.Subjects = []record.Subject{{Slug: "animals", Name: "Animals"}, {Slug: "buildings", Name: "Buildings"}, {Slug: "pigeons", Name: "Pigeons", Parent: "animals"}}
	records := h.Records(t, docs...)
	if groups != nil {
		model := libtest.Must(embed.OpenModel(t.Context(), modeltest.Write(t, groups...)))(t)
		libtest.Must(embed.Stage(h.Store, model).Apply(t.Context(), records, stage.Options{}))(t)
	}
	h.Index(t, records)
	lib := libtest.Must(library.Open(t.Context(), h.Library()))(t)
	t.Cleanup(func() { lib.Close() })
	return lib
}

// A searcher calls the search tool. Arguments after the query are "name=value".
type searcher struct {
	*testing.T
	view *shelf.View
}

func newSearcher(t *testing.T, docs []libtest.Doc, groups ...string) searcher {
	return searcher{t, &shelf.View{Main: build(t, docs, groups...)}}
}

func (s searcher) try(query string, args ...string) (*tools.SearchResult, error) {
	values := map[string]any{"query": query}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		if name == "also" {
			earlier, _ := values[name].([]string)
			values[name] = append(earlier, value)
		} else {
			values[name] = value
		}
	}
	result, err := libtest.Must(tools.Find("search"))(s).CallIn(s.Context(), s.view, values)
	if err != nil {
		return nil, err
	}
	return result.(*tools.SearchResult), nil
}

func (s searcher) run(query string, args ...string) *tools.SearchResult {
	s.Helper()
	r, err := s.try(query, args...)
	if err != nil {
		s.Fatalf("%q %v: %v", query, args, err)
	}
	return r
}

func refsOf(r *tools.SearchResult) (refs []string) {
	for _, hit := range r.Hits {
		refs = append(refs, hit.Ref.String())
	}
	return refs
}

// first checks the first hit.
func (s searcher) first(want, query string, args ...string) *tools.SearchResult {
	s.Helper()
	r := s.run(query, args...)
	if refs := refsOf(r); len(refs) == 0 || refs[0] != want {
		s.Errorf("%q %v: hits = %v, want %s first", query, args, refs, want)
	}
	return r
}

// only checks all the hits, given with spaces and in alphabetical order.
func (s searcher) only(want, query string, args ...string) *tools.SearchResult {
	s.Helper()
	r := s.run(query, args...)
	if got := strings.Join(slices.Sorted(slices.Values(refsOf(r))), " "); got != want {
		s.Errorf("%q %v: hits = %s, want %s", query, args, got, want)
	}
	return r
}

// notes checks that one note has all the parts.
func (s searcher) notes(r *tools.SearchResult, parts ...string) {
	s.Helper()
	if !slices.ContainsFunc(r.Notes, func(note string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(note, part) })
	}) {
		s.Errorf("%q: notes = %q, want one with %q", r.Query, r.Notes, parts)
	}
}

func marked(hit tools.Hit) (words []string) {
	for _, m := range hit.Matches {
		words = append(words, string([]rune(hit.Snippet)[m[0]:m[1]]))
	}
	return words
}
