package ref

import "testing"

func TestParseReadsURLs(t *testing.T) {
	for input, want := range map[string]string{
		"https://greenbytes.de/tech/webdav/rfc7231.html#rfc.section.5.3.5":                 "RFC7231§5.3.5",
		"greenbytes.de/tech/webdav/rfc7231.html#rfc.section.A.1.p.2":                       "RFC7231§A.1",
		"https://httpwg.org/specs/rfc9110.html#rfc.figure.2":                               "RFC9110#figure-2",
		"https://httpwg.org/specs/rfc9110.html#field.connection":                           "RFC9110#field.connection",
		"http://www.w3.org/Protocols/rfc2616/rfc2616-sec14.html#sec14.10":                  "RFC2616§14.10",
		"https://www.w3.org/Protocols/rfc2616/rfc2616-sec10.html":                          "RFC2616§10",
		"https://www.w3.org/Protocols/rfc2616/rfc2616.html":                                "RFC2616",
		"https://www.w3.org/Protocols/rfc1341/7_2_Multipart.html":                          "RFC1341§7.2",
		"https://www.rfc-editor.org/rfc/rfc9000#10.2.1":                                    "RFC9000§10.2.1",
		"https://www.rfc-editor.org/rfc/rfc9000#sec-2":                                     "RFC9000#sec-2",
		"http://www.apps.ietf.org/rfc/rfc3986.html#sec-3.2":                                "RFC3986§3.2",
		"https://www.rfc-editor.org/rfc/rfc9000/#section-4:~:text=flow%20control":          "RFC9000§4",
		"https://www.rfc-editor.org/rfc/rfc793#page-12":                                    "RFC793#page-12",
		"https://www.rfc-editor.org/rfc/pdfrfc/rfc793.txt.pdf":                             "RFC793",
		"https://web.archive.org/web/2020/https://tools.ietf.org/html/rfc7231#section-4.1": "RFC7231§4.1",
		"https://www.freesoft.org/CIE/RFC/1035/":                                           "RFC1035",
		"https://doi.org/10.17487/RFC7231":                                                 "RFC7231",
		"https://www.rfc-editor.org/errata_search.php?rfc=7231":                            "RFC7231",
		"https://www.rfc-editor.org/errata/eid4225":                                        "EID4225",
		"https://errata.rfc-editor.org/eid4225/":                                           "EID4225",
		"https://www.rfc-editor.org/errata_search.php?rfc=7231&eid=4225":                   "EID4225",
		"https://www.rfc-editor.org/rfc/inline-errata/rfc7231.html#eid4225":                "EID4225",
		"Errata ID: 4225": "EID4225",
		"EID4225":         "EID4225",
	} {
		if got, err := Parse(input); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", input, got, err, want)
		}
	}
	for _, input := range []string{"https://example.org/rfc2616bis", "https://example.org/2024/7231", "https://example.org/eid0", "RFC9000/9.6"} {
		if got, ok := ParseURL(input); ok {
			t.Errorf("ParseURL(%q) = %q", input, got)
		}
	}
}

func TestMangledFragments(t *testing.T) {
	for _, end := range []string{"%23section-3.1", "#section-3.1?utm_source=x", "#section-3.1/"} {
		r, ok := ParseURL("https://example.org/rfc/rfc20" + end)
		if !ok || r.String() != "RFC20§3.1" {
			t.Errorf("%s: got %s, %t; want RFC20§3.1", end, r, ok)
		}
	}
}
