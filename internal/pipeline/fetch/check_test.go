package fetch

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
)

func redirectTo(path string) mirrortest.Fault {
	return func(w http.ResponseWriter, r *http.Request, _ []byte) { http.Redirect(w, r, path, http.StatusFound) }
}

func TestAWrongFileIsNeverStored(t *testing.T) {
	files := mirrortest.New(0).Files()
	files["maintenance"] = []byte("The site is being repaired.\nRFC 20 will be back soon.\n")
	server := mirrortest.Serve(t, files)
	opt := Options{Source: server.URL}
	for _, c := range []struct {
		path    string
		fault   mirrortest.Fault
		warning string
		outline string
	}{
		{"rfc/rfc20.txt", mirrortest.Cut, "it is cut short", "RFC20 RFC9000+t+x"},
		{"rfc/rfc20.txt", redirectTo("/maintenance"), "another page came", "RFC20 RFC9000+t+x"},
		{"rfc/rfc20.txt", redirectTo("/rfc/rfc9000.txt"), "RFC 9000 came", "RFC20 RFC9000+t+x"},
		{"rfc/rfc9000.xml", redirectTo("/rfc/rfc10001.xml"), "RFC 10001 came", "RFC20+t RFC9000+t"},
	} {
		u := newUser(t)
		server.Break(c.path, c.fault)
		if got := outline(u.fetch(opt, "20", "9000")); got != c.outline {
			t.Errorf("%s: got %s", c.warning, got)
		}
		u.wantLog(c.warning)

		server.Publish(files)
		good := u.fetch(opt, "20", "9000")
		u.wantSame(good, newUser(t).fetch(opt, "20", "9000"))

		server.Break(c.path, c.fault)
		u.wantSame(u.fetch(Options{Source: server.URL, Revalidate: true}, "20", "9000"), good)
		server.Publish(files)
	}
}

func TestATextWithoutAHeaderDoesNotReplaceAnother(t *testing.T) {
	m := mirrortest.New(0)
	files := m.Files()
	// It shows enough of RFC 20 to pass for that, and no number.
	files["rfc/rfc9000.txt"] = bytes.ReplaceAll(m.RFC(20).Text(), []byte("Request for Comments"), []byte("Memo"))
	u := newUser(t)
	good := u.fetch(Options{Source: mirrortest.Write(t, t.TempDir(), files)}, "20", "9000")
	server := mirrortest.Serve(t, files)
	server.Break("rfc/rfc20.txt", redirectTo("/rfc/rfc9000.txt"))
	got := u.fetch(Options{Source: server.URL, Revalidate: true}, "20")
	if got[0].Objects.Text != good[0].Objects.Text {
		t.Errorf("RFC20 has another text\n%s", u.log.String())
	}
	u.wantLog("RFC9000 came in its place")
}

func TestAnOverlongCitationIsNamed(t *testing.T) {
	u := newUser(t)
	u.fetch(Options{Source: mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"rfc20.txt": mirrortest.New(0).RFC(20).Text(),
		listingFile: []byte("0020 Tea.\n" + strings.Repeat("     and more tea\n", 2000)),
	})})
	u.wantLog("rfc-index.txt: leaving out the overlong citation of RFC20")
}

// An earlier release stored whatever came, under the ETag of the whole text.
func TestABadTextFromAnEarlierReleaseIsReplaced(t *testing.T) {
	m := mirrortest.New(0)
	text := m.RFC(20).Text()
	opt := Options{Source: mirrortest.Serve(t, m.Files()).URL}
	for _, bad := range [][]byte{text[:len(text)/2], bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))} {
		u := newUser(t)
		good := u.fetch(opt)
		name, err := u.st.PutCompressed(bad)
		must(t, err)
		j := openJournal(u.st, record.Source{Location: opt.Source})
		stored, _ := j.get("rfc20.txt")
		j.put(entry{File: stored.File, SHA256: name, Validator: stored.Validator})
		j.close()
		u.wantSame(u.fetch(opt), good)
	}
}

func TestCarriageReturnsAloneEndLines(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	text := m.RFC(20).Text()
	dir := mirrortest.Write(t, t.TempDir(), map[string][]byte{"rfc20.txt": text})
	want := u.fetch(Options{Source: dir})
	mirrortest.Write(t, dir, map[string][]byte{"rfc20.txt": bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))})
	u.wantSame(newUser(t).fetch(Options{Source: dir}), want)
	u.wantSame(u.fetch(Options{}, filepath.Join(dir, "rfc20.txt")), want)

	for _, kept := range []string{"one\r\ntwo\r\n", "over\r____\nstruck\n"} {
		if got := withLineFeeds([]byte(kept)); string(got) != kept {
			t.Errorf("%q became %q", kept, got)
		}
	}
}

func TestARenamedStatusFieldIsNamed(t *testing.T) {
	u, files := newUser(t), mirrortest.New(0).Files()
	server := mirrortest.Serve(t, files)
	good := u.fetch(Options{Source: server.URL})
	server.Break("api", mirrortest.Content(strings.ReplaceAll(string(files["api/v1/errata.json"]), "errata_status_code", "state")))
	u.wantSame(u.fetch(Options{Source: server.URL}), good)
	u.wantLog("last good errata", "no erratum a status")
	server.Break("rfc-index", mirrortest.Content(strings.ReplaceAll(string(files[indexFile]), "current-status", "state")))
	u.fetch(Options{Source: server.URL})
	u.wantLog("no status for 5 of its 5 documents")
}

func TestASeededMachineKeepsItsErrataThroughAnOutage(t *testing.T) {
	u := newUser(t)
	server := mirrortest.Serve(t, mirrortest.New(0).Files())
	good := u.fetch(Options{Source: server.URL})
	must(t, os.RemoveAll(filepath.Join(u.st.Dir(), "fetch")))
	server.Break("api", mirrortest.Content("[]"))
	u.wantSame(u.fetch(Options{Source: server.URL}), good)
}

func TestACatalogThatIsNotUTF8IsNamed(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	m.RFC(8).Title = "Caf\xe9"
	records := u.fetch(Options{Source: mirrortest.Write(t, t.TempDir(), m.Files())})
	u.wantLog("rfc-index.xml is not UTF-8")
	if got := find(records, "RFC20").Objects.Text; got != objectname.Of(m.RFC(20).Text()) {
		t.Errorf("RFC20 has the text %q", got)
	}
}
