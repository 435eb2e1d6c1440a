// Package reader serves the library as web pages. Reading and searching need no
// script; the scripts in static/ add to pages that work without them.
package reader

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"unicode/utf8"

	"github.com/klauspost/compress/gzhttp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/serve/tools"
)

// policy allows this server's own files and nothing inline.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// New returns the handler of every page, to be mounted at "/".
func New(s *shelf.Shelf) http.Handler {
	mux := http.NewServeMux()
	for pattern, page := range map[string]func(*request) (reply, error){
		"/{$}":                 searchPage,
		"/search":              searchPage,
		"/search/results":      searchResults,
		"/go":                  goTo,
		"/preview":             preview,
		"/rfc/{doc}":           documentPage,
		"/rfc/{doc}/errata":    errataPage,
		"/rfc/{doc}/citations": citationsPage,
		"/rfc/{doc}/lineage":   lineagePage,
		"/rfc/{doc}/changes":   changesPage,
		"/current":             currentPage,
		"/browse":              browsePage,
		"/subjects":            subjectsPage,
		"/series/{series}":     seriesIndex,
		"/":                    unknownPage,
	} {
		mux.Handle("GET "+pattern, serve(s, page))
	}
	mux.HandleFunc("GET /static/{version}/{name}", serveStatic)
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	}))
}

// A request is for one page, from one generation of the library.
type request struct {
	*http.Request
	ctx   context.Context
	query url.Values
	view  *shelf.View
}

// A reply is a template with its data, or else a redirect or a text file.
type reply struct {
	template string
	title    string
	data     any

	redirect string
	text     []byte
}

// serve writes only after it has let go of the library, which a slow client could otherwise hold.
func serve(s *shelf.Shelf, page func(*request) (reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var answer reply
		err := s.Use(r.Context(), func(v *shelf.View) (err error) {
			answer, err = page(&request{r, r.Context(), r.URL.Query(), v})
			return err
		})
		status := http.StatusOK
		if err != nil {
			status = fault.HTTPStatus(err)
			answer = reply{template: "error", title: http.StatusText(status), data: problemOf(err)}
		}
		answer.write(w, r, status)
	})
}

func (p reply) write(w http.ResponseWriter, r *http.Request, status int) {
	w.Header().Set("Cache-Control", "private, no-cache")
	switch {
	case p.redirect != "":
		http.Redirect(w, r, p.redirect, http.StatusFound)
	case p.text != nil:
		charset := "utf-8"
		if !utf8.Valid(p.text) {
			charset = "windows-1252"
		}
		w.Header().Set("Content-Type", "text/plain; charset="+charset)
		_, _ = w.Write(p.text) // fails only when the client is gone
	default:
		var page bytes.Buffer
		if err := templates().ExecuteTemplate(&page, p.template, frame{p.title, p.data}); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = page.WriteTo(w) // fails only when the client is gone
	}
}

// A frame is what a page's template is given.
type frame struct {
	Title string
	Page  any
}

// A problem is an error as a page shows it.
type problem struct{ Cause, Hint string }

func problemOf(err error) *problem { return &problem{err.Error(), fault.HintOf(err)} }

// call runs a tool whose result has the type T.
func call[T tools.Result](r *request, name string, values map[string]any) (result T, err error) {
	tool, err := tools.Find(name)
	if err != nil {
		return result, err
	}
	answer, err := tool.CallIn(r.ctx, r.view, values)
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

// with returns the query string of the request with one parameter changed.
func (r *request) with(name, value string) string {
	query := url.Values{}
	for key := range r.query {
		if r.query.Get(key) != "" {
			query.Set(key, r.query.Get(key))
		}
	}
	query.Set(name, value)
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
	return render.Renderer{View: r.view, Path: documentPath, External: true, Unverified: true}
}
