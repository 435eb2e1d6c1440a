package requirement

import (
	"slices"

	"rfcpipe/internal/rfc/document"
)

// A Convention is the way in which a document marks its rules.
type Convention int

// The conventions.
const (
	Capitals   Convention = iota // the capitalised keywords
	PlainWords                   // "must", "shall" and "should", in any case
)

// Of returns the requirements in span, as Find does. If the document does not use
// the capitalised keywords, it takes its rules in lower case too, and says so.
func Of(d *document.Document, span document.Span) ([]Requirement, Convention) {
	found := Find(d, span)
	if len(found) > 0 && citesKeywords(d) || usesCapitals(d) {
		return found, Capitals
	}
	return FindInAnyCase(d, span), PlainWords
}

// usesCapitals takes a document at its word if it cites the definition of the
// keywords. In any other, a few capitals among many rules are only emphasis.
func usesCapitals(d *document.Document) bool {
	const (
		stray    = 3 // so many prove nothing
		emphasis = 5 // nor do capitals in fewer than one rule in so many
	)
	capitalised := len(Find(d, d.All()))
	if citesKeywords(d) {
		return capitalised > 0
	}
	return capitalised > stray && capitalised*emphasis >= len(FindInAnyCase(d, d.All()))
}

// citesKeywords reports whether a document cites BCP 14, by any of its names.
func citesKeywords(d *document.Document) bool {
	return slices.ContainsFunc(d.Citations, func(c document.Citation) bool {
		return c.Doc == "RFC2119" || c.Doc == "RFC8174" || c.Doc == "BCP14"
	})
}
