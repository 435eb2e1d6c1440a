package audit_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/testkit/libtest"
)

func fix(t *testing.T, s *shelf.Shelf, name, text string) *audit.Plan {
	t.Helper()
	plan := libtest.Must(audit.PlanFixes(t.Context(), s, run(t, s, name, text, "all")))(t)
	if err := plan.Write(); err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestFixKeepsTheForm(t *testing.T) {
	const url = "https://www.rfc-editor.org/rfc/rfc"
	s := widgetShelf(t)
	for before, want := range map[string]string{
		"// RFC 10, Section 2.":                             "// RFC 20, Section 3.",
		"/* section 2\r\n * of [RFC0010] */\r\n":            "/* section 3\r\n * of [RFC20] */\r\n",
		"// Sections 2 and\n// 3 of RFC 10":                 "// Sections 3 and\n// 4 of RFC 20",
		"// See RFC 10 for more.":                           "// See RFC 20 for more.",
		"// RFC&nbsp;10, Section&nbsp;2":                    "// RFC&nbsp;20, Section&nbsp;3",
		"// :rfc:`spinning <10#section-2>`":                 "// :rfc:`spinning <20#section-3>`",
		"// [RFC 10](" + url + "10.html#section-2)":         "// [RFC 20](" + url + "20.html#section-3)",
		"// [§2](" + url + "10#section-2)":                  "// [§3](" + url + "20#section-3)",
		"//= " + url + "10#section-2\n//# A widget spins":   "//= " + url + "20#section-3\n//# A widget spins",
		`// RFC 10 §4: "wind the spring of that widget"`:    `// RFC 20 §5: "wind the spring of that widget"`,
		"\ufeff// RFC 10 §2":                                "\ufeff// RFC 20 §3",
		"// caf\xe9, RFC 10 sec. 2":                         "// caf\xe9, RFC 20 sec. 3",
		"\xff\xfe#\x00 \x00R\x00F\x00C\x001\x000\x00\n\x00": "\xff\xfe#\x00 \x00R\x00F\x00C\x002\x000\x00\n\x00",
	} {
		plan := fix(t, s, "a.c", before)
		if libtest.File(t, "a.c") != want {
			t.Errorf("%q became %q, want %q; %v", before, libtest.File(t, "a.c"), want, plan.Fixes)
		}
	}
}

func TestFixLeavesAlone(t *testing.T) {
	s := widgetShelf(t)
	for text, why := range map[string]string{
		"// RFC 10, Section 4":                                     "its rule changed: a MUST became a MAY",
		`// RFC 10 §4: "The owner of a widget MUST wind"`:          "its quote changed",
		"// RFC 10, Section 9":                                     "no such section",
		`fail("not valid per RFC 10, Section 2")`:                  "in a string",
		"// RFC 10 §2 was obsoleted":                               "history",
		"// RFC 10 §2, and now RFC 20":                             "names RFC20 too",
		"// RFC 10 has a rule for this, in §2":                     "would keep its old number",
		"// RFC 10 (see §2)":                                       "would keep its old number",
		"// RFC 10 §2 (June 1969)":                                 "a date",
		"// RFC 10 §2, with erratum 7":                             "an erratum",
		"// RFC 10 allows bells":                                   "says what is in it",
		"// See RFC 13.":                                           "too little of it",
		"// an RFC 10 widget":                                      "names a thing",
		"// Gizmo RFC 10":                                          "may not be the IETF's",
		"// https://example.org/specs/rfc10.html#section-2":        "no URL of that form",
		"// See [RFC10].\n//\n// [RFC10]: https://example.org/x\n": "defined elsewhere",
		"// draft-example-widgets-02":                              "draft",
	} {
		plan := fix(t, s, "a.c", text)
		if libtest.File(t, "a.c") != text || len(plan.Fixes) == 0 || !strings.Contains(plan.Fixes[0].Reason, why) {
			t.Errorf("%q became %q: %v; want it left for %q", text, libtest.File(t, "a.c"), plan.Fixes, why)
		}
	}
	for _, text := range []string{"// RFC 10 rfcpipe:ignore", "// RFC 10 rfcpipe:accept obsoleted"} {
		fix(t, s, "a.c", text+"\n\n// RFC 10 §2")
		if libtest.File(t, "a.c") != text+"\n\n// RFC 20 §3" {
			t.Errorf("%q became %q", text, libtest.File(t, "a.c"))
		}
	}
}

func TestFixWritesWithCare(t *testing.T) {
	const text = "#!/bin/sh\n# RFC 10 §2\ntrue"
	s := widgetShelf(t)
	plan := libtest.Must(audit.PlanFixes(t.Context(), s, run(t, s, "a.sh", text, "all")))(t)
	want := "--- a/a.sh\n+++ b/a.sh\n@@ -1,3 +1,3 @@\n #!/bin/sh\n-# RFC 10 §2\n+# RFC 20 §3\n true\n\\ No newline at end of file\n"
	if plan.Diff() != want || libtest.File(t, "a.sh") != text {
		t.Errorf("the diff is %q, and the file %q", plan.Diff(), libtest.File(t, "a.sh"))
	}

	write(t, "a.sh", "edited meanwhile")
	if err := plan.Write(); err == nil || libtest.File(t, "a.sh") != "edited meanwhile" {
		t.Errorf("got %v, and left %q", err, libtest.File(t, "a.sh"))
	}

	write(t, "a.sh", text)
	libtest.Must(0, os.Chmod("a.sh", 0o750))(t)
	libtest.Must(0, plan.Write())(t)
	if mode := libtest.Must(os.Stat("a.sh"))(t).Mode(); mode != 0o750 && runtime.GOOS != "windows" {
		t.Errorf("the mode became %v", mode)
	}
	if again := libtest.Must(audit.PlanFixes(t.Context(), s, runOn(t, s, ".", "all")))(t); len(again.Fixes) > 0 {
		t.Errorf("a second run has %v", again.Fixes)
	}
}

func TestFixLeavesHeadings(t *testing.T) {
	s := widgetShelf(t)
	for name, heading := range map[string]string{"a.md": "## RFC 10 §2\n", "a.rst": "RFC 10 §2\r\n=========\r\n"} {
		fix(t, s, name, heading+"\nSee RFC 10 §2.\n")
		if got, want := libtest.File(t, name), heading+"\nSee RFC 20 §3.\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
