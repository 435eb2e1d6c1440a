// Package errata finds where in a document each erratum applies.
package errata

import (
	"slices"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Placed is an erratum with its places, as the library stores it.
type Placed struct {
	record.Erratum
	// Places are best first. There are none for an erratum on the whole document,
	// or one that could not be placed.
	Places []Place `json:"places,omitempty"`
}

// A Place is a paragraph or section that an erratum corrects.
type Place struct {
	Ref   ref.Ref `json:"ref"`
	Lines [2]int  `json:"lines"` // of the quoted words, or else of the section's own text
	By    string  `json:"by"`    // ByQuote or BySection
}

// How a place was found.
const (
	ByQuote   = "quote"
	BySection = "section"
)

// Span returns the lines of the place.
func (p Place) Span() document.Span { return document.Span{First: p.Lines[0], Last: p.Lines[1]} }

// In returns the first of the erratum's places that overlaps span.
func (e Placed) In(span document.Span) (Place, bool) {
	i := slices.IndexFunc(e.Places, func(p Place) bool { return p.Span().Overlaps(span) })
	if i < 0 {
		return Place{}, false
	}
	return e.Places[i], true
}
