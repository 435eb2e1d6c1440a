package record

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/ref"
)

// Retires reports whether a document only ends those that it obsoletes, and puts nothing in their
// place: "MD4 to Historic Status", "RFC 1888 Is Obsolete", "Deprecating TLS 1.0". The abstract
// is no guide, since a true new edition may also move the old one to Historic.
func (m *Metadata) Retires() bool {
	title := strings.TrimPrefix(strings.ToLower(m.Title), "formally ")
	for _, start := range []string{"deprecat", "retir", "obsoleting", "conclusion of"} {
		if strings.HasPrefix(title, start) {
			return true
		}
	}
	for _, words := range []string{" to historic ", " as historic ", " is historic ", " is obsolete ", " are obsolete ", " phaseout "} {
		if strings.Contains(title+" ", words) {
			return true
		}
	}
	return false
}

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
