//go:build corpus

package search_test

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

func TestHardCases(t *testing.T) {
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	s := searcher{t, &shelf.View{Main: lib}}
	for _, mode := range []string{"mode=hybrid", "mode=keyword"} {
		for _, query := range []string{
			"TLS 1.3", "802.11", "HTTP/2", "C++", "::1", "don't fragment", "mailto:user", "Content-Type: text/html", "what is a gateway?", `"unbalanced quote`,
		} {
			if r := s.run(query, mode); len(r.Hits) != 10 || r.Corrected != "" || len([]rune(r.Text())) > 7000 {
				t.Errorf("%s: %d hits in %d characters, corrected to %q", query, len(r.Hits), len([]rune(r.Text())), r.Corrected)
			}
		}
		for query, want := range map[string][]string{
			"761": {"RFC761"}, "0761": {"RFC761"}, "RFC 2543": {"RFC2543"}, "TLS 1.3": {"RFC8446§abstract"}, "HTTP caching": {"RFC9111"}, "boarder gateway protocol": {"RFC4271"},
			"certificate_required": {"RFC8446§6", "RFC8446§6.2"}, "what does TLS alert 116 mean": {"RFC8446§6", "RFC8446§6.2"},
		} {
			if hit := s.run(query, mode).Hits[0]; !slices.Contains(want, hit.Doc) && !slices.Contains(want, hit.Ref.String()) {
				t.Errorf("%s, %s: %s is first, want %v", query, mode, hit.Ref, want)
			}
		}
		for _, hit := range s.run("MUST NOT fragment", mode).Hits {
			d := libtest.Must(lib.Document(t.Context(), hit.Doc))(t)
			text := strings.ToLower(strings.Join(d.Lines[hit.Lines[0]-1:hit.Lines[1]], " "))
			if !strings.Contains(text, "must") || !strings.Contains(text, " not") || !strings.Contains(text, "fragment") {
				t.Errorf("%s lacks a word of MUST NOT fragment", hit.Ref)
			}
		}
	}
	if text := s.run("761", "limit=1").Text(); !strings.Contains(text, "obsoleted by RFC793") || !strings.Contains(text, "RFC9293") {
		t.Errorf("RFC 761 is shown without its successors:\n%s", text)
	}
	for _, hit := range s.run("master files standard RRs resolver implementation", "in=RFC1035", "limit=100").Hits {
		if hit.Lines[0] <= 31 && 31 <= hit.Lines[1] {
			t.Errorf("the contents list of RFC 1035 is a hit: %s", hit.Ref)
		}
	}
}

// TestRepliesAnswer counts the questions whose answer stands in the text of the reply, which needs no second call.
func TestRepliesAnswer(t *testing.T) {
	const floor = 24
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	s := searcher{t, &shelf.View{Main: lib}}
	var asked, alone, rephrased int
	for line := range bytes.Lines(libtest.Must(os.ReadFile("testdata/replies.jsonl"))(t)) {
		var c struct {
			Query, Answer string
			Also          [2]string
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		asked++
		answer := regexp.MustCompile(c.Answer)
		if answer.MatchString(s.run(c.Query).Text()) {
			alone++
		}
		if answer.MatchString(s.run(c.Query, "also="+c.Also[0], "also="+c.Also[1]).Text()) {
			rephrased++
		}
	}
	t.Logf("of %d replies, %d hold the answer; with two other phrasings, %d", asked, alone, rephrased)
	if min(alone, rephrased) < floor {
		t.Errorf("that is under the floor of %d", floor)
	}
}
