package catalog

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Listing is rfc-index.txt, the index for people: each RFC's citation, on one line, by id.
type Listing map[string]string

var (
	citationStart = regexp.MustCompile(`^(\d{1,9}) +(.*)`)
	citationForm  = regexp.MustCompile(`(?i)^(.*)\. ((?:\d\d? )?` + monthName + `(?: \d\d?)? \d{4})\. (\(.*)`)
	firstAuthor   = regexp.MustCompile(`\. (?:\p{Lu}(?:-?\pL)?\.[ -]?)+ ?\pL`)
	citationNote  = regexp.MustCompile(`\((Obsoletes|Obsoleted by|Updates|Updated by|Also|Status:|Stream:|DOI:) ([^)]*)\)`)
)

// ParseListing reads rfc-index.txt. A citation starts at the margin, with its number, and goes on in indented lines.
func ParseListing(data []byte) Listing {
	listing, open := Listing{}, ""
	for line := range bytes.Lines(usertext.UTF8(data)) {
		text := strings.ToValidUTF8(string(bytes.TrimSpace(line)), "")
		switch {
		case text == "":
			open = ""
		case line[0] == ' ':
			if open != "" {
				listing[open] += " " + text
			}
		default:
			open = ""
			if m := citationStart.FindStringSubmatch(text); m != nil {
				open = ref.RFC(number(m[1]))
				listing[open] = m[2]
			}
		}
	}
	return listing
}

// NotIssued returns the ids that were never used, in no order.
func (l Listing) NotIssued() []string {
	var docs []string
	for doc, citation := range l {
		if strings.HasPrefix(citation, "Not Issued") {
			docs = append(docs, doc)
		}
	}
	return docs
}

// Amend returns a title page's metadata with what the listing knows better, if it cites the document.
func (l Listing) Amend(doc string, m record.Metadata) (amended record.Metadata, ok bool) {
	citation := citationForm.FindStringSubmatch(l[doc])
	if citation == nil {
		return m, false
	}
	if at := firstAuthor.FindStringIndex(citation[1]); at != nil {
		m.Title, m.Authors = citation[1][:at[0]], splitAuthors(citation[1][at[0]+2:])
	} else if end := strings.LastIndex(citation[1], ". "); end > 0 { // a body is the author
		m.Title, m.Authors = citation[1][:end], splitAuthors(citation[1][end+2:])
	}
	notes := map[string]string{}
	for _, note := range citationNote.FindAllStringSubmatch(citation[4], -1) {
		notes[note[1]] = note[2]
	}
	list := func(name string) []string { return strings.Split(notes[name], ",") }
	m.Date, m.Status, m.Stream, m.DOI = findDate(citation[2]), cmp.Or(notes["Status:"], m.Status), cmp.Or(notes["Stream:"], m.Stream), notes["DOI:"]
	m.Obsoletes, m.ObsoletedBy, m.Updates, m.UpdatedBy, m.Series = list("Obsoletes"), list("Obsoleted by"), list("Updates"), list("Updated by"), list("Also")
	return tidy(doc, m), true
}

func splitAuthors(s string) []string {
	var authors []string
	for name := range strings.SplitSeq(s, ", ") {
		if n := len(authors); n > 0 && (name == "Ed." || name == "Jr.") {
			authors[n-1] += ", " + name
		} else {
			authors = append(authors, name)
		}
	}
	return authors
}
