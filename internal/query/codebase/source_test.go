package codebase

import (
	"fmt"
	"strings"
	"testing"
)

func found(file, text string) string {
	var list []string
	for _, c := range Find(file, []byte(text)) {
		if !c.Repeat && !c.Ignored {
			list = append(list, fmt.Sprintf("%d:%d %s", c.Start.Line, c.Start.Column, c.Ref))
		}
	}
	return strings.Join(list, ", ")
}

// describe lists what a function says of each citation of a text, where it says anything.
func describe(file, text string, say func(Citation) string) string {
	var list []string
	for _, c := range Find(file, []byte(text)) {
		if said := say(c); said != "" {
			list = append(list, said)
		}
	}
	return strings.Join(list, "; ")
}

var sources = []struct{ name, file, text, want string }{
	{"wrapped line comment", "a.go", "\t// as in Section 4.1\n\t// of RFC\n\t// 9110.\n", "1:11 RFC9110§4.1"},
	{"wrapped block comment", "a.c", "/* see RFC 5280,\n * 4.2.1.6 */\n", "1:8 RFC5280§4.2.1.6"},
	{"wrapped trailing comment", "a.py", "x = 1  # RFC 3986,\n       # section 3.2\n", "1:10 RFC3986§3.2"},
	{"docstring", "a.py", "\"\"\"Parse as defined in RFC2616,\nsection 14.9.\"\"\"\n", "1:24 RFC2616§14.9"},
	{"other comment marks", "a.sql", "-- RFC 4180\n-- Section 2\n; RFC 1035 §5\n", "1:4 RFC4180§2, 3:3 RFC1035§5"},
	{"comment ends", "a.go", "// RFC 9110\nsection 4\n// RFC 9111\n//\n// Section 5\n", "1:4 RFC9110, 3:4 RFC9111"},
	{"next line opens with a number", "NEWS", "Follow RFC 9110\n1.2 is out\n", "1:8 RFC9110"},
	{"canonical ref", "a.rs", "//! ünï RFC9110§15.5.1¶2\n", "1:9 RFC9110§15.5.1"},
	{"URL in a string", "a.js", `u = "https://www.rfc-editor.org/rfc/rfc7231#section-6.5.1";`, "1:6 RFC7231§6.5.1"},
	{"Markdown link", "a.md", "RFC 20 and [Section 6](https://www.rfc-editor.org/rfc/rfc7231#section-6) of [RFC 7231](x)", "1:1 RFC20, 1:13 RFC7231§6"},
	{"a link, and on the next line another", "a.md", "https://www.rfc-editor.org/rfc/rfc7231#section-4\nhttps://www.rfc-editor.org/rfc/rfc7231#section-5", "1:1 RFC7231§4, 2:1 RFC7231§5"},
	{"reStructuredText", "a.py", "\"\"\"Parse :rfc:`2822` and :RFC:`7231#section-6.5`.\"\"\"\n", "1:11 RFC2822, 1:27 RFC7231§6.5"},
	{"message in a string", "a.go", `fail("not valid per RFC 7159")`, "1:21 RFC7159"},
	{"identifiers", "a.go", "case RFC3339, \"RFC1123\":\n\tf(time.RFC822, rfc822Name, IFT_RFC1483) // RFC850 too\n", "2:45 RFC850"},
	{"draft and series", "a.txt", "BCP 47 and draft-example-widget-03", "1:12 draft-example-widget-03"},
	{"opting out", "a.go", "// RFC 1 rfcpipe:ignore\n// RFC 2\n// rfcpipe:ignore on purpose\n// RFC 3\n// RFC 4\n// Section 2 of\n// RFC 5 rfcpipe:ignore", "2:4 RFC2, 5:4 RFC4"},
	{"CR alone", "a.c", "// x\r// RFC\r// 822\r", "2:4 RFC822"},
	{"another work's section", "a.md", "- [RFC 6454](https://www.rfc-editor.org/rfc/rfc6454.html): origins\n- [Fetch §4.10](https://example.org/)", "1:3 RFC6454"},
	{"a section nearby", "a.rs", "// RFC 7838 gives no limit (see our notes, §4.1).", "1:4 RFC7838"},
	{"a section in the next item", "a.md", "- RFC 7838\n- §4.1: limits\n\n* RFC 7839\n* §4.1", "1:3 RFC7838, 4:3 RFC7839"},
	{"a section in the row above", "a.md", "| §4.1 of Fetch |\n| RFC 7838 |", "2:3 RFC7838"},
	{"a section that opens a sentence", "a.go", "// RFC 7838\n// §4.1 explains why.", "1:4 RFC7838"},
	{"a list of a project's RFCs", "a.md", "Rust RFCs 1738 and 1866", ""},
	{"a section after a link", "a.md", "[RFC 822](https://www.rfc-editor.org/rfc/rfc822), Section 3", "1:1 RFC822§3"},
	{"citations inside a quote", "a.go", `// RFC 20 §2: "the date is written as in Section 5 of RFC 822"`, "1:4 RFC20§2"},
	{"citations inside an annotation", "a.rs", "//= https://www.rfc-editor.org/rfc/rfc20#section-2\n//# as in Section 13 of [RFC822]", "1:5 RFC20§2"},
	{"another standard's annotation", "a.rs", "//= specs/widget.md#dates\n//# as in RFC 822\n//= Dates\n// RFC 850", "4:4 RFC850"},
	{"a project's RFC", "a.rs", "// Per Rust RFC 1510, and Ember's RFC #822.\n\n// RFC 1510 again, RFC 68 (React), RFC 20", "3:36 RFC20"},
	{"a link to a project's RFC", "a.md", "[RFC 822](https://example.org/widgets/rfcs/pull/822), RFC 23\n\nhttps://example.org/x/rfcs/text/0023-a.md", ""},
	{"a mirror", "a.md", "RFC 822: http://example.org/rfcs/rfc822.html", "1:1 RFC822"},
	{"an accepted ref is no citation", "a.go", "// rfcpipe:accept obsoleted RFC822\n// RFC 822", "2:4 RFC822"},
	{"CRLF and Latin-1", "a.c", "// caf\xe9, RFC\r\n// 822\r\n", "1:10 RFC822"},
}

func TestFind(t *testing.T) {
	for _, c := range sources {
		if got := found(c.file, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestMarkup(t *testing.T) {
	for text, want := range map[string]Obscurity{
		"RFC 2616, Section 14.9":                        Clear,
		":rfc:`2616#section-14.9`":                      Clear,
		"RFC 2616, Section&nbsp;14.9":                   SectionObscured,
		"RFC 2616 &sect; 14.9":                          SectionObscured,
		`RFC 2616, \S 14.9`:                             SectionObscured,
		"**RFC 2616**, Section 14.9":                    Clear,
		":rfc:`2616` section 14.9":                      Clear,
		`<a href="x">RFC 2616</a>, Section 14.9`:        Clear,
		`<xref target="RFC2616" section="14.9"/>`:       SectionObscured,
		`\cite[Section~14.9]{rfc2616}`:                  SectionObscured,
		"RFC&nbsp;2616, Section&nbsp;14.9":              WhollyObscured,
		"RFC&#160;2616 &#167;14.9":                      WhollyObscured,
		"RFC~2616, Section~14.9":                        WhollyObscured,
		`Section~14.9 of RFC\,2616`:                     WhollyObscured,
		"RFC\u202f2616 §14.9":                           WhollyObscured,
		"RFC{nbsp}2616, Section{nbsp}14.9":              WhollyObscured,
		":rfc:`the caching\nrules <2616#section-14.9>`": WhollyObscured,
		"{rfc}`2616#section-14.9`":                      WhollyObscured,
		"\x00 RFC 2616, Section 14.9":                   WhollyObscured,
	} {
		got := describe("a.md", text, func(c Citation) string { return fmt.Sprint(c.Ref, c.Obscurity) })
		if got != fmt.Sprint("RFC2616§14.9 ", want) {
			t.Errorf("%q: got %q, want obscurity %d", text, got, want)
		}
	}
}

func TestFiner(t *testing.T) {
	for text, want := range map[string]string{
		"See rfc9113.txt:99999.":                             "RFC9113:99999",
		"./docs/rfc9113.txt:12":                              "RFC9113:12",
		"https://www.rfc-editor.org/rfc/rfc9113#name-ping":   "RFC9113#name-ping",
		"RFC9113:10-20":                                      "RFC9113:10-20",
		"RFC 9113, lines 10 to 20":                           "RFC9113:10-20",
		"line 2002 of rfc9113.txt":                           "RFC9113:2002",
		"RFC 2616, page 999.":                                "RFC2616#page-999",
		"RFC9113§6.5¶40":                                     "RFC9113§6.5¶40",
		"RFC 3339:2002, RFC 822 §§3-5":                       "",
		"https://example.org/rfc/rfc9113.txt#L99999":         "RFC9113:99999",
		"https://www.rfc-editor.org/rfc/rfc9113#table-9":     "RFC9113#table-9",
		"https://www.rfc-editor.org/rfc/rfc9113#section-6-9": "RFC9113§6¶9",
	} {
		if got := describe("a.md", text, func(c Citation) string { return c.Finer.String() }); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	const url = "https://www.rfc-editor.org/rfc/rfc9110#section-9.1"
	for text, want := range map[string]string{
		"[RFC 9111](URL)":                      "RFC9111",
		"[RFC911000](URL)":                     "RFC911000",
		"[RFC 9110, Section 8.1](URL)":         "RFC9110§8.1",
		"[§8.1](URL)":                          "RFC9110§8.1",
		"[RFC 9111]: URL":                      "RFC9111",
		`<a href="URL">RFC&nbsp;9111</a>`:      "RFC9111",
		"`RFC 9111 <URL>`_":                    "RFC9111",
		`\href{URL}{RFC~9111}`:                 "RFC9111",
		"[RFC 9111][c]\n\n[c]: URL":            "RFC9111",
		"[RFC9111][RFC9110]\n\n[RFC9110]: URL": "",
		".. _RFC 9111: URL":                    "RFC9111",
		"{@link URL|RFC 9111}":                 "RFC9111",
		"L<RFC 9111|URL>":                      "RFC9111",
		"URL[RFC 9111]":                        "RFC9111",
		"RFC 9111 (URL)":                       "RFC9111",
		":rfc:`RFC 9111 <9110>`":               "RFC9111",
		"[RFC 9110](URL) and [methods](URL)":   "",
		"[RFC 9110, Section 9](URL)":           "",
		"[Sections 8 and 9.1](URL)":            "",
		"RFC 9110 and RFC 9111: URL":           "",
	} {
		if got := describe("a.md", strings.ReplaceAll(text, "URL", url), func(c Citation) string { return c.Label.String() }); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestDoubt(t *testing.T) {
	for text, want := range map[string]string{
		"See RFC 822. Parses RFC 850. Implementing RFC 1123, as Widgets do.": "",
		"per Gizmo RFC 822":                                "Gizmo",
		"the Rust language RFC 822":                        "it follows the name Rust",
		"RFC 822: https://github.com/rust-lang/x/issues/1": "it stands beside https://github.com/rust-lang/x/issues/1",
		"our RFC 822":                                      "it is called our",
		"RFC-0822":                                         "its number is padded",
		"RFC 822, in https://example.org/x/rfcs":           "it stands beside https://example.org/x/rfcs",
	} {
		if got := describe("a.md", text, func(c Citation) string { return c.Name + c.Doubt }); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSettings(t *testing.T) {
	const text = "/* a\n   RFC 1\n*/\n*p = \"RFC 2\";\nf(\"a // RFC 3\") // x\ng() // RFC 4\n\"\"\"Doc.\n\nRFC 5\n\"\"\"\ns = \"\"\"\nRFC 6\n\"\"\"\nh(\"RFC 7\")"
	got := describe("a.c", text, func(c Citation) string {
		if c.Setting == InComment {
			return c.Ref.Doc
		}
		return ""
	})
	if want := "RFC1; RFC4; RFC5"; got != want {
		t.Errorf("in comments: got %s, want %s", got, want)
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range sources {
		f.Add(c.text)
	}
	for _, c := range quotes {
		f.Add(c.text)
	}
	f.Add("[RFC&nbsp;1](https://ietf.org/rfc2) <q>a</q> :rfc:`a <3>` \\S~4 rfc5.txt:6")
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.go", "a.md", "a.toml"} {
			for _, c := range Find(file, []byte(text)) {
				isInText := c.Bytes.Start <= c.Bytes.End && c.Bytes.End <= len(text)
				if c.Start.Line < 1 || c.End.Line > len(Lines(text)) || c.Start.Column < 1 || c.Ref.Doc == "" || !isInText {
					t.Errorf("found %+v", c)
				}
			}
		}
	})
}
