package record

import (
	"regexp"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/ref"
)

// retiringTitle matches "MD4 to Historic Status", "RFC 1888 Is Obsolete" and "Deprecating TLS 1.0".
// The abstract is no guide: a true new edition may also move the old one to Historic.
var retiringTitle = regexp.MustCompile(`(?i)\b(to|as|is|are) (historic|obsolete)\b|^(formally )?(deprecat|retir|obsoleting)|^conclusion of|\bphase-?out\b`)

// Retires reports whether a document only ends those that it obsoletes, and puts nothing in their place.
func (m *Metadata) Retires() bool { return retiringTitle.MatchString(m.Title) }

// A Lookup returns the record of a document. For one that is not known it
// returns an empty record, so that the document counts as current.
type Lookup func(doc string) *Record

// Replacements returns the documents that obsolete doc and take its place.
func (find Lookup) Replacements(doc string) []string {
	return slices.DeleteFunc(slices.Clone(find(doc).ObsoletedBy), func(later string) bool { return find(later).Retires() })
}

// CurrentDocs returns the documents that stand for docs today, in order: each
// itself, or the ends of all its chains of obsoletion. A chain that ends in a retirement gives none.
func (find Lookup) CurrentDocs(docs ...string) []string {
	current := slices.DeleteFunc(lists.Reach(docs, find.Replacements), func(doc string) bool { return len(find(doc).ObsoletedBy) > 0 })
	slices.SortFunc(current, ref.CompareDocs)
	return current
}

// RetiredBy returns the documents that retire doc or its last editions. It returns none if any document stands for doc today.
func (find Lookup) RetiredBy(doc string) (retirers []string) {
	if len(find.CurrentDocs(doc)) > 0 {
		return nil
	}
	for _, edition := range lists.Reach([]string{doc}, find.Replacements) {
		for _, later := range find(edition).ObsoletedBy {
			if find(later).Retires() {
				retirers = lists.AppendNew(retirers, later)
			}
		}
	}
	return retirers
}
