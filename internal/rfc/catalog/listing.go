package catalog

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Listing is rfc-index.txt, the index for people: each RFC's citation, on one line, by id.
type Listing map[string]string

var (
	citationStart = lazy.Regexp(`^(\d{1,9}) +(.*)`)
	citationForm  = lazy.Regexp(`(?i)^(.*)\. ((?:\d\d? )?` + monthName + `(?: \d\d?)? \d{4})\. (\(.*)`)
	firstAuthor   = lazy.Regexp(`\. (?:\p{Lu}(?:-?\pL)?\.[ -]?)+ ?\pL`)
	citationNote  = lazy.Regexp(`\((Obsoletes|Obsoleted by|Updates|Updated by|Also|Status:|Stream:|DOI:) ([^)]*)\)`)
)

// maxCitationSize is several times the longest real citation. One beyond it is passed over.
const maxCitationSize = 16 << 10

// ParseListing reads rfc-index.txt. A citation starts at the margin, with its number, and goes on in indented lines.
// It also returns, in order, the documents whose citations are too long to be read.
func ParseListing(data []byte) (listing Listing, tooLong []string) {
	citations := map[string][]string{} // the lines of each
	open := ""                         // the document whose citation an indented line continues
	for line := range bytes.Lines(usertext.UTF8(data)) {
		text := strings.ToValidUTF8(string(bytes.TrimSpace(line)), "")
		if text != "" && line[0] == ' ' {
			if open != "" {
				citations[open] = append(citations[open], text)
			}
			continue
		}
		open = ""
		if m := citationStart().FindStringSubmatch(text); m != nil {
			open = ref.RFC(toNumber(m[1]))
			citations[open] = []string{m[2]}
		}
	}
	listing = make(Listing, len(citations))
	for doc, lines := range citations {
		if citation := strings.Join(lines, " "); len(citation) <= maxCitationSize {
			listing[doc] = citation
		} else {
			tooLong = append(tooLong, doc)
		}
	}
	slices.SortFunc(tooLong, ref.CompareDocs)
	return listing, tooLong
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
	citation := citationForm().FindStringSubmatch(l[doc])
	if citation == nil {
		return m, false
	}
	if at := firstAuthor().FindStringIndex(citation[1]); at != nil {
		m.Title, m.Authors = citation[1][:at[0]], splitAuthors(citation[1][at[0]+2:])
	} else if end := strings.LastIndex(citation[1], ". "); end > 0 { // a body is the author
		m.Title, m.Authors = citation[1][:end], splitAuthors(citation[1][end+2:])
	}
	notes := map[string]string{}
	for _, note := range citationNote().FindAllStringSubmatch(citation[4], -1) {
		notes[note[1]] = note[2]
	}
	list := func(name string) []string { return strings.Split(notes[name], ",") }
	m.Date = findDate(citation[2])
	m.Status = cmp.Or(notes["Status:"], m.Status)
	m.Stream = cmp.Or(notes["Stream:"], m.Stream)
	m.DOI = notes["DOI:"]
	m.Obsoletes = list("Obsoletes")
	m.ObsoletedBy = list("Obsoleted by")
	m.Updates = list("Updates")
	m.UpdatedBy = list("Updated by")
	m.Series = list("Also")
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
