// Package reader serves the library as web pages, from rfc-serve or from inside the offline app.
// Reading and searching need no script; the scripts in static/ add to pages that work without them.
package reader

import (
	"context"
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
)

// policy allows this server's own files and nothing inline.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Libraries gives each page one view of what there is to read. A shelf.Shelf is one.
type Libraries interface {
	Use(ctx context.Context, use func(*shelf.View) error) error
}

// A site is the reader in one of its two homes.
type site struct {
	libraries Libraries
	packs     Packs  // nil outside the offline app
	base      string // the path at which the site is mounted, with a final slash
}

// New returns the handler of every page, to be mounted at "/".
func New(libraries Libraries) http.Handler {
	return gzhttp.GzipHandler((&site{libraries: libraries, base: "/"}).handler())
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	for pattern, page := range map[string]func(*request) (reply, error){
		"/{$}":                 searchPage,
		"/search":              searchPage,
		"/search/results":      searchResults,
		"/go":                  goTo,
		"/preview":             preview,
		"/cite":                citation,
		"/rfc/{doc}":           documentPage,
		"/rfc/{doc}/errata":    errataPage,
		"/rfc/{doc}/citations": citationsPage,
		"/rfc/{doc}/lineage":   lineagePage,
		"/rfc/{doc}/changes":   changesPage,
		"/current":             currentPage,
		"/browse":              browsePage,
		"/subjects":            subjectsPage,
		"/series/{series}":     seriesIndex,
		"/registry":            registryPage,
		"/saved":               savedPage,
		"/sign-in":             signedIn,
		"/":                    unknownPage,
	} {
		mux.Handle("GET "+pattern, s.serve(page))
	}
	mux.HandleFunc("GET /static/{version}/{name}", serveStatic)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

// serve writes only after it has let go of the library, which a slow client could otherwise hold.
func (s *site) serve(page func(*request) (reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, httpRequest *http.Request) {
		var answer reply
		err := s.libraries.Use(httpRequest.Context(), func(v *shelf.View) (err error) {
			r := newRequest(httpRequest, s, v)
			answer, err = page(r)
			if kind := fault.KindOf(err); err != nil && (kind == fault.NotFound || kind == fault.Usage) {
				answer = errorReply(err, r.explain(err))
				return nil
			}
			return err
		})
		if err != nil {
			answer = errorReply(err, s.explainFailure(err))
		}
		s.write(w, httpRequest, answer)
	})
}

// savedPage is filled by its script, since bookmarks and history never leave the browser.
func savedPage(*request) (reply, error) {
	return reply{template: "saved", title: "Bookmarks and history"}, nil
}

// signedIn answers at the sign-in form's address, which a request gets to only if it needs no form.
func signedIn(*request) (reply, error) { return reply{redirect: "/"}, nil }
