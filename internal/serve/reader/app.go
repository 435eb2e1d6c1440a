package reader

import (
	"html/template"
	"net/http"
)

// PacksPath is the address, below the offline app's base, of the page that installs packs.
const PacksPath = "packs"

// Packs is the libraries of the offline app.
type Packs interface {
	Libraries
	// Broken returns the titles of the installed packs that cannot be read.
	Broken() []string
}

// NewApp returns the handler of the offline app's pages. Its requests have paths
// from "/", and its pages have links from base, which ends in a slash.
func NewApp(packs Packs, base string) http.Handler {
	return (&site{libraries: packs, packs: packs, base: base}).handler()
}

// AppPage returns a page with the given content, to be a file at the top of the app's folder.
func AppPage(title string, content template.HTML) ([]byte, error) {
	return (&site{base: "./"}).fill("app page", frame{Title: title, Page: content, App: true})
}
