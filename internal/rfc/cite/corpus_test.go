//go:build corpus

package cite

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

func load(t testing.TB, number int) *document.Document {
	t.Helper()
	return parse(ref.RFC(number), corpus.File(t, number, "txt"))
}

// targets returns what the lines of a ref cite.
func targets(t *testing.T, from ref.Ref) (refs []string) {
	t.Helper()
	d := load(t, ref.Number(from.Doc))
	place, err := d.Resolve(from)
	if err != nil {
		t.Log(err)
		return nil
	}
	for _, c := range d.Citations {
		if place.Overlaps(document.Span{First: c.Start.Line, Last: c.End.Line}) {
			refs = append(refs, target(d, c))
		}
	}
	return refs
}

type casePlace struct {
	RFC     int
	Section string
}

func (p casePlace) ref() ref.Ref { return ref.Ref{Doc: ref.RFC(p.RFC), Section: p.Section} }

func TestLabelledCitations(t *testing.T) {
	cases := corpus.Labelled[struct{ From, To, Not casePlace }](t, "citations.jsonl")
	right := 0
	for _, c := range cases {
		if got := targets(t, c.From.ref()); slices.Contains(got, c.To.ref().String()) && !slices.Contains(got, c.Not.ref().String()) {
			right++
		} else {
			t.Logf("%s cites %v, want %s", c.From.ref(), got, c.To.ref())
		}
	}
	t.Logf("%d of %d", right, len(cases))
	if right*100 < len(cases)*95 {
		t.Error("want at least 95%")
	}
}

func TestHardCases(t *testing.T) {
	for from, want := range map[string]string{
		"RFC7817§abstract": "RFC2595§2.4 RFC3207§4.1 RFC3501§11.1 RFC5804§2.2.1",
		"RFC5610:253":      "RFC5102§3.1",
		"RFC3581:152":      "RFC3261§18.1.1",
		"RFC1812:2156":     "RFC791",
		"RFC4111:546":      "RFC3889",
	} {
		r, err := ref.Parse(from)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(targets(t, r), " "); got != want {
			t.Errorf("%s cites %s, want %s", from, got, want)
		}
	}
	if got := targets(t, ref.Ref{Doc: "RFC4643"}); !slices.Contains(got, "RFC4422§5.1") {
		t.Errorf("RFC4643 cites %v, want RFC4422§5.1 as written, though it does not exist", got)
	}
}

func TestEveryTenthText(t *testing.T) {
	for numbers := range slices.Chunk(corpus.Numbers(t, "txt"), 10) {
		checkCitations(t, load(t, numbers[0]))
	}
}

func BenchmarkFind(b *testing.B) {
	d := load(b, 3261)
	b.SetBytes(int64(len(corpus.File(b, 3261, "txt"))))
	for b.Loop() {
		Find(d)
	}
}
