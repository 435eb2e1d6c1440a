package render_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

// rendered returns the markup of a document, with all the library's documents at "/ID".
func rendered(t *testing.T, home *libtest.Home, r render.Renderer, doc string) (markup string, d *document.Document) {
	t.Helper()
	if r.Path == nil {
		r.Path = func(doc string) string { return "/" + doc }
	}
	err := home.Shelf(t).Use(t.Context(), func(v *shelf.View) error {
		r.View, d = v, libtest.Must(v.Document(t.Context(), doc))(t)
		page, err := r.Page(t.Context(), d, nil)
		if err == nil {
			markup = string(page.Header + page.Body)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	libtest.Must(rendertest.Parse([]byte(markup)))(t)
	return markup, d
}

func expect(t *testing.T, markup string, has, lacks []string) {
	t.Helper()
	for _, want := range has {
		if !strings.Contains(markup, want) {
			t.Errorf("missing: %s", want)
		}
	}
	for _, unwanted := range lacks {
		if strings.Contains(markup, unwanted) {
			t.Errorf("unwanted: %s", unwanted)
		}
	}
	if t.Failed() {
		t.Log(markup)
	}
}

func TestPage(t *testing.T) {
	home := rendertest.Home(t)
	markup, _ := rendered(t, home, render.Renderer{}, "RFC90001")
	for name, c := range map[string]struct{ has, lacks []string }{
		"prose flows across a page break": {[]string{"the header of the next page interrupt it"}, []string{"[Page 1]"}},
		"anchors":                         {[]string{`<section id="section-2"`, `<p id="section-2-1">`, `<ul id="section-1-3"><li id="section-1-3.1">`, `id="section-abstract"`}, nil},
		"lists nest": {[]string{`smoke.</p><ol id="section-1-3.1.2"><li id="section-1-3.1.2.1"><p><span class="marker">1.</span> Cut`,
			"cloth.</p></li></ol>\n</li>\n<li id=\"section-1-3.2\"><p>Wind"}, nil},
		"definitions": {[]string{`class="above"><dt>shutter</dt> <dd><p>The plate`, `<dt>[OIL]</dt>`}, nil},
		"artwork is verbatim": {[]string{`<figure id="figure-1"><pre`, "+--------+         +--------+\n| keeper | &lt;-----&gt; | vessel |\n",
			`<a href="#figure-1">Figure 1</a> shows`}, nil},
		"links lead only to what exists": {[]string{`<a href="#section-2">Section 2</a>`, `<a href="/RFC90002#section-2">`, `<a href="#section-4-1">[OIL]</a>`},
			[]string{"section-9", "RFC90099", `href="http`}},
		"keywords":          {[]string{`<span class="keyword">MUST</span> flash`}, nil},
		"banner":            {[]string{"<b>Obsolete.</b> Replaced by <a href=\"/RFC90003\">RFC\u00a090003</a>"}, nil},
		"legal notices":     {[]string{"This notice stays with every copy of the document"}, nil},
		"markup stays text": {[]string{"&lt;script&gt;alert(&quot;text&quot;)&lt;/script&gt; &amp;", "&lt;img src=x"}, []string{"<script", "<img"}},
		"verified errata": {[]string{"steady again.</p>\n<details id=\"erratum-1\"", "<del>twice</del>", "<ins>thrice</ins>", "1 erratum on the document as a whole"},
			[]string{"Erratum 2", "Erratum 3"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, markup, c.has, c.lacks) })
	}
}

func TestOptions(t *testing.T) {
	home := rendertest.Home(t)
	markup, _ := rendered(t, home, render.Renderer{Unverified: true, External: true, Path: func(string) string { return "" }}, "RFC90001")
	expect(t, markup, []string{
		`<details id="erratum-2" class="erratum">`, `href="https://www.rfc-editor.org/rfc/rfc90002.html#section-2"`, `&lt;<a href="https://www.ietf.org/oil">`,
	}, []string{"Erratum 3"})

	markup, _ = rendered(t, home, render.Renderer{Unfolded: true}, "RFC90001")
	if all, open := strings.Count(markup, "<details"), strings.Count(markup, ` open="open"`); all != open || all < 4 {
		t.Errorf("%d of %d details are open, want all of at least 4", open, all)
	}
}

func TestRuledTableGetsCells(t *testing.T) {
	markup, _ := rendered(t, rendertest.Home(t), render.Renderer{}, "RFC90002")
	expect(t, markup, []string{"<tr><th>Colour</th><th>Marks</th><th>See</th></tr>", `<td><a href="#section-1">Section 1</a></td>`, "<td>&lt;b&gt;the chart&lt;/b&gt;</td>"}, []string{"+====="})
}

func TestFixedLayoutKeepsEveryLineAndAnchor(t *testing.T) {
	docs := rendertest.Docs()
	docs[0].Errata = nil
	home := libtest.Build(t, docs...)
	fixed, d := rendered(t, home, render.Renderer{Fixed: true}, "RFC90001")
	flowing, _ := rendered(t, home, render.Renderer{}, "RFC90001")
	_, body, _ := strings.Cut(fixed, "</header>\n")
	body = regexp.MustCompile(`<p class="aside">.*</p>\n`).ReplaceAllString(body, "")
	page := libtest.Must(rendertest.Parse([]byte(strings.ReplaceAll(body, "</section>\n", "</section>"))))(t)
	if want := strings.Join(d.Lines, "\n") + "\n"; page.Text != want {
		t.Errorf("text =\n%s\nwant\n%s", page.Text, want)
	}
	for id := range libtest.Must(rendertest.Parse([]byte(flowing)))(t).IDs {
		if !page.IDs[id] {
			t.Errorf("the fixed layout lacks #%s", id)
		}
	}
	if !slices.Contains(page.Links, "/RFC90002#section-2") {
		t.Errorf("links = %q, want the citation that is broken across two lines", page.Links)
	}
}

func TestTypesettersHyphensGo(t *testing.T) {
	paragraph := `   The symbols of the alphabet are listed here, and every one of the sym-
   bols has a name that is well-known to the keeper and is also well-
   known to the vessel, which writes it in the log with the other sym-
   bols that it has seen during the night.

`
	for repeats, want := range map[int]string{5: "of the symbols has a name that is well-known to the keeper and is also well-known", 1: "sym-bols"} {
		home := libtest.Build(t, libtest.Doc{ID: "RFC90001", Text: "1.  Names\n\n" + strings.Repeat(paragraph, repeats)})
		markup, _ := rendered(t, home, render.Renderer{}, "RFC90001")
		expect(t, markup, []string{want}, nil)
	}
}

func TestContentsNestPastSectionsLeftOut(t *testing.T) {
	d := &document.Document{ID: "RFC1"}
	d.Sections = []document.Section{
		{Key: "front", Depth: 1},
		{Key: "contents", Title: "Contents", Depth: 1, Role: document.RoleContents},
		{Key: "key", Title: "Key", Depth: 2},
		{Key: "1", Number: "1", Title: "A & B", Depth: 1},
		{Key: "1.1", Number: "1.1", Title: "C", Depth: 2},
		{Key: "é", Title: "É", Depth: 1},
	}
	want := `<ol><li><a href="x#name-key">Key</a></li>` + "\n" +
		`<li><a href="x#section-1"><span class="number">1</span> A &amp; B</a><ol><li><a href="x#section-1.1"><span class="number">1.1</span> C</a></li></ol></li>` + "\n" +
		`<li><a href="x#name-%C3%A9">É</a></li></ol>`
	if got := string(render.Contents(d, "x")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
