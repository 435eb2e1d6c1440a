package render_test

import (
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/plaintext"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

// FuzzPage checks that any text gives well-formed markup whose links to itself resolve.
func FuzzPage(f *testing.F) {
	lib := libtest.Must(library.Open(f.Context(), rendertest.Home(f).Library()))(f)
	defer lib.Close()
	for _, doc := range rendertest.Docs() {
		f.Add(doc.Text, false, false)
		f.Add(doc.Text, true, false)
	}
	f.Add("1.  A\n\n   | é:  *b c* and so it is,\n   | as _all_ can see.\n\n\t(a)\tSee Table 1 [1].\n\nReferences\n\n   [1]\n      x\uffff\n", false, true)
	f.Fuzz(func(t *testing.T, text string, fixed, asXML bool) {
		lines, formFeeds := document.DecodePages([]byte(text))
		d := &document.Document{ID: "RFC90002", Lines: lines, Structure: plaintext.Parse(lines, formFeeds)}
		d.Citations = cite.Find(d)
		if asXML {
			d.Method = document.MethodXML
		}
		r := render.Renderer{View: &shelf.View{Main: lib}, Path: func(string) string { return "" }, Fixed: fixed}
		markup := libtest.Must(r.Page(t.Context(), d, nil))(t).Body + render.Contents(d, "")
		libtest.Must(rendertest.Site{"page": libtest.Must(rendertest.Parse([]byte(markup)))(t)}.CheckAll())(t)
	})
}
