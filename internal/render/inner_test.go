package render

import (
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
)

func TestEmphasis(t *testing.T) {
	for text, want := range map[string]string{
		"*Note:* a _fresh response_.":        "<strong>Note:</strong> a <em>fresh response</em>.",
		"at _dns._udp.example or _a_.b":      "",
		`the pattern "*abc*", 2 * n * m, x*`: "",
		"max_idle_timeout and _private":      "",
	} {
		if want == "" {
			want = Escape(text)
		}
		w := &writer{}
		w.inline(styled{text, appendEmphasis(nil, text)})
		if w.String() != want {
			t.Errorf("got %s, want %s", w, want)
		}
	}
}

func TestComparisonPairsParagraphsThatShareWords(t *testing.T) {
	paragraphs := func(lines ...string) (*document.Document, document.Span) {
		d := &document.Document{Lines: lines}
		for n := range lines {
			d.Blocks = append(d.Blocks, document.Block{Span: document.Span{First: n + 1, Last: n + 1}, Kind: document.KindProse})
		}
		return d, d.All()
	}
	old, oldSpan := paragraphs("one two three four five six", "gone <for> good", "a b c MAY d e f")
	new, newSpan := paragraphs("one two three", "four five six", "a b c MUST d e f", "fresh")
	want := strings.Join([]string{
		"<div><p>one two three four five six</p></div><div><p>one two three</p><p>four five six</p></div>",
		"<div><p><del>gone &lt;for&gt; good</del></p></div><div></div>",
		"<div><p>a b c <del>MAY</del> d e f</p></div><div><p>a b c <ins>MUST</ins> d e f</p></div>",
		"<div></div><div><p><ins>fresh</ins></p></div>",
	}, "</div>\n"+`<div class="comparison">`)
	if got := string(Comparison(old, oldSpan, new, newSpan)); got != `<div class="comparison">`+want+"</div>\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestAChangeThatSpansProseAndCodeIsClosedInEach(t *testing.T) {
	w := &writer{}
	w.quote("Says", "It is this:\n\n   lamp = 1", false, []bool{false, false, true, true, false, false}, "del")
	for _, want := range []string{"It is <del>this:</del></blockquote>", "<del>lamp</del> = 1</pre>"} {
		if !strings.Contains(w.String(), want) {
			t.Errorf("%s lacks %s", w, want)
		}
	}
}
