package audit_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/testkit/libtest"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestBaseline(t *testing.T) {
	s := widgetShelf(t)
	libtest.Must(audit.WriteBaseline("known", run(t, s, "a b.md", "RFC 14\n\nRFC 10\n\nRFC 10\n\nRFC 20 §3\n\nRFC 99\n\n"+misquote, "all")))(t)
	written := libtest.File(t, "known")
	lines := strings.Split(written, "\n")
	want := []string{"a b.md: erratum RFC20§3 #1", "a b.md: no-such-rfc RFC14", "a b.md: obsoleted RFC10 x2", ""}
	if !strings.HasPrefix(lines[1], "a b.md: altered-quote RFC20 #") || !slices.Equal(lines[2:], want) {
		t.Fatalf("wrote %s", written)
	}

	// All have moved, the quote is wrapped anew, RFC 14 is gone, and there is a third RFC 10.
	write(t, "a b.md", strings.Replace(misquote, " at ", "\nat ", 1)+"\n\nRFC 10\n\nRFC 20 §3\n\nRFC 10\n\nRFC 10")
	for name, saved := range map[string]string{
		"as written":  written,
		"on Windows":  "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n"),
		"blank lines": "\n" + strings.ReplaceAll(written, "\n", "  \r\r"),
	} {
		write(t, "known", saved)
		r := runOn(t, s, ".", "all")
		libtest.Must(audit.ReadBaseline("known"))(t).Apply(r)
		want := "a b.md:10: obsoleted: RFC10 is obsoleted by RFC20; the baseline accepts only 2 like it in this file\n"
		if r.Text() != want || r.Err() == nil || !slices.Equal(r.Stale, []string{"a b.md: no-such-rfc RFC14"}) {
			t.Errorf("%s: got %q, stale %q, error %v", name, r.Text(), r.Stale, r.Err())
		}
	}
}

func TestBaselineOfSomeFiles(t *testing.T) {
	s := widgetShelf(t)
	libtest.Must(audit.WriteBaseline("known", run(t, s, "a.md", "RFC 10", "all")))(t)
	for _, folder := range []string{".git", "sub"} {
		libtest.Must(0, os.Mkdir(folder, 0o777))(t)
	}
	t.Chdir("sub")
	write(t, "b.md", "RFC 14")
	r := runOn(t, s, "b.md", "all")
	libtest.Must(audit.WriteBaseline("../known", r))(t).Apply(r)
	if got := libtest.File(t, "../known"); !strings.HasSuffix(got, "\na.md: obsoleted RFC10\nsub/b.md: no-such-rfc RFC14\n") || r.Err() != nil || r.Stale != nil {
		t.Errorf("wrote %q; stale %q, error %v", got, r.Stale, r.Err())
	}
}

func TestBaselineRefusesOtherFiles(t *testing.T) {
	r := run(t, widgetShelf(t), "a.md", "\nRFC 10", "all")
	if _, err := audit.WriteBaseline("a.md", r); err == nil || !strings.Contains(err.Error(), "a.md:2 is no line of a baseline") || libtest.File(t, "a.md") != "\nRFC 10" {
		t.Errorf("got %v, and left %q", err, libtest.File(t, "a.md"))
	}
	if _, err := audit.ReadBaseline("absent"); err == nil {
		t.Error("a baseline that does not exist was read")
	}
}
