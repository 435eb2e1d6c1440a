package codebase

import (
	"fmt"
	"strings"
	"testing"
)

const rule = "a widget spins until its spring runs down"

var quotes = []struct {
	name, file, text string
	want             Claim // of the rule, to RFC20§3
}{
	{"after a colon", "a.go", `// RFC 20 §3: "` + rule + `"`, Firm},
	{"in a call", "a.rs", `// cite(RFC 20 § 3, label: spin): "` + rule + `"`, Firm},
	{"wrapped", "a.c", "/* RFC 20, Section 3 says that \"a widget spins\n * until its spring\n * runs down\" */", Firm},
	{"after a title", "a.py", `# RFC 20 Section 3 ("Spinning") states: “` + rule + `”`, Firm},
	{"in the next paragraph", "a.go", "// RFC 20, Section 3:\n//\n//\t\"" + rule + "\"", Firm},
	{"over blank lines", "a.go", "// RFC 20 §3: \"a widget spins until\n\n// its spring runs down\"", Firm},
	{"before", "a.sql", `-- "` + rule + `" (RFC 20, Section 3)`, Firm},
	{"before, without brackets", "a.c", `/* "` + rule + `" RFC 20, Section 3. */`, Firm},
	{"before another sentence", "a.c", `/* "` + rule + `" RFC 20, Section 3 disagrees. */`, noClaim},
	{"guillemets", "a.md", "RFC 20 §3 : « " + rule + " »", Firm},
	{"a block under a URL", "a.go", "// https://www.rfc-editor.org/rfc/rfc20#section-3\n// > " + rule, Firm},
	{"emphasis", "a.md", `_RFC 20_ §3: "` + rule + `"`, Firm},
	{"Texinfo", "a.texi", `RFC@tie{}20, Section@tie{}3: "` + rule + `"`, Firm},
	{"no-break spaces", "a.go", "// RFC\u00a020\u00a0§3:\u00a0\"" + rule + "\"", Firm},
	{"above", "a.go", "// \"" + rule + "\"\n// RFC 20, Section 3", Firm},
	{"in single marks", "a.js", "// RFC 20 §3: '" + rule + "', and so on", Firm},
	{"after a link", "a.md", `[RFC 20, Section 3](https://www.rfc-editor.org/rfc/rfc20): *"` + rule + `"*`, Firm},
	{"a block", "a.md", "RFC 20 §3 says:\n\n> a widget spins until\n> its spring runs down\n\nSo it does.", Firm},
	{"a block in a comment", "a.rs", "/// RFC 20 §3:\n/// > " + rule, Firm},
	{"a signed block", "a.md", "> " + rule + "\n>\n> — RFC 20 §3", Firm},
	{"a docstring", "a.py", "\"\"\"Spin.\n\nRFC 20 §3: \"" + rule + "\"\n\"\"\"", Firm},
	{"HTML", "A.java", "/** RFC&nbsp;20 &sect;3: &quot;a <b>widget</b> spins until its spring runs down&quot; */", Firm},
	{"LaTeX", "a.tex", "RFC~20, Section~3 says ``" + rule + "''.", Firm},
	{"a batch file", "a.bat", "REM RFC 20 §3: \"a widget spins until\nREM its spring runs down\"", Firm},
	{"duvet", "a.rs", "//= https://www.rfc-editor.org/rfc/rfc20#section-3\n//= type=test\n//# a widget spins until\n//# its spring runs down\n// more", Firm},
	{"duvet in Python", "a.py", "#= https://www.rfc-editor.org/rfc/rfc20#3\n## " + rule + "\n# more", Firm},
	{"duvet in C", "a.c", "/**\n *= https://www.rfc-editor.org/rfc/rfc20#section-3\n *# " + rule + "\n */", Firm},
	{"duvet on a local copy", "a.sh", "# //= specs/rfc20.txt#section-3\n# //# " + rule, Firm},
	{"duvet's tables", "a.toml", "target = \"https://www.rfc-editor.org/rfc/rfc20#section-3\"\n[[exception]]\nquote = '''\n" + rule + "\n'''\nreason = 'x'", Firm},
	{"in the sentence", "a.go", `// We follow RFC 20 §3, where "` + rule + `"`, Loose},
	{"without marks", "a.go", "// RFC 20 §3:\n//   " + rule, Unmarked},
	{"a term", "a.go", `// RFC 20 §3: "spring" and "Sun, 06 Nov 1994 08:49:37 GMT"`, noClaim},
	{"a title", "a.go", `// RFC 20 §3, "The Spinning of Widgets in the Workshop and at Home"`, noClaim},
	{"an example", "a.go", `// RFC 20 §3 text, e.g. "` + rule + `"`, noClaim},
	{"a message", "a.go", `// Per RFC 20 §3 we return "` + rule + `"`, noClaim},
	{"a later sentence", "a.go", `// RFC 20 §3 is short. Bob wrote "` + rule + `"`, noClaim},
	{"a later paragraph", "a.md", "RFC 20 §3\n\nBob: \"" + rule + "\"", noClaim},
	{"a string", "a.go", `{"RFC 20 §3", "` + rule + `"},`, noClaim},
}

func TestQuotes(t *testing.T) {
	for _, c := range quotes {
		want := fmt.Sprint("RFC20§3 ", c.want, " ", rule)
		if c.want == noClaim {
			want = ""
		}
		for _, end := range []string{"\n", "\r\n", "\r"} {
			got := describe(c.file, strings.ReplaceAll(c.text, "\n", end), func(c Citation) string {
				if c.Quote == nil {
					return ""
				}
				return fmt.Sprint(c.Ref, c.Quote.Claim, " ", strings.Join(strings.Fields(c.Quote.Text), " "))
			})
			if got != want {
				t.Errorf("%s, with %q: got %q, want %q", c.name, end, got, want)
			}
		}
	}
}

func TestQuotesInsideQuotes(t *testing.T) {
	for _, want := range []string{
		`The "Spin" field says how fast a widget spins`,
		`"Spin" is the field that says how fast`,
		`list = item *("," item) / "(" item ")"`,
	} {
		citations := Find("a.go", []byte(`// RFC 20: "`+want+`" and then "more"`))
		if len(citations) != 1 || citations[0].Quote == nil || citations[0].Quote.Text != want {
			t.Errorf("%s: got %+v", want, citations[0].Quote)
		}
	}
}

func TestAnnotations(t *testing.T) {
	const text = `//= https://www.rfc-editor.org/rfc/rfc20#appendix-A
//= type=TODO
//= feature=Bells
//= tracking-issue=12
//# first
//= type=exception
//= source=https://www.rfc-editor.org/rfc/rfc20#section-2
//= reason=We are
//= reason=blue.
//# second`
	got := describe("a.rs", text, func(c Citation) string { return fmt.Sprint(c.Start.Line, c.Ref, *c.Annotation, c.Quote.Text) })
	if want := "1 RFC20§A {todo  Bells (issue 12)}first; 7 RFC20§2 {exception  We are blue.}second"; got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
