package fetch

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/testkit/mirrortest"
)

// rearranged returns the files under the names that place gives them, less those it gives "".
func rearranged(files map[string][]byte, place func(name string) string) map[string][]byte {
	moved := map[string][]byte{}
	for old, data := range files {
		if name := place(path.Base(old)); strings.HasSuffix(name, ".gz") {
			moved[name] = zip(data)
		} else if name != "" {
			moved[name] = data
		}
	}
	return moved
}

func TestEveryLayoutGivesTheSameLines(t *testing.T) {
	files := mirrortest.New(0).Files()
	want := newUser(t).fetch(Options{Source: mirrortest.Serve(t, files).URL})
	recordsOnly := rearranged(files, func(name string) string { return strings.TrimSuffix(name, indexFile) })
	recordsOnly["rfc-index.txt.gz"] = zip([]byte("0014 Not Issued. \n"))
	recordsOnly["queue/draft-stray-00.txt"] = files["rfc/rfc20.txt"]
	strays := maps.Clone(files)
	strays["rfc/old/rfc20.txt"] = []byte("deeper")
	strays["rfc/rfc20a.txt"] = []byte("an annex")
	strays["rfc/rfc9999.txt"] = []byte("not in the index")
	for name, layout := range map[string]map[string][]byte{
		"as the site":        files,
		"with strays":        strays,
		"flat and padded":    rearranged(files, strings.NewReplacer("rfc20.", "RFC0020.").Replace),
		"nested and gzipped": rearranged(files, func(name string) string { return "a/" + name[len(name)-1:] + "/" + name + ".gz" }),
		"records, no index":  recordsOnly,
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.wantSame(u.fetch(Options{Source: mirrortest.Write(t, t.TempDir(), layout)}), want)
		})
	}
	t.Run("links", func(t *testing.T) {
		u := newUser(t)
		target, dir := mirrortest.Write(t, t.TempDir(), files), t.TempDir()
		for name, to := range map[string]string{"site": target, "loop": dir, "rfc20.txt": "dangling", "rfc2100.txt": filepath.Join(target, "rfc", "rfc2100.txt")} {
			must(t, os.Symlink(to, filepath.Join(dir, name)))
		}
		u.wantSame(u.fetch(Options{Source: fileURL(dir)}), want)
	})
}

func TestBareTexts(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	dir := mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"rfc20.txt": m.RFC(20).Text(), "rfc9000.txt": m.RFC(9000).Text(), "rfc21.txt": nil, "README.txt": []byte("hello"),
		"draft-tea-00.txt": []byte("Tea\n"), "draft-tea-01.txt": []byte("More Tea\n"),
	})
	records := u.fetch(Options{Source: dir})
	if got := outline(records); got != "RFC20+t RFC9000+t draft-tea-00+t draft-tea-01+t" {
		t.Fatalf("got %s", got)
	}
	u.wantLog("unreadable: RFC21", "is empty")
	if l := records[0]; l.Title != "The Kettle Protocol" || l.Date != "2020-06" || !slices.Equal(l.ObsoletedBy, []string{"RFC9000"}) {
		t.Errorf("got %+v", l.Metadata)
	}
	mirrortest.Write(t, dir, map[string][]byte{"rfc20.txt": nil, "rfc9000.txt": nil})
	u.wantSame(u.fetch(Options{Source: dir}), records)
	mirrortest.Write(t, dir, map[string][]byte{listingFile: []byte("0020 Tea. E. Example. June 2020. (Format: TXT) (Status: HISTORIC)\n")})
	if got := u.fetch(Options{Source: dir})[0]; got.Status != "HISTORIC" {
		t.Errorf("with %s: %+v", listingFile, got.Metadata)
	}
	if got := outline(u.fetch(Options{Source: dir}, "draft-tea")); got != "draft-tea-01+t" {
		t.Errorf("a draft with no revision gives %s", got)
	}
}

func TestFolderRerun(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	opt := Options{Source: mirrortest.Write(t, t.TempDir(), m.Files())}
	good, before := u.fetch(opt), u.snapshot()
	u.fetch(opt)
	u.wantLog("is up to date")
	if !maps.Equal(before, u.snapshot()) {
		t.Error("a rerun wrote to the home")
	}

	mirrortest.Write(t, opt.Source, m.Files())
	u.fetch(opt)
	u.wantLog("0 done, 4 already")
	if !u.snapshot()[u.output()].Equal(before[u.output()]) {
		t.Error("touching the files rewrote the set")
	}

	mirrortest.Write(t, opt.Source, map[string][]byte{"rfc/rfc20.txt": zip(m.RFC(20).Text())[:100], "api/v1/errata.json": []byte("[{")})
	must(t, os.Remove(filepath.Join(opt.Source, "rfc", "rfc2100.txt")))
	u.wantSame(u.fetch(opt), good)
	u.wantLog("unreadable: RFC20, RFC2100", "last good errata")

	mirrortest.Write(t, opt.Source, map[string][]byte{"rfc/rfc20.txt": m.RFC(20).Text()[:100]})
	u.wantSame(u.fetch(opt), good)
	u.wantLog("cut short at 100")

	m.RFC(20).Reissue = "It may be copper."
	mirrortest.Write(t, opt.Source, m.Files())
	if got := find(u.fetch(opt), "RFC20"); got.Objects.Text != objectname.Of(m.RFC(20).Text()) || got.Problem != "" {
		t.Errorf("after a reissue: %+v", got)
	}
}

func TestChoosing(t *testing.T) {
	u, dir := newUser(t), mirrortest.Write(t, t.TempDir(), mirrortest.New(0).Files())
	for _, c := range []struct {
		opt      Options
		operands string
		want     string
	}{
		{Options{Content: None}, "", "RFC8 RFC20 RFC2100 RFC9000 RFC10001"},
		{Options{Content: Current}, "", "RFC8 RFC20 RFC2100+t RFC9000+t+x RFC10001+t+x"},
		{Options{From: 20, To: 2100}, "", "RFC20+t RFC2100+t"},
		{Options{From: 9001}, "8", "RFC8 RFC10001+t+x"},
		{Options{}, "bcp0005 RFC 20 2100", "RFC20+t RFC2100+t RFC10001+t+x"},
		{Options{}, "1-20,9000", "RFC8 RFC20+t RFC9000+t+x"},
		{Options{}, "https://www.rfc-editor.org/info/rfc20/", "RFC20+t"},
		{Options{}, "14", "RFC14 was never issued"},
		{Options{}, "20 99", "has no RFC99\nhint: it lists RFC8 to RFC10001"},
		{Options{}, "STD7", "has no STD7"},
		{Options{From: 20000}, "", "has no RFC in that range"},
		{Options{}, "kettle", "neither a document nor a file"},
		{Options{}, "rfc20.txt", "name a file that exists"},
		{Options{}, ".", "is a folder"},
	} {
		c.opt.Source = dir
		if err := u.try(c.opt, strings.Fields(c.operands)...); err != nil {
			if strings.HasSuffix(c.want, "+t") || !strings.Contains(fault.Message(err), c.want) {
				t.Errorf("%q: %s, want %s", c.operands, fault.Message(err), c.want)
			}
		} else if got := outline(u.fetch(c.opt, strings.Fields(c.operands)...)); got != c.want {
			t.Errorf("%+v %q: %s, want %s", c.opt, c.operands, got, c.want)
		}
	}
	u.wantError(u.try(Options{Source: t.TempDir()}), "holds no RFC")
	u.wantError(u.try(Options{Source: filepath.Join(dir, "missing")}), "open the source")
}

func TestLocalFiles(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	site := mirrortest.Write(t, t.TempDir(), m.Files())
	m.RFC(20).Reissue = "It may be copper."
	own := mirrortest.Write(t, t.TempDir(), map[string][]byte{"my copy.txt": m.RFC(20).Text(), "notes.txt": []byte("Tea.\n")})
	edited, notes := filepath.Join(own, "my copy.txt"), filepath.Join(own, "notes.txt")

	records := u.fetch(Options{}, edited, filepath.Join(site, "rfc", "rfc9000.xml"), filepath.Join(site, "rfc", "rfc9000.txt"), notes)
	if got := outline(records); got != "RFC20+t RFC9000+t+x" || records[1].Pages != 2 {
		t.Errorf("got %s, and %d pages from rfc9000.json", got, records[1].Pages)
	}
	u.wantLog("unreadable: notes.txt")
	u.wantError(u.try(Options{}, notes), "says which document it is")
	u.wantError(u.try(Options{}, edited, filepath.Join(site, "rfc", "rfc20.txt")), "different texts of RFC20")

	if got := u.fetch(Options{Source: site}, edited); len(got) != 1 || got[0].Objects.Text != records[0].Objects.Text || got[0].Objects.Errata == "" {
		t.Errorf("with a source, got %+v; want the local text with the source's errata", got)
	}
	if got := find(u.fetch(Options{Source: mirrortest.Serve(t, mirrortest.New(0).Files()).URL}), "RFC20"); got.Objects.Text == records[0].Objects.Text {
		t.Error("a local file in the last set stood in for the site's")
	}
}

func TestPlainDir(t *testing.T) {
	u, files := newUser(t), mirrortest.New(0).Files()
	plain := filepath.Join(t.TempDir(), "plain")
	u.fetch(Options{Source: mirrortest.Serve(t, files).URL, PlainDir: plain}, "9000")
	for _, name := range []string{"rfc9000.txt", "rfc9000.xml"} {
		if got, err := os.ReadFile(filepath.Join(plain, name)); err != nil || !slices.Equal(got, files["rfc/"+name]) {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}
