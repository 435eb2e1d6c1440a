package release

import (
	"context"
	_ "embed" // for the front page
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/versioned"
)

//go:embed front.html
var frontHTML string

var frontPage = template.Must(template.New("").Funcs(template.FuncMap{
	"size":   func(n int64) string { return humanize.Bytes(uint64(n)) },
	"escape": url.PathEscape,
}).Parse(frontHTML))

// A server offers what a folder's catalogs list and the packs in it, and no other file.
type server struct {
	dir   string
	packs *packLister
}

// ErrNothing is wrapped by the error for a folder that has nothing to offer yet.
var ErrNothing = errors.New("no pack and no release")

// Handler serves a folder's packs and release, with a catalog that follows the folder. With ErrNothing it still returns a handler.
func Handler(ctx context.Context, dir string) (http.Handler, error) {
	s := server{dir, newPackLister(dir)}
	c, err := s.packs.catalog(ctx)
	const hint = "name the folder that rfc-pack build or publish wrote to"
	if err != nil {
		return nil, fault.Hint(err, hint)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", s.handle(front))
	mux.Handle("GET /"+CatalogName, s.handle(func(w http.ResponseWriter, _ *http.Request, c *Catalog) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(versioned.Encode(c)) // a client that left needs no telling
	}))
	mux.Handle("GET /"+FeedName, s.handle(s.feed))
	mux.Handle("GET /{name}", s.handle(s.file))
	if len(c.files()) == 0 {
		return mux, fault.Hint(fmt.Errorf("%s holds %w", dir, ErrNothing), hint)
	}
	return mux, nil
}

func (s server) handle(answer func(http.ResponseWriter, *http.Request, *Catalog)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		c, err := s.packs.catalog(r.Context())
		if err != nil {
			progress.From(r.Context()).Warnf("%v", err)
			http.Error(w, "the folder cannot be read", http.StatusInternalServerError)
			return
		}
		answer(w, r, c)
	}
}

func front(w http.ResponseWriter, r *http.Request, c *Catalog) {
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	_ = frontPage.Execute(w, struct { // fails only when the client has left
		*Catalog
		Host string
	}{c, r.Host})
}

func (s server) file(w http.ResponseWriter, r *http.Request, c *Catalog) {
	name, offered := r.PathValue("name"), c.files()
	if previous, err := readCatalog(filepath.Join(s.dir, previousName)); err == nil && previous.Release != nil {
		offered = append(slices.Concat(offered, previous.files()), File{Name: previousName})
	}
	i := slices.IndexFunc(offered, func(f File) bool { return f.Name == name })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	f, err := os.Open(filepath.Join(s.dir, name))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer f.Close()
	if hash := offered[i].SHA256; hash != "" {
		w.Header().Set("ETag", `"`+hash+`"`)
		w.Header().Set("Content-Type", "application/octet-stream")
	}
	http.ServeContent(w, r, name, time.Time{}, f)
}
