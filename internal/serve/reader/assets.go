package reader

import (
	"embed"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/dustin/go-humanize"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

//go:embed templates static
var embedded embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"static": func(name string) string { return "/static/" + static().version + "/" + name },
		"name":   render.Name,
		"date":   render.Date,
		"status": record.StatusName,
		"count":  func(n int) string { return humanize.Comma(int64(n)) },
		"plural": func(n int, noun string) string {
			return strings.Replace(progress.Plural(n, noun), strconv.Itoa(n), humanize.Comma(int64(n)), 1)
		},
		"path":  documentPath,
		"href":  href,
		"label": label,
		"lower": strings.ToLower,
	}).ParseFS(embedded, "templates/*.html"))
})

// assets are the static files. Their addresses hold a hash of them all, so a browser may keep them for ever.
type assets struct {
	files   map[string][]byte
	version string
}

var static = sync.OnceValue(func() assets {
	a := assets{files: map[string][]byte{"text.css": []byte(render.Stylesheet), "icon.png": render.Icon(64)}}
	entries, _ := fs.ReadDir(embedded, "static") // what is embedded can be read
	for _, entry := range entries {
		a.files[entry.Name()], _ = embedded.ReadFile("static/" + entry.Name())
	}
	hash := xxhash.New()
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		_, _ = hash.Write(a.files[name])
	}
	a.version = strconv.FormatUint(hash.Sum64(), 36)
	return a
})

// mediaTypes are spelled out, since those of the system may be wrong for scripts.
var mediaTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".png": "image/png"}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	data, ok := static().files[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if r.PathValue("version") == static().version {
		w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(r.PathValue("name"))])
	_, _ = w.Write(data) // fails only when the client is gone
}

func documentPath(doc string) string { return "/rfc/" + url.PathEscape(strings.ToLower(doc)) }

// href returns the address of a place, whose section is named by its key.
func href(r ref.Ref) string { return documentPath(r.Doc) + render.Fragment(r) }

// label spells a place for people: "RFC 9000 §9.6". A section without a number is left to its title.
func label(r ref.Ref) string {
	if number, _, _ := strings.Cut(r.Section, "~"); ref.IsSectionNumber(number) {
		return render.Name(r.Doc) + " §" + number
	}
	return render.Name(r.Doc)
}
