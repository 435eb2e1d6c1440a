package cite

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/plaintext"
	"rfcpipe/internal/rfc/ref"
)

func parse(doc string, text []byte) *document.Document {
	lines, formFeeds := document.DecodePages(text)
	d := &document.Document{ID: doc, Lines: lines, Structure: plaintext.Parse(lines, formFeeds)}
	d.Citations = Find(d)
	return d
}

func target(d *document.Document, c document.Citation) string {
	return ref.Ref{Doc: cmp.Or(c.Doc, d.ID), Section: c.Section}.String()
}

func checkCitations(t *testing.T, d *document.Document) {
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

func readTestdata(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// listing returns a line for each citation: where it starts, its target, its kind and its words.
func listing(d *document.Document) string {
	var b strings.Builder
	for _, c := range d.Citations {
		flow := d.Flow(document.Span{First: c.Start.Line, Last: c.End.Line})
		fmt.Fprintf(&b, "%d %s %s: %s\n", c.Start.Line, target(d, c), c.Kind, flow.Text[flow.Offset(c.Start):flow.Offset(c.End)])
	}
	return b.String()
}

func TestFind(t *testing.T) {
	for _, name := range []string{"modern", "early"} {
		t.Run(name, func(t *testing.T) {
			d := parse("RFC9990", readTestdata(t, name+".txt"))
			checkCitations(t, d)
			if got, want := listing(d), string(readTestdata(t, name+".want")); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestContextOfACitationInAHeading(t *testing.T) {
	d := parse("RFC9990", readTestdata(t, "modern.txt"))
	for _, c := range d.Citations {
		if target(d, c) == "RFC9800§3.2" {
			if got, want := d.Context(c), "3 Changes to RFC 9800, Section 3.2"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			return
		}
	}
	t.Error("the heading cites nothing")
}

// Quadratic work on any of these would run into the test's time limit.
func TestLongRepetitionsEnd(t *testing.T) {
	for _, unit := range []string{"[", "[1,", "Section 1, ", "Section 1 of ", "RFC 1 ", "RFCs 1, ", "/rfc1", "draft-a-", "Section 1 (", "see 1.1 ", "\n[1] A, 1999", "\n| Section 1 |"} {
		checkCitations(t, parse("RFC9990", []byte("1.  References\n\n   "+strings.Repeat(unit, 30000))))
	}
}

func FuzzFind(f *testing.F) {
	f.Add(readTestdata(f, "modern.txt"))
	f.Add(readTestdata(f, "early.txt"))
	f.Fuzz(func(t *testing.T, text []byte) { checkCitations(t, parse("RFC9990", text)) })
}
