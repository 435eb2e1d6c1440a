package export

import (
	"bytes"
	"context"
	_ "embed"
	"html/template"
	"net/url"
	"strings"
	text "text/template"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

var (
	//go:embed files.tmpl
	templateText string
	//go:embed site.css
	siteCSS string
	//go:embed book.css
	bookCSS string
)

// templates write XML, which html/template cannot. They pass each value through x,
// and x passes nothing unescaped but what the renderer made.
var templates = text.Must(text.New("").Funcs(text.FuncMap{
	"x": func(value any) string {
		if markup, ok := value.(template.HTML); ok {
			return string(markup)
		}
		return render.Escape(value.(string))
	},
	"name": render.Name, "date": render.Date, "status": record.StatusName, "file": fileOf,
}).Parse(templateText))

func fill(name string, data any) ([]byte, error) {
	var b bytes.Buffer
	err := templates.ExecuteTemplate(&b, name, data)
	return b.Bytes(), err
}

// A flavour is what tells the pages of one format from those of another.
type flavour struct {
	template  string
	extension string
	unfolded  bool
	asides    func(*document.Document) map[int]template.HTML // may be nil
}

// A page is a document's file.
type page struct {
	file     string
	title    string
	data     []byte
	document *document.Document
}

// fileOf returns the name of a document's file, which needs no escaping in a URL.
func fileOf(doc, extension string) string {
	return strings.ReplaceAll(url.QueryEscape(strings.ToLower(doc)), "%", "_") + extension
}

// eachPage renders the documents side by side, and hands them to use in order.
func (c *collection) eachPage(ctx context.Context, label string, f flavour, use func(page) error) error {
	renderer := render.Renderer{View: &shelf.View{Main: c.lib}, External: c.ExternalLinks, Fixed: c.Fixed, Unfolded: f.unfolded, Path: func(doc string) string {
		if !c.has[doc] {
			return ""
		}
		return fileOf(doc, f.extension)
	}}
	meter := progress.From(ctx).Count(label, len(c.entries))
	defer meter.Close()
	return parallel.InOrder(ctx, len(c.entries), c.Workers, func(ctx context.Context, i int) (page, error) {
		return c.page(ctx, renderer, f, c.entries[i].Doc)
	}, func(p page) error {
		meter.Add(1)
		return use(p)
	})
}

func (c *collection) page(ctx context.Context, renderer render.Renderer, f flavour, doc string) (page, error) {
	d, err := c.lib.Document(ctx, doc)
	if err != nil {
		return page{}, err
	}
	var asides map[int]template.HTML
	if f.asides != nil {
		asides = f.asides(d)
	}
	rendered, err := renderer.Page(ctx, d, asides)
	if err != nil {
		return page{}, err
	}
	data, err := fill(f.template, struct {
		*render.Page
		Collection string
		Contents   template.HTML
		URL        string
	}{rendered, c.Title, render.Contents(d, ""), ref.Ref{Doc: doc}.URL()})
	return page{fileOf(doc, f.extension), rendered.Record.Title, data, d}, err
}
