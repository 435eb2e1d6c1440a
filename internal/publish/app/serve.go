package app

import (
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rfcpipe/internal/serve/reader"
)

// In reports whether dir holds the app.
func In(dir string) bool {
	listing, err := readListing(dir)
	return err == nil && len(listing.Files) > 0
}

// Handler serves the files of the app in dir, whenever there is one, and leaves all else to next.
// The app then takes the front page, and that of next is at /downloads.
func Handler(dir string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		switch name {
		case "", reader.PacksPath:
			name = IndexName
		case "downloads":
			r = r.Clone(r.Context())
			r.URL.Path = "/"
		}
		reading := r.Method == http.MethodGet || r.Method == http.MethodHead
		listing, err := readListing(dir)
		if !reading || err != nil || !slices.Contains(listing.Files, name) {
			next.ServeHTTP(w, r)
			return
		}
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		w.Header().Set("Content-Type", reader.MediaType(path.Ext(name)))
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", `"`+listing.Version+`"`)
		http.ServeContent(w, r, name, time.Time{}, file)
	})
}
