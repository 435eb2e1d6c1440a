//go:build corpus

package tools_test

import (
	"slices"
	"strings"
	"testing"

	goabnf "github.com/pandatix/go-abnf"

	"rfcpipe/internal/serve/tools"
)

// parseABNF is an independent parser. ABNF's lines end in CRLF.
func parseABNF(text string, validate bool) (*goabnf.Grammar, error) {
	return goabnf.ParseABNF([]byte(strings.ReplaceAll(text, "\n", "\r\n")), goabnf.WithRedefineCoreRules(true), goabnf.WithValidation(validate))
}

func TestGrammarsMatchSamples(t *testing.T) {
	grammar := onCorpus[*tools.GrammarResult](t, "grammar")
	for _, c := range []struct {
		ref, rule string
		good, bad []string
	}{
		{"RFC3986", "URI", []string{"https://u@example.com:8/a?b#c", "ldap://[2001:db8::7]/c", "about:"}, []string{"no scheme", "http://a/%zz", "1a:b"}},
		{"RFC9110", "Content-Type", []string{"text/html", `a/b; c="d e";f=g`}, []string{"text", "a/b; c", "a b/c"}},
		{"RFC5322", "addr-spec", []string{"a.b@example.com", `"a b"@[192.0.2.1]`}, []string{"a@", "a..b@example.com", "a b"}},
		{"RFC8259", "JSON-text", []string{`{"a": [1, -2.5e3, null]}`, `"\u00e9"`}, []string{`{a:1}`, `[1,]`, `01`, `"\x"`, "True"}},
		{"RFC9110", "Accept", []string{"", "text/*;q=0.3, */*"}, []string{"text", "a/b c/d"}},
		{"RFC9110", "Host", []string{"example.com:80", "[::1]"}, []string{"a b", "a:b"}},
		{"RFC9112", "request-line", []string{"GET /a?b HTTP/1.1"}, []string{"GET /a http/1.1"}},
	} {
		r := grammar(map[string]any{"ref": c.ref, "rule": c.rule})
		if _, err := parseABNF(r.Text()+"\n", true); err != nil {
			t.Errorf("the text of %s is not ABNF: %v", c.rule, err)
		}
		g, err := parseABNF(r.ABNF, true)
		if err != nil || len(r.Missing) > 0 {
			t.Errorf("%s: error %v, missing %v in\n%s", c.rule, err, r.Missing, r.ABNF)
			continue
		}
		for _, sample := range slices.Concat(c.good, c.bad) {
			if got, err := g.IsValid(c.rule, []byte(sample)); err != nil || got != slices.Contains(c.good, sample) {
				t.Errorf("%s matches %q: %t, %v", c.rule, sample, got, err)
			}
		}
	}
}

func TestGrammarHardCases(t *testing.T) {
	grammar := onCorpus[*tools.GrammarResult](t, "grammar")
	for _, c := range []struct {
		ref, rule string
		want      []string
	}{
		{"RFC3986", "", []string{"\nURI ", "\npath-empty = 0pchar", "IP-literal is changed by RFC6874"}},
		{"RFC9110", "Content-Type", []string{"\ntoken ", "\nparameters ", "\nquoted-string ", "; RFC5234 Section B.1", "\nDIGIT ", "not RFC 5234's"}},
		{"RFC4627", "object", []string{"]\n end-object\n"}},
		{"RFC2045", "content", []string{`":=" for "="`, "\ntspecials ", "; RFC822 Section 3.3"}},
		{"RFC5322", "obs-FWS", []string{"erratum 1908 (verified)"}},
	} {
		text := grammar(map[string]any{"ref": c.ref, "rule": c.rule}).Text()
		for _, want := range c.want {
			if n := strings.Count(text, want); n != 1 {
				t.Errorf("grammar %s %s has %q %d times, want once:\n%s", c.ref, c.rule, want, n, text)
			}
		}
	}
	for _, rule := range grammar(map[string]any{"ref": "RFC2822§3.2.1"}).Rules {
		if rule.Ref.Doc == "RFC2822" && rule.Lines[0] <= 537 && rule.Lines[1] >= 537 {
			t.Errorf("rule %s takes in the prose of line 537", rule.Name)
		}
	}
}
