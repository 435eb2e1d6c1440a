//go:build corpus

package rfcxml

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

// A tally counts the cases that came out right, and logs the others.
type tally struct{ right, all int }

func (c *tally) add(t *testing.T, right bool, format string, args ...any) {
	t.Helper()
	c.all++
	if right {
		c.right++
	} else if testing.Verbose() {
		t.Logf(format, args...)
	}
}

func (c tally) require(t *testing.T, what string, least float64) {
	t.Helper()
	share := float64(c.right) / float64(max(c.all, 1))
	t.Logf("%s: %d of %d (%.4f)", what, c.right, c.all, share)
	if share < least {
		t.Errorf("%s: want at least %.4f", what, least)
	}
}

// TestCorpus maps every RFC that has XML, and uses the result as an oracle for the text path's citations.
func TestCorpus(t *testing.T) {
	var paragraphs, found, numbered, unopposed tally
	for _, number := range corpus.Numbers(t, "xml") {
		plain, xml := fromText(ref.RFC(number), corpus.File(t, number, "txt")), corpus.File(t, number, "xml")
		m, err := mapXML(xml, plain)
		if err != nil {
			t.Errorf("%s: %v", plain.ID, err)
			continue
		}
		m.Citations = merge(cite.Find(&m.Document), m.stated)
		checkStructure(t, &m.Document)
		for _, u := range m.missed {
			t.Logf("%s: missed ¶%s %v %.1q", m.ID, u.Paragraph, probeOf(u.runs), u.lines)
		}
		checkParagraphs(t, &m.Document, xml, &paragraphs)
		plain.Citations = cite.Find(plain)
		for _, group := range m.stated {
			c := group[0]
			if c.Section == "" {
				continue
			}
			var got []ref.Ref
			for _, p := range plain.Citations {
				if p.Section != "" && p.Start.Compare(c.End) < 0 && c.Start.Compare(p.End) < 0 {
					got = append(got, ref.Ref{Doc: p.Doc, Section: p.Section})
				}
			}
			want := ref.Ref{Doc: c.Doc, Section: c.Section}
			right := slices.Contains(got, want)
			found.add(t, right, "%s:%d names no number", m.ID, c.Start.Line)
			unopposed.add(t, right || got == nil, "%s:%d WRONG %v, want %v: %s", m.ID, c.Start.Line, got, want, around(&m.Document, c))
			if flow := m.Flow(m.Blocks[c.Block].Span); strings.Contains(flow.Text[flow.Offset(c.Start):flow.Offset(c.End)], c.Section) {
				numbered.add(t, right, "%s:%d MISSED %v: %s", m.ID, c.Start.Line, want, around(&m.Document, c))
			}
		}
	}
	paragraphs.require(t, "paragraphs on the lines that hold their words", 0.999)
	found.require(t, "links to a section, by number or by a mere word, found in the text alone", 0.90)
	numbered.require(t, "cross-references that print the section's number, found in the text alone", 0.98)
	unopposed.require(t, "not given another target", 0.99)
}

func around(d *document.Document, c document.Citation) string {
	flow := d.Flow(d.Blocks[c.Block].Span)
	start, end := flow.Offset(c.Start), flow.Offset(c.End)
	return document.Squeeze(flow.Text[max(start-50, 0):start] + "«" + flow.Text[start:end] + "»" + flow.Text[end:min(end+50, len(flow.Text))])
}

// checkParagraphs resolves the official number of each <t>, <li>, <dd>, piece of code and artwork, and
// requires that those lines hold its words, and not many more.
func checkParagraphs(t *testing.T, d *document.Document, xml []byte, paragraphs *tally) {
	t.Helper()
	root, err := readTree(xml)
	if err != nil {
		t.Fatal(err)
	}
	var walk func(n *node, section string)
	walk = func(n *node, section string) {
		switch n.name {
		case "toc", "references", "table", "artset":
			return
		case "abstract":
			section = "abstract"
		case "section", "note":
			section = ref.Slug(n.child("name").content())
			if n.name == "section" && n.attr("numbered") != "false" {
				section = strings.ToUpper(strings.TrimPrefix(strings.TrimPrefix(n.attr("pn"), "section-"), "appendix."))
			}
		}
		var words []string
		for _, c := range n.children {
			if letters := lettersOf(c.text); letters != "" {
				words = append(words, letters)
			}
			walk(c, section)
		}
		if pn := n.attr("pn"); strings.HasPrefix(pn, "section-") && words != nil && section != "index" {
			r := ref.Ref{Doc: d.ID, Section: section, Paragraph: pn[strings.LastIndexByte(pn, '-')+1:]}
			place, err := d.Resolve(r)
			held := lettersOf(d.Text(place.Span))
			right := err == nil && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(held, w) })
			paragraphs.add(t, right, "%s is not at %v: %v", r, place.Span, err)
		}
	}
	walk(root, "")
}

func TestNewerSample(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(corpus.Shared(t, "upstream-samples", "rfc", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	d, xml := mustParse(t, "RFC9530", read("rfc9530.txt"), read("rfc9530.xml")), read("rfc9530.xml")
	var paragraphs tally
	checkParagraphs(t, d, xml, &paragraphs)
	paragraphs.require(t, "paragraphs", 1)
	for _, name := range []string{"rfc9651.xml", "rfc9729.xml", "rfc9842.xml", "rfc9875.xml"} { // these come without their texts
		root, err := readTree(read(name))
		if err == nil {
			err = checkRoot(root, "")
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, p := range readSource(root).parts {
			if len(p.title) == 0 || p.number != "" && !ref.IsSectionNumber(p.number) {
				t.Errorf("%s: section %q has the title %v", name, p.number, p.title)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	plain, xml := fromText("RFC9000", corpus.File(b, 9000, "txt")), corpus.File(b, 9000, "xml")
	b.SetBytes(int64(len(xml)))
	for b.Loop() {
		if _, err := Parse(xml, plain); err != nil {
			b.Fatal(err)
		}
	}
}
