package render

import (
	"strings"
	"testing"

	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

func TestAnInferredChangeIsWordedAsInferred(t *testing.T) {
	update := ref.Ref{Doc: "RFC90005", Section: "2"}
	newWriter := func() *writer {
		d := &document.Document{}
		d.Sections = []document.Section{{Key: "1", Role: document.RoleBody}}
		return &writer{d: d, links: map[target]link{{update.Doc, update.Section}: {}}}
	}
	for tie, want := range map[succession.Tie]string{
		succession.ByWording:  "<b>Changed by</b> RFC 90005 §2.</p>",
		succession.ByLikeness: "<b>Perhaps changed by</b> RFC 90005 §2. This is inferred",
		succession.ByCitation: "<b>Perhaps changed by</b>",
	} {
		w := newWriter()
		w.change(standing.Change{Amendment: succession.Amendment{Ref: update, Tie: tie}})
		if !strings.Contains(w.String(), want) {
			t.Errorf("tied by %s: %s, want %s", tie, w.String(), want)
		}
	}
	for want, gist := range map[string]succession.Gist{
		">Changed by RFC 90005 §2<":                  {Verdict: succession.Updated, Amendments: []ref.Ref{update}},
		">Perhaps changed by RFC 90005 §2<":          {Verdict: succession.Unsure, Inferred: []ref.Ref{update}},
		">Probably now RFC 90005 §2<":                {Verdict: succession.Moved, Successors: []ref.Ref{update}},
		">No clear successor; perhaps RFC 90005 §2<": {Verdict: succession.Unsure, Successors: []ref.Ref{update}},
		">Apparently dropped<":                       {Verdict: succession.Dropped},
		">Dropped<":                                  {Verdict: succession.Dropped, Stated: true},
	} {
		w := newWriter()
		w.gists = map[string]succession.Gist{"1": gist}
		w.standing(0)
		if !strings.Contains(w.String(), want) || strings.Count(w.String(), "<span") != 1 {
			t.Errorf("%+v: %s, want only %s", gist, w.String(), want)
		}
	}
}

func TestAnErratumKeepsTheLinesThatMatter(t *testing.T) {
	const prose = "   The keeper trims the wick at dusk, and once more at midnight if the\n   flame has begun to smoke."
	for name, laidOut := range map[string]string{
		"ABNF":    "message = preamble *( short-flash / long-flash / pause ) postamble\npause   = 1*2SP",
		"choices": "colour =/ \"crimson\" / \"emerald\" / \"amber\" / \"ultramarine\" / \"ochre\"\n       / \"white\"",
		"diagram": "keeper                                                     vessel\n   | ---------------------- one long flash ----------------&gt; |",
		"arrows":  "keeper --------------------- one long flash ---------------&gt; vessel\nkeeper &lt;-------------------- the answer -------------------- vessel",
		"code":    "struct {\n    uint8 flashes_before_the_message_begins_in_earnest&lt;0..255&gt;;\n} Preamble;",
		"columns": "crimson      a rock that the tide covers at some hour of each day\nemerald      a channel",
	} {
		typed := strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(laidOut)
		got := string(Erratum(nil, errata.Placed{Erratum: record.Erratum{Notes: prose + "\n\n" + typed}}))
		if !strings.Contains(got, "if the flame has begun to smoke.</blockquote><pre") || !strings.Contains(got, ">"+strings.ReplaceAll(laidOut, `"`, "&quot;")+"</pre>") {
			t.Errorf("%s: %s", name, got)
		}
	}
}
