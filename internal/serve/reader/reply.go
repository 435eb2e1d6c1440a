package reader

import (
	"bytes"
	"cmp"
	"html"
	"net/http"
	"unicode/utf8"
)

// A reply is a template with its data, or else a redirect or a text.
type reply struct {
	template string
	title    string
	data     any
	status   int // 0 for 200

	redirect string
	text     []byte
}

// A frame is what a page's template is given.
type frame struct {
	Title  string
	Page   any
	App    bool     // this is the offline app
	Broken []string // see Packs
}

func (s *site) write(w http.ResponseWriter, r *http.Request, p reply) {
	w.Header().Set("Cache-Control", "private, no-cache")
	switch {
	case p.redirect != "":
		http.Redirect(w, r, s.base+p.redirect[1:], http.StatusFound)
	case p.text != nil:
		charset := "utf-8"
		if !utf8.Valid(p.text) {
			charset = "windows-1252"
		}
		w.Header().Set("Content-Type", "text/plain; charset="+charset)
		_, _ = w.Write(p.text) // fails only when the client is gone
	default:
		f := frame{Title: p.title, Page: p.data, App: s.packs != nil}
		if f.App {
			f.Broken = s.packs.Broken()
		}
		page, err := s.fill(p.template, f)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(cmp.Or(p.status, http.StatusOK))
		_, _ = w.Write(page) // fails only when the client is gone
	}
}

// fill runs a template. Templates and the renderer write addresses from "/", and here those move to the site's base.
// No text can be mistaken for one, since both escape every double quote in a text.
func (s *site) fill(template string, f frame) ([]byte, error) {
	var buffer bytes.Buffer
	if err := templates().ExecuteTemplate(&buffer, template, f); err != nil {
		return nil, err
	}
	page := buffer.Bytes()
	if s.base == "/" {
		return page, nil
	}
	for _, attribute := range []string{` href="`, ` src="`, ` action="`} {
		page = bytes.ReplaceAll(page, []byte(attribute+"/"), []byte(attribute+html.EscapeString(s.base)))
	}
	return page, nil
}
