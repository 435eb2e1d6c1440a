// Package nighttest makes up a series of RFCs from a seed, and plays random nights on it.
package nighttest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/modeltest"
	"rfcpipe/internal/testkit/registrytest"
)

// Words are all that the texts are made of. They are few, so that the same pairs, and
// the same words in capitals, come and go as documents do.
var Words = strings.Fields(`kettle toaster boiler element crumb lever spout steam timer socket
	filter whistle tray slice brown handle cord fuse plug lid scale water bread dial`)

// highest is the highest number of an RFC. A series starts with about half of them.
const highest = 60

// A Series is the state of an upstream.
type Series struct {
	*libtest.Home
	random     *rand.Rand
	model      *model2vec.Model
	docs       map[string]*libtest.Doc
	sections   map[string][]string // the paragraph of each, by document
	lastErrata int
	registries []record.RegistryGroup // all that there can be
}

// New returns a series of some thirty RFCs, with a home for their objects.
func New(t testing.TB, seed uint64) *Series {
	s := &Series{Home: libtest.NewHome(t), random: rand.New(rand.NewPCG(seed, 0)), docs: map[string]*libtest.Doc{}, sections: map[string][]string{}}
	s.model = libtest.Must(embed.OpenModel(t.Context(), modeltest.Write(t, Words...)))(t)
	registrytest.Add(t, s.Home, registrytest.Groups(t))
	s.registries = slices.Clone(s.Corpus.Registries)
	s.toggleRegistries()
	for range highest / 2 {
		s.publish()
	}
	return s
}

// Set returns the lines of the series as it stands, segmented and embedded.
func (s *Series) Set(t testing.TB) []record.Record {
	t.Helper()
	var docs []libtest.Doc
	for _, id := range s.Docs() {
		docs = append(docs, *s.docs[id])
	}
	records := s.Records(t, docs...)
	libtest.Must(embed.Stage(s.Store, s.model).Apply(t.Context(), records, stage.Options{Strict: true}))(t)
	return records
}

// Docs returns the documents, in order.
func (s *Series) Docs() []string { return slices.SortedFunc(maps.Keys(s.docs), ref.CompareDocs) }

// Night makes a few changes, and says what they were.
func (s *Series) Night() string {
	changes := []func() string{
		s.publish, s.publish, s.publish, s.reissue, s.reissue, s.addErratum, s.withdrawErratum,
		s.retitle, s.restatus, s.relate, s.remove, s.loseText, s.reviseDraft, s.skipNumber, s.toggleRegistries,
	}
	var log []string
	for range 1 + s.random.IntN(4) {
		log = append(log, pick(s, changes)())
	}
	return strings.Join(log, "; ")
}

func pick[T any](s *Series, list []T) T { return list[s.random.IntN(len(list))] }

func (s *Series) anyDoc() *libtest.Doc { return s.docs[pick(s, s.Docs())] }

// anyRFC may name one that is not published yet.
func (s *Series) anyRFC() int { return 1 + s.random.IntN(highest) }

func (s *Series) phrase(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = pick(s, Words)
		if s.random.IntN(3) == 0 { // a rare word, in capitals half the time
			words[i] += pick(s, Words)
			if s.random.IntN(2) == 0 {
				words[i] = strings.ToUpper(words[i])
			}
		}
	}
	return strings.Join(words, " ")
}

func (s *Series) paragraph() string {
	return fmt.Sprintf("   The %s MUST\n   %s.\n   See the %s in RFC %d, and the\n   %s of Section %d of RFC %d.\n   Section 1 has the %s.\n",
		s.phrase(3), s.phrase(4), s.phrase(2), s.anyRFC(), s.phrase(2), 1+s.random.IntN(4), s.anyRFC(), s.phrase(1))
}

// write gives a document a text of some of the paragraphs given and some new ones.
func (s *Series) write(doc *libtest.Doc, inherited []string) {
	paragraphs := slices.DeleteFunc(slices.Clone(inherited), func(string) bool { return s.random.IntN(3) == 0 })
	for range 1 + s.random.IntN(3) {
		paragraphs = slices.Insert(paragraphs, s.random.IntN(len(paragraphs)+1), s.paragraph())
	}
	s.sections[doc.ID] = paragraphs
	doc.Text = fmt.Sprintf("Example Working Group\nRequest for Comments: %d\n\n                    %s\n", ref.Number(doc.ID), doc.Title)
	for i, paragraph := range paragraphs {
		doc.Text += fmt.Sprintf("\n%d.  The %s\n\n%s", i+1, strings.Fields(paragraph)[1], paragraph)
	}
	for _, updated := range doc.Updates {
		doc.Text += fmt.Sprintf("\n   This document updates Section 1 of RFC %d.\n", ref.Number(updated))
	}
}

func (s *Series) newDoc(id string) *libtest.Doc {
	doc := &libtest.Doc{ID: id}
	doc.Title = s.phrase(3)
	doc.Abstract = s.phrase(6)
	doc.Authors = []string{"A. " + pick(s, Words)}
	doc.Status = "PROPOSED STANDARD"
	doc.Date = fmt.Sprint(1990+s.random.IntN(30), "-01")
	return doc
}

// publish fills a gap, with an RFC that may obsolete or update another.
func (s *Series) publish() string {
	doc := s.newDoc(ref.RFC(s.anyRFC()))
	if s.docs[doc.ID] != nil {
		return "nothing"
	}
	var inherited []string
	switch other := ref.RFC(s.anyRFC()); s.random.IntN(3) {
	case 0:
		doc.Obsoletes = []string{other}
		inherited = s.sections[other]
	case 1:
		doc.Updates = []string{other}
	}
	s.write(doc, inherited)
	s.docs[doc.ID] = doc
	return "new " + doc.ID
}

func (s *Series) reissue() string {
	doc := s.anyDoc()
	s.write(doc, s.sections[doc.ID])
	return "reissued " + doc.ID
}

func (s *Series) addErratum() string {
	doc := s.anyDoc()
	s.lastErrata++
	original, _, _ := strings.Cut(pick(s, s.sections[doc.ID]), "\n")
	doc.Errata = append(doc.Errata, record.Erratum{ID: s.lastErrata, Status: record.Verified, Type: record.Technical, Section: "1", Original: original, Corrected: s.phrase(3)})
	return "an erratum of " + doc.ID
}

func (s *Series) withdrawErratum() string {
	for _, id := range s.Docs() {
		if doc := s.docs[id]; len(doc.Errata) > 0 {
			doc.Errata = doc.Errata[1:]
			return "withdrew an erratum of " + id
		}
	}
	return s.addErratum()
}

func (s *Series) retitle() string {
	doc := s.anyDoc()
	doc.Title = s.phrase(2)
	doc.Authors = append(doc.Authors, "B. "+pick(s, Words))
	return "retitled " + doc.ID
}

func (s *Series) restatus() string {
	doc := s.anyDoc()
	doc.Status = "HISTORIC"
	return doc.ID + " is historic"
}

// relate corrects the catalog: an RFC obsoletes another after all, or no longer does.
func (s *Series) relate() string {
	doc := s.anyDoc()
	if len(doc.Obsoletes) > 0 {
		doc.Obsoletes = nil
		return doc.ID + " obsoletes nothing"
	}
	doc.Obsoletes = []string{ref.RFC(s.anyRFC())}
	return doc.ID + " obsoletes " + doc.Obsoletes[0]
}

func (s *Series) remove() string {
	doc := s.anyDoc()
	delete(s.docs, doc.ID)
	return "removed " + doc.ID
}

// loseText leaves a document in the catalog only, until it is reissued.
func (s *Series) loseText() string {
	doc := s.anyDoc()
	doc.Text = ""
	return "no text of " + doc.ID
}

func (s *Series) reviseDraft() string {
	name := "draft-example-" + pick(s, Words[:3])
	maps.DeleteFunc(s.docs, func(id string, _ *libtest.Doc) bool { return strings.HasPrefix(id, name) })
	doc := s.newDoc(fmt.Sprintf("%s-%02d", name, s.random.IntN(100)))
	s.write(doc, nil)
	s.docs[doc.ID] = doc
	return "new " + doc.ID
}

// skipNumber changes an object that every line names.
func (s *Series) skipNumber() string {
	number := highest + 1 + len(s.Corpus.NotIssued)
	s.Corpus.NotIssued = append(s.Corpus.NotIssued, number)
	return fmt.Sprint("never issued ", number)
}

// toggleRegistries has IANA publish all its files but one.
func (s *Series) toggleRegistries() string {
	missing := pick(s, s.registries)
	s.Corpus.Registries = slices.DeleteFunc(slices.Clone(s.registries), func(g record.RegistryGroup) bool { return g == missing })
	return "no registries of " + missing.Name
}
