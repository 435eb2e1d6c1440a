package rendertest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"
)

// A Page is what a browser finds in well-formed markup.
type Page struct {
	IDs   map[string]bool
	Links []string
	Text  string
}

// Parse reads markup as XML. An id that is used twice is an error.
func Parse(markup []byte) (Page, error) {
	p := Page{IDs: map[string]bool{}}
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(markup)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			p.Text = text.String()
			return p, nil
		} else if err != nil {
			return p, err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			for _, a := range token.Attr {
				switch {
				case a.Name.Local == "href":
					p.Links = append(p.Links, a.Value)
				case a.Name.Local == "id" && p.IDs[a.Value]:
					return p, fmt.Errorf("the id %q is used twice", a.Value)
				case a.Name.Local == "id":
					p.IDs[a.Value] = true
				}
			}
		}
	}
}

// A Site is pages by their file's name.
type Site map[string]Page

// ReadSite parses the pages in a folder, and notes its other files.
func ReadSite(folder fs.FS) (Site, error) {
	entries, err := fs.ReadDir(folder, ".")
	site := Site{}
	for _, entry := range entries {
		name := entry.Name()
		site[name] = (Page{})
		if !strings.HasSuffix(path.Ext(name), "html") {
			continue
		}
		data, err := fs.ReadFile(folder, name)
		if err == nil {
			site[name], err = Parse(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return site, err
}

// Check returns an error unless the link, in the page called from, leads to a file of the site and an anchor in it.
func (s Site) Check(from, link string) error {
	u, err := url.Parse(link)
	if err != nil {
		return err
	}
	if u.Path == "" {
		u.Path = from
	}
	page, ok := s[u.Path]
	isOnSite := ok && u.Host == ""
	if !isOnSite || u.Fragment != "" && !page.IDs[u.Fragment] {
		return fmt.Errorf("%s: %s leads nowhere", from, link)
	}
	return nil
}

// CheckAll checks every link, and returns how many there are.
func (s Site) CheckAll() (links int, err error) {
	for name, page := range s {
		for _, link := range page.Links {
			if err := s.Check(name, link); err != nil {
				return links, err
			}
			links++
		}
	}
	return links, nil
}
