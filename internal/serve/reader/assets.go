package reader

import (
	"embed"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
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
)

//go:embed templates static
var embedded embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"static": func(name string) string { return "/" + static().folder() + name },
		"name":   render.Name,
		"date":   render.Date,
		"status": record.StatusName,
		"count":  func(n int) string { return humanize.Comma(int64(n)) },
		"plural": func(n int, noun string) string {
			return strings.Replace(progress.Plural(n, noun), strconv.Itoa(n), humanize.Comma(int64(n)), 1)
		},
		"path":  documentPath,
		"href":  href,
		"label": render.Label,
		"lower": strings.ToLower,
	}).ParseFS(embedded, "templates/*.html"))
})

// assets are the static files. Their addresses hold a hash of them all, so a browser may keep them for ever.
type assets struct {
	files   map[string][]byte
	version string
}

func (a assets) folder() string { return "static/" + a.version + "/" }

var static = sync.OnceValue(func() assets {
	a := assets{files: map[string][]byte{"text.css": []byte(render.LightStyles), "dark.css": []byte(render.DarkColours)}}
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

// icons are drawn when they are asked for, by their side in pixels. An iPhone's home screen takes the larger.
var icons = map[string]int{"icon.png": 64, "touch-icon.png": 192}

// StaticFiles returns the files that the pages load, by their paths below the site's base.
func StaticFiles() map[string][]byte {
	files := map[string][]byte{}
	for name, data := range static().files {
		files[static().folder()+name] = data
	}
	for name, side := range icons {
		files[static().folder()+name] = render.Icon(side)
	}
	return files
}

// MediaType returns the type of a file of the reader or the app, since the system's table may be wrong for scripts.
func MediaType(extension string) string {
	switch extension {
	case ".html":
		return "text/html; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".png":
		return "image/png"
	case ".webmanifest":
		return "application/manifest+json"
	}
	return "application/octet-stream"
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	data := static().files[name]
	if side, isIcon := icons[name]; isIcon {
		data = render.Icon(side)
	}
	if data == nil {
		http.NotFound(w, r)
		return
	}
	if r.PathValue("version") == static().version {
		w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", MediaType(path.Ext(name)))
	_, _ = w.Write(data) // fails only when the client is gone
}
