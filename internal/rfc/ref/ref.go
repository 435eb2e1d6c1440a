// Package ref reads and writes refs, the addresses of documents and passages.
//
//	RFC9000                  a document; also BCP14, STD7, FYI36, draft-name[-NN]
//	RFC9000§9.6              a section with its subsections; also §A.1, §10.2~2, §a-slug
//	RFC9000§9.6¶2            a paragraph; ¶2.1 is nested in it
//	RFC9000#table-2          a figure, a table or an RFCXML anchor
//	RFC9000:2964-2979        lines of the text file
//	EID4225                  the place of an erratum
//
// The package knows syntax only. Package document says what a ref covers.
package ref

import (
	"strconv"
	"strings"
	"unicode"
)

// A Ref names a document and at most one place in it: a section (with or
// without a paragraph), an anchor, or lines.
type Ref struct {
	Doc       string
	Section   string
	Paragraph string
	Anchor    string
	// First and Last are 1-based and inclusive. Last is 0 for "to the end".
	First, Last int
}

// Whole reports whether r names a document and no place in it.
func (r Ref) Whole() bool { return r == Ref{Doc: r.Doc} }

// String returns the canonical form, which Parse reads back.
func (r Ref) String() string {
	s := r.Doc
	if r.Section != "" {
		s += "§" + r.Section
	}
	if r.Paragraph != "" {
		s += "¶" + r.Paragraph
	}
	if r.Anchor != "" {
		s += "#" + r.Anchor
	}
	if r.First > 0 {
		s += ":" + strconv.Itoa(r.First)
		if r.Last != r.First {
			s += "-"
			if r.Last > 0 {
				s += strconv.Itoa(r.Last)
			}
		}
	}
	return s
}

// MarshalText writes the canonical form, so that a Ref is a string in JSON.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads any form that Parse does, and "" as the zero Ref.
func (r *Ref) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*r = Ref{}
		return nil
	}
	*r, err = Parse(string(text))
	return err
}

// Fragment returns the RFC Editor's HTML anchor for the place, without "#", or "" if it has none.
func (r Ref) Fragment() string {
	if r.Section == "" {
		return r.Anchor
	}
	var fragment string
	switch {
	case !IsSectionNumber(r.Section):
		fragment = "name-" + r.Section
	case r.Section[0] > '9':
		fragment = "appendix-" + r.Section
	default:
		fragment = "section-" + r.Section
	}
	if r.Paragraph != "" {
		fragment += "-" + r.Paragraph
	}
	return fragment
}

// URL returns the official page of the place.
func (r Ref) URL() string {
	var url string
	switch {
	case IsDraft(r.Doc):
		url = "https://datatracker.ietf.org/doc/html/" + r.Doc
	case IsSeries(r.Doc) || r.Fragment() == "":
		return "https://www.rfc-editor.org/info/" + strings.ToLower(r.Doc) + "/"
	default:
		url = "https://www.rfc-editor.org/rfc/" + strings.ToLower(r.Doc) + ".html"
	}
	if fragment := r.Fragment(); fragment != "" {
		url += "#" + fragment
	}
	return url
}

// Slug returns the name by which a title is addressed: its letters and digits
// in lower case, words joined by hyphens, apostrophes dropped.
func Slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(apostrophes.Replace(title)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(words, "-")
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// Join writes refs with a separator between them.
func Join(refs []Ref, separator string) string {
	texts := make([]string, len(refs))
	for i, r := range refs {
		texts[i] = r.String()
	}
	return strings.Join(texts, separator)
}
