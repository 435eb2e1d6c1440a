package reader

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// A request is for one page, from one generation of the library.
type request struct {
	*http.Request
	ctx   context.Context
	query url.Values
	view  *shelf.View
	inApp bool
	asked ref.Ref // the document or place that the page is about, if any
}

func newRequest(httpRequest *http.Request, s *site, v *shelf.View) *request {
	r := &request{Request: httpRequest, ctx: httpRequest.Context(), query: httpRequest.URL.Query(), view: v, inApp: s.packs != nil}
	for _, text := range []string{r.query.Get("ref"), r.PathValue("doc")} {
		if asked, err := ref.Parse(text); err == nil {
			r.asked = asked
			r.view = r.view.Facing(r.ctx, asked.Doc)
		}
	}
	return r
}

// catalogs returns the libraries whose documents are listed: that of rfc-serve, or all the packs of the app.
func (r *request) catalogs() []*library.Library {
	return append([]*library.Library{r.view.Main}, r.view.Beside...)
}

// call runs a tool whose result has the type T.
func call[T tools.Result](r *request, name string, values map[string]any) (T, error) {
	return callIn[T](r.ctx, r.view, name, values)
}

func callIn[T tools.Result](ctx context.Context, v *shelf.View, name string, values map[string]any) (result T, err error) {
	tool, err := tools.Find(name)
	if err != nil {
		return result, err
	}
	answer, err := tool.CallIn(ctx, v, values)
	if err != nil {
		return result, err
	}
	return answer.(T), nil
}

// arguments returns the named parameters of the request, for a tool.
func (r *request) arguments(names ...string) map[string]any {
	values := map[string]any{}
	for _, name := range names {
		values[name] = r.query.Get(name)
	}
	return values
}

// with returns the query string of the request with one parameter changed. An empty value removes it.
func (r *request) with(name, value string) string {
	query := url.Values{}
	for key, values := range r.query {
		if key != name && values[0] != "" {
			query[key] = values
		}
	}
	if value != "" {
		query.Set(name, value)
	}
	return "?" + query.Encode()
}

// next returns the address of the following page of a list, or "" on the last.
func (r *request) next(page tools.Page) string {
	if page.NextOffset == 0 {
		return ""
	}
	return r.with("offset", strconv.Itoa(page.NextOffset))
}

func (r *request) renderer() render.Renderer {
	renderer := render.Renderer{View: r.view, Path: documentPath, External: true, Unverified: true, Evidence: evidencePath}
	if r.inApp { // without a network the official page is no answer, and that of goTo says so
		renderer.Outside = goPath
	}
	return renderer
}
