//go:build corpus

package plaintext_test

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/rfcxml"
	"rfcpipe/internal/testkit/corpus"
)

func rfc(t testing.TB, number int) *document.Document {
	t.Helper()
	d := parse(corpus.File(t, number, "txt"))
	d.ID = "RFC" + strconv.Itoa(number)
	return d
}

func atLeast(t *testing.T, name string, part, whole int, want float64) {
	t.Helper()
	got := float64(part) / float64(whole)
	t.Logf("%s: %d of %d, %.4f", name, part, whole, got)
	if !(got >= want) {
		t.Errorf("%s = %.4f, want at least %.4f", name, got, want)
	}
}

func numbered(d *document.Document) []document.Section {
	return slices.DeleteFunc(slices.Clone(d.Sections), func(s document.Section) bool { return s.Number == "" })
}

// A heading is right if it has the number wanted and starts within two lines.
func TestLabelledOutlines(t *testing.T) {
	type outline struct {
		RFC      int
		Headings []struct {
			Number string
			Line   int
		}
	}
	var right, given, wanted, whole int
	cases := corpus.Labelled[outline](t, "outlines.jsonl")
	for _, c := range cases {
		spare, missed := numbered(rfc(t, c.RFC)), 0
		given, wanted = given+len(spare), wanted+len(c.Headings)
		for _, h := range c.Headings {
			i := slices.IndexFunc(spare, func(s document.Section) bool {
				return strings.EqualFold(s.Number, h.Number) && s.First >= h.Line-2 && s.First <= h.Line+2
			})
			if i < 0 {
				missed++
				t.Logf("RFC %d: missed %s at line %d", c.RFC, h.Number, h.Line)
				continue
			}
			spare, right = slices.Delete(spare, i, i+1), right+1
		}
		for _, s := range spare {
			t.Logf("RFC %d: invented %s at line %d", c.RFC, s.Heading(), s.First)
		}
		if missed+len(spare) == 0 {
			whole++
		}
	}
	atLeast(t, "precision", right, given, 0.99)
	atLeast(t, "recall", right, wanted, 0.99)
	atLeast(t, "documents wholly right", whole, len(cases), 0.92)
}

func TestEveryTextKeepsTheInvariants(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{corpus.Mirror(t, "site", "rfc"), corpus.Mirror(t, "drafts")} {
		files, err := filepath.Glob(filepath.Join(pattern, "*.txt"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no texts in %s: %v", pattern, err)
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if err := parse(data).Check(); err != nil {
				t.Errorf("%s: %v", filepath.Base(file), err)
			}
		}
		t.Logf("%d texts in %s", len(files), filepath.Base(pattern))
	}
}

// xmlNumbers returns the numbers of the numbered sections of an RFCXML file.
func xmlNumbers(t *testing.T, data []byte) (numbers []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return numbers
		}
		element, ok := token.(xml.StartElement)
		if !ok || element.Name.Local != "section" && element.Name.Local != "references" {
			continue
		}
		attributes := map[string]string{}
		for _, a := range element.Attr {
			attributes[a.Name.Local] = a.Value
		}
		if number, ok := strings.CutPrefix(attributes["pn"], "section-"); ok && attributes["numbered"] != "false" {
			numbers = append(numbers, strings.ToUpper(strings.TrimPrefix(number, "appendix.")))
		}
	}
}

func TestTextAloneGivesTheSectionsOfTheXML(t *testing.T) {
	t.Parallel()
	var right, given, wanted int
	for _, n := range corpus.Numbers(t, "xml") {
		spare := numbered(rfc(t, n))
		given += len(spare)
		for _, number := range xmlNumbers(t, corpus.File(t, n, "xml")) {
			wanted++
			if i := slices.IndexFunc(spare, func(s document.Section) bool { return s.Key == number }); i >= 0 {
				spare, right = slices.Delete(spare, i, i+1), right+1
			} else {
				t.Logf("RFC %d: missed %s", n, number)
			}
		}
		for _, s := range spare {
			t.Logf("RFC %d: invented %s at line %d", n, s.Heading(), s.First)
		}
	}
	atLeast(t, "recall", right, wanted, 0.998)
	atLeast(t, "precision", right, given, 0.998)
}

// The reader wraps what flows, so prose must flow and what has a layout must not.
func TestTextAloneTellsProseFromLayout(t *testing.T) {
	t.Parallel()
	var prose, flowed, layout, kept int
	for i, n := range corpus.Numbers(t, "xml") {
		if i%3 != 0 {
			continue
		}
		d := rfc(t, n)
		official, err := rfcxml.Parse(corpus.File(t, n, "xml"), d)
		if err != nil {
			t.Fatalf("RFC %d: %v", n, err)
		}
		for _, b := range official.Blocks {
			at := d.BlockAt(b.First)
			if at < 0 || b.First == b.Last || !official.Sections[b.Section].Role.Substantive() {
				continue // one line looks the same either way
			}
			switch flows := d.Blocks[at].Kind.Flows(); {
			case b.Kind.Flows() && flows:
				prose, flowed = prose+1, flowed+1
			case b.Kind.Flows():
				prose++
			case !flows:
				layout, kept = layout+1, kept+1
			default:
				layout++
			}
		}
	}
	atLeast(t, "prose that flows", flowed, prose, 0.98)
	atLeast(t, "layout that is kept", kept, layout, 0.96)
}

// BenchmarkParse reads every twentieth RFC.
func BenchmarkParse(b *testing.B) {
	var texts [][]byte
	size := 0
	for i, n := range corpus.Numbers(b, "txt") {
		if i%20 == 0 {
			data := corpus.File(b, n, "txt")
			texts, size = append(texts, data), size+len(data)
		}
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, data := range texts {
			parse(data)
		}
	}
}
