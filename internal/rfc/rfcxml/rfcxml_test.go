package rfcxml

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/plaintext"
	"rfcpipe/internal/rfc/ref"
)

func fromText(doc string, text []byte) *document.Document {
	lines, formFeeds := document.DecodePages(text)
	return &document.Document{ID: doc, Lines: lines, Structure: plaintext.Parse(lines, formFeeds)}
}

func mustParse(t *testing.T, doc string, text, xml []byte) *document.Document {
	t.Helper()
	d := fromText(doc, text)
	var err error
	d.Structure, err = Parse(xml, d)
	if err != nil {
		t.Fatal(err)
	}
	checkStructure(t, d)
	return d
}

func checkStructure(t *testing.T, d *document.Document) {
	t.Helper()
	if err := d.Check(); err != nil {
		t.Errorf("%s: %v", d.ID, err)
	}
	for i := 1; i < len(d.Citations); i++ {
		if a, b := d.Citations[i-1], d.Citations[i]; b.Start.Compare(a.End) < 0 && (a.Start != b.Start || a.End != b.End) {
			t.Errorf("%s: citations %+v and %+v overlap", d.ID, a, b)
		}
	}
}

func readTestdata(t testing.TB, extension string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/rfc9990." + extension)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func sample(t *testing.T) *document.Document {
	t.Helper()
	return mustParse(t, "RFC9990", readTestdata(t, "txt"), readTestdata(t, "xml"))
}

func listing(d *document.Document) string {
	var b strings.Builder
	for _, s := range d.Sections {
		fmt.Fprintln(&b, document.Squeeze(fmt.Sprintf("section %v §%s %q %s %s", s.Span, s.Key, s.Title, s.Role, s.Anchor)))
	}
	for i, k := range d.Blocks {
		fmt.Fprintln(&b, document.Squeeze(fmt.Sprintf("block %v %s %s %s %s %s", k.Span, d.BlockRef(i), k.Kind, k.Language, k.Label, k.Anchor)))
	}
	for _, c := range d.Citations {
		flow := d.Flow(document.Span{First: c.Start.Line, Last: c.End.Line})
		fmt.Fprintf(&b, "citation %d %s %s: %s\n", c.Start.Line, ref.Ref{Doc: c.Doc, Section: c.Section}, c.Kind, flow.Text[flow.Offset(c.Start):flow.Offset(c.End)])
	}
	return b.String()
}

func TestParse(t *testing.T) {
	d := sample(t)
	if got, want := listing(d), string(readTestdata(t, "want")); got != want || d.Method != document.MethodXML {
		t.Errorf("by method %s, got\n%s\nwant\n%s", d.Method, got, want)
	}
}

func TestOfficialNumbersResolve(t *testing.T) {
	d := sample(t)
	for place, want := range map[string]string{
		"§1¶2.1": "Cog:", "§1¶2.2": "Cog:", "§1¶2.4.2": "It may", "§1¶3.2": "2.", "§2¶1": "widget =", "§2¶2": "+====",
		"#figure-1": "widget =", "#grammar": "widget =", "#table-1": "+====", "#wire": "2.  The Wire",
	} {
		r, err := ref.Parse("RFC9990" + place)
		if err != nil {
			t.Fatal(err)
		}
		if p, err := d.Resolve(r); err != nil || !strings.HasPrefix(strings.TrimSpace(d.Text(p.Span)), want) {
			t.Errorf("%s is %q (%v), want it to start with %q", place, d.Text(p.Span), err, want)
		}
	}
}

func TestParseLeavesTheDocumentAlone(t *testing.T) {
	d := fromText("RFC9990", readTestdata(t, "txt"))
	if _, err := Parse(readTestdata(t, "xml"), d); err != nil || !reflect.DeepEqual(d, fromText("RFC9990", readTestdata(t, "txt"))) {
		t.Errorf("the document changed, or %v", err)
	}
}

func TestUnusableXML(t *testing.T) {
	xml := string(readTestdata(t, "xml"))
	for want, bad := range map[string]string{
		"no <rfc> element":                    "<html></html>",
		"ends inside <rfc>":                   strings.Replace(xml, "</rfc>", "", 1),
		"which is not open":                   strings.Replace(xml, "</name>", "</t>", 1),
		"&outside;":                           `<!DOCTYPE rfc [<!ENTITY outside SYSTEM "other.xml">]><rfc>&outside;</rfc>`,
		"nest more than":                      strings.Repeat("<rfc>", 1000),
		"unknown encoding":                    `<?xml version="1.0" encoding="runes"?><rfc/>`,
		"it is that of RFC9991":               strings.Replace(xml, `number="9990"`, `number="9991"`, 1),
		"not prepared":                        strings.ReplaceAll(xml, " pn=", " xx="),
		`no heading for its section "2 wire"`: strings.Replace(xml, "The Wire", "The Cable", 1),
		"the text lacks":                      strings.ReplaceAll(xml, "</t>", "</t><t>Words that were never printed.</t>"),
	} {
		if _, err := Parse([]byte(bad), fromText("RFC9990", readTestdata(t, "txt"))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// checkPair requires an error or a sound structure.
func checkPair(t *testing.T, text, xml []byte) {
	t.Helper()
	d := fromText("RFC9990", text)
	if s, err := Parse(xml, d); err == nil {
		d.Structure = s
		checkStructure(t, d)
	}
}

func TestDamagedPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	damage := func(data []byte) []byte {
		lines := bytes.SplitAfter(data, []byte("\n"))
		for range random.IntN(3) {
			i, j := random.IntN(len(lines)), random.IntN(len(lines))
			if line := lines[j]; random.IntN(2) == 0 {
				lines = slices.Insert(lines, i, line)
			} else {
				lines = slices.Delete(lines, i, i+1)
			}
		}
		return bytes.Join(lines, nil)
	}
	text, xml := readTestdata(t, "txt"), readTestdata(t, "xml")
	for range 1000 {
		checkPair(t, damage(text), damage(xml))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(readTestdata(f, "txt"), readTestdata(f, "xml"))
	f.Fuzz(checkPair)
}

func TestOfficialAnchorsLeadToTheirTitles(t *testing.T) {
	d := sample(t)
	for anchor, want := range map[string]string{"name-examples-2": "RFC9990§A", "name-grammar-2": "RFC9990#figure-1"} {
		if p, err := d.Resolve(ref.Ref{Anchor: anchor}); err != nil || p.Ref.String() != want {
			t.Errorf("#%s is %s, %v; want %s", anchor, p.Ref, err, want)
		}
	}
}
