package ref

import (
	"slices"
	"testing"

	"rfcpipe/internal/base/fault"
)

var spellings = map[string]string{
	"9000": "RFC9000", "rfc 0793": "RFC793", "RFC-822": "RFC822", "[RFC0793]": "RFC793", "RFC #733": "RFC733",
	"rfc10008.txt": "RFC10008", "bcp 14": "BCP14", "STD0007": "STD7", "FYI36": "FYI36",
	"RFC9000§9.6": "RFC9000§9.6", "RFC 9000 § 9.6": "RFC9000§9.6", "9000 9.6": "RFC9000§9.6", "rfc9000 s9.6": "RFC9000§9.6",
	"RFC 9000, Section 9.6.": "RFC9000§9.6", "Section 9.6 of RFC 9000": "RFC9000§9.6", "§9.6 of [RFC9000]": "RFC9000§9.6",
	"RFC 9000 (Sec. 9.6)": "RFC9000§9.6", "RFC\u00a09000, Section\u00a09.6": "RFC9000§9.6", "[RFC9000, Section 9.6]": "RFC9000§9.6",
	"RFC9000§9.6¶2": "RFC9000§9.6¶2", "RFC9000§9.6¶2.1": "RFC9000§9.6¶2.1", "RFC 9000 section 9.6, paragraph 2": "RFC9000§9.6¶2",
	"RFC91¶3": "RFC91¶3", "rfc9110 appendix a": "RFC9110§A", "Appendix B.1 of RFC 9110": "RFC9110§B.1", "RFC1105§ii": "RFC1105§II",
	"RFC5755§10.2~2": "RFC5755§10.2~2", "RFC1§notes~2": "RFC1§notes~2", "RFC1§appendix-b": "RFC1§appendix-b", "RFC1§S": "RFC1§S",
	"RFC9000§security-considerations": "RFC9000§security-considerations", "RFC 9000 Security Considerations": "RFC9000§security-considerations",
	"RFC9000#section-9.6": "RFC9000§9.6", "RFC9000#section-9.6-2": "RFC9000§9.6¶2", "RFC9000#appendix-A.1": "RFC9000§A.1",
	"RFC9000#section-appendix.a.1-3": "RFC9000§A.1¶3", "RFC9000#name-overview": "RFC9000#name-overview",
	"RFC9000#table-2": "RFC9000#table-2", "RFC 2131 Figure 5": "RFC2131#figure-5", "Table 1 of RFC 2131": "RFC2131#table-1",
	"RFC9000:2964-2979": "RFC9000:2964-2979", "RFC9000:12": "RFC9000:12", "RFC9000:12-": "RFC9000:12-", "rfc 9000 lines 3-4": "RFC9000:3-4",
	"draft-ietf-quic-transport-34§9.6": "draft-ietf-quic-transport-34§9.6", "Draft-IETF-quic-transport-34.txt": "draft-ietf-quic-transport-34",
	"Section 9.6, RFC 9000": "RFC9000§9.6", "§9.6 RFC9000": "RFC9000§9.6", "paragraph 2 of Section 9.6 of RFC 9000": "RFC9000§9.6¶2",
	"RFC9110§Appendix A": "RFC9110§A", "RFC9000%C2%A79.6": "RFC9000§9.6", "**RFC9000§9.6**": "RFC9000§9.6", "“RFC\u20119000”": "RFC9000",
	"DOI 10.17487/RFC0793": "RFC793", "RFC 793, page 12": "RFC793#page-12", "RFC 793 p. 12": "RFC793#page-12", "RFC793 P.1": "RFC793§P.1",
	"IETF RFC 9000": "RFC9000", "urn:ietf:rfc:9000": "RFC9000", "next: RFC9000:10-20": "RFC9000:10-20", "[I-D.ietf-tls-esni]": "draft-ietf-tls-esni",
	"RFC2§rfc-1-revisited": "RFC2§rfc-1-revisited", "RFC3§rfc822-headers": "RFC3§rfc822-headers",
	"https://datatracker.ietf.org/doc/rfc9000/history/":              "RFC9000",
	"https://www.rfc-editor.org/rfc/rfc9000.html#section-9.6":        "RFC9000§9.6",
	"https://www.rfc-editor.org/info/bcp14/":                         "BCP14",
	"tools.ietf.org/html/rfc0793#section-3.1":                        "RFC793§3.1",
	"https://datatracker.ietf.org/doc/draft-ietf-quic-transport/34/": "draft-ietf-quic-transport-34",
	"https://www.ietf.org/archive/id/draft-ietf-tls-esni-18.txt":     "draft-ietf-tls-esni-18",
	"https://datatracker.ietf.org/doc/html/rfc9110?x=1#appendix-B.1": "RFC9110§B.1",
	"rfc://RFC9000%C2%A79.6":                                         "RFC9000§9.6",
}

func TestParse(t *testing.T) {
	for input, want := range spellings {
		if got, err := Parse(input); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", input, got, err, want)
		}
	}
}

func TestParseRejects(t *testing.T) {
	for _, input := range []string{"", "TLS 1.3", "802.11", "RFC", "RFC0", "rfc17a", "RFC9000§", "RFC9000:0", "RFC9000:9-3", "RFC9000#", "RFC1§1¶x", "https://example.org/a",
		"RFC9000,RFC9001", "RFC9000§9.6–9.7", "RFC 9000 Sections 9.6 and 9.7"} {
		if got, err := Parse(input); fault.KindOf(err) != fault.Usage || fault.HintOf(err) == "" {
			t.Errorf("Parse(%q) = %q, %v; want a usage error with a hint", input, got, err)
		}
	}
}

func FuzzCanonicalFormReadsBack(f *testing.F) {
	for input := range spellings {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		first, err := Parse(input)
		if err != nil || first.Anchor != "" { // an anchor is free text
			return
		}
		if again, err := Parse(first.String()); err != nil || again != first {
			t.Errorf("%q parses to %q, which parses to %q, %v", input, first, again, err)
		}
	})
}

func TestCompareDocs(t *testing.T) {
	got := []string{"draft-a-00", "RFC10008", "BCP14", "RFC793", "RFC9"}
	slices.SortFunc(got, CompareDocs)
	if want := []string{"RFC9", "RFC793", "RFC10008", "BCP14", "draft-a-00"}; !slices.Equal(got, want) {
		t.Errorf("order = %v, want %v", got, want)
	}
}

func TestURL(t *testing.T) {
	for r, want := range map[Ref]string{
		{Doc: "RFC9000"}: "https://www.rfc-editor.org/info/rfc9000/",
		{Doc: "RFC9000", Section: "9.6", Paragraph: "2"}: "https://www.rfc-editor.org/rfc/rfc9000.html#section-9.6-2",
		{Doc: "RFC9000", Section: "A.1"}:                 "https://www.rfc-editor.org/rfc/rfc9000.html#appendix-A.1",
	} {
		if got := r.URL(); got != want {
			t.Errorf("URL of %s = %s, want %s", r, got, want)
		}
	}
}
